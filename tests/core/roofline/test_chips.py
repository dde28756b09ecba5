from pathlib import Path

import pytest

from lanescope.core.errors import RefusedError
from lanescope.core.roofline.chips import EDITS, chip_named, chips, core_count, required_chip
from lanescope.core.settings import Settings


def edited(chip, peaks):
    settings = Settings()
    settings.values[EDITS] = {chip.name: peaks}
    return chip.edited(settings)


@pytest.mark.parametrize(
    ("name", "cube", "vector", "memories"),
    [
        ("910B1", 363.7, 5.68, [(1.8, 8), (1.34, 7.4)]),
        ("910B2", 353.9, 5.53, [(1.75, 7.78), (1.3, 7.2)]),
        ("910B3", 294.9, 4.61, [(1.75, 7.78), (1.3, 7.2)]),
        ("910B4", 270.3, 4.22, [(0.8, 4), (1.25, 6.3)]),
    ],
)
def test_peaks_are_the_published_ones(name, cube, vector, memories):
    boards = chips()[name], chips()[f"{name}-mem2"]
    assert [(each.gm_tb_s, each.l2_tb_s) for each in boards] == memories
    for each in boards:
        assert (round(each.cube_tops_s, 1), round(each.vector_tops_s, 2)) == (cube, vector)


def test_any_spelling_names_a_chip_but_none_is_guessed():
    for name, chip in chips().items():
        assert chip_named(name) is chip_named(f" Ascend {name.upper()}") is chip
    spellings = "Ascend910_9362", "Ascend950PR_957B", "Ascend910_950z", "9599", "910b2"
    assert list(map(core_count, spellings)) == [20, 28, 8, 36, 24]
    for unknown in (None, "", "_", "Ascend", "910B", "Ascend910B4-1", "910B2C", "950", "310P3"):
        assert chip_named(unknown) is core_count(unknown) is None


def test_a_files_clock_fills_only_the_peaks_that_have_a_source():
    chip = chips()["950_9599"]
    assert chip.cube_tops_s is chip.clocked(None).cube_tops_s is None
    assert chip.clocked(1000).cube_tops_s == pytest.approx(8.192 * 36)
    assert chip.clocked(1000).vector_tops_s is None
    assert edited(chip, {"cube_tops_s": 7}).clocked(1000).cube_tops_s == 7
    assert chips()["910B4"].clocked(1000) == chips()["910B4"]


@pytest.mark.parametrize("value", ["1", None, True, 0, -1, float("nan"), 10**400, [1]])
def test_edits_that_are_no_peaks_are_ignored(value):
    chip = chips()["910B4"]
    assert edited(chip, value) == edited(chip, {"gm_tb_s": value, "cores": 1}) == chip


def test_the_choice_goes_before_the_file_and_one_is_required():
    chosen = chips()["910B1"]
    assert required_chip(Path("a"), chosen, "Ascend910B4") is chosen
    assert required_chip(Path("a"), None, "Ascend910B4").name == "910B4"
    with pytest.raises(RefusedError, match="--chip: 910B1, ") as refusal:
        required_chip(Path("a"), None, "Ascend310P3")
    assert refusal.value.code == "no_chip"


def test_edited_peaks_hold_outside_the_window_too():
    Settings().set(**{EDITS: {"910B4": {"gm_tb_s": 2}}})
    for chosen, soc in ((chips()["910B4"], None), (None, "Ascend910B4")):
        chip = required_chip(Path("a"), chosen, soc)
        assert (chip.gm_tb_s, chip.is_edited) == (2, True)

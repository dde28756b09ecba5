"""Reading what `npu-smi info` prints."""

import json

import pytest

from lanescope.core.hardware.npu_smi import Chip, Process, read_chips
from tests.ascend_driver import chip_lines, output

ASCEND_950 = """
+--------+-------------+--------------+----------------------------------------------------+
| NPU ID | Name        | Health       | Power(W)    Temp(C)          Hugepages-Usage(page) |
|        |             | Bus-Id       | NPU Util(%) Memory-Usage(MB) HBM-Usage(MB)         |
+========+=============+==============+====================================================+
| 3      | Ascend950PR | Warning      | 196.5       55               0    / 0              |
|        |             | 0000:71:00.0 | 84          0    / 0         5251 / 114688         |
+========+=============+==============+====================================================+
| NPU ID | Process id  | Process name | Process memory(MB) | Process id in container       |
+========+=============+==============+====================================================+
| 3      | 77          | python       | 120                | 5                             |
"""
CHIPS = [chip_lines(0, 0), chip_lines(0, 1), chip_lines(32, 0, "Critical")]


def facts(chip):
    names = {"temp_c": chip.temperature_c, "aicore": chip.ai_core_percent}
    return vars(chip) | names | {"memory_mb": [chip.used_mb, chip.total_mb]}


def test_the_real_outputs(samples):
    folder = samples / "training"
    for name, expected in json.loads((folder / "expected.json").read_bytes())["npu_smi"].items():
        chips, unread = read_chips((folder / "npu-smi" / name).read_text())
        assert (len(chips), unread) == (expected["chips"], 0)
        assert sum(len(chip.processes) for chip in chips) == expected["processes"]
        assert expected.get("npu_ids") in (None, [chip.npu for chip in chips])
        for place, chip in (("first", chips[0]), ("last", chips[-1])):
            assert facts(chip) | expected.get(place, {}) == facts(chip)


def test_ascend_950():
    process = Process(77, "python", 120)
    chip = Chip(3, 0, None, "Ascend950PR", "Warning", "0000:71:00.0", 196.5, 55, 84, 5251, 114688)
    assert read_chips(ASCEND_950) == ([Chip(**vars(chip) | {"processes": (process,)})], 0)


@pytest.mark.parametrize("newline", ["\n", "  \r\n"])
def test_processes_go_to_their_chip(newline):
    rows = ["| 0 1 | 5 |  | 10 |\n| 0 1 | 6 | a|b | NA |", "| No running processes in NPU 32 |"]
    chips, unread = read_chips(("a warning\n" + output(CHIPS, rows)).replace("\n", newline))
    assert ([chip.key for chip in chips], unread) == ([(0, 0), (0, 1), (32, 0)], 0)
    both = Process(5, "", 10), Process(6, "a|b", None)
    assert [chip.processes for chip in chips] == [(), both, ()]


def test_readings_that_a_chip_lacks_are_blank():
    [chip], _ = read_chips(output(["| 1 310P3 | UNKNOWN | - NA 0 / 0 |\n| 0 | NA | NA NA / NA |"]))
    assert chip == Chip(1, 0, None, "310P3", "UNKNOWN", *[None] * 6)


@pytest.mark.parametrize("damaged", ["| 7 910B | OK | 1 2 |", "|\n|", "| x | y | z |\n| | | |"])
def test_damage_costs_its_entry_only(damaged):
    chips, unread = read_chips(output([damaged, *CHIPS], ["| 0 0 | what |"]))
    assert (len(chips), unread) == (3, 2)


def test_output_may_end_anywhere():
    text = output(CHIPS, ["| 0 1 | 5 | python | 10 |"])
    counts = [len(read_chips(text[:end])[0]) for end in range(len(text))]
    assert counts == sorted(counts)
    assert counts[-1] == 3

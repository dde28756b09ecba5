"""The demo's operators: their records agree with each other, and tell their story."""

import pytest

from lanescope.core.demo.writer import write_demo
from lanescope.core.inputs import find_inputs
from lanescope.core.operator.analysis import OperatorRequest
from lanescope.core.operator.operator import Operator
from lanescope.core.operator.tables.cache_lines import cache_lines
from lanescope.core.operator.tables.hot_spots import instructions, source_lines
from tests.hot_spots import rows_of

OPERATOR = "OPPROF_synthetic_tuned/visualize_data.bin"


@pytest.fixture(scope="module")
def operators(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    write_demo(folder, size_mb=0.01, ranks=1)
    found = find_inputs(folder)
    assert len(found.ranks) == 1
    return [Operator(source) for source in found.operators]


def total(table, column):
    return sum(row[column] or 0 for row in rows_of(table))


def test_the_story(operators):
    baseline, tuned = operators
    assert [each.source.title.split("_")[::2] for each in operators] == [
        ["Synthetic", "baseline"],
        ["Synthetic", "tuned"],
    ]
    assert baseline.roofline.verdict == "latency bound:pipeline caused"
    assert tuned.roofline.verdict == "compute bound"
    assert baseline.info.duration_us > 4 * tuned.info.duration_us
    for operator, spread in ((baseline, 2), (tuned, 1)):
        cycles = [unit.cycles for unit in operator.occupancy.units]
        assert max(cycles) / min(cycles) == pytest.approx(spread, rel=0.05)
    rows = rows_of(source_lines(OperatorRequest(tuned, baseline)))
    assert min(rows, key=lambda row: row["difference_cycles"] or 0)["source_text"][:8] == "DataCopy"


@pytest.mark.parametrize("index", [0, 1])
def test_the_records_agree(operators, index):
    operator = operators[index]
    info, units, request = operator.info, operator.occupancy.units, OperatorRequest(operator)
    assert not operator.notices()
    times = sorted(block.duration_us for block in info.blocks)
    assert times == pytest.approx(sorted(u.cycles / info.frequency_mhz for u in units), abs=0.001)
    assert times[-1] < info.duration_us
    moved = sum(unit.moved_bytes for unit in units)
    rates = sum(block.paths[path].bandwidth_gb_s for block in operator.memory for path in (0, 1))
    assert rates * 2**30 * info.duration_us / 1e6 == pytest.approx(moved, rel=1e-4)
    operations = sum(each.value for each in operator.compute.figures if "Data Size" in each.name)
    l2 = operator.roofline.charts[0].roofs[1]
    expected = operations / moved, operations / info.duration_us / 1e6
    assert (l2.ops_per_byte, l2.tops_s) == pytest.approx(expected)
    for roof in (roof for chart in operator.roofline.charts for roof in chart.roofs):
        ceiling = min(roof.bandwidth_tb_s * roof.ops_per_byte, roof.peak_tops_s)
        assert 1 > roof.ratio == pytest.approx(roof.tops_s / ceiling)
    cache, lines = cache_lines(request), source_lines(request)
    assert total(cache, "cache_hits") == sum(block.l2.hits for block in operator.memory)
    assert total(cache, "cache_misses") == sum(block.l2.misses for block in operator.memory)
    assert total(lines, "process_bytes") == moved
    assert total(lines, "cycles") == total(instructions(request), "cycles")


@pytest.mark.parametrize("kind", ["file", "link", "linked folder"])
def test_a_real_operator_is_never_touched(tmp_path, kind):
    real, file = tmp_path / "real/visualize_data.bin", tmp_path / "demo" / OPERATOR
    real.parent.mkdir()
    real.write_bytes(b"a real profile, which is long enough")
    file.parent.parent.mkdir()
    if kind == "linked folder":
        file.parent.symlink_to(real.parent)
    else:
        file.parent.mkdir()
        file.symlink_to(real) if kind == "link" else file.write_bytes(real.read_bytes())
    with pytest.raises(FileExistsError):
        write_demo(tmp_path / "demo")
    assert file.read_bytes().startswith(b"a real profile")
    assert list((tmp_path / "demo").iterdir()) == [file.parent]

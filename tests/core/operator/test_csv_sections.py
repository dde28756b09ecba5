import random

import pytest

from lanescope.core.operator.model import Measure, Work
from tests import operators as op
from tests.operator_files import (
    SECTIONS,
    opened,
    records,
    sections_of,
    stored,
    unit_row,
    write_basics,
    write_launch,
    write_table,
)

MIX_UNITS = ("cube0", "vector0", "vector1")


def rewrite(path, change):
    path.write_bytes(change(path.read_text()).encode())


def bandwidths(block):
    return {path: traffic.bandwidth_gb_s for path, traffic in block.paths.items()}


def test_a_vector_kernel(tmp_path):
    operator = opened(write_launch(tmp_path, blocks=3))
    assert operator.info[:9] == ("add", None, "vector", 10, 3, None, 0, 77, 1800)
    assert operator.compute.pipes[1] == (1, "vector0", "Vector All Active0", 25, None)
    assert operator.compute.figures[0][3:] == (Measure.OPERATIONS, 100)
    assert bandwidths(operator.memory[2]) == {0: 1.5, 1: pytest.approx(0.476837), 12: 1.25}
    assert [unit[:4] for unit in operator.occupancy.units] == [
        (core, unit, 3600, 3072) for core, unit in ((0, "vector0"), (0, "vector1"), (1, "vector0"))
    ]
    assert operator.work == Work(None, 300, 9216)
    assert [table.name for table in operator.memory_tables[0].tables] == ["GM", "UB"]
    assert operator.notices() == []


def test_a_random_mix_kernel_matches_plain_sums(tmp_path):
    rng = random.Random(3)
    counts = ("main_mem_read_bw(GB/s)", "write_cache_hit", "r0_read_cache_miss_allocate")
    cells = {
        (block, unit): {column: rng.randint(1, 999) for column in counts}
        for block in rng.sample(range(12), 12)
        for unit in MIX_UNITS
    }
    rows = [unit_row(*place, own) for place, own in cells.items()]
    write_table(tmp_path / "Memory.csv", rows)
    operator = opened(tmp_path)
    assert operator.info.op_type == "mix"
    assert [block.block for block in operator.memory] == list(range(12))
    for block in operator.memory:
        read, hits, misses = (sum(cells[block.block, u][c] for u in MIX_UNITS) for c in counts)
        assert bandwidths(block) == {0: read}
        assert block.l2 == pytest.approx(
            (hits, misses, hits + misses, 100 * hits / (hits + misses))
        )


@pytest.mark.parametrize(("op_type", "time_us"), [("mix", 10), ("cube", 2)])
def test_a_volume_is_divided_by_the_time_that_the_profiler_uses(tmp_path, op_type, time_us):
    write_basics(tmp_path, op_type=op_type)
    flows = {"L1_to_GM_datas(KB)(estimate)": 64, "L1_to_GM_bw_usage_rate(%)(estimate)": 7}
    own = {"cube_time(us)": 1, "cube_ratio": 1 / time_us, "l0a_write_bw(GB/s)": 4}
    write_table(tmp_path / "Memory.csv", [unit_row(0, "cube0", own, flows)])
    operator = opened(tmp_path)
    [block] = operator.memory
    assert bandwidths(block) == {3: pytest.approx(64 * 1024 / time_us * 1e6 / 2**30), 4: 4}
    assert (block.paths[3].peak_percent, block.loads["cube0"]) == (7, (1800, 3600, 50))
    assert operator.compute.pipes[0][3:] == (100 / time_us, 1800)


def test_conflicts_and_stalls_get_readable_names(tmp_path):
    own = {"vec_bankgroup_cflt_ratio": 0.02, "mte2_wait_ratio": 0, "scalar_wait_ib_time(us)": 1}
    write_table(tmp_path / "ResourceConflictRatio.csv", [unit_row(0, "vector0", own)])
    operator = opened(tmp_path)
    assert {figure.name: figure.value for figure in operator.compute.figures} == {
        "Vector Bank Group Conflict Ratio": 2,
        "MTE2 Wait Ratio": 0,
    }
    assert operator.memory_tables[0].tables[0].rows == (("Scalar Wait IB", (1800, 1)),)


def test_950_columns(tmp_path):
    outcomes = {"hit": 3, "miss": 2, "victim": 1}
    counts = {f"read_{side}_{k}": n for side in ("close", "far") for k, n in outcomes.items()}
    write_table(tmp_path / "L2Cache.csv", [unit_row(0, "cube0", counts)])
    write_table(tmp_path / "MemoryL0.csv", [unit_row(0, "cube0", {"l0a_write_bw(GB/s)": 4})])
    operator = opened(tmp_path)
    [block] = operator.memory
    assert (block.family, block.l2, bandwidths(block)) == ("910A5", (6, 6, 12, 50), {37: 4})
    assert operator.work is None


def test_310p_columns(tmp_path):
    write_basics(tmp_path, op_type="AiCore", dim=8)
    row = {"aic_time(us)": 2, "aic_total_cycles": 2000, "aic_vec_ratio": 0.5, "aic_cube_fops": 10}
    more = {"aic_vec_fops": 1, "aic_ub_read_bw_vector(GB/s)": 3, "aic_l0a_write_bw(GB/s)": 4}
    write_table(tmp_path / "ArithmeticUtilization.csv", [row | more])
    write_table(tmp_path / "L2Cache.csv", [{"aic_l2_cache_hit_rate(%)": 80}])
    operator = opened(tmp_path)
    [block] = operator.memory
    assert (block.block, block.family, block.l2.percent) == (None, "310P", 80)
    assert (bandwidths(block), block.loads["vector0"].percent) == ({14: 3, 21: 4}, 50)
    assert (operator.occupancy, operator.work) == (None, Work(80, 8, None))


@pytest.mark.parametrize(
    ("name", "absent"),
    [
        ("Memory", {"memory", "memory_tables"}),
        ("ArithmeticUtilization", {"compute"}),
        ("OpBasicInfo", set()),
    ],
)
def test_a_missing_file_costs_its_figures_only(tmp_path, name, absent):
    (write_launch(tmp_path) / f"{name}.csv").unlink()
    operator = opened(tmp_path)
    assert {section for section in SECTIONS if not operator.has(section)} == {"roofline", *absent}
    assert operator.notices() == []


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace(",", ";").replace(".", ","),
        lambda text: text.replace(",\n", "\n").rstrip(),
        lambda text: f"Title\n\n{text}Total,,1,\n",
        lambda text: text.replace(",3600,", ',"3,600",').replace(",1800,", ",1 800,"),
        lambda text: text.replace("block_id", "Block_ID").replace("aiv_", "AIV_"),
        lambda text: "".join(",".join(line.split(",")[::-1]) + "\n" for line in text.splitlines()),
    ],
)
def test_a_spreadsheets_forms_read_alike(tmp_path, change):
    expected = sections_of(opened(write_launch(tmp_path)))
    for path in tmp_path.iterdir():
        rewrite(path, change)
    operator = opened(tmp_path)
    assert (sections_of(operator), operator.notices()) == (expected, [])


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda text: text[:-3], "ends inside a row"),
        (lambda text: text.replace("1,vector0", "1,?"), "rows left out"),
        (lambda text: text.replace("100", "#REF!", 1), "values that cannot be read"),
        (lambda text: text.replace(",", ";").replace("100", "1.000"), "values that cannot be"),
        (lambda _: "", "no UTF-8 header"),
    ],
)
def test_a_sum_that_lacks_a_part_is_missing(tmp_path, change, words):
    rewrite(write_launch(tmp_path) / "ArithmeticUtilization.csv", change)
    operator = opened(tmp_path)
    assert operator.work == Work(None, None, 6144)
    [notice] = operator.notices()
    assert notice.startswith("ArithmeticUtilization.csv") and words in notice


def test_the_container_wins_and_the_tables_give_the_rest(tmp_path):
    info, _, figures, paths, *_ = records()
    alone = sections_of(stored(tmp_path, info, figures, paths))
    listed = opened(write_launch(tmp_path / "apart"))
    write_launch(tmp_path)
    operator = opened(tmp_path / "visualize_data.bin")
    assert (operator.info.duration_us, operator.info.frequency_mhz) == (5, 1800)
    assert operator.memory == alone["memory"]
    assert operator.compute[:2] == (listed.compute.pipes, alone["compute"].figures)
    assert (operator.occupancy, operator.work) == (listed.occupancy, listed.work)


def test_tables_of_another_kernel_are_not_mixed_in(tmp_path):
    operator = stored(write_launch(tmp_path, "softmax"), op.info())
    assert (operator.work, operator.info.pid, operator.has("occupancy")) == (None, None, False)
    assert "another kernel, softmax" in operator.notices()[0]


def test_large_tables_are_only_sampled_for_what_they_have(tmp_path):
    operator = opened(write_launch(tmp_path, blocks=2000))
    assert [name for name in SECTIONS if not operator.has(name)] == ["roofline"]
    assert operator.work.vector_operations == 200_000


def test_damaged_tables_are_survived(tmp_path):
    rng = random.Random(4)
    scraps = [b"", b",", b'"', b"\n", b"\r", b"\0", b"\xff", b"1e308", b"1e-320", b"-", b"NA", b"0"]
    for _ in range(150):
        path = rng.choice(sorted(write_launch(tmp_path).iterdir()))
        content = bytearray(path.read_bytes())
        for _ in range(rng.randint(1, 5)):
            at = rng.randrange(len(content))
            content[at : at + rng.randrange(4)] = rng.choice(scraps)
        path.write_bytes(content)
        operator = opened(tmp_path)
        operator.notices()
        assert all(
            operator.has(name) == bool(found) for name, found in sections_of(operator).items()
        )

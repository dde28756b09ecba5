import json
import random

import pytest

from lanescope.core.errors import RefusedError
from lanescope.core.operator.analysis import OperatorRequest
from lanescope.core.operator.tables.roofline import ROOFLINE
from lanescope.core.roofline.chips import chips
from lanescope.core.roofline.counts import work_of
from tests.operators import FIGURES, PATHS, info, record, write_operator
from tests.rooflines import counted, opened, roof, stored


def table_of(operator, baseline=None, chip=None):
    table = ROOFLINE.table(OperatorRequest(operator, baseline, chips().get(chip)))
    ids = [column.id for column in table.columns]
    return table, [dict(zip(ids, cells, strict=True)) for cells in table.cells()]


def picked(rows, *ids):
    return [tuple(row[each] for each in ids) for row in rows]


@pytest.fixture
def expected(samples):
    return json.loads((samples / "operator" / "expected.json").read_text())


def test_the_stored_sample(samples, expected):
    name = "flash_attention_mix_roofline"
    table, rows = table_of(opened(samples / "operator" / name))
    found = {}
    for row in rows:
        found.setdefault(row["chart"], {})[row["series"]] = {
            "bw": row["bandwidth_tb_s"],
            "peak": row["peak_tops_s"],
            "x": row["ops_per_byte"],
            "y": row["tops_s"],
            "ratio": round(row["ratio_percent"] / 100, 6),
            "ridge": row["ridge_ops_per_byte"],
        }
    assert found == expected[name]["roofline"]
    assert table.caption == expected[name]["roofline_advice"]


@pytest.mark.parametrize("name", ["csv_add_vector", "csv_vecadd_128", "csv_vecadd_256"])
def test_the_derived_samples(samples, expected, name):
    _, rows = table_of(opened(samples / "operator" / name), chip="910B4")
    wanted = tuple(expected[name]["derived_roofline"][key] for key in ("ops", "bytes", "x", "y"))
    assert picked(rows, "operations", "l2_bytes", "ops_per_byte", "tops_s") == [wanted]


def test_the_sums_of_a_container_come_near_its_stored_point(samples, expected):
    name = "flash_attention_mix_roofline"
    cube, vector, moved = work_of(opened(samples / "operator" / name))
    point = expected[name]["roofline"]["HBM/L2"]["L2 Read + Write"]
    assert (cube + vector) / moved == pytest.approx(point["x"], rel=0.01)


def test_charts_are_in_display_order_whatever_their_spelling(tmp_path):
    titles = "HBM/L2", "Memory Unit(Cube)", "Memory Pipe Vector", "pipeline (cube)", "New", "Newer"
    charts = {titles[n]: [roof("a")] for n in (4, 3, 1, 5, 2, 0)}
    _, rows = table_of(stored(tmp_path / "a.bin", {**charts, "Pipeline(Vector)": []}))
    assert tuple(row["chart"] for row in rows) == titles


def test_what_cannot_be_drawn_is_listed_and_missing_is_not_zero(tmp_path):
    roofs = [roof("idle", x=0), roof("above", y=50), roof("no path", bw=0)]
    table, rows = table_of(stored(tmp_path / "a.bin", {"GM/L2": roofs}))
    assert picked(rows, "ratio_percent", "ridge_ops_per_byte") == [(None, 100)] * 2 + [(None, None)]
    assert table.notices[0].endswith(": idle, no path.")


def test_series_pair_across_releases_mixes_and_precisions(tmp_path):
    def unit(*precisions):
        return [roof("UB", y=y, mix=name) for name, y in precisions]

    own = {"GM/L2": [roof("GM Read", y=5)], "Memory Unit(Cube)": unit(("Half", 3), ("Integer", 4))}
    old = {
        "Memory Unit(Cube)": unit(("Integer", 1)),
        "HBM/L2": [roof("gone"), roof("HBM Read", mix="Vec_FP16(100%)")],
    }
    table, rows = table_of(
        stored(tmp_path / "a.bin", own), stored(tmp_path / "b.bin", old, "compute bound")
    )
    assert picked(rows, "series", "tops_s", "baseline_tops_s", "difference_tops_s") == [
        ("GM Read", 5, 2, 3),
        ("gone", None, 2, None),
        ("UB · Half", 3, None, None),
        ("UB · Integer", 4, 1, 3),
    ]
    assert table.caption == "memory bound · Baseline: compute bound"


@pytest.mark.parametrize("seed", range(8))
def test_an_estimate_follows_the_formula(tmp_path, seed):
    rng = random.Random(seed)
    vector = [rng.randrange(1, 10 ** rng.randrange(2, 9)) for _ in range(3)]
    cube, size, time = rng.choice([None, 10**9]), rng.randrange(1, 999), rng.randrange(1, 99)
    _, [row] = table_of(counted(tmp_path / "run", vector, size, time, cube), chip="910B1")
    total = sum(vector) + (cube or 0)
    x, y = total / (2048 * size * (4 if cube else 3)), total / time / 1e6
    peak = (128 + (8192 if cube else 0)) * 1850 * 24 / 1e6
    [found] = picked([row], "ops_per_byte", "tops_s", "peak_tops_s", "ratio_percent")
    assert found == pytest.approx((x, y, peak, 100 * y / min(8 * x, peak)), rel=0.005)
    assert row["is_estimate"] == "yes"


def test_an_estimate_needs_a_chip_on_either_side(tmp_path):
    estimated = counted(tmp_path / "run")
    known = stored(tmp_path / "a.bin", {"HBM/L2": [roof("L2 Read + Write")]})
    for sides in ((estimated, None), (estimated, known), (known, estimated)):
        with pytest.raises(RefusedError) as refusal:
            table_of(*sides)
        assert (refusal.value.code, refusal.value.path) == ("no_chip", estimated.source.path)
    _, rows = table_of(known, estimated, "910B4")
    ids = "is_estimate", "baseline_is_estimate", "difference_ops_per_byte"
    assert picked(rows, *ids) == [("no", "yes", 9.5)]


def test_a_chip_without_a_listed_peak_gives_no_ratio(tmp_path):
    operator = counted(tmp_path / "run")
    table, rows = table_of(operator, chip="950_9599")
    assert picked(rows, "bandwidth_tb_s", "peak_tops_s", "ratio_percent") == [(8.8, None, None)]
    assert "No compute peak" in table.notices[1]
    assert table_of(operator, chip="910_9391")[1][0]["peak_tops_s"] == 128 * 1000 * 24 / 1e6


@pytest.mark.parametrize("odd", [{"operations": (0,)}, {"kibibytes": 0}, {"duration_us": "NA"}])
def test_an_estimate_without_a_point_says_so(tmp_path, odd):
    table, [row] = table_of(counted(tmp_path / "run", **odd), chip="910B4")
    assert row["ratio_percent"] is None
    assert "Not drawn" in table.notices[-1]


@pytest.mark.parametrize("block_dim", [1, 2])
def test_a_mix_container_is_estimated_only_from_all_its_blocks(tmp_path, block_dim):
    sizes = [
        {"block_id": 0, "block_type": unit, "name": "Compute Data Size", "unit": 2, "value": 2**20}
        for unit in ("cube0", "vector0", "vector1")
    ]
    paths = [{"memory_path": n, "bandwidth": 500, "display": 1} for n in (0, 1)]
    records = (
        info("mm", "mix", duration=1000, block_dim=block_dim, mix_block_dim=2 * block_dim),
        record(FIGURES, {"subblock_detail": sizes}),
        record(PATHS, {"core_memory_map": [{"core_no": 0, "soc": "910B", "memory_unit": paths}]}),
    )
    operator = opened(write_operator(tmp_path / "a.bin", *records))
    assert ROOFLINE.has_data(operator) == (block_dim == 1)
    if block_dim == 1:
        assert picked(table_of(operator)[1], "operations", "l2_bytes") == [(3 * 2**20, 2**30)]

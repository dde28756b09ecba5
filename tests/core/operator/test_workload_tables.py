"""The tables of base info, core occupancy and compute workload."""

import json
import random

import numpy as np
import pytest

from lanescope.core.errors import RefusedError
from lanescope.core.operator import findings
from lanescope.core.operator.amounts import amount, binary_size, signed
from lanescope.core.operator.analysis import OperatorRequest
from lanescope.core.operator.by_unit import table_by_unit
from lanescope.core.operator.comparing import Field
from lanescope.core.operator.compute_workload import advice_for, figure_tables, pipe_pairs
from lanescope.core.operator.core_grid import Standing, core_grid
from lanescope.core.operator.levels import CYCLES, HIT_RATE, levels
from lanescope.core.operator.model import UnitOccupancy
from lanescope.core.operator.registry import operator_tables
from lanescope.core.tables.column import Unit
from lanescope.core.text import english
from tests.operators import PATHS, info, record
from tests.workloads import figures, made, occupancy, opened, pipes

MIX, ATTENTION = "matmul_leakyrelu_mix", "flash_attention_mix_roofline"
CONTAINERS = MIX, ATTENTION, "sin_vector_early", "base_info_only_early"
CSV_FOLDERS = "csv_add_vector", "csv_vecadd_128", "csv_vecadd_256"


def as_dicts(table):
    return [dict(zip([c.id for c in table.columns], row, strict=True)) for row in table.cells()]


def rows(table_id, operator, baseline=None):
    return as_dicts(operator_tables()[table_id].table(OperatorRequest(operator, baseline)))


def near(value):
    return pytest.approx(value, abs=1e-6)


def units(*cycles, unit="vector0"):
    return [UnitOccupancy(core, unit, count, None, None) for core, count in enumerate(cycles)]


@pytest.fixture
def expected(samples):
    return json.loads((samples / "operator/expected.json").read_text())


@pytest.fixture
def real(samples):
    return lambda name: opened(samples / "operator" / name)


@pytest.mark.parametrize("name", CONTAINERS + CSV_FOLDERS)
def test_real_info(real, expected, name):
    wanted, [row] = expected[name], rows("operator-info", real(name))
    for key in ("name", "soc", "op_type", "duration_us", "block_dim"):
        assert row[key] == near(wanted.get(key))
    assert row["mix_block_dim"] == (wanted["mix_block_dim"] if row["op_type"] == "mix" else None)
    assert row["frequency_mhz"] == wanted.get("freq_mhz")


@pytest.mark.parametrize("name", CONTAINERS)
def test_real_blocks(real, expected, name):
    found = rows("operator-blocks", real(name))
    assert len(found) == expected[name]["block_rows"]
    assert list(found[0].values()) == near([0, *expected[name]["block0_durations_us"]])


@pytest.mark.parametrize("name", CONTAINERS[:3])
def test_real_compute(real, expected, name):
    for part in ("chart", "table"):
        found = rows("compute-workload", real(name))
        found = [row for row in found if (row["measure"] == "percent") == (part == "chart")]
        assert len(found) == expected[name][f"compute_{part}_rows"]
        first = {f"{r['unit']}/{r['name']}": r["value"] for r in found if r["block_id"] == 0}
        wanted = expected[name][f"compute_{part}_block0"]
        assert {key: first[key] for key in wanted} == near(wanted)


@pytest.mark.parametrize("name", CSV_FOLDERS)
def test_real_csv_counters(real, expected, name):
    def first(table_id, **wanted):
        return next(row for row in rows(table_id, real(name)) if wanted.items() <= row.items())

    wanted = expected[name]["block0_vector0"]
    assert first("operator-blocks")["vector0_duration_us"] == near(wanted["aiv_time(us)"])
    unit = first("occupancy", core=0, unit="vector0")
    assert unit["cycles"] == wanted["aiv_total_cycles"]
    assert unit["l2cache_hit_rate_percent"] == near(wanted["aiv_total_hit_rate(%)"])
    pipe = first("compute-workload", block_id=0, unit="vector0", name="MTE2")
    assert pipe["value"] == near(100 * wanted["aiv_mte2_ratio"])


def test_real_occupancy(real, expected):
    found = {
        f"core{row['core']}/{row['unit']}": {
            "cycles": [row["cycles"], row["cycles_level"]],
            "throughput": [row["throughput_bytes"], row["throughput_level"]],
            "L2cache_hit_rate": [row["l2cache_hit_rate_percent"], row["l2cache_hit_rate_level"]],
        }
        for row in rows("occupancy", real(MIX))
    }
    assert found == expected[MIX]["occupancy_value_level"]


def test_real_comparisons(real, expected):
    (containers, wanted), (folders, from_csv) = (
        ((real(each["comparison"]), real(each["baseline"])), each["difference"])
        for each in expected["_comparisons"]
    )
    changes = {
        row["measure"]: row["difference_value"]
        for row in rows("compute-workload", *containers)
        if (row["block_id"], row["name"]) == (0, "Cube All Active")
    }
    assert changes == {
        "percent": wanted["chart cube0/Cube All Active"],
        "instructions": wanted["table cube0/Cube All Active"],
    }
    assert rows("operator-info", *folders)[0]["difference_duration_us"] == from_csv["duration_us"]
    unit = next(row for row in rows("occupancy", *folders) if row["unit"] == "vector0")
    assert unit["difference_cycles"] == from_csv["vector0 aiv_total_cycles"]


@pytest.mark.parametrize("table_id", ["operator-info", "operator-blocks", "occupancy"])
def test_a_table_without_data_says_what_it_needs(tmp_path, table_id):
    with pytest.raises(RefusedError, match="msprof op"):
        rows(table_id, made(tmp_path, pipes((0, "cube0", "FP", 1, 1))))


def test_missing_is_not_zero_on_either_side(tmp_path):
    own = made(tmp_path / "own", info(duration="NA"))
    bare = made(tmp_path / "bare", pipes((0, "cube0", "FP", 1, 1)))
    [row] = rows("operator-info", own, made(tmp_path / "base", info(name="old")))
    assert (row["duration_us"], row["baseline_duration_us"]) == (None, 5)
    assert (row["difference_duration_us"], row["baseline_name"]) == (None, "old")
    assert rows("operator-info", own, bare)[0]["baseline_block_dim"] is None
    blocks = [tuple(row.values()) for row in rows("operator-blocks", own, bare)]
    assert blocks == [(0, 4.5, None, None), (1, None, None, None)]


def test_a_repeated_unit_keeps_every_value():
    readings = [(None, "ai core", 1.0), (None, "ai core", 2.0), (None, "", 3.0)]
    table = table_by_unit(Field("block", Unit.ID), Field("us", Unit.REAL), readings, None, english)
    assert as_dicts(table) == [
        {"block": None, "us": 3, "ai_core_us": 1},
        {"block": None, "us": None, "ai_core_us": 2},
    ]


@pytest.mark.parametrize("seed", range(5))
def test_levels_follow_the_formula_for_each_kind(tmp_path, seed):
    chance = random.Random(seed)
    cycles = {
        (core, unit): chance.choice(["NA", *chance.sample(range(scale), 9)])
        for core in range(24)
        for unit, scale in (("vector1", 10**4), ("cube0", 10**7), ("vector0", 10**4))
    }
    found = rows("occupancy", made(tmp_path, occupancy(cycles)))
    assert len(found) == len(cycles)
    for row in found:
        peers = [n for (_, unit), n in cycles.items() if unit[0] == row["unit"][0] and n != "NA"]
        own, level = cycles[row["core"], row["unit"]], None
        if own != "NA":
            level = int(10 / (1 + np.exp((np.mean(peers) - own) / np.std(peers, ddof=1))))
        assert (row["cycles_level"], row["throughput_level"]) == (level, None)


def test_equal_values_have_level_zero_whatever_the_rounding():
    same = [UnitOccupancy(core, "cube0", None, None, 0.1) for core in range(3)]
    assert levels(same, HIT_RATE) == [0, 0, 0]
    assert levels(units(7), CYCLES) == [0]


def test_the_grid_tells_equal_far_below_unknown_and_idle_apart():
    own = units(1, *[1000] * 8, None) + units(5, 5, unit="cube0")
    cores = core_grid(CYCLES, own, None, 0).cores
    standings = [tile.standing for tile in cores[0]]
    assert standings == [Standing.EQUAL, Standing.FAR_BELOW, Standing.IDLE]
    assert cores[9][1].standing == Standing.UNKNOWN
    named = [Standing.of_level(level).value for level in range(11)]
    assert named == ["far_below", *["below"] * 3, *["near"] * 3, *["above"] * 4]


def test_the_grid_is_padded_but_never_cut():
    far = [UnitOccupancy(30, "cube0", 1, None, None)]
    assert list(core_grid(CYCLES, far, None, 3).cores) == [0, 1, 30]
    assert len(core_grid(CYCLES, units(*range(24)), None, 20).cores) == 24
    grid = core_grid(CYCLES, units(1), units(2, 3), 0)
    assert (grid.busy_cores, grid.cores[1][1].baseline) == (1, 3)


def test_simt_columns_appear_only_with_their_data(tmp_path):
    cycles, simt = {(0, "vector0"): 5}, {"instructions": 9, "instruction_per_cycle": 0.5}
    plain = made(tmp_path / "plain", occupancy(cycles))
    newer = made(tmp_path / "newer", occupancy(cycles, simt_vf_instructions=simt))
    assert "simt_instructions" not in rows("occupancy", plain)[0]
    [row] = rows("occupancy", plain, newer)
    assert (row["baseline_simt_instructions"], row["baseline_instructions_per_cycle"]) == (9, 0.5)


def test_compute_rows_name_their_measure(tmp_path):
    stored = [("FP", 1, 80), ("Cube Compute Data Size", 2, 512), ("Moved", 2, 8), ("New", 9, "NA")]
    operator = made(
        tmp_path,
        pipes((1, "cube0", "FP", 2.5, 30), (0, "cube0", "FP", 1.5, 20)),
        figures(*((0, "cube0", *each) for each in stored)),
    )
    assert [tuple(row.values()) for row in rows("compute-workload", operator)] == [
        (0, "cube0", "FP", "percent", 1.5, 20),
        (0, "cube0", "FP", "instructions", 80, None),
        (0, "cube0", "Cube Compute Data Size", "operations", 512, None),
        (0, "cube0", "Moved", "bytes", 8, None),
        (0, "cube0", "New", None, None, None),
        (1, "cube0", "FP", "percent", 2.5, 30),
    ]
    table = figure_tables(OperatorRequest(operator), 0)["cube0"]
    assert [c.id for c in table.columns] == ["name", "instructions", "operations", "bytes", "value"]
    assert list(table.cells())[1][1:] == (None, 512, None, None)


def test_pipes_are_sorted_and_keep_those_of_either_side(tmp_path):
    def side(name, **shares):
        return made(tmp_path / name, pipes(*((0, "cube0", *each, 1) for each in shares.items())))

    request = OperatorRequest(side("own", a="NA", b=0, c=9), side("base", d=50, c=1))
    assert [pair.name for pair in pipe_pairs(request, 0)] == ["c", "b", "d", "a"]


def test_compute_advice_is_the_block_s_own(tmp_path):
    blocks = [{"core_no": n, "advice": [f"idle {n}"], "memory_unit": []} for n in (0, 1)]
    own = pipes((0, "cube0", "FP", 1, 1), advice=["general"])
    operator = made(tmp_path, own, record(PATHS, {"core_memory_map": blocks}))
    assert advice_for(operator, 1) == ["idle 1", "general"]


@pytest.mark.parametrize(
    ("clock", "stored", "count"),
    [(950, [], 1), (951, [], 0), ("NA", [], 0), (500, ["The frequency is low"], 1)],
)
def test_a_low_clock_is_told_once(tmp_path, clock, stored, count):
    operator = made(tmp_path, info(cur_freq=clock, rated_freq=1000, advice=stored))
    assert len(findings.advice(operator.info, english)) == count


def test_the_speed_up_in_words():
    def told(*durations):
        return findings.speed_up(*durations, english)

    assert told(5, 20).startswith("4.00\N{MULTIPLICATION SIGN} as fast")
    assert "75.0% less" in told(5, 20)
    assert "300.0% more" in told(20, 5)
    assert told(1000, 1001).startswith("As fast")
    assert told(None, 5) == told(5, 0) == ""


def test_amounts():
    written = [amount(value) for value in (0, -0.0, 1200.0, 1.23456, 0.0000123456, 0.9999)]
    assert written == ["0", "0", "1,200", "1.235", "0.0000123", "1"]
    assert (amount(1e300), binary_size(2.0**130)) == ("1e+300", "1.27e+30 GB")
    sizes = [binary_size(count) for count in (1023, 1024, 2**20 - 1, 2**41)]
    assert sizes == ["1,023 B", "1.00 KB", "1.00 MB", "2,048.00 GB"]
    assert [signed(change, binary_size) for change in (2048, -2048)] == ["+2.00 KB", "-2.00 KB"]

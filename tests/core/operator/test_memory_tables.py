import json
import random

import pytest

from lanescope.core.errors import RefusedError
from lanescope.core.operator.analysis import OperatorRequest
from lanescope.core.operator.memory_workload import block_tables, memory_blocks
from lanescope.core.operator.registry import operator_tables
from tests.memory_workloads import diagram, opened, operator, path, table, tables

UNITS = {"Cube": "cube0", "Vector": "vector0", "Vector1": "vector1"}


def rows_of(found):
    ids = [column.id for column in found.columns]
    return [dict(zip(ids, cells, strict=True)) for cells in found.cells()]


def rows(table_id, own, baseline=None, block=0):
    found = operator_tables()[table_id].table(OperatorRequest(own, baseline))
    return [row for row in rows_of(found) if row["block_id"] == block]


def by(key, found):
    return {row[key]: row for row in found}


@pytest.fixture
def expected(samples):
    return json.loads((samples / "operator" / "expected.json").read_text())


@pytest.mark.parametrize(
    "name", ["flash_attention_mix_roofline", "matmul_leakyrelu_mix", "sin_vector_early"]
)
def test_real_block_0(samples, expected, name):
    own, wanted = opened(samples / "operator" / name), expected[name]["memory_block0"]
    paths = by("path_id", rows("memory-paths", own))
    assert list(map(str, paths)) == list(wanted["paths_request_bandwidth_peak"])
    for path_id, figures in wanted["paths_request_bandwidth_peak"].items():
        found = [paths[int(path_id)][key] for key in ("requests", "bandwidth_gb_s", "peak_percent")]
        assert found == pytest.approx(figures, abs=1e-6)
    units = by("unit", rows("memory-units", own))
    l2, stored = units.pop("L2"), wanted["l2"]
    counts = [stored[key] for key in ("hit", "miss", "total_request")]
    assert [l2["hits"], l2["misses"], l2["requests"]] == counts
    as_percent = 100 if name == "sin_vector_early" else 1
    assert l2["percent"] / as_percent == pytest.approx(stored["hit_ratio"], abs=1e-6)
    ratios = {UNITS[unit]: ratio for unit, ratio in wanted["unit_ratio_pct"].items()}
    assert {unit: row["percent"] for unit, row in units.items()} == pytest.approx(ratios, abs=1e-6)
    assert sorted({row["table"] for row in rows("memory-tables", own)}) == wanted["tables"]


def test_real_differences(samples, expected):
    pair = expected["_comparisons"][0]
    sides = [opened(samples / "operator" / pair[role]) for role in ("comparison", "baseline")]
    l2 = by("unit", rows("memory-units", *sides))["L2"]
    assert l2["difference_percent"] == pair["difference"]["L2 hit_ratio"]
    third = by("path_id", rows("memory-paths", *sides))[3]
    assert third["difference_requests"] == pair["difference"]["path 3 request"]


def test_paths_keep_what_the_diagram_leaves_out(tmp_path):
    paths = [path(4, "NA", "NA"), path(30), path(17, display=0), path(1, request_suffix="(theory)")]
    own = operator(tmp_path / "own", [diagram(paths)])
    baseline = operator(tmp_path / "old", [diagram([path(4), path(30, 4, 2), path(12)])])
    found = by("path_id", rows("memory-paths", own, baseline))
    assert [(key, row["source"], row["target"], row["unit"]) for key, row in found.items()] == [
        (1, "L2", "GM", None),
        (4, "L2/L1", "L0A", "cube0"),
        (17, "UB", "L2", "vector1"),
        (30, None, None, None),
        (12, "L2", "UB", "vector0"),
    ]
    assert [row["difference_bandwidth_gb_s"] for row in found.values()] == [
        *(None, None, None, -0.5, None)
    ]
    assert (found[4]["requests"], found[4]["baseline_requests"]) == (None, 10)
    assert (found[1]["remark"], found[30]["remark"]) == ("theoretical", None)


def test_a_table_without_data_says_what_it_needs(tmp_path):
    only_tables = operator(tmp_path, blocks=[tables(table("UB", ["requests"], Read=[1]))])
    with pytest.raises(RefusedError, match="aic-metrics"):
        rows("memory-paths", only_tables)


# What each thing is called in a newer file, and in an older one.
TITLES = {"GM Cube": "HBM Cube", "Vector": "VEC", "L1": "L1", "Cache": "cache"}
NAMES = {"L1 Read GM": "L1 Read HBM", "L1/GM": "L1/HBM", "iCache Total": "iCache total", "x": "x"}
HEADERS = {"throughput(GB/s)": "throughput", "requests": "Requests", "cycle": "cycle", "y": "y"}


def random_side(draw, is_old):
    """Its record, and its cells under the newer names."""
    blocks, cells = [], {}

    def some(names):
        return draw.sample(sorted(names), draw.randint(2, len(names)))

    def spelt(names, name):
        return names[name] if is_old else name

    for block in draw.sample(range(3), 2):
        details = []
        for title in some(TITLES):
            headers, listed = some(HEADERS), {}
            for name in some(NAMES):
                values = [draw.choice([None, draw.randrange(99), 7]) for _ in headers]
                listed[spelt(NAMES, name)] = ["NA" if each is None else each for each in values]
                cells |= {(block, title, name, h): v for h, v in zip(headers, values, strict=True)}
            details.append(
                table(spelt(TITLES, title), [spelt(HEADERS, h) for h in headers], **listed)
            )
        blocks.append(tables(*details, block=block))
    return blocks, cells


def newer(names, name):
    return {old: new for new, old in names.items()}.get(name, name)


@pytest.mark.parametrize("seed", range(8))
def test_cells_match_across_releases(tmp_path, seed):
    draw = random.Random(seed)
    (own_blocks, own), (old_blocks, old) = random_side(draw, False), random_side(draw, True)
    sides = (
        operator(tmp_path / "own", blocks=own_blocks),
        operator(tmp_path / "old", blocks=old_blocks),
    )
    request = OperatorRequest(*sides)
    wanted = {}
    for key in own | old:
        value, other = own.get(key), old.get(key)
        wanted[key] = value, other, None if None in (value, other) else value - other

    found = rows_of(operator_tables()["memory-tables"].table(request))
    keys = [
        (
            r["block_id"],
            newer(TITLES, r["table"]),
            newer(NAMES, r["name"]),
            newer(HEADERS, r["header"]),
        )
        for r in found
    ]
    assert keys == list(wanted)
    figures = [(r["value"], r["baseline_value"], r["difference_value"]) for r in found]
    assert figures == list(wanted.values())

    in_panel, headers = {}, {"throughput_gb_s": "throughput(GB/s)"}
    for block in memory_blocks(request):
        for title, shown in block_tables(request, block):
            for row in rows_of(shown):
                name, values = newer(NAMES, row.pop("name")), list(row.values())
                for at, column in list(enumerate(row))[::3]:
                    header = headers.get(column) or newer(HEADERS, column)
                    in_panel[block, newer(TITLES, title), name, header] = tuple(values[at : at + 3])
    assert {key: in_panel.pop(key) for key in wanted} == wanted
    assert set(in_panel.values()) <= {(None, None, None)}


def test_odd_headers_keep_their_values(tmp_path):
    odd = table("Pipe", ["HIT RATE(%)", "name", "stalls", "stalls"], MTE2=[1, 2, 3, 4, 5], FIXP=[6])
    own = operator(tmp_path, blocks=[tables(odd, table("Empty", []))])
    (_, found), (_, empty) = block_tables(OperatorRequest(own), 0)
    headings = [column.heading for column in found.columns[1:]]
    assert headings == ["Hit Rate (%)", "Name", "Stalls", "Stalls", "#5"]
    assert [list(row.values()) for row in rows_of(found)] == [
        ["MTE2", 1, 2, 3, 4, 5],
        ["FIXP", 6, None, None, None, None],
    ]
    assert empty.row_count == 0

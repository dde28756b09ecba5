"""Source lines and instructions, in each dialect. No real sample has them."""

import random
import subprocess

import pytest

from lanescope.core.errors import RefusedError
from lanescope.core.operator.analysis import OperatorRequest
from lanescope.core.operator.container import Container
from lanescope.core.operator.hot_spots import records
from lanescope.core.operator.hot_spots.links import Place
from lanescope.core.operator.hot_spots.source_view import Choice, rows_containing, source_view
from lanescope.core.operator.tables.hot_spots import ANALYSES
from lanescope.core.text import english
from tests.hot_spots import (
    CORES,
    HEADER,
    MAIN,
    instruction,
    instructions,
    line,
    lines,
    operator_of,
    program,
    rows_of,
    source,
)
from tests.operators import INSTRUCTIONS, LINES, record

LINE_TABLE, INSTRUCTION_TABLE = ANALYSES


def view_of(operator, baseline=None, **choice):
    return source_view(OperatorRequest(operator, baseline), Choice(**choice))


def test_lines_are_summed_over_cores(tmp_path):
    table = LINE_TABLE.table(OperatorRequest(operator_of(tmp_path, *program())))
    assert list(table.cells()) == [
        (HEADER, 70, None, 78, None),
        (MAIN, 2, "copy(<b>x</b>);", 100, 18),
        (MAIN, 3, "sum(\ufffd);", 55, 40),
    ]


def test_every_type_code(tmp_path):
    def stall(percent, **details):
        return {"Percent": percent, "Details": details}

    columns = {
        "Secret": (0, [1, 2]),
        "Cycles": (1, ["3", 4]),
        "GPR Count": (1, [8, 12]),
        "Latency": (2, [0.5, "NA"]),
        "Mode": (3, ["7", "8"]),
        "Busy": (4, [10, 30.0]),
        "L2Cache Hit Rate": (2, [-1, 80.0]),
        "GPR Status": (5, [{"reg": "X1"}]),
        "Stalls": (100, [stall(10, Nop=1), stall(20, Nop=2, Other="5")]),
        "Size": (1, 4),
    }
    row = {"Address": "0x10"} | {name: value for name, (_, value) in columns.items()}
    codes = {name: code for name, (code, _) in columns.items()}
    operator = operator_of(tmp_path, instructions([row], codes=codes))
    expected = {
        "cycles": (7, 3),
        "gpr_count": (12, 8),
        "latency": (0.5, 0.5),
        "mode": ("7, 8", "7"),
        "busy_percent": (20, 10),
        "l2cache_hit_rate_percent": (80, None),
        "gpr_status": ('[{"reg": "X1"}]',) * 2,
        "stalls_percent": (15, 10),
        "stalls_details": ("Other: 5, Nop: 3", "Nop: 1"),
        "size": (4, 4),
    }
    for side, core in enumerate((None, CORES[0])):
        [found] = rows_of(view_of(operator, core=core).instructions.table)
        named = {"address": "0x10", "pipe": None, "disassembly": None, "origin": None}
        assert found == named | {name: pair[side] for name, pair in expected.items()}


@pytest.mark.parametrize("codes", [None, {"L2Cache Hit Rate": 3}])
def test_old_files_are_typed_by_their_values(tmp_path, codes):
    more = {"L2Cache Hit Rate": ["85.5", "NA"], "Note": "x", "Tree": {"a": 1}}
    more["Wait"] = {"Percent": 5, "Details": {"Nop": 2}}
    operator = operator_of(tmp_path, lines({MAIN: [line("2", ["1", 2], **more)]}, codes))
    [row] = LINE_TABLE.table(OperatorRequest(operator)).cells()
    assert row == (MAIN, 2, None, 3, 85.5, "x", '{"a": 1}', 5, "Nop: 2")


def test_random_figures_against_plain_sums(tmp_path):
    chance = random.Random(1)

    def cell():
        return chance.choice([None, "NA", "", chance.randrange(99), f"{chance.randrange(99)}"])

    values = [[cell() for _ in range(chance.randrange(4))] for _ in range(300)]
    rows = [instruction(4 * n, "", each) for n, each in enumerate(values)]
    known = [[int(v) if f"{v}".isdigit() else None for v in each] for each in values]
    sums = [sum(filter(None, each)) if set(each) - {None} else None for each in known]
    for cores, last in ((["a", "b", "c"], "c"), (None, "2")):
        operator = operator_of(tmp_path / last, instructions(rows, cores=cores))
        for core, expected in ((None, sums), (last, [[*each, *[None] * 3][2] for each in known])):
            table = view_of(operator, core=core).instructions.table
            assert [row["cycles"] for row in rows_of(table)] == expected


@pytest.mark.parametrize(("version", "expected"), [(0, [0]), (0x5A, [0, 1])])
def test_the_version_decides_how_lines_link(tmp_path, version, expected):
    links = view_of(operator_of(tmp_path, *program(version))).links
    assert links.instructions_of(Place(MAIN, 2)).tolist() == expected
    assert links.instructions_of(Place(MAIN, 3)).tolist() == [2, 4]
    assert links.places_of(1) == [(HEADER, 70), (MAIN, 2)][: len(expected)]
    assert links.places_of(3) == []


def test_random_ranges_against_a_plain_search(tmp_path):
    chance, base = random.Random(2), 2**63
    spans = [[sorted(chance.sample(range(200), 2)) for _ in range(n % 4)] for n in range(30)]
    rows = [line(n, 1, *((base + a, base + b) for a, b in own)) for n, own in enumerate(spans)]
    addresses = chance.sample(range(200), 100)
    listed = instructions([instruction(base + each, "") for each in addresses], version=0x5A)
    links = view_of(operator_of(tmp_path, lines({MAIN: rows}), listed)).links
    for number, own in enumerate(spans):
        inside = [n for n, at in enumerate(addresses) if any(a <= at <= b for a, b in own)]
        assert links.instructions_of(Place(MAIN, number)).tolist() == inside
        assert all((MAIN, number) in links.places_of(each) for each in inside)


@pytest.mark.parametrize(
    "text", [b"", b"a", b"a\n", b"\n\nb", b"a\r\n\r\nb\r\n", b"\xef\xbb\xbfa\n\xe4\xb8\xad\x0c\xff"]
)
def test_text_is_split_at_line_feeds(tmp_path, text):
    rows = rows_of(view_of(operator_of(tmp_path, source(text))).lines.table)
    expected = [each.decode("utf-8-sig", "replace") for each in text.splitlines()]
    assert [(row["line"], row["source_text"]) for row in rows] == list(enumerate(expected, 1))


def test_only_the_chosen_file_is_read(tmp_path, monkeypatch):
    operator, read, paths = (
        operator_of(tmp_path, source(b"x", "/b.h"), *program()),
        Container.read,
        [],
    )
    monkeypatch.setattr(Container, "read", lambda own, r: paths.append(r.path) or read(own, r))
    view = view_of(operator, path="gone", core="gone", metric="gone")
    assert (view.choice, view.paths) == ((MAIN, None, "Cycles"), [MAIN, HEADER, "/b.h"])
    assert set(paths) == {"", MAIN}
    assert view.lines.heat.tolist() == [0, 1, 0.55, 0]
    assert rows_containing(view.lines, "SUM").tolist() == [2]


def test_lines_match_by_name_and_unique_text(tmp_path):
    def side(name, path, text, cycles):
        rows = [line(number, count) for number, count in cycles.items()]
        files = {path: rows, f"/{name}.h": [line(1, 9)]}
        return operator_of(tmp_path / name, source(text, path), lines(files))

    own = side("own", "/new/k.cpp", b"new\n  moved\n}\n}\n", {1: 1, 2: 20, 3: 3})
    baseline = side("old", "C:\\old\\k.cpp", b"moved\n}\ngone\n}\n", {1: 50, 3: 7, 4: 8})
    table = LINE_TABLE.table(OperatorRequest(own, baseline))
    assert list(table.cells()) == [
        ("/new/k.cpp", 1, None, "new", 1, None, None),
        ("/new/k.cpp", 2, 1, "moved", 20, 50, -30),
        ("/new/k.cpp", 3, None, "}", 3, None, None),
        ("/new/k.cpp", None, 3, "gone", None, 7, None),
        ("/new/k.cpp", None, 4, "}", None, 8, None),
        ("/own.h", 1, None, None, 9, None, None),
        ("/old.h", None, 1, None, None, 9, None),
    ]
    assert table.notices == (english("hot_spots.unmatched", count=6),)
    for path, key in (("/own.h", "no_baseline_file"), ("/old.h", "only_baseline_file")):
        assert english(f"hot_spots.{key}") in view_of(own, baseline, path=path).notices


def test_equal_files_match_by_number_and_columns_by_name(tmp_path):
    own, baseline = (
        operator_of(tmp_path / name, source(b"}\n}\n"), lines({MAIN: rows}, cores=cores))
        for name, rows, cores in (
            ("a", [line(2, [1, 2])], CORES),
            ("b", [line(2, [7], Extra=[0.5])], CORES[1:]),
        )
    )
    row = rows_of(view_of(own, baseline, core=CORES[1]).lines.table)[1]
    assert (row["difference_cycles"], row["extra"], row["baseline_extra"]) == (-5, None, 0.5)
    view = view_of(own, baseline, core=CORES[0])
    assert rows_of(view.lines.table)[1]["difference_cycles"] is None
    assert view.notices == [english("hot_spots.baseline_lacks_core", core=CORES[0])]


def test_instructions_compare_only_in_the_same_program(tmp_path):
    own = operator_of(tmp_path / "a", *program(scale=2))
    same, other = (operator_of(tmp_path / f"{n}", *program(filler=n)) for n in (0, 1))
    rows = rows_of(INSTRUCTION_TABLE.table(OperatorRequest(own, same)))
    assert [row["difference_cycles"] for row in rows] == [2, 8, 0, 0, 0]
    table = INSTRUCTION_TABLE.table(OperatorRequest(own, other))
    assert "baseline_cycles" not in rows_of(table)[0]
    assert table.notices == (english("hot_spots.other_program"),)


@pytest.mark.parametrize(
    "rows",
    [
        None,
        [],
        [1, None, {}],
        [{"Line": "x", "Address": [], "Cycles": [[1]], "Address Range": [["z", 1], 3]}],
        [{"Line": 1e300, "Cycles": 10**400}, {"Line": 0, "Cycles": [1e300, {}], "": "\ud800"}],
        [{"Line": 1, "line": 2, "Cycles": "x", "Address Range": [["0x9", "0x1"]]}, {"Line": 1}],
    ],
)
@pytest.mark.parametrize("code", [None, 1, 3, 5, 100])
def test_odd_rows(tmp_path, rows, code):
    codes = {"Cycles": code}
    odd = operator_of(tmp_path, lines({MAIN: rows}, codes), instructions(rows, 1, codes))
    usual = operator_of(tmp_path / "usual", *program())
    for own, baseline in ((odd, None), (odd, usual), (usual, odd), (odd, odd)):
        view = view_of(own, baseline, core=CORES[0])
        tables = [each.table(OperatorRequest(own, baseline)) for each in ANALYSES]
        for table in (*tables, view.lines.table, view.instructions.table):
            assert len(rows_of(table)) == table.row_count
            assert len({column.id for column in table.columns}) == len(table.columns)


@pytest.mark.parametrize("payload", [b'{"Files": [', b"[]", b'{"Files": 3}'])
def test_a_damaged_record_costs_only_itself(tmp_path, payload):
    text, _, listed = program()
    operator = operator_of(tmp_path, text, record(LINES, payload), listed)
    view = view_of(operator)
    assert len(view.notices) == 1
    assert view.links.instructions_of(Place(MAIN, 3)).tolist() == [2, 4]
    with pytest.raises(RefusedError) as refusal:
        LINE_TABLE.table(OperatorRequest(operator))
    assert refusal.value.code == "damaged_record"


def test_a_large_record_is_parsed_once_in_a_child(tmp_path, monkeypatch):
    def cells(name):
        request = OperatorRequest(operator_of(tmp_path / name, *program()))
        return [list(INSTRUCTION_TABLE.table(request).cells()) for _ in range(2)]

    expected, children, start = cells("here"), [], subprocess.Popen
    monkeypatch.setattr(records, "LARGEST_PARSED_HERE", 0)
    monkeypatch.setattr(subprocess, "Popen", lambda *a, **k: children.append(a) or start(*a, **k))
    assert cells("child") == expected
    assert len(children) == 1
    damaged = operator_of(tmp_path / "damaged", record(INSTRUCTIONS, b"{"))
    with pytest.raises(RefusedError) as refusal:
        INSTRUCTION_TABLE.table(OperatorRequest(damaged))
    assert refusal.value.code == "damaged_record"


def test_a_record_that_would_be_nearly_all_blanks_is_damaged(tmp_path):
    record = instructions([{"Cycles": [1]}] * 12_000, cores=["core"] * 12_000)
    assert "is damaged" in view_of(operator_of(tmp_path, record)).notices[0]

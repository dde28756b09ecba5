import random

import numpy as np
import pytest

from lanescope.core.tables.arranging import Arrangement, Listing, stable_order
from lanescope.core.tables.column import MISSING, Column, Unit, percent
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import Coded
from lanescope.core.tables.tree import ROOT, Tree

EPOCH = 1_750_000_000_000_000_000


def kept(column, text):
    table = Table((column,), 4)
    return Listing.of(table, Arrangement(filters={column.id: text})).order.tolist()


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1,000.001", [1]),
        ("=1000", [0]),
        (">1000", [1]),
        (" >= 1000 ", [0, 1]),
        ("<1000.0000005", [0, 2]),
        ("<=-.5", [2]),
        ("1000 .. -1", [0, 2]),
        (">" + "9" * 30, []),
        ("<" + "9" * 30, [0, 1, 2]),
        ("1,5", [0, 1, 2, 3]),
    ],
)
def test_numbers_are_filtered_exactly_in_the_unit_shown(text, rows):
    times = np.array([EPOCH + 10**9, EPOCH + 10**9 + 1000, EPOCH - 500_000, MISSING])
    assert kept(Column.of("t", Unit.MILLISECONDS, times, zero=EPOCH), text) == rows


def test_rounded_sizes_and_shares_equal_what_is_shown():
    sizes = Column.of("s", Unit.MEBIBYTES, np.array([2**20 + 9, 2**20 - 9, 2**21, MISSING]))
    assert [kept(sizes, text) for text in ("1.00", ">1", "<1")] == [[0, 1], [2], []]
    shares = Column.of("p", Unit.PERCENT, percent(np.array([1, 2, 0, MISSING]), 3))
    assert [kept(shares, text) for text in ("33.33", "<50")] == [[0], [0, 2]]


@pytest.mark.parametrize("descending", [False, True])
def test_blank_cells_are_none_and_sort_last(descending):
    columns = (
        Column.text("a", Coded.of(["b", None, "A"])),
        Column.of("b", Unit.COUNT, np.array([2, MISSING, 1])),
        Column.of("c", Unit.REAL, np.array([0.5, np.nan, -1])),
    )
    table = Table(columns, 3)
    assert list(table.cells())[1] == (None, None, None)
    for column in columns:
        order = Listing.of(table, Arrangement(column.id, descending)).order
        assert order.tolist() == ([0, 2, 1] if descending else [2, 0, 1])


@pytest.mark.parametrize("spread", [5, 2**62])
def test_the_quick_sort_is_stable(spread):
    keys = np.random.default_rng(1).integers(-spread, spread, 300).repeat(2)
    assert (stable_order(keys) == np.argsort(keys, kind="stable")).all()


def test_texts_are_matched_at_either_end():
    texts = Coded.of(["aten::mm", "ATEN::x", "mm", ""]).texts
    assert texts.starting_with("aten::").tolist() == [True, False, False, False, False]
    assert texts.starting_with("aten::", match_case=False).tolist()[:3] == [True, True, False]
    assert texts.ending_with("mm").tolist()[:4] == [True, False, True, False]
    assert texts.equal_to("mm").tolist()[:4] == [False, False, True, False]


@pytest.mark.parametrize("seed", range(5))
def test_a_tree_is_sorted_filtered_and_folded_as_by_recursion(seed):
    rng = random.Random(seed)
    parents = [rng.choice([ROOT, *range(row)]) for row in range(40)]
    names, values = rng.choices("abcdef", k=40), rng.choices(range(6), k=40)
    columns = Column.text("name", Coded.of(names)), Column.of("n", Unit.COUNT, np.array(values))
    table = Table(columns, 40, tree=Tree(np.array(parents), open_levels=1))

    def line(row):
        return [] if row == ROOT else [*line(parents[row]), row]

    def walk(parent):
        children = (row for row in range(40) if parents[row] == parent)
        for row in sorted(children, key=lambda row: -values[row]):
            yield from (row, *walk(row))

    ordered = list(walk(ROOT))
    listing = Listing.of(table, Arrangement("n", True))
    assert listing.shown.tolist() == [row for row in ordered if len(line(row)) <= 2]
    assert listing.folded(None, True, None).shown.tolist() == ordered

    matches = [row for row in range(40) if names[row] == "a"]
    filtered = Listing.of(table, Arrangement("n", True, "A"), listing)
    related = [r for r in ordered if any(m in line(r) or r in line(m) for m in matches)]
    assert filtered.order.tolist() == related
    assert set(matches) <= set(filtered.shown.tolist())

    flat = list(table.flattened().cells(listing.order))
    assert [row[:2] for row in flat] == [
        ("/".join(names[each] for each in line(row)), len(line(row)) - 1) for row in ordered
    ]


def test_a_column_of_ids_filters():
    table = Table((Column.of("task_id", Unit.ID, np.array([5, 6, 7])),), 3)
    assert Listing.of(table, Arrangement(filters={"task_id": ">5"})).order.tolist() == [1, 2]


def test_the_paths_of_a_deep_tree_are_spelled_only_when_asked_for():
    count = 200_000  # all of them would take 40 GB
    names = Column.text("name", Coded.of(["a", None]).at(np.arange(count) % 2))
    paths = Table((names,), count, tree=Tree(np.arange(count) - 1)).flattened().column("path")
    assert paths.cells(np.array([2, 0, 1])) == ["a//a", "a", "a/"]

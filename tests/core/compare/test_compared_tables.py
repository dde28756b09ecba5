import random
from collections import defaultdict

import numpy as np
import pytest

from lanescope.core.compare.names import joined
from lanescope.core.compare.tables import StepCounts, compared
from lanescope.core.tables.column import MISSING, Column, Unit
from lanescope.core.tables.pairing import Pairing, events_by
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import Coded
from lanescope.core.tables.tree import ROOT, Tree
from lanescope.core.text import english
from tests.analyses import records


def table_of(rows, units, pairing, **more):
    columns = []
    for at, (name, unit) in enumerate(units.items()):
        cells = [row[at] for row in rows]
        numbers = [MISSING if cell is None else cell for cell in cells]
        columns.append(
            Column.text(name, Coded.of(cells))
            if unit == Unit.TEXT
            else Column.of(name, unit, np.array(numbers, np.int64))
        )
    return Table(tuple(columns), len(rows), pairing=pairing, **more)


def compare(own, baseline, steps=(1, 1)):
    return compared(own, baseline, StepCounts(*steps), english)


def per_step(total, steps):
    return (total + steps // 2) // steps


@pytest.mark.parametrize("seed", range(20))
def test_events_are_summed_as_a_plain_reference_sums_them(seed):
    rng = random.Random(seed)
    units = {"name": Unit.TEXT, "peer": Unit.ID, "dur_ns": Unit.NANOSECONDS}
    sides = [
        [
            (rng.choice([*names, None]), rng.choice([2**40, 3, None]), rng.randrange(10**6))
            for _ in range(rng.choice([0, 30, 60]))
        ]
        for names in ("abcd", "cdef")
    ]
    steps = rng.randint(1, 9), rng.randint(1, 9)
    tables = [table_of(rows, units, events_by("name", "peer")) for rows in sides]
    found = records(compare(*tables, steps))
    groups = defaultdict(lambda: ([], []))
    for side, rows in enumerate(sides):
        for name, peer, dur in rows:
            groups[name, peer][side].append(dur)
    assert len(found) == len(groups)
    for row in found:
        durations = groups[row["name"], row["peer"]]
        for prefix, own, count in zip(("", "baseline_"), durations, steps, strict=True):
            assert row[f"{prefix}total_ns"] == (per_step(sum(own), count) if own else None)
            assert row[f"{prefix}mean_ns"] == (per_step(sum(own), len(own)) if own else None)
            assert (row[f"{prefix}count"] or 0) == pytest.approx(len(own) / count, abs=1e-3)
        assert row["difference_total_ns"] == (row["total_ns"] or 0) - (
            row["baseline_total_ns"] or 0
        )
        assert (row["difference_mean_ns"] is None) == bool(row.get("only_in")) != all(durations)
    changes = [abs(row["difference_total_ns"]) for row in found]
    assert changes == sorted(changes, reverse=True)


@pytest.mark.parametrize("seed", range(10))
def test_trees_pair_by_path(seed):
    rng, tables, totals = random.Random(seed), [], defaultdict(lambda: [0, 0])
    for side in range(2):
        rows, parents, paths = [], [], {ROOT: ""}
        for row in range(40):
            parents.append(rng.randrange(ROOT, row))
            rows.append((rng.choice("abc"), rng.randrange(1, 100)))
            paths[row] = f"{paths[parents[-1]]}/{rows[-1][0]}"
            totals[paths[row][1:]][side] += rows[-1][1]
        units, pairing = (
            {"name": Unit.TEXT, "size_bytes": Unit.BYTES},
            Pairing(("name",), ("size_bytes",)),
        )
        tables.append(table_of(rows, units, pairing, tree=Tree(np.array(parents))))
    found = records(compare(*tables).flattened())
    assert len(found) == len(totals)
    assert {
        r["path"]: [r["size_bytes"] or 0, r["baseline_size_bytes"] or 0] for r in found
    } == totals


SUMMARY = {"name": Unit.TEXT, "calls": Unit.COUNT} | dict.fromkeys(
    ("total_ns", "mean_ns", "min_ns", "max_ns"), Unit.MICROSECONDS
)
BY_NAME = Pairing(("name",), ("total_ns", "calls"))


def test_only_what_adds_up_is_divided_and_counted_names_become_one():
    own = [
        ("hcom_allReduce__7_0_1", 1, 10, 10, 10, 10),
        ("hcom_allReduce__7_1_1", 3, 90, 30, 5, 60),
    ]
    other = [("hcom_allReduce__912_40_1", 1, 20, 20, 20, 20)]
    table = compare(*(table_of(rows, SUMMARY, BY_NAME) for rows in (own, other)), (2, 1))
    [row] = records(table)
    assert [row[key] for key in SUMMARY] == ["hcom_allReduce", 2, 50, 25, 5, 60]
    assert [row[f"difference_{key}"] for key in list(SUMMARY)[1:]] == [1, 30, 5, -15, 40]
    assert table.column("difference_total_ns").bad_sign == 1


def test_without_steps_on_one_side_totals_are_compared():
    table = table_of([("a", 4, 80, 20, 20, 20)], SUMMARY, BY_NAME)
    both = compare(table, table, (4, 0))
    assert records(both)[0]["total_ns"] == 80
    assert both.caption == "Totals, since the baseline has no steps"


def test_a_key_that_one_side_did_not_record_is_no_key():
    units = {"name": Unit.TEXT, "input_shapes": Unit.TEXT, "total_ns": Unit.NANOSECONDS}
    pairing = Pairing(("name", "input_shapes"), ("total_ns",))
    own, other = [("a", "1", 1), ("a", "2", 2)], [("a", None, 5)]
    [row] = records(compare(table_of(own, units, pairing), table_of(other, units, pairing)))
    assert (row["input_shapes"], row["difference_total_ns"]) == (None, -2)


@pytest.mark.parametrize(
    ("name", "lasting"),
    [
        ("ProfilerStep#1009", "ProfilerStep"),
        ("Iteration 3", "Iteration"),
        ("hcom_", "hcom"),
        ("<built-in method cat of type at 0x7f3A>", "<built-in method cat of type>"),
        *((same, same) for same in ("", ">", "0x7f>", "f<128>", "Conv2D1", "算子 at 0x7f")),
    ],
)
def test_lasting_names(name, lasting):
    codes, texts = joined([Coded.of([name, None])])
    assert texts.strings(codes).tolist() == [lasting, None]


def test_tables_that_the_input_defines_may_differ_in_their_types():
    own = table_of([("a", 1), ("b", 2)], {"name": Unit.TEXT, "notes": Unit.COUNT}, BY_NAME)
    other = table_of([(7, "x"), (8, "y")], {"name": Unit.COUNT, "notes": Unit.TEXT}, Pairing())
    assert list(compare(own, other).cells()) == [("a", 7, 1, "x"), ("b", 8, 2, "y")]

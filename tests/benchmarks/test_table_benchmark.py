"""The table benchmark runs, and judges Perfetto's totals."""

import sys

import numpy as np
import pytest

from benchmarks import table_peers, table_window, tables
from lanescope.core.tables.column import Column, Unit
from lanescope.core.tables.table import Table
from tests.traces import complete, write_trace


@pytest.fixture
def trace(tmp_path):
    return write_trace(tmp_path, [complete("a", 1, 5), complete("b", 10, 5), complete("a", 20, 5)])


def test_each_table_gets_a_row(trace, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["tables", str(trace), "--only", "slice-summary"])
    tables.main()
    heading, _, row = (line for line in capsys.readouterr().out.splitlines() if "|" in line)
    assert row.startswith(f"| {trace.name} | slice-summary | 2 | ")
    assert row.count("|") == heading.count("|")


def test_each_table_is_visited_in_the_window(trace, qapp):
    visits = table_window.visit(trace, ["slice-summary", "events"])
    assert [cells[:2] for cells in visits] == [("slice-summary", "2"), ("events", "3")]


@pytest.mark.parametrize(
    ("calls", "total", "verdict"),
    [
        (10, 995, "agree"),
        (11, 1000, "agree"),
        (8, 700, "Perfetto drops 2"),
        (10, 900, "DIFFER"),
        (12, 1000, "DIFFER"),
        (7, 700, "DIFFER"),
    ],
)
def test_totals_are_compared(calls, total, verdict):
    figures = {"calls": [4, 6], "total_ns": [300, 700]}
    table = Table(tuple(Column.of(key, Unit.COUNT, np.array(v)) for key, v in figures.items()), 2)
    assert table_peers.agreement(table, calls, total, instants=1, dropped=2).startswith(verdict)

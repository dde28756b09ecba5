import numpy as np
import pytest

from lanescope.core.analysis import registry
from lanescope.core.analysis.analysis import Analysis, Group
from lanescope.core.analysis.ranks import aligned, tables_of
from lanescope.core.analysis.subject import Subject
from lanescope.core.demo.writer import write_demo
from lanescope.core.errors import RefusedError
from lanescope.core.roofline.chips import chips
from lanescope.core.sql import loading
from lanescope.core.sql.connection import QueryError
from lanescope.core.sql.database import Database
from lanescope.core.sql.examples import examples_for
from lanescope.core.sql.query import Query
from lanescope.core.tables.column import MISSING, Column, Unit
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import Coded
from lanescope.core.tables.tree import Tree
from lanescope.core.text import catalog
from tests.analyses import load
from tests.ascend import hardware, open_profile, task
from tests.queries import database_of, rows_of, table_of
from tests.traces import complete


@pytest.fixture
def computed(monkeypatch):
    """Registers only `odd-one`, and lists the ranks that it is computed for."""
    ranks = []

    def compute(request):
        ranks.append(request.trace.rank)
        own = Column.of(f"only {request.trace.rank}", Unit.COUNT, np.arange(3))
        columns = (
            Column.text("name", Coded.of(["a", "b", "a1"])),
            Column.of("NAME", Unit.BYTES, np.array([MISSING, 2**62 + 1, 3])),
            Column.of("trace", Unit.REAL, np.array([0.5, np.nan, 1])),
            Column.text("note", Coded.of([None, "", request.translate("table.working")])),
            own,
        )
        tree = Tree(np.array([-1, -1, 0]))
        return Table(columns, 3, tree=tree, link=lambda _: 1 / 0, notices=("odd",))

    entries = [Analysis("odd-one", Group.STATISTICS, 1, compute, lambda _: True)]
    monkeypatch.setattr(registry, "_entries", lambda: entries)
    return ranks


def test_a_table_is_flat_with_nulls_and_all_ranks_columns(database, computed):
    with Query(database, 'FROM "odd-one"').rows() as (columns, rows):
        assert ",".join(columns) == ("rank,trace,path,depth,name,NAME_,trace_,note,only 3,only 5")
        assert list(rows)[:4] == [
            (3, 0, "a", 0, "a", None, 0.5, None, 0, None),
            (3, 0, "a/a1", 1, "a1", 3, 1.0, "Working…", 2, None),
            (3, 0, "b", 0, "b", 2**62 + 1, None, "", 1, None),
            (5, 1, "a", 0, "a", None, 0.5, None, None, 0),
        ]
    assert [line[-5:] for line in Query(database, "FROM odd_one").notices] == [": odd"] * 2


@pytest.mark.parametrize(
    "query",
    [
        "DESCRIBE odd_one",
        "SUMMARIZE Odd_One",
        'SELECT (SELECT count(*) FROM "odd-one"), count(*) FROM odd_one',
        "WITH x AS (FROM odd_one) FROM x",
        "FROM information_schema.columns WHERE column_name = 'note'",
    ],
)
def test_naming_a_table_computes_it_once(database, computed, query):
    assert rows_of(database, query) == rows_of(database, query) != []
    assert computed == [3, 5]


def test_nothing_else_computes_it(database, computed):
    assert ("odd_one",) in rows_of(database, "SHOW TABLES")
    assert rows_of(database, "SHOW TABLES") == [(name,) for name in sorted(database.names())]
    rows_of(database, "SELECT 'odd_one' AS odd_one FROM slices -- odd_one")
    rows_of(database, "WITH odd_one AS (SELECT 1) FROM odd_one")
    with pytest.raises(QueryError, match='Did you mean "odd_one"'):
        rows_of(database, "FROM odd_on")
    assert not computed


def test_a_column_with_more_text_than_memory_is_refused(database, computed, monkeypatch):
    monkeypatch.setattr(loading, "memory_limit", lambda: 5)
    assert len(rows_of(database, "SELECT name FROM odd_one")) == 6
    with pytest.raises(QueryError, match="6 B of text"):
        rows_of(database, "SELECT path FROM odd_one")


def test_slice_id_joins_with_slices(database):
    query = """SELECT count(*) FROM events e JOIN slices s ON s.trace = e.trace
        AND s.id = e.slice_id AND s.name = e.name AND s.start_ns = e.start_ns"""
    assert rows_of(database, query) == [(20,)]


def test_a_table_without_its_data_says_what_it_needs(tmp_path):
    database = database_of(tmp_path, [complete("a", 1, 1)])
    assert "hardware_summary" not in database.names()
    with pytest.raises(RefusedError, match="hardware-summary"):
        rows_of(database, "FROM hardware_summary")


def test_several_devices(tmp_path):
    events = [*hardware(2), *hardware(5), task("a", 1, device=2), task("b", 1, device=5)]
    database = Database([Subject(*open_profile(tmp_path, events))])
    assert [row[1:4] for row in rows_of(database, "FROM hardware_summary")] == [
        (0, "2", "a"),
        (0, "5", "b"),
    ]


def opened(path):
    return Database([Subject(each, each.open()) for each in load(path)], chip="910B3")


def check_tables_and_examples(database):
    """Gives the examples that found something."""
    for name, analysis in database.analyses().items():
        found = tables_of(analysis, database.subjects, chip=chips()["910B3"])
        tables = aligned([table for _, table in found])
        ids, cells = [c.id for c in tables[0].columns], [r for t in tables for r in t.cells()]
        with Query(database, f'FROM "{name}"').rows() as (columns, rows):
            places = [columns.index(each) for each in ids]
            assert [tuple(row[at] for at in places) for row in rows] == cells, name
    examples = examples_for(database)
    assert all(f"sql.example.{each.id}" in catalog("en") for each in examples)
    return {each.id for each in examples if table_of(database, each.query).row_count}


def test_every_table_and_example_on_the_demo(tmp_path):
    write_demo(tmp_path / "demo", ranks=2, size_mb=1)
    titled = {key.rpartition(".")[2] for key in catalog("en") if key.startswith("sql.example.")}
    assert check_tables_and_examples(opened(tmp_path / "demo")) == titled


def test_every_table_and_example_on_a_gpu_trace(database):
    assert check_tables_and_examples(database) >= {"idle_gaps", "slow_rank", "tiny_kernels"}
    [gaps] = [each.query for each in examples_for(database) if each.id == "idle_gaps"]
    assert [row[:2] for row in rows_of(database, gaps)] == [("gemm", 198_000)] * 2


def test_every_table_and_example_on_a_real_gpu_trace(samples):
    assert "outliers" in check_tables_and_examples(opened(samples / "pytorch/ns_resolution_trace"))


def test_a_plain_trace_gets_only_the_examples_that_apply(tmp_path):
    database = database_of(tmp_path, [complete("a", 1, 1)])
    assert [each.id for each in examples_for(database)] == ["self_time"]

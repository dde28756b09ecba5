import random

import duckdb
import pytest

from lanescope.core.sql import loading, trace_views
from lanescope.core.sql.cancelling import Cancellation
from lanescope.core.sql.connection import QueryError
from lanescope.core.sql.query import Query
from tests.ascend import all_slices
from tests.queries import database_of, gpu_events, rows_of
from tests.traces import complete, event


@pytest.fixture(params=["spelled", "joined"])
def either_way(request, monkeypatch):
    if request.param == "joined":
        monkeypatch.setattr(loading, "MOST_SPELLED_ROWS", 0)


def test_slices_and_instants_equal_the_models(tmp_path, either_way):
    chance, names = random.Random(1), ["", "a", "矩阵'乘", "nul\0in", "😀"]
    events = [
        event(ph, chance.choice(names), chance.randrange(999), tid=chance.randrange(200), dur=40)
        for ph in chance.choices("XXXi", k=900)
    ]
    database = database_of(tmp_path, [*events, event("i", "all", 5, s="g")])
    every = all_slices(database.traces[0])
    common = [(s.id, s.name, s.cat, s.lane.pid, s.lane.tid, s.start_ns, s.lane.id) for s in every]
    own = [(s.dur_ns, s.self_ns, s.depth, s.parent) for s in every]
    count = database.traces[0].manifest.slices
    listing = "id, name, cat, pid, tid, start_ns, lane_id, dur_ns, self_ns, depth, parent_id"
    assert rows_of(database, f"SELECT {listing} FROM slices ORDER BY id") == [
        (*one, *other) for one, other in zip(common[:count], own, strict=False)
    ]
    query = "SELECT * EXCLUDE (rank, trace) FROM instants ORDER BY id"
    assert rows_of(database, query) == common[count:]


def test_derived_lanes_count_nowhere(database):
    assert len(database.traces[0].columns.start) > 11
    counts = (f"(SELECT count(*) FROM {view})" for view in ("slices", "instants", "counters"))
    assert rows_of(database, f"SELECT {', '.join(counts)}") == [(20, 2, 2)]


def test_roles(database):
    assert rows_of(database, "SELECT role, count(*) FROM slices GROUP BY 1 ORDER BY 1") == [
        ("annotation", 2),
        ("collective_kernel", 2),
        ("kernel", 4),
        ("operator", 6),
        ("runtime", 6),
    ]


def test_a_query_reads_only_the_columns_that_it_needs(database):
    rows_of(
        database, "WITH s AS (FROM slices) SELECT name, sum(dur_ns), count(*) FROM s GROUP BY 1"
    )
    rows_of(database, "DESCRIBE slices")
    for part in database.source("slices", Cancellation()).parts:
        assert {name for name, field in part.fields.items() if field.kept} == {"name", "dur_ns"}
    assert not any(compute.__name__ == "_roles" for compute, _ in database.traces[0].kept)


INDIRECT_READS = [
    "SELECT s FROM slices s",
    "SELECT #4, #8 FROM slices",
    "SELECT d FROM slices t(a, b, c, d)",
    "SELECT max(COLUMNS('.*_ns')) FROM slices",
    "SELECT count(*) FROM (SELECT DISTINCT * EXCLUDE (id) FROM slices)",
    "SELECT count(*) FROM slices NATURAL JOIN (SELECT 'gemm' AS name)",
    "SELECT count(*) FROM slices WHERE depth = 1 AND tid = '1'",
    "SELECT name FROM slices ORDER BY self_ns, start_ns LIMIT 2",
    "SELECT (SELECT max(dur_ns) FROM slices c WHERE c.parent_id = p.id) FROM slices p",
    "SELECT name FROM slices WHERE id IN (SELECT to_slice_id FROM flows)",
    "SELECT name FROM lanes WHERE NOT EXISTS (FROM slices WHERE lane_id = lanes.id)",
    "SELECT s.name, c.value FROM slices s ASOF JOIN counters c ON s.start_ns >= c.time_ns",
    "SELECT l.name, n FROM lanes l, LATERAL (SELECT count(*) n FROM slices WHERE tid = l.tid)",
    "SELECT name FROM slices QUALIFY rank() OVER (PARTITION BY cat ORDER BY start_ns) = 1",
    "PIVOT (SELECT cat, rank, dur_ns FROM slices) ON rank IN (3, 5) USING sum(dur_ns)",
    "SELECT name, v FROM (UNPIVOT slices ON dur_ns, self_ns INTO NAME k VALUE v)",
    "SELECT cat FROM slices EXCEPT SELECT cat FROM instants",
    "SELECT i.name, c.series FROM instants i POSITIONAL JOIN counters c",
    "SELECT column_name, min, max FROM (SUMMARIZE flows)",
    "FROM query_table('LANES')",
    "FROM query('SELECT kind FROM main.lanes')",
    "SELECT name FROM slices USING SAMPLE 100%",
    """WITH RECURSIVE up AS (SELECT id, parent_id, name FROM slices WHERE depth = 2 UNION
        SELECT s.id, s.parent_id, s.name FROM slices s JOIN up ON s.id = up.parent_id) FROM up""",
]


def test_leaving_columns_out_changes_no_result(database):
    with duckdb.connect() as plain:
        for view in trace_views.VIEWS:
            columns = database.source(view, Cancellation()).columns.items()
            plain.execute(f"CREATE TABLE {view} ({', '.join(f'{n} {k.type}' for n, k in columns)})")
            rows = rows_of(database, f"FROM {view}")
            row = f"({', '.join('?' * len(columns))})"
            cells = [cell for each in rows for cell in each]
            plain.execute(f"INSERT INTO {view} VALUES {', '.join([row] * len(rows))}", cells)
        for query in INDIRECT_READS:
            expected = sorted(plain.execute(query).fetchall(), key=repr)
            assert sorted(rows_of(database, query), key=repr) == expected != [], query


def test_ranks_without_events_or_numbers(tmp_path, either_way):
    only_counter = [event("C", "c", 1, args={"v": 1})]
    database = database_of(tmp_path, only_counter, [complete("a", 1, 1)], numbers=(None, None))
    found = {view: rows_of(database, f"FROM {view}") for view in trace_views.VIEWS}
    assert [len(rows) for rows in found.values()] == [1, 0, 0, 1, 2]
    assert found["slices"][0][:4] == (None, 1, 0, "a")


@pytest.mark.parametrize(
    "query", ["SELECT ';' ;", "; SELECT ';' -- 矩;", "/* 矩 */ SELECT ';';; -- a"]
)
def test_semicolons_and_comments(tmp_path, query):
    assert rows_of(database_of(tmp_path, gpu_events()), query) == [(";",)]


@pytest.mark.parametrize("line", [1, 9, 10])
def test_an_error_points_at_the_users_own_line(database, line):
    with pytest.raises(QueryError) as caught:
        Query(database, "\n" * (line - 1) + "SELECT nope FROM slices")
    quote, pointer = str(caught.value).splitlines()[-2:]
    assert quote.split()[:2] == ["LINE", f"{line}:"]
    assert quote.index("nope") == pointer.index("^")

import json

import pytest

from lanescope.core.sql import results
from lanescope.core.sql.connection import QueryError
from lanescope.core.tables.arranging import Arrangement, Listing
from lanescope.core.tables.export import export_table
from tests.queries import database_of, gpu_events, rows_of, table_of


def shown(table, rows=None):
    return [
        [column.shown(cell) for column, cell in zip(table.columns, cells, strict=True)]
        for cells in table.cells(rows)
    ]


VALUES = {
    "9223372036854775807": "9,223,372,036,854,775,807",
    "(-9223372036854775808)::BIGINT": "-9,223,372,036,854,775,808",
    "18446744073709551615::UBIGINT": "18,446,744,073,709,551,615",
    "(1::HUGEINT << 100) + 1": "1,267,650,600,228,229,401,496,703,205,377",
    "7::UHUGEINT": "7",
    "1234::BIGNUM": "1,234",
    "1234.50": "1,234.50",
    "0.0000000001": "0.0000000001",
    "0.25::DECIMAL(2,2)": "0.25",
    "12345678901234567890.123456789": "12,345,678,901,234,567,890.123456789",
    "0.1::DOUBLE + 0.2": "0.30000000000000004",
    "0.1::FLOAT": "0.1",
    "1e300": "1e+300",
    "'nan'::DOUBLE": "nan",
    "'-inf'::DOUBLE": "-inf",
    "true": "true",
    "[1, NULL]": "[1, NULL]",
    "{'a': (1, 'x')}": "{'a': (1, x)}",
    "'矩\\阵'": "矩\\阵",
    "''": "",
    "'\\xFF'::BLOB": "\\xFF",
    "DATE '2020-01-02'": "2020-01-02",
    "INTERVAL 90 MINUTE": "01:30:00",
    "NULL": "NULL",
}


def test_every_type_shows_exactly(database):
    listing = ", ".join(f"CASE WHEN range = 0 THEN {value} END" for value in VALUES)
    table = table_of(database, f"SELECT {listing} FROM range(2)")
    assert shown(table) == [list(VALUES.values()), ["NULL"] * len(VALUES)]


def test_all_of_duckdbs_types_can_be_fetched(database):
    table = table_of(database, "FROM test_all_types()")
    assert set(shown(table)[2]) == {"NULL"}


def test_wide_numbers_sort_by_value_and_export_as_numbers(database, tmp_path):
    table = table_of(
        database, "SELECT unnest([1 + big, 9, NULL, big]) n FROM (SELECT 1::HUGEINT << 99 big)"
    )
    order = Listing.of(table, Arrangement("n")).order
    export_table(table, order, tmp_path / "out.json")
    rows = json.loads((tmp_path / "out.json").read_text())
    assert [row["n"] for row in rows] == [9, 2**99, 2**99 + 1, None]


def test_decimals_filter_as_numbers(database):
    table = table_of(database, "SELECT unnest([10.5, 9.25]) AS n")
    assert Listing.of(table, Arrangement(filters={"n": ">10"})).order.tolist() == [0]


def test_headings_are_literal_and_ids_distinct(database):
    table = table_of(database, 'SELECT 1 a, 2 a, 3 a_1, 4 rowid, 5 "<b>"; -- done')
    assert [each.heading for each in table.columns] == ["a", "a", "a_1", "rowid", "<b>"]
    assert len({each.id for each in table.columns}) == 5
    assert shown(table) == [list("12345")]


def test_a_long_result_keeps_its_order_and_is_cut_with_a_notice(database, monkeypatch):
    monkeypatch.setattr(results, "MOST_ROWS", 300_000)
    query = """SELECT range, nullif(range % 270_001, 7)::VARCHAR FROM range(400_000)
        ORDER BY hash(range)"""
    table = table_of(database, query)
    assert list(table.cells()) == rows_of(database, query)[:300_000]
    assert "300,000" in table.notices[0]


@pytest.mark.parametrize("query", ["FROM slices WHERE false", "SHOW TABLES", "DESCRIBE flows"])
def test_other_shapes_of_result(database, query):
    assert list(table_of(database, query).cells()) == rows_of(database, query)


def test_an_error_while_running_points_at_the_users_line(database):
    with pytest.raises(QueryError, match=r"LINE 2: name::INT FROM slices\n"):
        table_of(database, "SELECT\nname::INT FROM slices")


def place(database, query):
    """The first row's rank, and its slice's name or else its span in microseconds."""
    link = table_of(database, query).link(0)
    if link is None:
        return None
    if link.slices:
        return link.trace.rank, link.trace.slice(link.slices[0]).name
    return link.trace.rank, link.span and tuple(time // 1000 for time in link.span), link.lane


GEMM = "FROM slices s WHERE s.name = 'gemm' AND s.rank = 5"
SELECTED, ZOOMED = (5, "gemm"), (3, (437, 527), None)
JOINED = (
    "FROM slices a JOIN slices b ON {} WHERE a.rank = 3 AND b.name = 'gemm' ORDER BY b.rank DESC"
)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        (f"SELECT * {GEMM}", SELECTED),
        (f"SELECT rank, id {GEMM}", SELECTED),
        (f"SELECT trace AS t, arg_max(id, dur_ns) AS slowest {GEMM} GROUP BY 1", SELECTED),
        (f"SELECT id, start_ns {GEMM}", SELECTED),
        (f"SELECT id, name {GEMM}", None),
        (f"SELECT rank() OVER () + 2 AS rank, id {GEMM}", None),
        (f"SELECT rank, id + 1 AS id {GEMM}", None),
        (f"SELECT rank, count(*) AS id {GEMM} GROUP BY 1", None),
        (f"SELECT rank, 1::DECIMAL(9,4) AS id {GEMM}", None),
        (f"SELECT start_ns, dur_ns {GEMM}", ZOOMED),
        (f"SELECT start_ns, start_ns + dur_ns AS end_ns {GEMM}", ZOOMED),
        (f"SELECT start_ns + 10_000_000 AS start_ns {GEMM}", None),
        (f"SELECT id, start_ns, dur_ns, bit_count(id) {GEMM}", ZOOMED),
        ("SELECT rank, parent_id, name FROM slices WHERE name = 'aten::add'", None),
        ("SELECT rank, parent_id FROM slices WHERE name = 'aten::add'", (3, "ProfilerStep#1")),
        ("SELECT rank, id FROM lanes WHERE id = 1", (3, None, 1)),
        ("SELECT rank, id FROM lanes UNION ALL SELECT rank, id FROM slices", None),
        ("FROM instants WHERE rank = 5", (5, "tick")),
        ("FROM flows WHERE rank = 5 ORDER BY to_ns", (5, "add")),
        ("SELECT rank, time_ns FROM counters WHERE rank = 5", (5, (77, 77), None)),
        ("FROM events WHERE name = 'gemm' AND rank = 5", SELECTED),
        ("FROM hardware_summary", None),
        ("SELECT a.rank, b.id " + JOINED.format("a.trace = b.trace"), (3, "gemm")),
        ("SELECT a.rank, b.id " + JOINED.format("a.name = b.name"), None),
        ("SELECT a.rank, b.id, b.start_ns, b.dur_ns " + JOINED.format("a.name = b.name"), ZOOMED),
    ],
)
def test_where_a_row_leads(database, query, expected):
    assert place(database, query) == expected


def test_an_id_is_enough_in_one_trace_but_not_a_rank_that_two_share(tmp_path):
    query = "SELECT id FROM slices WHERE name = 'gemm'"
    assert place(database_of(tmp_path, gpu_events()), query) == (0, "gemm")
    twins = database_of(tmp_path, gpu_events(), gpu_events(), numbers=(0, 0))
    assert place(twins, query.replace("id", "rank, id")) is None
    assert place(twins, query.replace("id", "trace, id")) == (0, "gemm")

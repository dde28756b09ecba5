import pytest

from lanescope.core.analysis.analysis import Group
from lanescope.core.analysis.registry import listed, registered
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roles import Platform
from lanescope.core.analysis.serving import reading
from lanescope.core.analysis.subject import Subject
from lanescope.core.errors import RefusedError
from lanescope.core.tables.column import Unit
from lanescope.core.text import catalog, english, fill
from lanescope.core.trace.discovery import find_ranks
from lanescope.core.trace.loading import IndexedRank
from tests.databases import write_tables
from tests.traces import index_here

SLICES = [{"timestamp": 1000, "duration": 5, "name": "forward", "track_id": 1}]
COUNTING = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) "


def chinese(key, /, **values):
    return fill(catalog("zh_CN")[key], values)


def tabs(*names):
    return [{"id": -place, "name": n, "view_name": f"{n}!"} for place, n in enumerate(names)][::-1]


def opened(folder, setup="", name="profiler.db", **tables):
    write_tables(folder / name, setup, slice=SLICES, **tables)
    [source] = find_ranks(folder)
    trace = index_here(source.path, *source.parts)
    return Subject(IndexedRank(source, trace.entry, trace.manifest), trace)


def table(subject, name, **request):
    return registered([subject])[f"serving-{name}"].table(Request(subject, **request))


def test_tabs_come_in_id_order_with_their_own_texts(tmp_path):
    subject = opened(
        tmp_path,
        "CREATE VIEW `a``; b` AS SELECT 1; CREATE VIEW load_curve AS SELECT 1, 2;"
        "CREATE VIEW unlisted AS SELECT 1;",
        data_table=tabs("a`; b", "gone", "BATCH", "slice; DROP TABLE slice")[::-1],
        batch=[{"n": 1}],
        translate=[{"key": "BATCH!", "value_en": "Batches {x}", "value_zh": "批次"}],
    )
    found = [each for each in listed(subject) if each.group == Group.SERVING]
    assert [each.id for each in found] == ["serving-batch", "serving-a`; b", "serving-load_curve"]
    titles = [each.text("title", Platform.OTHER, english) for each in found]
    assert titles == ["BATCH!", "a`; b!", "load_curve"]
    tips = [found[0].text("tip", Platform.OTHER, each) for each in (english, chinese)]
    assert tips == ["Batches {x}", "批次"]
    assert "load_curve" in found[2].text("tip", Platform.OTHER, english)
    assert list(table(subject, "a`; b").cells()) == [(1,)]
    assert table(subject, "batch", span=(0, 1)).notices


@pytest.mark.parametrize("block_rows", [1, 2, 100])
@pytest.mark.parametrize(
    ("cells", "unit", "shown"),
    [
        ([2**62, None, -3], Unit.COUNT, None),
        ([1, None, 2.5], Unit.REAL, None),
        ([None, None], Unit.COUNT, None),
        (["10", "", 9, None], Unit.COUNT, [10, None, 9, None]),
        (["1.5", "2", 3], Unit.REAL, [1.5, 2, 3]),
        (["007", "8"], Unit.TEXT, None),
        (["9" * 30, "8"], Unit.TEXT, None),
        ([1, 2.5, None, "预填", ""], Unit.TEXT, ["1", "2.5", None, "预填", ""]),
        ([2**60 + 1, 0.5], Unit.TEXT, [str(2**60 + 1), "0.5"]),
        ([b"\xff", "a"], Unit.TEXT, ["\ufffd", "a"]),
    ],
)
def test_columns_are_typed_by_their_values(tmp_path, monkeypatch, block_rows, cells, unit, shown):
    monkeypatch.setattr(reading, "_BLOCK_ROWS", block_rows)
    found = table(opened(tmp_path, data_table=tabs("t"), t=[{"v": v} for v in cells]), "t")
    assert (found.columns[0].unit, found.columns[0].cells(found.rows)) == (unit, shown or cells)


def test_columns_keep_their_names_as_headings(tmp_path):
    names = ["start_time(ms)", "start_time_ms", "rank", "%"]
    setup = f"CREATE TABLE t (`{'`, `'.join(names)}`);"
    found = table(opened(tmp_path, setup, data_table=tabs("t")), "t")
    assert (found.row_count, [each.heading for each in found.columns]) == (0, names)
    ids = ["start_time_ms", "start_time_ms_2", "rank_2", "column"]
    assert [each.id for each in found.columns] == ids


@pytest.mark.parametrize(
    ("xs", "x", "y"),
    [
        ([3, 1.5, None], [1.5, 3], [1, 0]),
        (["2025-01-02 00:00:01:250000", "2025-01-01T23:59:59.5", "?"], [0, 1.75], [1, 0]),
        (["2025/01/01 00:00:00:002:500", "2025/01/01 00:00:00", None], [0, 0.0025], [1, 0]),
        (["2025-01-01T08:00:02+08:00", "2025-01-01T00:00:01Z", "线"], [0, 1], [1, 0]),
        (["10:00:05", "10:00:01", "10:00:02"], [0, 1, 4], [1, 2, 0]),
        (["b", "a", "c"], [1, 2, 3], [0, 1, 2]),
    ],
)
def test_curves_are_sorted_by_x(tmp_path, xs, x, y):
    points = [{"x": each, "y": place, "note": "a", "none": None} for place, each in enumerate(xs)]
    subject = opened(tmp_path, "CREATE VIEW a_curve AS SELECT * FROM t;", t=points)
    [curve] = table(subject, "a_curve").chart.curves
    assert (curve.name, curve.x.tolist(), curve.y.tolist()) == ("y", x, y)


@pytest.mark.parametrize(
    ("query", "limit", "code"),
    [
        (f"{COUNTING} SELECT count(*) FROM n", "VIEW_SECONDS", "endless_view"),
        (f"{COUNTING} SELECT i FROM n", "VIEW_SECONDS", "endless_view"),
        (f"{COUNTING} SELECT 'row ' || i FROM n", "VIEW_GIGABYTES", "endless_view"),
        ("SELECT zeroblob(2000000)", "VIEW_GIGABYTES", "unreadable_table"),
        ("SELECT * FROM gone", "VIEW_GIGABYTES", "unreadable_table"),
    ],
)
def test_a_bad_view_is_refused(tmp_path, monkeypatch, query, limit, code):
    monkeypatch.setattr(reading, limit, 0.001)
    subject = opened(tmp_path, f"CREATE VIEW a_curve AS {query};")
    with pytest.raises(RefusedError) as refusal:
        table(subject, "a_curve")
    assert refusal.value.code == code
    assert "a_curve" in refusal.value.cause()


def test_a_split_profile_finds_its_tables_in_any_part(tmp_path):
    write_tables(tmp_path / "ms_service_batch.db", slice=SLICES, batch=[{"n": 7}])
    subject = opened(tmp_path, name="ms_service_parsed.db", data_table=tabs("batch"))
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert list(table(subject, "batch").cells()) == [(7,)]
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before

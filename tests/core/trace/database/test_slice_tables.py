import pytest

from lanescope.core.trace.details import args_texts, slice_args
from lanescope.core.trace.outline import outline
from tests.core.trace.contents import counters_of, links_of, slices_of
from tests.databases import write_tables
from tests.traces import index_here


def span(name, start, duration, track, **more):
    return {"name": name, "timestamp": start, "duration": duration, "track_id": track, **more}


def thread(track, tid, pid="p", **more):
    return {"track_id": track, "tid": tid, "pid": pid, **more}


def point(kind, time, track, flow_id="2" * 30):
    return {"type": kind, "timestamp": time, "track_id": track, "flow_id": flow_id, "cat": "rid"}


@pytest.mark.parametrize("encoding", ["UTF-8", "UTF-16le"])
def test_slices_counters_and_flows(tmp_path, encoding):
    path = write_tables(
        tmp_path / "profiler.db",
        f"PRAGMA encoding = '{encoding}'",
        process=[{"pid": "p", "process_name": "Server", "label": "host"}],
        thread=[thread(1, "a", thread_name="HTTP", thread_sort_index=2), thread(2, "b")],
        slice=[
            span("请求", 10, 5, 1, cat="http", args='{"rid": [1, 2], "by": "\\u4e2d"}'),
            span("odd\x1fname\0", 20, None, 2, end_time=29, args="not JSON"),
            span("reply", 30, 0, 7),
        ],
        counter=[
            {"name": "kv", "pid": "p", "timestamp": 4, "args": '{"free": 0.5, "why": "x"}'},
            {"name": "kv", "pid": "p", "timestamp": 3, "args": '{"free": "2", "on": true}'},
            {"name": "kv", "pid": "p", "timestamp": 5, "args": "{"},
        ],
        flow=[point("s", 12, 1), point("t", 25, 2), point("f", 30, 7), point("s", 1, 1, "alone")],
    )
    trace = index_here(path)
    assert [(e.name, e.cat, e.dur_ns, slice_args(trace, e.id)) for e in slices_of(trace)] == [
        ("请求", "http", 5, {"rid": [1, 2], "by": "中"}),
        ("odd\x1fname\0", "", 9, {"args": "not JSON"}),
        ("reply", "", 0, {}),
    ]
    assert [text for _, text in args_texts(trace)] == ["rid: [1, 2]\nby: 中", "args: not JSON"]
    assert counters_of(trace) == {("p", "kv", None, "free", None): [(3, 2), (4, 0.5)]}
    assert links_of(trace) == [("odd\x1fname\0", "reply"), ("请求", "odd\x1fname\0")]
    assert trace.manifest.notices == {"orphan_flow": 1, "skipped_event": 1}
    server = outline(trace)[1]
    names = [child.name for child in server.children]
    assert (server.name, server.label, names) == ("Server", "host", ["b", "HTTP", "kv"])


def test_split_files_share_tracks_but_their_own_come_first(tmp_path):
    main = write_tables(
        tmp_path / "ms_service_parsed.db",
        thread=[thread(1, "main")],
        slice=[span("a", 1, 1, 1, args='{"in": "main"}'), span("b", 2, 1, 2)],
        flow=[point("s", 1, 1)],
    )
    second = write_tables(
        tmp_path / "ms_service_2.db",
        thread=[thread(1, "own"), thread(2, "later")],
        slice=[span("c", 3, 1, 1, args='{"in": "second"}')],
    )
    third = write_tables(
        tmp_path / "ms_service_3.db", slice=[span("d", 4, 1, 1)], flow=[point("f", 4, 1)]
    )
    (broken := tmp_path / "ms_service_4.db").write_bytes(main.read_bytes()[:20] + bytes(900))
    trace = index_here(main, second, broken, third)
    assert [(e.lane.tid, slice_args(trace, e.id).get("in")) for e in slices_of(trace)] == [
        ("main", "main"),
        ("later", None),
        ("own", "second"),
        ("main", None),
    ]
    assert (links_of(trace), trace.manifest.notices) == ([("a", "d")], {"skipped_file": 1})
    assert [text for _, text in args_texts(trace)] == ["in: main", "in: second"]

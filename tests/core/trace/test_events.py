"""What events mean, with the habits of real producers."""

import random

import pytest

from lanescope.core.trace.details import slice_args
from lanescope.core.trace.outline import outline
from lanescope.core.trace.schema import LaneKind
from tests.core.trace.contents import counters_of, names_of, slices_of
from tests.traces import complete, event

EPOCH = 1_750_000_000_000_000


def spans(trace):
    """Name, start and duration in microseconds, and depth."""
    return [(s.name, s.start_ns / 1000, s.dur_ns / 1000, s.depth) for s in slices_of(trace)]


def metadata(kind, pid=1, tid=1, **args):
    return event("M", kind, -1, pid, tid, args=args)


@pytest.mark.parametrize(
    ("text", "ns"),
    [
        (b"1750000000000100.011", 1750000000000100011),
        (b'"1750000000000100.091"', 1750000000000100091),
        (b'"1750000000000100"', 1750000000000100000),
        (b"1.750000000000100011E+15", 1750000000000100011),
        (b"21.9204375", 21920),
        (b"0.0005", 1),
        (b"0.00049999999999999999999", 0),
        (b"5e-4", 1),
        (b"-2.0005", -2001),
    ],
)
def test_times_are_exact(index, text, ns):
    assert index(b'[{"ph" : "i", "ts" : %b}]' % text).slice(0).start_ns == ns


def test_kernels_closer_than_a_float_can_tell_do_not_nest(index):
    trace = index([complete("a", f"{EPOCH}.010", 0.08), complete("b", f"{EPOCH}.091", 1.239)])
    assert [(each.name, each.depth) for each in slices_of(trace)] == [("a", 0), ("b", 0)]


@pytest.mark.parametrize(
    ("start", "dur", "first_ns", "notices"),
    [
        (EPOCH, 500, EPOCH * 1000, {"zero_ts": 2}),
        (60_000_000, 500, 0, {}),
        (100_000_000, 1_000_000, 0, {}),
    ],
)
def test_time_zero_is_set_aside_only_when_far_from_the_rest(index, start, dur, first_ns, notices):
    manifest = index(
        [complete("lost", 0, 1), event("i", "", 0), complete("a", start, dur)]
    ).manifest
    assert (manifest.slices, manifest.first_ns, manifest.notices) == (2, first_ns, notices)


def test_negative_duration(index):
    trace = index([complete("a", 5, -5)])
    assert (spans(trace), trace.manifest.notices) == ([("a", 5, 0, 0)], {"negative_dur": 1})


def test_overlapping_kernels_are_kept_whole(index):
    trace = index([complete("a", 0, 50), complete("b", 40, 30), complete("c", 60, 40)])
    assert spans(trace) == [("a", 0, 50, 0), ("b", 40, 30, 1), ("c", 60, 40, 0)]
    assert [each.parent for each in slices_of(trace)] == [None] * 3
    assert trace.manifest.notices == {"overlap": 2}


def test_self_time_subtracts_the_union_of_children(index):
    trace = index([complete("step", 0, 100), complete("a", 10, 30), complete("b", 30, 30)])
    assert slices_of(trace)[0].self_ns == 50_000


def test_children_first_and_identical_spans(index):
    trace = index([complete("leaf", 2, 1), complete("twin 1", 0, 9), complete("twin 2", 0, 9)])
    assert spans(trace) == [("twin 1", 0, 9, 0), ("twin 2", 0, 9, 1), ("leaf", 2, 1, 2)]


def test_python_frames_nest_apart_from_operators(index):
    trace = index([complete("op", 0, 10), complete("frame", 5, 10, cat="python_function")])
    assert [(each.lane.kind, each.depth) for each in slices_of(trace)] == [
        (LaneKind.THREAD, 0),
        (LaneKind.PYTHON_STACK, 0),
    ]
    assert trace.manifest.notices == {}


def test_an_async_pair_is_no_python_frame(index):
    pair = [event(ph, "a", ts, id=1, cat="python_function") for ts, ph in enumerate("be")]
    assert index(pair).slice(0).lane.kind == LaneKind.ASYNC


def test_ids_are_text(index):
    tids = [7, "7", 2**32 + 7, 2**64 + 7, "stream 7", "", -1, None]
    trace = index([complete("a", ts, 1, pid=2**31 + 1, tid=tid) for ts, tid in enumerate(tids)])
    assert [each.lane.tid for each in slices_of(trace)] == [*map(str, tids[:-1]), "0"]
    assert (len(trace.lanes), trace.lanes[0].pid) == (7, "2147483649")


def test_kineto_span_instant_and_unused_device(index):
    trace = index(
        [
            complete("PyTorch Profiler (0)", 0, 9, pid="Spans", tid="PyTorch", cat="Trace"),
            complete("ProfilerStep#1", 1, 5, pid=0, tid=7, cat="gpu_user_annotation"),
            complete("gemm", 2, 1, pid=0, tid=7, cat="kernel"),
            event("i", "Record Window End", 9, pid="", tid="", s="g"),
            metadata("process_name", pid=5, name="GPU 5"),
        ]
    )
    assert [each.cat for each in slices_of(trace)] == ["Trace", "gpu_user_annotation", "kernel"]
    titles = ["Global instants", "Process 0", "Overlap Analysis", "Spans"]
    assert [top.title() for top in outline(trace)] == titles


@pytest.mark.parametrize(
    ("tid", "cats"),
    [("stream 7", ["kernel", "cuda_runtime", "gpu_memcpy"]), (7, ["Kernel", "Runtime", "Memcpy"])],
)
def test_categories_of_2021_are_renamed_in_kineto_files_only(index, tid, cats):
    old = ["Kernel", "Runtime", "Memcpy"]
    trace = index([complete("a", ts, 1, tid=tid, cat=cat) for ts, cat in enumerate(old)])
    assert [each.cat for each in slices_of(trace)] == cats


def test_an_end_closes_the_latest_begin_whatever_its_name(index):
    trace = index(
        [
            event("E", "stray", 1),
            event("B", "never ends", 2),
            event("E", None, 9, args={"b": "end"}),
            event("B", "outer", 3, args={"a": "begin", "b": "begin"}),
            event("B", "inner", 4),
            event("E", "outer", 5),
            event("i", "last", 12),
        ]
    )
    assert spans(trace) == [("never ends", 2, 10, 0), ("outer", 3, 6, 1), ("inner", 4, 1, 2)]
    assert slice_args(trace, slices_of(trace)[1].id) == {"a": "begin", "b": "end"}
    assert trace.manifest.notices == {"stray_end": 1, "unclosed": 1}


def test_flags_pair_by_name_and_id(index):
    marks = [("E", 5, 1), ("B", 1, 1), ("B", 2, 2), ("B", 5, 1), ("E", 7, 2), ("E", 9, 1)]
    trace = index([event(ph, "SET_FLAG", ts, id=flag) for ph, ts, flag in marks])
    assert [span[1:3] for span in spans(trace)] == [(1, 4), (2, 5), (5, 4)]


def test_async_pairs_of_one_id_cross_and_match_by_name(index):
    marks = [("b", "Source", 0), ("b", "dns", 1), ("e", "Source", 2), ("e", "dns", 4)]
    marks += [("S", "old", 5), ("T", "old", 6), ("F", "old", 7), ("b", "open", 8), ("e", "x", 9)]
    trace = index([event(ph, name, ts, tid=ts, id="0x1", dur=99) for ph, name, ts in marks])
    assert spans(trace) == [("Source", 0, 2, 0), ("dns", 1, 3, 1), ("old", 5, 2, 0)]
    assert (trace.slice(3).name, trace.slice(3).lane.kind) == ("open", LaneKind.UNCLOSED_ASYNC)
    assert trace.manifest.notices == {"stray_end": 1, "unclosed": 1}


@pytest.mark.parametrize("seed", range(3))
def test_many_open_pairs_of_one_id_close_by_name_and_process(index, seed):
    chance, marks, begins, expected = random.Random(seed), [], [], []
    for ts in range(1, 1500):
        phase, pid = "b" if chance.random() < 0.9 - ts / 2000 else "e", chance.randrange(5)
        name = f"{chance.randrange(40)}" * (phase == "b" or chance.random() < 0.8)
        marks.append(event(phase, name, ts, pid, id=1))
        named = [begin for begin in begins if name in ("", begin["name"])]
        if phase == "b":
            begins.append(marks[-1])
        elif fitting := [begin for begin in named if begin["pid"] == pid] or named:
            begins.remove(begin := fitting[-1])
            expected.append((begin["name"], begin["ts"], ts - begin["ts"]))
    trace = index(marks)
    assert sorted(each[:3] for each in spans(trace)) == sorted(expected)
    assert trace.manifest.notices.get("unclosed", 0) == len(begins)


def test_object_events_are_counted_and_not_drawn(index):
    objects = [event(ph, "obj", 7, id=1, args={"snapshot": complete("no", 1, 1)}) for ph in "NOOD"]
    trace = index([complete("a", 1, 1), *objects])
    assert (names_of(trace), trace.manifest.last_ns) == (["a"], 7000)
    assert trace.manifest.undrawn_phases == {"N": 1, "O": 2, "D": 1}


def test_counter_series(index):
    trace = index(
        [
            event("C", "queue", 2, tid=2, args={"cube": "-3.5", "state": "busy"}),
            event("C", "queue", 1, args={"cube": 1, "vector": 0.30000000000000004}),
            event("C", "read_ost", 3, args={"value": 8, "acc_id": 2}),
            event("C", "read_ost", 3, args={"acc_id": None, "value": 9}),
        ]
    )
    assert counters_of(trace) == {
        ("1", "queue", None, "cube", None): [(1000, 1), (2000, -3.5)],
        ("1", "queue", None, "vector", None): [(1000, 0.30000000000000004)],
        ("1", "read_ost", None, "value", "2"): [(3000, 8)],
        ("1", "read_ost", None, "value", None): [(3000, 9)],
    }
    assert (trace.manifest.counter_samples, trace.manifest.last_ns) == (5, 3000)


def test_metadata_names_and_orders_lanes(index):
    trace = index(
        [
            metadata("process_name", name="replaced"),
            *(complete("no cat", 5, 1, tid=tid) for tid in (1, 2, 3)),
            metadata("process_name", tid=9, sort_index=0, name="Ascend Hardware"),
            metadata("process_name", name=None),
            metadata("process_labels", labels="NPU"),
            metadata("thread_name", name="Stream 10"),
            metadata("thread_name", tid=2, name="Stream 2"),
            metadata("thread_sort_index", tid=3, name="not the index", sort_index="-1"),
        ]
    )
    [process] = outline(trace)
    assert (process.name, process.label) == ("Ascend Hardware", "NPU")
    assert [each.title() for each in process.children] == ["Thread 3", "Stream 2", "Stream 10"]
    assert trace.manifest.first_ns == 5000


@pytest.mark.parametrize(("count", "hints"), [(1_000_000, ["export_cap"]), (1000, [])])
def test_the_export_cap_of_xla_is_hinted_at(index, count, hints):
    trace = index(b"[" + b'{"ph":"P"},' * (count - 1) + b'{"ph":"i","ts":1},{}]')
    assert trace.manifest.hints == hints

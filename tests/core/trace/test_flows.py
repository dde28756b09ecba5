import pytest

from lanescope.core.trace.details import flows_of
from tests.core.trace.contents import links_of, slices_of
from tests.traces import complete, event, flow

HOST = [complete("op", 0, 100), complete("launch", 10, 10), complete("second", 30, 10)]
DEVICE = [complete("k1", 50, 10, tid=2), complete("k2", 70, 10, tid=2)]


def arrows_of(trace, name):
    [index] = [each.id for each in slices_of(trace) if each.name == name]
    return [
        tuple(end.slice.name if end.slice else end.time_ns for end in (each.source, each.target))
        for each in flows_of(trace, index)
    ]


@pytest.mark.parametrize(
    ("start", "end", "link"),
    [
        (10, 50, ("launch", "k1")),
        (20, 60, ("launch", "k1")),
        (25, 75, ("op", "k2")),
        (25, 65, ("op", None)),
        (90, 55, ("op", "k1")),
    ],
)
def test_ends_bind_to_the_innermost_slice(index, start, end, link):
    assert links_of(index([*HOST, *DEVICE, *flow(1, start, end)])) == [link]


def test_an_end_without_a_binding_point_takes_the_next_slice(index):
    points = [event("s", "", 12, id=1), event("f", "", 55, tid=2, id=1)]
    assert links_of(index([*HOST, *DEVICE, *points])) == [("launch", "k2")]


def test_a_python_frame_is_the_last_resort(index):
    frame = complete("frame", 12, 200, cat="python_function")
    trace = index([*HOST, frame, *DEVICE, *flow(1, 12, 50), *flow(2, 150, 70)])
    assert links_of(trace) == [("frame", "k2"), ("launch", "k1")]


@pytest.mark.parametrize(
    "ids",
    [
        (1750000000000100010, 1750000000000100011),
        ("1750000000000100.010", "1750000000000100.01"),
        ("1e1", "10"),
        ("ab", "0xab"),
        (2**64 + 1, 1),
    ],
)
def test_ids_that_are_equal_only_as_numbers_stay_apart(index, ids):
    trace = index([*HOST, *DEVICE, *flow(ids[0], 10, 70), *flow(ids[1], 30, 50)])
    assert links_of(trace) == [("launch", "k2"), ("second", "k1")]


def test_one_start_feeds_many_ends_and_the_rest_are_orphans(index):
    points = [*flow(1, 10, 50), flow(1, 0, 70)[1], flow(2, 0, 70)[1], flow(1, 30, 0, cat="x")[0]]
    trace = index([*HOST, *DEVICE, *points])
    assert arrows_of(trace, "launch") == [("launch", "k1"), ("launch", "k2")]
    assert (trace.manifest.flows, trace.manifest.notices) == (2, {"orphan_flow": 2})


def test_an_end_without_a_slice_is_anchored_at_its_time(index):
    assert arrows_of(index([*HOST, *flow(1, 10, 65)]), "launch") == [("launch", 65_000)]


def test_flow_v2_on_slices_begins_and_ends(index):
    trace = index(
        [
            complete("orphan", 0, 1, bind_id="0xa", flow_in=True),
            complete("post", 2, 1, bind_id="0xa", flow_out=True, flow_in=False),
            event("B", "relay", 4, tid=2, bind_id="0xa", flow_in=True, flow_out=True),
            event("E", "relay", 5, tid=2),
            event("B", "run", 6),
            event("E", "run", 7, bind_id="0xa", flow_in=True),
        ]
    )
    assert links_of(trace) == [("post", "relay"), ("relay", "run")]
    assert trace.manifest.notices == {"orphan_flow": 1}


@pytest.mark.parametrize(("connection", "source"), [(7, "Node@launch"), (9, "Runtime@Launch")])
def test_an_ascend_launch_starts_at_the_call_with_its_connection_id(index, connection, source):
    start, end = flow("86469112845513523200", 15, 50, cat="HostToDevice")
    events = [
        complete("Node@launch", 10, 10, args={"connection_id": 7}),
        complete("Runtime@Launch", 14, 2, args={"connection_id": 8}),
        complete("MatMul", 50, 5, tid=2, args={"connection_id": connection}),
        start | {"name": "HostToDevice86469112845513523200"},
        end,
    ]
    assert links_of(index(events)) == [(source, "MatMul")]


@pytest.mark.parametrize("points", [[], flow(5, 10, 50)], ids=["no flow", "also a flow"])
def test_launch_and_device_work_join_by_correlation(index, points):
    def correlated(name, ts, cat, correlation=5):
        tid = 1 if cat == "cuda_runtime" else 2
        return complete(name, ts, 5, tid=tid, cat=cat, args={"correlation": correlation})

    events = [
        correlated("launch", 10, "cuda_runtime"),
        correlated("gemm", 50, "kernel"),
        correlated("copy", 60, "gpu_memcpy"),
        correlated("wait", 70, "cuda_sync"),
        correlated("other", 80, "kernel", 6),
    ]
    trace = index(events + points)
    assert arrows_of(trace, "launch") == [("launch", "gemm"), ("launch", "copy")]
    assert arrows_of(trace, "gemm") == [("launch", "gemm")]
    assert arrows_of(trace, "wait") == arrows_of(trace, "other") == []
    assert trace.manifest.flows == len(points) // 2

import json
from decimal import Decimal

import pytest

from lanescope.core.trace.details import args_texts, slice_args
from lanescope.core.trace.outline import outline
from lanescope.core.trace.schema import LaneKind
from tests.core.trace.contents import counters_of, derived_of, links_of, names_of, slices_of
from tests.databases import (
    NO_ID,
    PID,
    call,
    collective,
    connections,
    info,
    plane_task,
    task,
    torch_call,
)

QUEUE, FRAME = 50002, 50003


def pid(sort_index, device=3):
    return str(PID << 10 | sort_index << 5 | device)


def tree(trace):
    return [
        (top.name, top.pid, top.label, [child.name for child in top.children])
        for top in outline(trace)
    ]


def args_by_name(trace):
    return {each.name: slice_args(trace, each.id) for each in slices_of(trace)}


def test_processes_and_lanes_are_those_of_the_text_export(profile):
    trace = profile(
        PYTORCH_API=[torch_call("op", 1, 9, tid=10), torch_call("op", 1, 9, tid=9)],
        CANN_API=[call("launch", 2, 3)],
        MSTX_EVENTS=[call(None, 1, 5, message="epoch")],
        GC_RECORD=[call(None, 1, 2)],
        OSRT_API=[call("futex", 1, 2)],
        TASK=[task(1, 5, 6, streamId=10), task(2, 5, 6), task(3, 5, 6), task(4, 5, 6)],
        COMMUNICATION_TASK_INFO=[
            plane_task(1, "Memcpy", 10, "b"),
            plane_task(2, "Memcpy", 2, "b"),
            plane_task(3, "Notify_Wait", 2, "a"),
        ],
        COMMUNICATION_OP=[collective("send", 5, 6, group=group) for group in "ba"],
    )
    groups = ["Group a Communication", "Plane 2", "Group b Communication", "Plane 2", "Plane 10"]
    assert tree(trace) == [
        ("Python", str(PID), "CPU", ["Thread 9", "Thread 10"]),
        ("MSTX", pid(1), "CPU", ["Thread 1"]),
        ("Python GC", pid(2), "CPU", ["Thread 1"]),
        ("OS Runtime API", pid(3), "CPU", ["Thread 1"]),
        ("CANN", pid(7), "CPU", ["Thread 1"]),
        ("Ascend Hardware", pid(13), "NPU", ["Stream 2", "Stream 10"]),
        ("Communication", pid(15), "NPU", groups),
        ("Overlap Analysis", pid(23), "NPU", ["Communication", "Communication(Not Overlapped)"]),
    ]
    assert {"epoch", "GC", "futex", "Notify_Wait"} <= set(names_of(trace))


def test_framework_calls_get_their_categories(profile):
    start = 1736410576398511141
    rows = [("f.py(1): f", FRAME), ("op", 50001), ("Enqueue@op", QUEUE), ("Dequeue@op", QUEUE)]
    trace = profile(
        PYTORCH_API=[
            torch_call(name, start + n, start + 9, type=kind) for n, (name, kind) in enumerate(rows)
        ]
    )
    assert [(e.cat, e.start_ns - start, e.lane.kind) for e in slices_of(trace)] == [
        ("python_function", 0, LaneKind.PYTHON_STACK),
        ("cpu_op", 1, LaneKind.THREAD),
        ("enqueue", 2, LaneKind.THREAD),
        ("dequeue", 3, LaneKind.THREAD),
    ]


def test_a_task_takes_the_best_name_and_containers_go(profile):
    trace = profile(
        TASK=[
            task(1, 1, 9, 5, "container", taskId=7),
            task(2, 2, 3, 5, "subtask", taskId=7, contextId=0),
            task(3, 3, 4, 5, taskId=7),
            task(4, 4, 5, 5, "other stream", taskId=7, streamId=9),
            task(5, 5, 6, 6, "other connection", taskId=7),
            task(6, 6, 7, 5, "other device", taskId=7, deviceId=1),
            task(7, 7, 8),
        ],
        COMPUTE_TASK_INFO=[info(3, "kernel")],
        COMMUNICATION_SCHEDULE_TASK_INFO=[info(3, "beaten"), info(7, "scheduled")],
    )
    others = ["other stream", "other connection", "other device"]
    assert names_of(trace) == ["subtask", "kernel", *others, "scheduled"]


def test_flows_bind_to_their_own_rows_among_identical_spans(profile):
    trace = profile(
        PYTORCH_API=[
            torch_call("outer", 10, 20),
            torch_call("forward", 10, 20, 0),
            torch_call("inner", 10, 20),
            torch_call("Enqueue", 10, 20, 1, QUEUE),
            torch_call("Dequeue@op", 9, 30, 2, QUEUE, tid=2),
            torch_call("backward", 50, 60, 3, tid=3),
            torch_call("also launches", 70, 71, 4),
        ],
        CONNECTION_IDS=connections((3, 91), (0, 1), (0, 91), (1, 90), (0, 2), (2, 90), (4, 1)),
        CANN_API=[call(name, 21, 22, n) for n, name in enumerate(["idle", "a", "b", "c", "d"])],
        MSTX_EVENTS=[call(None, 1, None, 50, message="mark")],
        TASK=[
            task(0, 5, 5, 4, "EVENT_WAIT"),
            task(1, 5, 5, 1),
            task(2, 5, 5, 2, "MEMCPY_ASYNC"),
            task(3, 5, 5, 3, "MEMCPY_ASYNC"),
            task(4, 5, 5, 3, "MEMCPY_ASYNC"),
            task(5, 5, 5, 50, "MsTx"),
        ],
        COMPUTE_TASK_INFO=[info(1, "kernel")],
        COMMUNICATION_TASK_INFO=[plane_task(2, "Memcpy")],
        COMMUNICATION_OP=[collective("allReduce", 5, 9, 2)],
    )
    assert links_of(trace) == [
        ("Enqueue", "Dequeue@op"),
        ("a", "kernel"),
        ("b", "allReduce"),
        ("c", "MEMCPY_ASYNC"),
        ("c", "MEMCPY_ASYNC"),
        ("forward", "allReduce"),
        ("forward", "backward"),
        ("forward", "kernel"),
        ("mark", "MsTx"),
    ]
    cats = {trace.text(cat) for cat in trace.columns.flows["cat"]}
    assert cats == {"async_task_queue", "fwdbwd", "async_npu", "HostToDevice", "MsTx"}
    assert "orphan_flow" not in trace.manifest.notices


@pytest.mark.parametrize("none", [None, -1, NO_ID])
def test_a_missing_connection_links_nothing(profile, none):
    trace = profile(
        CANN_API=[call("launch", 1, 2, none)],
        TASK=[task(1, 3, 4, none)],
        COMPUTE_TASK_INFO=[info(1, "kernel")],
    )
    assert links_of(trace) == []


def test_each_device_has_its_own_processes_and_overlap(profile):
    trace = profile(
        TASK=[task(1, 10, 20, 1), task(2, 10, 30, 2, deviceId=35), task(3, 90, 99, 3, deviceId=5)],
        COMPUTE_TASK_INFO=[info(1, "a"), info(2, "b")],
        COMMUNICATION_OP=[
            collective("by its task", 40, 50, 3),
            collective("by its column", 15, 25, 3, deviceId=3),
        ],
    )
    beyond = str(1 << 42 | int(pid(23)))
    assert derived_of(trace) == {
        (pid(23), "Computing"): [(10, 20)],
        (pid(23), "Communication"): [(15, 25)],
        (pid(23), "Communication(Not Overlapped)"): [(20, 25)],
        (beyond, "Computing"): [(10, 30)],
        (pid(23, 5), "Communication"): [(40, 50)],
        (pid(23, 5), "Communication(Not Overlapped)"): [(40, 50)],
    }


def test_counters(profile):
    def at(time, **values):
        return {"timestampNs": time, "deviceId": 3, **values}

    trace = profile(
        RANK_DEVICE_MAP=[{"rankId": -1, "deviceId": 3}],
        AICORE_FREQ=[at(2, freq=800), at(1, freq="1800"), at(3, freq=None)],
        NPU_MEM=[at(1, type="app", hbm=2**40)],
        HBM=[at(1, hbmId=1, type="write", bandwidth=5)],
        DDR=[at(1, read=6)],
        LLC=[at(1, llcId=0, mode="read", hitRate=79.60000000000001)],
        ACC_PMU=[at(1, accId=4, readOstLevel=-1)],
        NIC=[at(1, funcId=2, rxBytes=7)],
        QOS=[at(1, eventName="OTHERS", bandwidth=8)],
    )
    assert {(key[1], *key[3:]): values for key, values in counters_of(trace).items()} == {
        ("AI Core Freq", "MHz", None): [(1, 1800), (2, 800)],
        ("APP/HBM", "B", None): [(1, 2**40)],
        ("HBM 1/Write", "Write(B/s)", None): [(1, 5)],
        ("DDR/Read", "Read(B/s)", None): [(1, 6)],
        ("LLC 0 Read/Hit Rate", "Hit Rate(%)", None): [(1, 79.60000000000001)],
        ("read_ost", "value", "4"): [(1, -1)],
        ("NIC 2/rxBytes", "value", None): [(1, 7)],
        ("QoS OTHERS/bandwidth", "value", None): [(1, 8)],
    }
    assert {int(key[0]) & 31 for key in counters_of(trace)} == {3}
    assert (trace.manifest.rank, trace.manifest.first_ns, trace.manifest.last_ns) == (None, 1, 2)


def test_what_the_database_says_about_itself(profile):
    groups = {"g": {"group_name": "tp", "global_ranks": [8, 9]}}
    manifest = profile(
        TASK=[task(1, 1, 2)],
        RANK_DEVICE_MAP=[{"rankId": 9, "deviceId": 3}],
        HOST_INFO=[{"hostUid": "18446744073709551615", "hostName": "node"}],
        NPU_INFO=[{"id": 3, "name": "Ascend910B"}],
        META_DATA=[
            {"name": "parallel_group_info", "value": json.dumps(groups)},
            {"name": "SCHEMA_VERSION", "value": "1.0.0"},
        ],
    ).manifest
    assert (manifest.rank, manifest.host, manifest.host_uid) == (9, "node", "18446744073709551615")
    assert {key: json.loads(text) for key, text in manifest.file_info.items()} == {
        "parallel_group_info": groups,
        "SCHEMA_VERSION": "1.0.0",
        "NPU_INFO": [{"id": 3, "name": "Ascend910B"}],
        "RANK_DEVICE_MAP": [{"rankId": 9, "deviceId": 3}],
    }


def frames(*rows):
    return [{"id": chain, "stack": text, "stackDepth": depth} for chain, text, depth in rows]


def test_args_have_the_names_of_the_text_export(profile):
    trace = profile(
        PYTORCH_API=[
            torch_call("op", 1, 2, inputShapes="2,3", inputDtypes="float", callchainId=1),
            torch_call("swapped", 2, 3, inputShapes="int", sequenceNumber=-1),
            torch_call("Enqueue", 3, 4, 0, QUEUE),
            torch_call("frame", 3, 4, type=FRAME),
        ],
        CONNECTION_IDS=connections((0, 77)),
        PYTORCH_CALLCHAINS=frames((0, "other", 0), (1, "outer", 1), (1, "inner", 0)),
        CANN_API=[call("launch", 5, 6, 8, type=10000, rowid=-5)],
        ENUM_API_TYPE=[{"id": 10000, "name": "node"}],
        TASK=[task(1, 7, 8, 8), task(2, 8, 9, 9, "MEMCPY_ASYNC"), task(3, 10, 14)],
        COMPUTE_TASK_INFO=[
            info(1, "kernel", opType="Add", taskType="MIX_AIV", blockNum=4, inputShapes='"2,3"')
            | {"outputDataTypes": "FLOAT", "inputFormats": "N/A"}
        ],
        MEMCPY_INFO=[{"globalTaskId": 2, "size": 64, "memcpyOperation": 1}],
        ENUM_MEMCPY_OPERATION=[{"id": 1, "name": "host to device"}],
        COMMUNICATION_TASK_INFO=[plane_task(3, "Memcpy", size=10, srcRank=1)],
        COMMUNICATION_OP=[collective("allReduce", 10, 14, 10, algType="MESH", count=5)],
    )
    args = args_by_name(trace)
    on_stream = {"Model Id": NO_ID, "Physic Stream Id": 2, "Subtask Id": NO_ID}
    assert args["op"] == {
        "Input Dims": "2,3",
        "Input type": "float",
        "Call stack": "inner;\r\nouter",
    }
    assert args["swapped"] == {"Input type": "int", "Sequence number": -1}
    assert (args["Enqueue"], args["frame"]) == ({"correlation_id": 77}, {})
    assert args["launch"] == {"Thread Id": 1, "level": "node", "id": "launch", "connection_id": 8}
    assert args["kernel"] == on_stream | {
        "Task Type": "AI_CORE",
        "Task Id": 1,
        "connection_id": 8,
        "Type": "Add",
        "Accelerator Core": "MIX_AIV",
        "Block Dim": 4,
        "Input Shapes": "2,3",
        "Output Data Types": "FLOAT",
    }
    assert args["MEMCPY_ASYNC"].items() >= {"size(B)": 64, "operation": "host to device"}.items()
    assert args["Memcpy"].items() >= {"src rank": 1, "bandwidth(GB/s)": Decimal("2.5")}.items()
    assert args["allReduce"] == {"alg_type": "MESH", "count": 5, "connection_id": 10}
    assert {trace.slice(index).name: text for index, text in args_texts(trace)} == {
        name: "\n".join(f"{key}: {value}" for key, value in each.items())
        for name, each in args.items()
        if each
    }
    derived = range(trace.manifest.slices, len(trace.columns.start))
    assert [slice_args(trace, index) for index in derived] == [{}] * 4


def test_call_stacks_that_are_not_in_order(profile):
    trace = profile(
        PYTORCH_API=[torch_call(f"op{n}", n, 9, callchainId=n) for n in (1, 2, 3)],
        PYTORCH_CALLCHAINS=frames((2, "b1", 1), (1, "a0", 0), (2, "b0", 0), (1, "a1", 1)),
    )
    stacks = [args.get("Call stack") for args in args_by_name(trace).values()]
    assert stacks == ["a0;\r\na1", "b0;\r\nb1", None]

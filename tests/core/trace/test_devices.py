import sqlite3
from contextlib import closing

from lanescope.core.trace.devices import device_side, graph_streams, process_devices, task_devices
from tests.ascend import CANN, HARDWARE, PYTHON, ascend_pid, hardware, load, process, task
from tests.traces import complete, event

NO_MODEL = 4294967295


def test_ascend_processes_by_device(index):
    memory, idle, other = ascend_pid(17, 3), ascend_pid(13, 5), ascend_pid(13, 3)
    trace = index(
        [
            *process(PYTHON, "Python", "CPU"),
            *process(CANN, "CANN", "CPU"),
            *process(memory, "HBM"),
            *(each for device in (0, 3, 5) for each in hardware(device)),
            *(task("k", 1, device=device) for device in (3, 0)),
            *(complete("call", 1, 1, pid=pid) for pid in (PYTHON, CANN)),
            event("C", "HBM 0/Read", 1, memory, args={"MB/s": 1}),
        ]
    )
    devices = {f"{HARDWARE}": 0, f"{other}": 3, f"{memory}": 3, f"{idle}": 5}
    assert (process_devices(trace), task_devices(trace)) == (devices, [0, 3])
    sides = device_side(trace)
    assert sides.keys() == devices.keys()
    assert sides[f"{memory}"] == sides[f"{other}"] != sides[f"{HARDWARE}"]


def test_another_vendors_npu_is_not_ascend(index):
    trace = index([*process(70001, "Accelerator"), complete("k", 1, 1, pid=70001)])
    assert (process_devices(trace), task_devices(trace), graph_streams(trace)) == ({}, [], [])


def test_gpu_processes_by_label_or_by_content(index):
    trace = index(
        [
            *process(0, "python", "GPU 0"),
            *process(7, "python", "GPU 7"),
            complete("a", 1, 1, pid=0, cat="other"),
            complete("k", 1, 1, pid=1, cat="kernel"),
            complete("k", 1, 1, pid=99, tid=1, cat="kernel"),
            complete("op", 1, 1, pid=99, tid=2, cat="cpu_op"),
        ]
    )
    sides = device_side(trace)
    assert {"0", "1"} <= sides.keys() <= {"0", "1", "overlap:0", "overlap:1"}
    assert sides["0"] != sides["1"] == sides.get("overlap:1", sides["1"])
    assert process_devices(trace) == {}


def test_streams_of_one_graph_on_one_device(index):
    models = {2: [NO_MODEL], 3: [NO_MODEL], 4: [0], 5: [0, "0"], 6: [7], 7: [7, 8], 8: [7], 9: [9]}
    trace = index(
        [
            *hardware(0, models),
            *hardware(1, [4]),
            task("k", 1, stream=4, device=1, **{"Model Id": 0}),
            task("no args", 1, stream=10),
            *(
                task("k}" if stream % 2 else "k", 10 * n, stream=stream, **{"Model Id": model})
                for stream, ids in models.items()
                for n, model in enumerate(ids)
            ),
        ]
    )
    found = sorted(sorted(lane.tid for lane in lanes) for lanes in graph_streams(trace))
    assert found == [["4", "5"], ["6", "8"]]
    trace.entry.source.unlink()
    assert graph_streams(trace) == []


def test_graph_streams_of_a_database_under_any_name(tmp_path):
    models = {2: NO_MODEL, 3: NO_MODEL, 4: 6, 5: 6, 6: None}
    with closing(sqlite3.connect(tmp_path / "copy.db")) as database, database:
        database.execute("CREATE TABLE TASK (startNs, endNs, deviceId, streamId, modelId)")
        database.executemany("INSERT INTO TASK VALUES (10, 20, 1, ?, ?)", models.items())
    [indexed] = load(tmp_path)
    [lanes] = graph_streams(indexed.open())
    assert sorted(lane.tid for lane in lanes) == ["4", "5"]

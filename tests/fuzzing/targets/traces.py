"""Trace Event JSON, both kinds of database, and raw ftrace."""

import gzip
import json
import sqlite3
from contextlib import suppress

import numpy as np

from lanescope.core.trace.details import args_texts, flows_of, slice_args
from lanescope.core.trace.outline import outline
from lanescope.core.trace.schema import NONE, TIME_LIMIT
from lanescope.core.trace.summary import notice_lines
from tests import databases as db
from tests.core.trace.generated import FAMILIES, Author
from tests.ftrace import STYLES, random_events, spelled
from tests.fuzzing.mutating import NUMBERS, TEXTS, damaged_bytes, damaged_text, damaged_value
from tests.traces import index_here, write_trace

_CELLS = (*NUMBERS[:-2], -(2**63), *TEXTS, None, 0.5, 1e308, b"\xff\x1f", "12", "1e999", "[1]")


def _index_and_look(path, rng):
    trace = index_here(path, chunk_bytes=rng.choice([300, 1 << 14]), threads=1)
    columns = trace.columns
    assert (columns.dur >= 0).all() and (np.abs(columns.start) <= TIME_LIMIT).all()
    assert ((columns.self_time >= 0) & (columns.self_time <= columns.dur)).all()
    assert ((columns.parent >= NONE) & (columns.parent < len(columns.start))).all()
    for first, count in trace.slice_rows[["first", "count"]].tolist():
        start, dur = columns.start[first:][:count], columns.dur[first:][:count]
        assert (start[1:] >= (start + dur)[:-1]).all()
    outline(trace)
    notice_lines(trace.manifest)
    list(args_texts(trace))
    for index in rng.sample(range(len(columns.start)), min(len(columns.start), 2)):
        slice_args(trace, index)
        flows_of(trace, index)


def fuzz_trace_event(rng, folder):
    author = Author(rng, rng.choice(FAMILIES), events_in_lists=True)
    events = [author.event() for _ in range(8)]
    events = [author.write(damaged_value(e, rng) if author.chance(0.2) else e) for e in events]
    text = author.wrap(rng.choice(["array", "object", "unterminated", "lines"]), events).encode()
    data = damaged_text(text, rng)
    if author.chance(0.1):
        data = rng.choice([damaged_bytes, lambda same, _: same])(gzip.compress(data, 1), rng)
    _index_and_look(write_trace(folder, data), rng)


def fuzz_ftrace(rng, folder):
    text = spelled(random_events(rng.random(), 30), rng.choice(list(STYLES)))
    _index_and_look(write_trace(folder, damaged_text(text, rng)), rng)


def _profiler_tables():
    sample = {"timestampNs": 1, "deviceId": 3}
    return {
        "PYTORCH_API": [
            db.torch_call("op", 10, 20, 0, callchainId=1, inputShapes="1,2", inputDtypes="f"),
            db.torch_call("Enqueue", 11, 12, 1, 50002),
        ],
        "PYTORCH_CALLCHAINS": [{"id": 1, "stack": "f.py", "stackDepth": 0}],
        "CONNECTION_IDS": db.connections((0, 1), (1, 90), (0, 2)),
        "CANN_API": [db.call("launch", 21, 22, 1), db.call("hcom", 23, 24, 2)],
        "MSTX_EVENTS": [db.call(None, 1, None, 50, message="mark")],
        "GC_RECORD": [db.call(None, 1, 2)],
        "TASK": [db.task(1, 25, 30, 1), db.task(2, 28, 35, 2, "MEMCPY_ASYNC", contextId=0)],
        "COMPUTE_TASK_INFO": [db.info(1, "kernel", opType="MatMul")],
        "TASK_PMU_INFO": [db.info(1, "aic_mac_time", value=2.5)],
        "COMMUNICATION_TASK_INFO": [db.plane_task(2, "Memcpy", size=8)],
        "COMMUNICATION_OP": [db.collective("allReduce", 27, 36, 2)],
        "LLC": [sample | {"llcId": 0, "mode": "read", "hitRate": 0.5}],
        "ACC_PMU": [sample | {"accId": 4, "readOstLevel": 1}],
        "RANK_DEVICE_MAP": [{"rankId": 0, "deviceId": 3}],
        "HOST_INFO": [{"hostName": "host", "hostUid": "1"}],
    }


def _slice_tables():
    span = {"name": "a", "timestamp": 10, "duration": 5, "track_id": 1, "cat": "c"}
    point = {"timestamp": 12, "track_id": 1, "flow_id": "7", "cat": "c"}
    return {
        "process": [{"pid": "p", "process_name": "Server", "process_sort_index": 1}],
        "thread": [{"track_id": 1, "tid": "t", "pid": "p", "thread_sort_index": 2}],
        "slice": [span | {"args": json.dumps({"k": [1]})}, span | {"end_time": 12}],
        "counter": [{"name": "kv", "pid": "p", "timestamp": 4, "args": '{"free": 0.5}'}],
        "flow": [point | {"type": "s"}, point | {"type": "f"}],
    }


def fuzz_database(rng, folder):
    write, tables = rng.choice(
        [(db.write_profile, _profiler_tables())] * 2 + [(db.write_tables, _slice_tables())]
    )
    rows = [row for table in tables.values() for row in table]
    for row in rng.choices(rows, k=rng.choice([1, 3, 10])):
        row[rng.choice(list(row))] = rng.choice(_CELLS)
        if len(row) > 1 and rng.random() < 0.2:
            del row[rng.choice(list(row))]
    kept = {name: table for name, table in tables.items() if rng.random() < 0.7}
    path = folder / "profile.db"
    with suppress(sqlite3.Error):  # what was written until then is input too
        write(path, "PRAGMA page_size = 512; PRAGMA journal_mode = OFF; BEGIN;", **kept)
    if rng.random() < 0.4:
        path.write_bytes(damaged_bytes(path.read_bytes(), rng))
    _index_and_look(path, rng)

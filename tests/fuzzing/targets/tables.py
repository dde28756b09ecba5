"""The profiler's CSV files and database tables, through the tables made of them; args in bulk."""

import copy
import csv
import io
import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from lanescope.core.analysis.registry import registered
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.subject import subjects_of
from lanescope.core.operator.choosing import chosen_chip
from lanescope.core.table_text import json_text
from lanescope.core.tables.arranging import Arrangement, Listing
from lanescope.core.tables.texts import Texts
from lanescope.core.trace.arg_values import ArgValues
from lanescope.core.trace.database.file import DAMAGE, DatabaseFile
from lanescope.core.trace.database.scanner import Scanner
from lanescope.core.trace.discovery import RankSource
from lanescope.core.trace.indexer.tuning import Tuning
from lanescope.core.trace.kernel_table import kernel_columns
from lanescope.core.trace.loading import IndexedRank
from lanescope.core.trace.manifest import Manifest
from lanescope.core.trace.trace_event.repair import decode_value
from lanescope.core.trace.trace_event.tokens import SENTINEL
from tests import databases as db
from tests.ascend import hardware, open_profile, task
from tests.fuzzing.mutating import NUMBERS, TEXTS, damaged_bytes, damaged_text, damaged_value
from tests.traces import index_here

_CELLS = (*NUMBERS, *TEXTS, "N/A", "1.69512E+15", "9e15", "-9e15", "4e15", "1,5", "nan", "1e99")
_CELLS += ("1.800", "1,800", "1,234.5", "1.234,5", "1 234")
_KERNELS = """Device_id,Step Id,Stream ID,Name,Type,Accelerator Core,Start Time(us),Duration(us),\
Wait Time(us),Input Shapes,Input Data Types,Output Shapes,aicore_time(us),aiv_vec_time(us),\
aic_mac_ratio
0,1,2,mm,MatMul,AI_CORE,10.000\t,5,0,\"\"\"2,3;3,4\"\"\",FLOAT16;FLOAT16,\"\"\"2,4\"\"\",4,0,0.5
0,1,2,cast,Cast,AI_CPU,20.000\t,5,5,8,DOUBLE,8,0,3.5,0
0,2,N/A,hcom_send__1_0_1,N/A,HCCL,22.000\t,9,0,N/A,N/A,N/A,N/A,N/A,N/A"""
_OF_KERNELS = "kernels overall steps overlap operator-shapes aicpu fusion kernel-roofline"
# Each file, and the tables that read it.
_FILES = {
    "kernel_details": (_KERNELS, _OF_KERNELS),
    "memory_record": (
        "Component,Timestamp(us),Total Allocated(MB),Total Reserved(MB),Stream Ptr,Device Type\n"
        "PTA,10.5,1.5,2,7,NPU:0\nAPP,11,,9,,NPU:0\nPTA,21.25,0,2,7,NPU:1",
        "memory memory-peaks",
    ),
    "operator_memory": (
        "Name,Size(KB),Allocation Time(us),Release Time(us),Duration(us),Device Type\n"
        "aten::empty,1.5,10,21,11,NPU:0\ncann::Cast,-4,,12,,NPU:0\naten::mm,8,15,,,NPU:0",
        "memory-allocations",
    ),
    "npu_module_mem": (
        "Component,Timestamp(us),Total Reserved(MB),Device\nHCCL,10,1,NPU:0\nGE,12,2.5,NPU:0",
        "memory-modules",
    ),
    "static_op_mem": (
        "Device_id,Op Name,Model Name,Graph ID,Node Index Start,Node Index End,Size(KB)\n"
        "0,add,net,1,2,4294967295,0.5",
        "memory-static",
    ),
    "step_trace_time": (
        "Step,Computing,Communication,Free,Preparing\n1,10.5,2,3,1\n2,11,2,3,1",
        "steps",
    ),
    "api_statistic": (
        "Level,API Name,Time(us),Count,Min(us),Max(us)\nacl,copy,10.5,3,1,5\nnode,launch,2,1,2,2",
        "cann-summary",
    ),
}
_FILE_CHOICES = (*_FILES, *["kernel_details"] * 4)
_timeline = []


def _look_at(table, rng):
    for cells in table.flattened().cells():
        for column, cell in zip(table.flattened().columns, cells, strict=True):
            column.shown(cell)
    key = rng.choice(table.columns).id
    Listing.of(table, Arrangement(key, descending=True, filters={key: ">1"}))
    if table.row_count and table.link:
        table.link(rng.randrange(table.row_count))
    if table.row_count and table.details and (found := table.details(0)):
        list(found.cells())


def _look_at_one_of(table_ids, indexed, trace, rng):
    analysis = registered()[rng.choice(table_ids.split())]
    options = {option: rng.choice(choices) for option, choices in analysis.options.items()}
    subject, span = subjects_of(indexed, trace)[-1], rng.choice([None, (12_000, 21_000)])
    chip = chosen_chip(indexed.source.path, "Ascend910B1")
    _look_at(analysis.table(Request(subject, span, options=options, chip=chip)), rng)


def _damaged_csv(text, rng):
    rows, out = list(csv.reader(text.splitlines())), io.StringIO()
    for row in rng.choices(rows[1:], k=rng.choice([0, 1, 1, 2, 6])):
        row[rng.randrange(len(row))] = rng.choice(_CELLS)
    dropped = rng.randrange(4 * len(rows[0]))
    kept = (row[:dropped] + row[dropped + 1 :] for row in rows[: rng.randrange(1, 20)])
    csv.writer(out, delimiter=rng.choice(",,,;\t")).writerows(kept)
    data = out.getvalue().encode()
    return damaged_text(data, rng) if rng.random() < 0.5 else data


def fuzz_profile_csv(rng, folder):
    if not _timeline:
        _timeline.extend(open_profile(folder, [*hardware(), task("mm", 10), task("cast", 20)]))
    (indexed, trace), stem = map(copy.copy, _timeline), rng.choice(_FILE_CHOICES)
    text, table_ids = _FILES[stem]
    (profile := folder / "profile").mkdir()
    (profile / f"{stem}.csv").write_bytes(_damaged_csv(text, rng))
    indexed, trace.kept = replace(indexed, source=replace(indexed.source, folder=profile)), {}
    if rng.random() < 0.3:
        source = RankSource(profile, folder=profile, has_timeline=False)
        indexed = IndexedRank(source, copy.copy(indexed.entry), Manifest())
        indexed.entry.folder = profile
        trace = indexed.open()
    elif stem == "kernel_details":
        kernel_columns(indexed, trace, trace.slice(1))
    _look_at_one_of(table_ids, indexed, trace, rng)


def _tables():
    block = {"name": "op", "size": 64, "allocationTime": 9, "releaseTime": 30_000, "deviceId": 0}
    record = {"component": "PTA", "timestamp": 9, "totalAllocated": 1, "totalReserved": 2}
    shapes = {"inputShapes": "2,3;3,4", "inputDataTypes": "FLOAT16;FLOAT16", "blockDim": 8}
    return {
        "TASK": [db.task(1, 10_000, 15_000, 1), db.task(2, 20_000, 25_000, 2, "MEMCPY_ASYNC")],
        "COMPUTE_TASK_INFO": [db.info(1, "mm", opType="MatMul", **shapes)],
        "TASK_PMU_INFO": [db.info(1, "aiv_vec_time", value=2.5)],
        "MEMCPY_INFO": [{"globalTaskId": 2, "size": 8, "memcpyOperation": 1}],
        "COMMUNICATION_OP": [db.collective("allReduce", 12_000, 22_000, 3)],
        "STEP_TIME": [{"id": 1, "startNs": 1, "endNs": 30_000}],
        "OP_MEMORY": [block, dict(block)],
        "MEMORY_RECORD": [record, record | {"timestamp": 15_000}],
        "NPU_MEM": [{"type": "app", "timestampNs": 9, "ddr": 0, "hbm": 5, "deviceId": 0}],
    }


def fuzz_database_tables(rng, folder):
    tables, path = _tables(), folder / "profile.db"
    rows = [row for table in tables.values() for row in table]
    for row in rng.choices(rows, k=rng.choice([1, 3, 10])):
        row[rng.choice(list(row))] = rng.choice((*NUMBERS[:-2], *TEXTS, None, 0.5, 1e308, b"\xff"))
    kept = {name: table for name, table in tables.items() if rng.random() < 0.9}
    with suppress(sqlite3.Error):
        db.write_profile(path, "PRAGMA page_size = 512; PRAGMA journal_mode = OFF; BEGIN;", **kept)
    if rng.random() < 0.3:
        path.write_bytes(damaged_bytes(path.read_bytes(), rng))
    trace = index_here(path, threads=1)
    indexed = IndexedRank(RankSource(path), trace.entry, trace.manifest)
    for table_ids in (_OF_KERNELS, "memory memory-peaks memory-allocations memcpy"):
        _look_at_one_of(table_ids, indexed, trace, rng)


@cache
def _good_numbers():
    rows = [
        {"a": at**5, "note": "n" * (at % 9), "b": (-at, f"{at**8}", None)[at % 3], "x": at / 2}
        for at in range(200)
    ]
    with TemporaryDirectory() as folder:
        return db.write_tables(Path(folder, "a.db"), "PRAGMA page_size = 512", t=rows).read_bytes()


def fuzz_database_pages(rng, folder):
    """Where SQLite finds no fault, it reads what we do."""
    path = folder / "a.db"
    path.write_bytes(damaged_bytes(_good_numbers(), rng))
    with suppress(*DAMAGE), DatabaseFile(path) as file, ThreadPoolExecutor(1) as pool:
        scanner = Scanner(file, pool, Tuning())
        ours = list(scanner.scan("t", "a", "b", reals=["x"]))
        theirs = list(scanner.scan("t", "a", "b", reals=["x"], where="1"))
        if not scanner.damaged and file.value("PRAGMA integrity_check") == "ok":
            for name in "abx":
                np.testing.assert_array_equal(
                    *(np.concatenate([[], *(b[name] for b in x)]) for x in (ours, theirs))
                )


def fuzz_arg_values(rng, _):
    """What is read in bulk is what Slice Detail shows."""
    args = {"n": 12, "size(B)": "34", "名": [1.5, {"n": 2}], "other": 'a"b', "args": None}
    keys, in_events = ["n", "size(B)", "名", "args"], rng.random() < 0.5
    args = damaged_value(args, rng)
    whole = {"name": "a", "args": args, "ts": 1} if in_events else args
    data = json.dumps(whole, ensure_ascii=rng.random() < 0.3).encode()
    data = damaged_text(data, rng) if rng.random() < 0.8 else data
    values, zero = ArgValues(1, keys, keys), np.zeros(1, np.int64)
    text = np.frombuffer(data + SENTINEL, np.uint8)
    if values.put_json(zero, text, zero, zero + len(data), in_events)[0]:
        return
    try:
        decoded = decode_value(data)
    except ValueError:  # what follows the object is not looked at
        return
    decoded, slowly = decoded.get("args") if in_events else decoded, ArgValues(1, keys, keys)
    slowly.put(0, decoded if isinstance(decoded, dict) else {})
    assert _collected(values) == _collected(slowly), data


def _collected(values):
    texts = Texts.pooled(values.pool)
    found = [(values.integers[key][0], texts.strings(values.codes[key])[0]) for key in values.keys]
    return [(int(number), json_text(text)) for number, text in found]

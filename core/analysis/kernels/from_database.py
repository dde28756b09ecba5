"""Kernels from a profiler database: its slices, with what their rows add."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from lanescope.core.analysis.database_rows import (
    TASK_KEY,
    KeyIndex,
    rows_of,
    scanning,
    strings_of,
    texts_of,
    whole_table,
)
from lanescope.core.analysis.kernels.counters import counter_id, is_time
from lanescope.core.analysis.kernels.from_slices import slice_kernels
from lanescope.core.analysis.kernels.model import COMMUNICATION_CORES, TENSORS, Kernels
from lanescope.core.analysis.kernels.type_names import with_op_types
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roles import ON_STREAMS, Role
from lanescope.core.analysis.subject import Subject
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING
from lanescope.core.tables.texts import Coded
from lanescope.core.trace.database.lookup import Memo
from lanescope.core.trace.database.rows import Origin
from lanescope.core.trace.model import Trace
from lanescope.core.trace.schema import NONE, TIME_LIMIT

_KERNEL_INFO, _COUNTERS = "COMPUTE_TASK_INFO", "TASK_PMU_INFO"
_TEXTS = {"type": "opType", "core": "taskType"} | {
    field: column[0].lower() + column[1:].replace(" ", "") for field, column in TENSORS.items()
}


def database_kernels(subject: Subject) -> Kernels:
    trace, whole = subject.trace, Request(subject)
    ids, op_ids = whole.slices(*ON_STREAMS), whole.slices(Role.COLLECTIVE)
    with scanning(trace) as scanner:
        if not scanner.file.has(_KERNEL_INFO) and subject.has(Role.KERNEL):
            return slice_kernels(subject).noting("no_info")
        tasks = rows_of(scanner, Origin.TASK, trace.columns.offset[ids], TASK_KEY, "taskId")
        blocks = "blockNum" if scanner.file.has(_KERNEL_INFO, "blockNum") else "blockDim"
        info = whole_table(scanner, _KERNEL_INFO, TASK_KEY, blocks, *_TEXTS.values())
        ops = rows_of(scanner, Origin.COMMUNICATION_OP, trace.columns.offset[op_ids], "opType")
        info_rows = KeyIndex(info[TASK_KEY]).places(tasks[TASK_KEY])
        computes = np.flatnonzero(info_rows != NONE)
        ids = np.append(ids[computes], op_ids)
        order = np.argsort(trace.columns.start[ids], kind="stable")
        kernels, info_rows = slice_kernels(subject, ids[order]), info_rows[computes]

        def merged(of_tasks: Array, of_ops: Array | int = MISSING) -> Array:
            return np.append(of_tasks, np.broadcast_to(of_ops, len(op_ids)))[order]

        texts = {
            field: texts_of(scanner, merged(info[column][info_rows], ops.get(column, MISSING)))
            for field, column in _TEXTS.items()
        }
        is_damaged = bool(scanner.damaged)
    texts["type"] = with_op_types(texts["type"], kernels.name, kernels.communicates)
    texts["core"] = _with_op_cores(texts["core"], kernels.communicates)
    return replace(
        kernels,
        **texts,  # type: ignore[arg-type]
        task_id=merged(tasks["taskId"][computes]),
        block_count=merged(info[blocks][info_rows], 0),
        read_counters=partial(_counters, trace, merged(tasks[TASK_KEY][computes])),
    ).noting(*["damaged"] * is_damaged)


def _with_op_cores(cores: Coded, communicates: Array) -> Coded:
    names = [cores.texts[code] for code in range(len(cores.texts))]
    codes = np.where(communicates, len(names), cores.codes)
    return Coded.of([*names, COMMUNICATION_CORES[0], None]).at(codes)


def _counters(trace: Trace, task_keys: Array, wanted: Sequence[str] | None) -> dict[str, Array]:
    tasks, counters, found = KeyIndex(task_keys), list[str](), list[Array]()
    with scanning(trace) as scanner:

        def place_of(key: int) -> int:
            counter = counter_id(strings_of(scanner, [key])[0] or "")
            if counter is None or (wanted is not None and counter not in wanted):
                return NONE
            if counter not in counters:
                counters.append(counter)
                found.append(np.full(len(task_keys) + 1, np.nan))
            return counters.index(counter)

        places_of = Memo.of(place_of)
        for rows in scanner.scan(_COUNTERS, TASK_KEY, "name", reals=["value"]):
            of_row = places_of(rows["name"])
            usable = np.flatnonzero((of_row != NONE) & np.isfinite(rows["value"]))
            of_row, kernels = of_row[usable], tasks.places(rows[TASK_KEY][usable])
            for place, values in enumerate(found):
                own = (of_row == place) & (kernels != NONE)
                values[kernels[own]] = rows["value"][usable[own]]
    # A task that ran several times has one row for all its runs.
    firsts = tasks.places(task_keys)
    return {
        counter: _whole(values[firsts]) if is_time(counter) else values[firsts]
        for counter, values in zip(counters, found, strict=True)
    }


def _whole(times: Array) -> Array:
    is_known = np.abs(times) < TIME_LIMIT
    return np.where(is_known, np.floor(times + 0.5), MISSING).astype(np.int64)

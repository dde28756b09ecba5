"""Kernels from a profiler database: its slices, with what their rows add."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from lanescope.core.analysis.database_rows import (
    FRACTION,
    FRACTION_SCALE,
    TASK_KEY,
    WHOLE,
    KeyIndex,
    rows_of,
    scanning,
    sql_list,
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
from lanescope.core.trace.database.arg_fields import STRINGS
from lanescope.core.trace.database.cells import to_integer, to_text
from lanescope.core.trace.database.rows import Origin
from lanescope.core.trace.database.scanner import Batch, Scanner
from lanescope.core.trace.model import Trace
from lanescope.core.trace.schema import NONE

_KERNEL_INFO, _COUNTERS = "COMPUTE_TASK_INFO", "TASK_PMU_INFO"
_COUNTER_NAMES = "WHERE value GLOB '*_time' OR value GLOB 'ai[cv]_*'"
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
    tasks, found = KeyIndex(task_keys), {}
    with scanning(trace) as scanner:
        where = "" if wanted is None else f"name IN {sql_list(_keys_of(scanner, wanted))}"
        batches = scanner.scan(_COUNTERS, TASK_KEY, "name", WHOLE, FRACTION, where=where)
        for rows in batches if scanner.file.has(_COUNTERS, "name") else ():
            places, keys = tasks.places(rows[TASK_KEY]), np.unique(rows["name"]).tolist()
            is_usable = (places != NONE) & (rows[WHOLE] != MISSING)
            for key, name in zip(keys, strings_of(scanner, keys), strict=True):
                if counter := counter_id(name or ""):
                    if counter not in found:
                        blank = MISSING if is_time(counter) else np.nan
                        found[counter] = np.full(len(task_keys) + 1, blank)
                    own = np.flatnonzero(is_usable & (rows["name"] == key))
                    found[counter][places[own]] = _values(counter, rows, own)
    # A task that ran several times has one row for all its runs.
    firsts = tasks.places(task_keys)
    return {counter: values[firsts] for counter, values in found.items()}


def _keys_of(scanner: Scanner, wanted: Sequence[str]) -> list[int]:
    named = scanner.rows(STRINGS, "id", "value", clause=_COUNTER_NAMES)
    return [to_integer(key) for key, name in named if counter_id(to_text(name)) in wanted]


def _values(counter: str, rows: Batch, own: Array) -> Array:
    whole, fraction = rows[WHOLE][own], rows[FRACTION][own] / FRACTION_SCALE
    return whole + (fraction >= 0.5 if is_time(counter) else fraction)

"""Kernels from a profiler database: its slices, with what their rows add."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import numpy as np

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
from lanescope.core.trace.database.file import DAMAGE, DatabaseFile
from lanescope.core.trace.database.lookup import Memo
from lanescope.core.trace.database.rows import Origin, offsets_of
from lanescope.core.trace.database.scanner import Batch, Scanner
from lanescope.core.trace.details import source_files
from lanescope.core.trace.indexer.tuning import Tuning
from lanescope.core.trace.model import Trace
from lanescope.core.trace.schema import NONE

KERNEL_INFO, _COUNTERS, _TASK_KEY = "COMPUTE_TASK_INFO", "TASK_PMU_INFO", "globalTaskId"
_TEXTS = {"type": "opType", "core": "taskType"} | {
    field: column[0].lower() + column[1:].replace(" ", "") for field, column in TENSORS.items()
}


class _Index:
    """Finds the first place of a key."""

    def __init__(self, keys: Array) -> None:
        order = np.argsort(keys, kind="stable")
        self._keys, self._places = np.append(keys[order], MISSING), np.append(order, NONE)

    def places(self, keys: Array) -> Array:
        at = np.searchsorted(self._keys[:-1], keys)
        return np.where((self._keys[at] == keys) & (keys != MISSING), self._places[at], NONE)


def database_kernels(subject: Subject) -> Kernels:
    trace, whole = subject.trace, Request(subject)
    ids, op_ids = whole.slices(*ON_STREAMS), whole.slices(Role.COLLECTIVE)
    with _scanner(trace) as scanner:
        tasks = _rows_of(scanner, Origin.TASK, trace.columns.offset[ids], _TASK_KEY, "taskId")
        blocks = "blockNum" if scanner.file.has(KERNEL_INFO, "blockNum") else "blockDim"
        info = _whole(scanner, KERNEL_INFO, _TASK_KEY, blocks, *_TEXTS.values())
        ops = _rows_of(scanner, Origin.COMMUNICATION_OP, trace.columns.offset[op_ids], "opType")
        info_rows = _Index(info[_TASK_KEY]).places(tasks[_TASK_KEY])
        computes = np.flatnonzero(info_rows != NONE)
        ids = np.append(ids[computes], op_ids)
        order = np.argsort(trace.columns.start[ids], kind="stable")
        kernels, info_rows = slice_kernels(subject, ids[order]), info_rows[computes]

        def merged(of_tasks: Array, of_ops: Array | int = MISSING) -> Array:
            return np.append(of_tasks, np.broadcast_to(of_ops, len(op_ids)))[order]

        texts = {
            field: _texts(scanner, merged(info[column][info_rows], ops.get(column, MISSING)))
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
        read_counters=partial(_counters, trace, merged(tasks[_TASK_KEY][computes])),
    ).noting(*["damaged"] * is_damaged)


@contextmanager
def _scanner(trace: Trace) -> Iterator[Scanner]:
    """A profiler's database is never in parts."""
    tuning = Tuning()
    with source_files(trace) as files:
        try:
            with DatabaseFile(files[0]) as file, ThreadPoolExecutor(tuning.threads) as pool:
                yield Scanner(file, pool, tuning)
        except DAMAGE as error:
            raise OSError(error) from error


def _whole(scanner: Scanner, table: str, *columns: str) -> Batch:
    batches = list(scanner.scan(table, *columns))
    empty = np.empty(0, np.int64)
    return {name: np.concatenate([empty, *(each[name] for each in batches)]) for name in columns}


def _rows_of(scanner: Scanner, origin: Origin, offsets: Array, *columns: str) -> Batch:
    """The row behind each slice's offset."""
    rows = _whole(scanner, origin.table, "rowid", *columns)
    places = _Index(offsets_of(0, origin, rows["rowid"])).places(offsets)
    return {name: np.append(rows[name], MISSING)[places] for name in columns}


def _strings(scanner: Scanner, keys: Sequence[int]) -> list[str | None]:
    clause = f"WHERE id IN ({','.join(map(str, keys))})"
    rows = scanner.rows(STRINGS, "id", "value", clause=clause)
    found = {to_integer(key): to_text(text).strip('" ') for key, text in rows}
    return [None if found.get(key) in ("", "N/A") else found.get(key) for key in keys]


def _texts(scanner: Scanner, keys: Array) -> Coded:
    strings: list[str | None] = []

    def number(rows: list[list[int]]) -> Array:
        strings.extend(_strings(scanner, [key for (key,) in rows]))
        return np.arange(len(strings) - len(rows), len(strings))

    numbers = Memo(number)(keys)
    return Coded.of(strings).at(numbers)


def _with_op_cores(cores: Coded, communicates: Array) -> Coded:
    names = [cores.texts[code] for code in range(len(cores.texts))]
    codes = np.where(communicates, len(names), cores.codes)
    return Coded.of([*names, COMMUNICATION_CORES[0], None]).at(codes)


def _counters(trace: Trace, task_keys: Array, wanted: Sequence[str] | None) -> dict[str, Array]:
    found: dict[str, Array] = {}
    tasks = _Index(task_keys)
    with _scanner(trace) as scanner:
        where = ""
        if wanted is not None:
            times = scanner.rows(
                STRINGS, "id", "value", clause="WHERE value LIKE '%\\_time' ESCAPE '\\'"
            )
            keys = [to_integer(key) for key, name in times if counter_id(to_text(name)) in wanted]
            where = f"name IN ({','.join(map(str, keys))})"
        for rows in scanner.scan(_COUNTERS, _TASK_KEY, "name", reals=["value"], where=where):
            places, keys = tasks.places(rows[_TASK_KEY]), np.unique(rows["name"]).tolist()
            for key, name in zip(keys, _strings(scanner, keys), strict=True):
                if counter := counter_id(name or ""):
                    if counter not in found:
                        found[counter] = np.full(len(task_keys), np.nan)
                    own = (rows["name"] == key) & (places != NONE)
                    found[counter][places[own]] = rows["value"][own]
    # A task that ran several times has one row for all its runs.
    firsts = tasks.places(task_keys)
    found = {name: np.append(values, np.nan)[firsts] for name, values in found.items()}
    return {name: _whole_ns(each) if is_time(name) else each for name, each in found.items()}


def _whole_ns(times: Array) -> Array:
    is_known = abs(times) < 2.0**62
    return np.where(
        is_known, np.floor(np.where(is_known, times, 0) + 0.5).astype(np.int64), MISSING
    )

"""Kernels from kernel_details.csv or op_summary, placed on the timeline."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from lanescope.core.analysis.kernels.counters import counter_id, is_time
from lanescope.core.analysis.kernels.from_slices import slice_kernels
from lanescope.core.analysis.kernels.joining import Joiner
from lanescope.core.analysis.kernels.model import COMMUNICATION_CORES, TENSORS, Kernels, waits
from lanescope.core.analysis.kernels.type_names import with_op_types
from lanescope.core.analysis.subject import Subject
from lanescope.core.csv_columns import CsvColumns, as_whole_numbers, read_columns
from lanescope.core.errors import RefusedError
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING
from lanescope.core.tables.texts import NO_TEXT, Coded
from lanescope.core.trace.devices import task_devices
from lanescope.core.trace.kernel_table import COLUMNS, DEVICE, DURATION, NAME, START
from lanescope.core.trace.rank_numbers import NO_ID
from lanescope.core.trace.schema import NONE, TIME_LIMIT

_REQUIRED = (NAME, START, DURATION)
_TYPE, _CORE, _STREAM, _WAIT = "Type", "Accelerator Core", "Stream ID", "Wait Time(us)"
_STEP, _TASK, _BLOCKS = "Step Id", "Task ID", "Block Dim"
_NS_PER_US = 1000
_TELLING_COUNT = 32
# So many rows of another run may fit a slice by chance.
_CHANCE_SHARE = 0.05


def csv_kernels(subject: Subject, paths: Sequence[Path]) -> Kernels:
    table = read_columns(
        paths,
        COLUMNS,
        _REQUIRED,
        texts=(NAME, _TYPE, _CORE, _STREAM, *TENSORS.values()),
        scaled=dict.fromkeys((START, DURATION, _WAIT), _NS_PER_US)
        | dict.fromkeys((_STEP, DEVICE, _TASK, _BLOCKS), 1),
    )
    rows, devices = _as_written(table, paths), table.scaled[DEVICE]
    has_start = (rows.start > -TIME_LIMIT) & (rows.start < TIME_LIMIT)
    is_whole = has_start & (rows.dur >= 0) & (rows.dur < TIME_LIMIT)
    if table.is_cut or not is_whole.all():
        rows = rows.noting("incomplete")
    known = np.unique(devices[is_whole & (devices != MISSING)]).tolist()
    own = [int(subject.device)] if subject.device else task_devices(subject.trace)
    if len(known) > 1 or (known and subject.device):
        is_whole &= devices == (own or known)[0]
    rows, shown = rows.at(np.flatnonzero(is_whole)), slice_kernels(subject)
    is_shared = subject.device is not None and not known
    rows = _placed(rows, Joiner(subject, rows, shown), shown, is_shared)
    if _WAIT in table.present or rows.is_rounded:
        return rows
    return replace(rows, wait=waits(rows.start, rows.dur))


def _as_written(table: CsvColumns, paths: Sequence[Path]) -> Kernels:
    texts, numbers = table.texts, table.scaled
    name, core = texts[NAME], texts[_CORE]
    of_core = np.any([core.texts.equal_to(each, False) for each in COMMUNICATION_CORES], axis=0)
    is_named_so = name.texts.starting_with("hcom_")[name.codes]
    communicates = np.where(core.codes == NO_TEXT, is_named_so, of_core[core.codes])
    return Kernels(
        start=numbers[START],
        dur=numbers[DURATION],
        slice=np.full(table.row_count, NONE, np.int32),
        communicates=communicates,
        name=name,
        type=with_op_types(texts[_TYPE], name, communicates),
        core=core,
        stream=as_whole_numbers(texts[_STREAM]),
        step=_ids(numbers[_STEP]),
        wait=numbers[_WAIT],
        task_id=_ids(numbers[_TASK]),
        block_count=numbers[_BLOCKS],
        **{field: texts[column] for field, column in TENSORS.items()},  # type: ignore[arg-type]
        read_counters=partial(_counters, paths, table.present, table.row_count),
        is_rounded=START in table.rounded or _lost_decimals(numbers[START], numbers[DURATION]),
    )


def _lost_decimals(start: Array, dur: Array) -> bool:
    """Starts in whole microseconds, where many durations are finer."""
    if (start[start != MISSING] % _NS_PER_US).any():
        return False
    return bool(np.count_nonzero(dur[dur != MISSING] % _NS_PER_US) >= _TELLING_COUNT)


def _ids(values: Array) -> Array:
    return np.where(values == NO_ID, MISSING, values)


def _counters(
    paths: Sequence[Path], header: Sequence[str], row_count: int, wanted: Sequence[str] | None
) -> dict[str, Array]:
    ids = {name: found for name in header if (found := counter_id(name))}
    ids = {name: found for name, found in ids.items() if wanted is None or found in wanted}
    if not ids:
        return {}
    times = {name: _NS_PER_US for name in ids if is_time(ids[name])}
    others = [name for name in ids if name not in times]
    table = read_columns(paths, COLUMNS, _REQUIRED, scaled=times, reals=others)
    if table.row_count != row_count:
        raise RefusedError(paths[0], "changed_since")
    return {found: (table.scaled | table.reals)[name] for name, found in ids.items()}


def _placed(rows: Kernels, joiner: Joiner, shown: Kernels, is_shared: bool) -> Kernels:
    """`shown` is the timeline's kernels. Shared rows are those of all devices, unmarked."""
    places = joiner.by_start(only_alike=rows.is_rounded)
    is_exact = (places != NONE).all() if rows.is_rounded else _is_most(places != NONE)
    if not is_exact or not len(places):
        others = joiner.by_duration()
        if rows.is_rounded or _is_most(others != NONE):
            if is_shared:
                return replace(shown, notices=rows.notices).noting("rounded")
            return _timed_by_slices(rows, joiner.slices, others)
    is_joined = places != NONE
    if len(shown) and is_joined.sum() <= _CHANCE_SHARE * min(len(rows), len(shown)):
        return replace(shown, notices=rows.notices).noting("other_run" if len(rows) else "no_rows")
    rows = replace(_joined(rows, joiner.slices, places), is_rounded=False)
    if joiner.leaves_out_kernels(places):
        rows = rows.noting("partial")
    kept = np.flatnonzero(is_joined | (not is_shared))
    return rows.at(kept[np.argsort(rows.start[kept], kind="stable")])


def _timed_by_slices(rows: Kernels, slices: Kernels, places: Array) -> Kernels:
    start = np.append(slices.start, MISSING)[places]
    rows = replace(_joined(rows, slices, places), start=start, is_rounded=NONE in places)
    if rows.is_rounded:
        return rows.noting("rounded")
    return rows.at(np.argsort(start, kind="stable")).noting("retimed")


def _joined(rows: Kernels, slices: Kernels, places: Array) -> Kernels:
    rows = replace(rows, slice=np.append(slices.slice, np.int32(NONE))[places])
    if (rows.stream.codes != NO_TEXT).any():
        return rows
    codes = np.append(slices.stream.codes, np.int32(NO_TEXT))[places]
    return replace(rows, stream=Coded(codes, slices.stream.texts))


def _is_most(flags: Array) -> bool:
    return bool(2 * flags.sum() > len(flags))

"""The digests of one indexed rank."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lanescope.core.analysis.device_time.overlap import State, derived_overlap
from lanescope.core.analysis.device_time.steps import steps_of
from lanescope.core.analysis.device_time.work import work_of
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roles import Platform
from lanescope.core.analysis.subject import Subject, subjects_of
from lanescope.core.analysis.tables.steps import ANALYSES
from lanescope.core.cluster.digest import OP, STEP, Digest, records
from lanescope.core.cluster.reading.ascend import ascend_sizes, describe_hccl_ops, own_entries
from lanescope.core.cluster.reading.draft import Draft
from lanescope.core.cluster.reading.entries import OpEntry
from lanescope.core.cluster.reading.gpu import describe_nccl_ops, gpu_sizes
from lanescope.core.errors import RefusedError
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING
from lanescope.core.trace.details import SourceChangedError
from lanescope.core.trace.loading import IndexedRank
from lanescope.core.trace.schema import TIME_LIMIT

(_STEPS,) = ANALYSES
_ROUNDING_NS = 1000


def digests_of(indexed: IndexedRank) -> list[Digest]:
    """One for each device; none for a trace that is no training job's. Raises RefusedError."""
    trace = indexed.open()
    try:
        subjects = [x for x in subjects_of(indexed, trace) if x.platform != Platform.OTHER]
        return [_digest(subject, len(subjects) == 1) for subject in subjects]
    except SourceChangedError as error:
        raise RefusedError(indexed.source.path, "changed_since") from error
    finally:
        trace.kept.clear()  # it leads back to the trace, whose files would stay mapped


def _digest(subject: Subject, is_only_device: bool) -> Digest:
    indexed, draft, faults = subject.indexed, Draft(), list[RefusedError]()
    manifest, is_gpu = indexed.manifest, subject.platform == Platform.GPU
    draft.ops, tasks = _timed_ops(subject), work_of(subject).communication
    (describe_nccl_ops if is_gpu else describe_hccl_ops)(subject, tasks, draft)
    if "truncated" in manifest.notices:
        faults.append(RefusedError(indexed.source.path, "rank_cut"))
    if subject.folder:
        entries = own_entries(subject.folder)
        # The files do not say which of several devices they mean.
        if is_only_device and _are_foreign(entries.ops, draft):
            faults.append(RefusedError(subject.folder, "foreign_communication"))
        elif is_only_device:
            draft.add_entries(entries.ops)
            draft.add_links(entries.links, are_global=False)
        faults += entries.faults
    try:
        steps = _step_rows(subject)
    except RefusedError as fault:
        steps, faults = records(STEP), [*faults, fault]
    digest = Digest(indexed.source, indexed.rank, subject.device, subject.platform.name)
    return replace(
        draft.finished(digest),
        host=manifest.host or "",
        span=(manifest.first_ns, manifest.last_ns) if indexed.source.has_timeline else None,
        sizes=(gpu_sizes if is_gpu else ascend_sizes)(subject),
        steps=steps,
        faults=tuple(faults),
    )


def _are_foreign(entries: Sequence[OpEntry], draft: Draft) -> bool:
    """Another run has the same names, and another clock alone would not change the durations."""
    ops, timed = draft.ops, [each for each in entries if each.start != MISSING]
    if not timed or not (is_timed := ops["start"] != MISSING).any():
        return False
    first, last = int(ops["start"][is_timed].min()), int(ops["end"].max())
    if any(first <= each.start <= last for each in timed):
        return False
    lengths = dict(zip(ops["name"].tolist(), (ops["end"] - ops["start"]).tolist(), strict=True))
    known = [(lengths.get(draft.text(each.name)), each.elapsed) for each in timed]
    shared = [abs(own - told) <= _ROUNDING_NS for own, told in known if own is not None]
    return 2 * sum(shared) <= len(shared)


def _step_rows(subject: Subject) -> Array:
    if not _STEPS.applies(subject):
        return _whole_capture(subject)
    table = _STEPS.table(Request(subject))
    cells = {column.id: column.values(table.rows) for column in table.columns}
    start, is_timed = cells["start_ns"], cells["start_ns"] != MISSING
    rows = records(STEP, table.row_count, start=start, **cells)
    rows["end"] = np.where(is_timed, start + cells["dur_ns"], MISSING)
    if table.slices:
        rows["slice"] = table.slices(table.rows)
    return rows


def _whole_capture(subject: Subject) -> Array:
    if work_of(subject).is_empty:
        return records(STEP)
    states = derived_overlap(subject)
    figures = {f"{state.name.lower()}_ns": states[state].total for state in State}
    exposed = states[State.COMMUNICATION_NOT_OVERLAPPED].total
    figures["overlapped_ns"] = figures["communication_ns"] - exposed
    manifest = subject.trace.manifest
    return records(STEP, 1, start=manifest.first_ns, end=manifest.last_ns, **figures)


def _timed_ops(subject: Subject) -> Array:
    tasks, steps = work_of(subject).communication, steps_of(subject)
    ops = records(OP, len(tasks.start), start=tasks.start, end=tasks.end, slice=tasks.slice)
    ops["step"] = np.append(steps.marks.number, MISSING)[steps.communication.step]
    if not len(ops):
        return ops
    states, long_ago = derived_overlap(subject), np.full(len(ops), -TIME_LIMIT)
    computing = states[State.COMPUTING]
    ops["computed"] = computing.time_within(long_ago, tasks.start)
    ops["hidden"] = computing.time_within(tasks.start, tasks.end)
    exposed = states[State.COMMUNICATION_NOT_OVERLAPPED]
    ops["communicated"] = exposed.time_within(long_ago, tasks.start)
    # The host may have kept the device waiting for the first step's first kernel.
    firsts = [each.start[:1] for each in (*work_of(subject), steps.marks)]
    origin = min(time for time in np.concatenate(firsts).tolist() if time != MISSING)
    ops["free"] = tasks.start - origin - ops["computed"] - ops["communicated"]
    return ops

"""Steps that took longer than the rest, and the slow start of a capture."""

import numpy as np

from lanescope.core.analysis.device_time.intervals import Intervals
from lanescope.core.analysis.device_time.work import work_of
from lanescope.core.analysis.subject import Subject
from lanescope.core.findings.idle import gaps_of
from lanescope.core.findings.kinds import Kind
from lanescope.core.findings.ledger import Ledger, Suspects, joined
from lanescope.core.native.compiler import Array
from lanescope.core.tables.sums import sums_by
from lanescope.core.trace.schema import NONE

_LEAST_STEPS = 3
# An outlier passes the median by this share of it, and by this many median deviations.
_EXCESS, _DEVIATIONS = 0.15, 6
# A gap this long before a kernel's first run is spent on loading, compiling or tuning it.
_FIRST_RUN_NS = 5_000_000
_STATES = ("computing", "communicating", "copying", "idle")


def claim_warm_up(ledger: Ledger, subject: Subject) -> None:
    """The wait for a capture's first task, long waits for first runs, and a long first step."""
    turns, idle = ledger.device.turns, ledger.device.idle
    waits = joined(
        Intervals.union(turns.start, turns.work_start) & idle, _first_runs(ledger, subject)
    )
    time = joined(waits, *_excess(ledger, ledger.unclaimed - waits, turns.opens)) & ledger.unclaimed
    ledger.claim(Kind.WARM_UP, Suspects(time.starts, time.ends, time))


def claim_outlier_steps(ledger: Ledger) -> None:
    """Claims what they take beyond a usual step, unless another cause has explained that."""
    turns = ledger.device.turns
    excess = _excess(ledger, ledger.unclaimed, ~turns.opens)
    time = joined(*excess)
    if not time.total:
        return
    worst, lengths = ledger.by_turn(time).argmax(), turns.end - turns.work_start
    ledger.claim(
        Kind.OUTLIER_STEP,
        Suspects(turns.start, turns.end, time),
        steps=len(lengths),
        step_time_ns=int(lengths[worst]),
        usual_ns=int(np.median(lengths)),
        state=_STATES[int(np.argmax([ledger.by_turn(each)[worst] for each in excess]))],
    )


def _excess(ledger: Ledger, unclaimed: Intervals, is_wanted: Array) -> list[Intervals]:
    """By state, the time by which the wanted turns that are outliers pass a usual one."""
    turns = ledger.device.turns
    lengths = turns.end - turns.work_start
    usual = np.median(lengths)
    limit = max(_EXCESS * usual, _DEVIATIONS * np.median(np.abs(lengths - usual)))
    is_wanted = is_wanted & (lengths - usual > limit)
    if len(lengths) < _LEAST_STEPS or not is_wanted.any():
        return []
    states = [getattr(ledger.device, state) & unclaimed for state in _STATES]
    times = np.array(list(map(ledger.by_turn, states)))
    extra = (times - np.median(times, axis=1, keepdims=True)).clip(0)
    totals = times.sum(axis=0)
    unexplained = np.minimum(totals - np.median(totals), lengths - usual)
    unexplained[~is_wanted | (unexplained < limit / 2)] = 0
    budgets = extra * np.minimum(unexplained / extra.sum(axis=0).clip(1), 1)
    return list(map(ledger.portion, states, budgets.round().astype(np.int64)))


def _first_runs(ledger: Ledger, subject: Subject) -> Intervals:
    """In the first turn only, and only if the kernel's later runs never wait half as long."""
    gaps, names = gaps_of(subject), subject.trace.columns.name
    lengths = gaps.end - gaps.start
    long = np.flatnonzero((gaps.task != NONE) & (lengths >= _FIRST_RUN_NS // 2))
    if not len(long):
        return joined()
    codes = names[gaps.task[long]]
    is_first = _first_starts(subject)[codes] == gaps.end[long]
    later = sums_by(codes[~is_first], lengths[long[~is_first]], len(subject.texts))["most"]
    is_first &= lengths[long] >= np.maximum(2 * later[codes], _FIRST_RUN_NS)
    found = long[is_first & (gaps.end[long] <= ledger.device.turns.end[0])]
    return Intervals(gaps.start[found], gaps.end[found]) & gaps.late


def _first_starts(subject: Subject) -> Array:
    """By name of a task's slice."""
    ids, starts = (
        np.concatenate([getattr(tasks, field)[tasks.slice != NONE] for tasks in work_of(subject)])
        for field in ("slice", "start")
    )
    return sums_by(subject.trace.columns.name[ids], starts, len(subject.texts))["least"]

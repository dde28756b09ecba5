"""Time in which a device was busy, but not with computing that is worth it."""

from typing import NamedTuple

import numpy as np

from lanescope.core.analysis.device_time.groups import groups_of
from lanescope.core.analysis.device_time.intervals import Intervals
from lanescope.core.analysis.device_time.work import Tasks, work_of
from lanescope.core.analysis.expert.frequency import frequency_lanes
from lanescope.core.analysis.expert.rules import rule
from lanescope.core.analysis.roles import Platform
from lanescope.core.analysis.subject import Subject
from lanescope.core.findings.device import device_time
from lanescope.core.findings.idle import gaps_of
from lanescope.core.findings.kinds import Kind
from lanescope.core.findings.ledger import Ledger, Suspects, joined
from lanescope.core.trace.model import Lane

# A kernel this short takes about as long as its launch.
_TINY_NS = 10_000
# A swarm is where, of so many kernels in a row, so many are tiny.
_SWARM_LENGTH, _SWARM_TINY = 32, 24
# A longer gap before a kernel is more than the cost of launching it.
_LAUNCH_GAP_NS = 100_000
# Less waiting than this share of the exposed communication goes unmentioned.
_NOTABLE = 0.1


class Drop(NamedTuple):
    # Their time is the share of the computing that the missing cycles make up.
    suspects: Suspects
    most_mhz: int
    least_mhz: int
    lane: int


def claim_tiny_kernels(ledger: Ledger, subject: Subject) -> None:
    """Claims their own time, where no larger kernel runs, and the short gaps before them."""
    tasks, gaps = work_of(subject).computing, gaps_of(subject)
    is_tiny = tasks.end - tasks.start < _TINY_NS
    sums = np.append(0, np.cumsum(is_tiny))
    firsts = np.flatnonzero(sums[_SWARM_LENGTH:] - sums[:-_SWARM_LENGTH] >= _SWARM_TINY)
    swarms = Intervals.union(firsts, firsts + _SWARM_LENGTH)
    rows = np.flatnonzero(is_tiny)
    rows = rows[swarms.time_within(rows, rows + 1) > 0]
    if not len(rows):
        return
    starts, ends = tasks.start[rows], tasks.end[rows]
    own = Intervals.union(starts, ends) - Intervals.union(
        tasks.start[~is_tiny], tasks.end[~is_tiny]
    )
    is_launch = starts[starts.searchsorted(gaps.end).clip(max=len(rows) - 1)] == gaps.end
    is_launch &= gaps.end - gaps.start <= _LAUNCH_GAP_NS
    time = joined(own, Intervals(gaps.start[is_launch], gaps.end[is_launch]))
    heads, tails = rows.searchsorted(swarms.starts), rows.searchsorted(swarms.ends) - 1
    ledger.claim(
        Kind.TINY_KERNELS,
        Suspects(starts[heads], ends[tails], time & ledger.device.window, tasks.slice[rows[heads]]),
        kernels=int(ledger.device.window.time_within(starts, starts + 1).sum()),
        limit_ns=_TINY_NS,
        commonest=tasks.name.texts[int(np.bincount(tasks.name.codes[rows].clip(0)).argmax())],
    )


def frequency_drop(subject: Subject) -> Drop | None:
    lanes = frequency_lanes(subject) if subject.platform == Platform.ASCEND else []
    drops = (_drop(subject, lane) for lane in lanes)
    return max(filter(None, drops), key=lambda drop: drop.suspects.within.total, default=None)


def claim_exposed_communication(ledger: Ledger, subject: Subject) -> None:
    """Where a profile has planes, it also tells how much of the time nothing is transmitted."""
    time, known = ledger.device.communicating, [x for x in groups_of(subject) if x.transmitting]
    left = waiting = time & ledger.unclaimed
    waiting &= joined(*(Intervals.union(each.ops.start, each.ops.end) for each in known))
    waiting -= joined(*(each.transmitting for each in known if each.transmitting))
    ledger.claim(
        Kind.EXPOSED_COMMUNICATION,
        _tasks_in(work_of(subject).communication, time),
        waiting_ns=waiting.total * (waiting.total > _NOTABLE * left.total),
        mostly_waits=2 * waiting.total > left.total,
    )


def exposed_copies(subject: Subject) -> Suspects:
    return _tasks_in(work_of(subject).copying, device_time(subject).copying)


def _tasks_in(tasks: Tasks, time: Intervals) -> Suspects:
    return Suspects(tasks.start, tasks.end, time, tasks.slice, tasks.name)


def _drop(subject: Subject, lane: Lane) -> Drop | None:
    """A sample holds until the next. A clock that falls while nothing computes is no loss."""
    device, (times, mhz) = device_time(subject), subject.trace.samples(lane)
    times, mhz = times[np.isfinite(mhz)], mhz[np.isfinite(mhz)]
    if not len(times):
        return None
    computing, most = device.computing, float(mhz.max())
    is_low = 100 * (most - mhz) > rule("frequency")["tolerated_drop_percent"] * most
    ends = np.append(times[1:], max(times[-1], device.window.ends[-1]))
    is_low &= computing.time_within(times, ends) > 0
    if not is_low.any():
        return None
    slowed = computing & Intervals(times[is_low], ends[is_low])
    speeds = mhz[times.searchsorted(slowed.starts, "right") - 1].clip(0) / most
    lost = Intervals.union(
        slowed.starts + ((slowed.ends - slowed.starts) * speeds).astype(np.int64), slowed.ends
    )
    dips = Intervals.union(times[is_low], ends[is_low]) & device.window
    return Drop(
        Suspects(dips.starts, dips.ends, lost), round(most), round(mhz[is_low].min()), lane.id
    )

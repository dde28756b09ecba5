"""How much longer than its peers each rank computed, or stood idle, in each step.

A rank that is late only because it waited elsewhere has no such excess, and neither has one
that the pipeline's schedule makes late.
"""

from typing import NamedTuple

import numpy as np

from lanescope.core.cluster.grouping import classes_of, medians, sizes, totals
from lanescope.core.cluster.matching.joining import Joining
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING
from lanescope.core.trace.schema import NONE

# An excess counts from so many standard deviations, and from these shares of the usual computing
# and of the step. Healthy chips differ by a few per cent.
_DEVIATIONS, _COMPUTE_SHARE, _STEP_SHARE = 4, 0.06, 0.05
# Every step of every rank is a chance for one that does not recur.
_DEVIATIONS_AT_ONCE = 5
# For normal noise: from the median distance to the middle, and from the change between two draws
# that a third of all changes stay under.
_MEDIAN_TO_DEVIATION, _THIRD_TO_DEVIATION = 1.48, 1.64
_FEWEST_CHANGES = 6
# The stages of a pipeline differ by design.
_STAGE_IMBALANCE = 1.25
_BUSY = ("computing_ns", "communication_not_overlapped_ns", "free_ns")


class Turns(NamedTuple):
    """One for each member and step that has ops."""

    of_op: Array
    member: Array
    step: Array
    duration: Array
    # 0 unless it stands out.
    computing: Array
    free: Array


def turns_of(job: Joining, stages: Array) -> Turns:
    """`stages` are by member, and NONE where unknown."""
    ops, steps = job.ops, job.step_rows
    of_op, firsts = classes_of(ops["member"], ops["step"])
    member, step = ops["member"][firsts], ops["step"][firsts]
    places = {key: n for n, key in enumerate(steps[["member", "step"]].tolist())}
    rows = [places.get(key, NONE) for key in zip(member.tolist(), step.tolist(), strict=True)]
    computing, exposed, free = (np.append(steps[name], 0).clip(0)[rows] for name in _BUSY)
    # A step's own figure leaves out the time before its first kernel.
    idle = ops["free"].clip(0)
    before = np.where(np.diff(ops["member"], prepend=NONE) == 0, np.roll(idle, 1), 0)
    free = np.where(ops["free"][firsts] == MISSING, free, totals(of_op, idle - before))
    duration, is_step = computing + exposed + free, np.array(rows, np.int64) != NONE

    sends = job.is_point_to_point * (ops["kind"] + 1) * (np.arange(len(ops)) - firsts[of_op] + 1)
    pattern = totals(of_op, sends.astype(np.int64))
    role = np.where(stages[member] == NONE, pattern, -1 - stages[member]), np.bincount(of_op)
    peers, _ = classes_of(is_step, step, *role)
    own, _ = classes_of(is_step, member, role[1])

    def usual(values: Array) -> Array:
        return np.where(sizes(peers) > 1, medians(peers, values), medians(own, values))

    def excess(values: Array, expected: Array, least: Array) -> Array:
        over = np.where(is_step, values - expected, 0)
        return np.where(over > np.maximum(least, _DEVIATIONS * _noise(values, peers, own)), over, 0)

    expected = usual(computing)
    is_lone_stage = (sizes(peers) == 1) & (pattern > 0)
    fair = (_STAGE_IMBALANCE * _heaviest_other(step, computing)).astype(np.int64)
    expected = np.where(is_lone_stage & (fair > 0), np.minimum(expected, fair), expected)
    slower = excess(computing, expected, _COMPUTE_SHARE * expected)
    # A small excess must recur.
    slow_steps, all_steps = (np.bincount(member, each)[member] for each in (slower > 0, is_step))
    recurs = slow_steps >= np.maximum(all_steps / 2, 2)
    jitter = _jitter(computing, peers, own)
    at_once = np.maximum(2 * _COMPUTE_SHARE * expected, _DEVIATIONS_AT_ONCE * jitter)
    slower *= recurs | (slower > at_once)
    idler = excess(free, usual(free), _STEP_SHARE * duration)
    return Turns(of_op, member, step, duration, slower, idler)


def _noise(values: Array, peers: Array, own: Array) -> Array:
    """The larger of how peers differ, and of how a rank's place among them varies by step."""
    count = sizes(peers)
    among = medians(peers, np.abs(values - medians(peers, values)))
    others = (totals(peers, values)[peers] - values) // np.maximum(count - 1, 1)
    lead = values - np.where(count > 3, medians(peers, values), others)
    varying = np.abs(lead - medians(own, lead))
    pooled = np.sort(varying)[(len(values) - 1) // 2 :][:1].sum()
    return _MEDIAN_TO_DEVIATION * np.maximum(among, pooled)


def _jitter(values: Array, peers: Array, own: Array) -> float:
    """From step to step. `_noise` is too low in a short capture, where values meet medians."""
    order = np.argsort(own, kind="stable")
    order = order[sizes(peers)[order] > 3]  # among fewer, one fault moves them all
    changes = np.diff((values - medians(peers, values))[order])[np.diff(own[order]) == 0]
    if len(changes) < _FEWEST_CHANGES:
        return 0
    # A fault in one step makes two changes large, so most may be.
    return _THIRD_TO_DEVIATION * float(np.sort(np.abs(changes))[len(changes) // 3])


def _heaviest_other(steps: Array, values: Array) -> Array:
    """For the largest value of each step, the second largest. Elsewhere 0."""
    order, found = np.lexsort((values, steps)), np.zeros(len(values), np.int64)
    is_last = np.append(steps[order][1:] != steps[order][:-1], True)[: len(order)]
    places = np.flatnonzero(is_last[1:] & ~is_last[:-1]) + 1
    found[order[places]] = values[order[places - 1]]
    return found

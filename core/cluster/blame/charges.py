"""Follows each wait back to the rank at which it began."""

from typing import NamedTuple

import numpy as np

from lanescope.core.cluster.blame.excess import Turns
from lanescope.core.cluster.grouping import classes_of
from lanescope.core.cluster.matching.joining import Joining
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING
from lanescope.core.trace.schema import NONE

_LONGEST_CHAIN = 64
# What is still being passed on stops at this share of all the waiting.
_NEGLIGIBLE = 1e-4


class Charges(NamedTuple):
    """By op."""

    # How much earlier than the last rank it arrived.
    waited: Array
    # The waiting that goes back to its own lateness.
    charged: Array
    # The op at which it last met the same partners, or NONE.
    previous: Array


def charges_of(job: Joining, turns: Turns, stages: Array) -> Charges:
    """Two ranks left their previous collective together. If one then came later by some time,
    and waited elsewhere longer than the other, that much of the blame goes on to those waits.
    """
    ops, count = job.ops, len(job.ops)
    member, collective = ops["member"].astype(np.int64), ops["collective"]
    duration = ops["end"] - ops["start"]
    transfer = job.collectives["transfer_ns"][collective]
    waited, previous = duration - transfer, _previous(job, member)
    since = np.where(previous == NONE, member.searchsorted(member), previous + 1)
    hidden = np.where(ops["hidden"] == MISSING, 0, ops["hidden"])
    # Computing hides the start of an op first.
    stalled = (waited - hidden).clip(0)
    sent = duration - hidden - stalled

    rows = np.flatnonzero(waited > 0)
    last, wait = job.collectives["last"][collective[rows]], waited[rows].astype(np.float64)

    def in_window(values: Array) -> tuple[Array, Array]:
        sums = np.append(0, np.cumsum(values))
        return sums[last] - sums[since[last]], sums[rows] - sums[since[rows]]

    elsewhere, own_waits = in_window(stalled)
    passed = ((elsewhere - own_waits) / wait).clip(0, 1)
    kept = (1 - passed - (np.subtract(*in_window(sent)) / wait).clip(0)).clip(0)
    # A pipeline waits by design, so only a rank's excess counts there.
    is_planned = job.is_point_to_point[rows] | (stages[member[rows]] != stages[member[last]])
    excess = (turns.computing + turns.free)[turns.of_op[last]]
    kept = np.where(is_planned, np.minimum(kept, excess / wait), kept)

    load, settled = wait, np.zeros(len(rows))
    rate, stalls, opens = passed / np.maximum(elsewhere, 1), stalled[rows], since[last]
    for _ in range(_LONGEST_CHAIN):
        settled += load
        if load.sum() <= _NEGLIGIBLE * wait.sum():
            break
        changes = np.bincount(opens, load * rate, count) - np.bincount(last, load * rate, count)
        load = np.cumsum(changes)[rows].clip(0) * stalls
    charged = np.bincount(last, settled * kept, count).round().astype(np.int64)
    return Charges(waited, charged, previous)


def _previous(job: Joining, member: Array) -> Array:
    collective = job.ops["collective"]
    # Of two members, their sum tells the partner.
    partners = np.bincount(collective, member)[collective] * job.is_point_to_point
    tracks, _ = classes_of(member, job.ops["group"], partners)
    order, previous = np.argsort(tracks, kind="stable"), np.full(len(member), NONE)
    follows = tracks[order][1:] == tracks[order][:-1]
    previous[order[1:][follows]] = order[:-1][follows]
    return previous

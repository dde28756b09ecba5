"""How long each stage of a dispatch chain took, and whether the chain is whole."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from lanescope.core.analysis.dispatch.chains import Chains, Path
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING
from lanescope.core.trace.model import Trace
from lanescope.core.trace.schema import NONE

STATUSES = ("normal", "fallback", "incomplete")


class Finding(IntEnum):
    """From best to worst. A chain has the worst that applies."""

    WHOLE = 0
    ENDS_AT_DEQUEUE = 1
    OUT_OF_ORDER = 2
    NO_CALL = 3
    NO_ENQUEUE = 4
    NO_DEQUEUE = 5
    NO_API = 6
    NO_LAUNCH = 7


class Stages(NamedTuple):
    """The names are column ids."""

    prepare_ns: Array
    python_api_ns: Array
    enqueue_ns: Array
    queue_ns: Array
    pipeline2_ns: Array
    launch_ns: Array
    e2e_ns: Array


def status_of(findings: Array) -> Array:
    """Places in STATUSES."""
    return np.minimum(findings, len(STATUSES) - 1)


def measure(trace: Trace, chains: Chains) -> tuple[Stages, Array]:
    """The stages and the finding of each chain."""
    parts = chains.parts
    call, enqueue, dequeue, launch = (
        _Times.of(trace, ids) for ids in (parts.call, parts.enqueue, parts.dequeue, parts.launch)
    )
    finish = np.where(parts.launch == NONE, dequeue.end, launch.end)
    stages = Stages(
        prepare_ns=_between(call.start, enqueue.start),
        python_api_ns=_between(*call),
        enqueue_ns=_between(*enqueue),
        queue_ns=_between(enqueue.end, dequeue.start),
        pipeline2_ns=_between(dequeue.start, finish),
        launch_ns=_between(*launch),
        e2e_ns=_between(call.start, finish),
    )
    gaps = stages.prepare_ns, stages.queue_ns, stages.pipeline2_ns
    applying = {
        Finding.NO_LAUNCH: (parts.launch == NONE) & (chains.path == Path.ACLNN),
        Finding.NO_API: parts.api == NONE,
        Finding.NO_DEQUEUE: parts.dequeue == NONE,
        Finding.NO_ENQUEUE: parts.enqueue == NONE,
        Finding.NO_CALL: parts.call == NONE,
        Finding.OUT_OF_ORDER: np.any([gap == MISSING for gap in gaps], axis=0),
        Finding.ENDS_AT_DEQUEUE: parts.launch == NONE,
    }
    return stages, np.select(list(applying.values()), list(applying), Finding.WHOLE)


class _Times(NamedTuple):
    start: Array
    end: Array

    @classmethod
    def of(cls, trace: Trace, ids: Array) -> "_Times":
        start, is_absent = trace.columns.start[ids], ids == NONE
        end = start + trace.columns.dur[ids]
        start[is_absent] = end[is_absent] = MISSING
        return cls(start, end)


def _between(earlier: Array, later: Array) -> Array:
    return np.where((earlier == MISSING) | (later < earlier), MISSING, later - earlier)

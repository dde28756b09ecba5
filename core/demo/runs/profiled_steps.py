"""When each operator ran, on devices that wait for their data and for each other."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from lanescope.core.demo.hardware import CUBE_FLOPS_PER_NS, HBM_BYTES_PER_NS, LINK_BYTES_PER_NS
from lanescope.core.demo.runs.network import Network
from lanescope.core.demo.runs.recipes import DEVICES
from lanescope.core.demo.runs.tape import Operator

STEPS = 30
_WITHOUT_KERNEL = ("Reshape", "TupleGetItem", "MakeTuple", "Depend")
# In nanoseconds. The gaps are the slow map step's doing.
_LAUNCH, _FIRST_GAP, _SHORTEST_GAP, _GAP_SPREAD = 2_000, 9_000_000, 2_500_000, 2_000_000
_CUBE_USE, _SLOWER_PER_DEVICE, _JITTER = 0.6, 0.03, 0.04


class Task(NamedTuple):
    operator: Operator
    # Nanoseconds since the profile began.
    start: int
    end: int


@dataclass
class Step:
    """Of one device."""

    number: int
    fetch: Task
    kernels: list[Task] = field(default_factory=list)
    all_reduces: list[Task] = field(default_factory=list)
    # How many of the kernels are the forward and backward passes.
    passes: int = 0

    @property
    def end(self) -> int:
        return (self.kernels or [self.fetch])[-1].end


def profiled_steps(network: Network, chance: Random) -> Iterator[list[Step]]:
    """Each step, on all devices."""
    fetch, *others = (each for each in network.operators if each.type not in _WITHOUT_KERNEL)
    costs, starts = list(map(_cost, others)), [0] * DEVICES
    for number in range(1, STEPS + 1):
        steps = []
        for start in starts:
            gap = (_SHORTEST_GAP if number > 1 else _FIRST_GAP) + _GAP_SPREAD * chance.random()
            steps.append(Step(number, Task(fetch, start, start + _whole_ticks(gap))))
        for operator, cost in zip(others, costs, strict=True):
            if operator.type == "AllReduce":
                _all_reduce(steps, operator)
                continue
            is_update = "optimizer" in operator.scope
            for device, step in enumerate(steps):
                start = max(step.end, step.all_reduces[-1].end if is_update else 0) + _LAUNCH
                factor = 1 + device * _SLOWER_PER_DEVICE + _JITTER * chance.random()
                step.kernels.append(Task(operator, start, start + _whole_ticks(cost * factor)))
        starts = [step.end for step in steps]
        yield steps


def _all_reduce(steps: list[Step], operator: Operator) -> None:
    starts = [max([step.end, *(each.end for each in step.all_reduces)]) for step in steps]
    end = max(starts) + _whole_ticks(operator.byte_count / LINK_BYTES_PER_NS)
    for step, start in zip(steps, starts, strict=True):
        step.all_reduces.append(Task(operator, start, end))
        step.passes = len(step.kernels)


def _cost(operator: Operator) -> float:
    # An update reads only its own part of what was all-reduced.
    read = (
        operator if isinstance(each, Operator) and each.type == "AllReduce" else each
        for each in operator.inputs
    )
    moved = operator.byte_count + sum(each.byte_count for each in read)
    return _LAUNCH + max(operator.flops / CUBE_FLOPS_PER_NS / _CUBE_USE, moved / HBM_BYTES_PER_NS)


def _whole_ticks(nanoseconds: float) -> int:
    return 10 * round(nanoseconds / 10)

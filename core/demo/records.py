"""What the simulation gives: one rank's activity in one step. Times are epoch nanoseconds."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from lanescope.core.demo.hardware import Link, Stream
from lanescope.core.demo.parallel import Group
from lanescope.core.demo.program import Exchange, Operator, Task

Interval = tuple[int, int]

NO_SEQUENCE = -1


class Thread(IntEnum):
    """Offsets from the process id."""

    MAIN = 0
    BACKWARD = 37
    QUEUE = 52


@dataclass(slots=True)
class OperatorCall:
    operator: Operator
    thread: Thread
    stack: tuple[str, ...]  # innermost first
    sequence: int
    start: int
    end: int


@dataclass(slots=True)
class FrameCall:
    name: str
    id: int
    parent_id: int
    start: int
    end: int


@dataclass(slots=True)
class Launch:
    """One task's way from an operator, through the queue and CANN, to a stream."""

    api: str
    task: Task
    thread: Thread
    number: int
    called: int
    enqueue: Interval
    dequeue: Interval
    stream: Stream
    start: int
    end: int


@dataclass(slots=True)
class Synchronization:
    number: int  # from the same series as the launches'
    start: int
    end: int


@dataclass(slots=True)
class PlaneTask:
    name: str
    plane: int
    source: int
    destination: int
    link: Link | None  # None if it moves no data
    size: int
    start: int
    end: int


@dataclass(slots=True)
class Collective:
    """One member's part in an exchange."""

    exchange: Exchange
    group: Group
    serial: int
    launch: Launch
    tasks: list[PlaneTask] = field(default_factory=list)

    @property
    def name(self) -> str:
        return f"hcom_{self.exchange.operation}__{self.group.hash[-3:]}_{self.serial}_1"


class MemoryLevel(NamedTuple):
    time: int
    allocated: int
    reserved: int


class Allocation(NamedTuple):
    operator: str
    size: int
    level: MemoryLevel  # just after it


@dataclass(slots=True)
class StepRecord:
    number: int
    start: int
    end: int = 0
    operators: list[OperatorCall] = field(default_factory=list)
    frames: list[FrameCall] = field(default_factory=list)
    launches: list[Launch] = field(default_factory=list)
    collectives: list[Collective] = field(default_factory=list)
    synchronizations: list[Synchronization] = field(default_factory=list)
    garbage_collections: list[Interval] = field(default_factory=list)
    marks: list[tuple[str, int]] = field(default_factory=list)
    # (sequence number, start of the forward operator, start of the backward one)
    gradient_links: list[tuple[int, int, int]] = field(default_factory=list)
    # (time, value), in time order
    core_mhz: list[tuple[int, int]] = field(default_factory=list)
    memory_levels: list[MemoryLevel] = field(default_factory=list)
    # Each with the level just after its release.
    allocations: list[tuple[Allocation, MemoryLevel]] = field(default_factory=list)

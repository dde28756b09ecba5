"""One simulated process: host threads walk the step and feed a device through the task queue."""

from collections import deque
from collections.abc import Iterator
from itertools import count
from math import prod
from random import Random

from lanescope.core.demo.allocator import Allocator
from lanescope.core.demo.device import Device
from lanescope.core.demo.hardware import NOMINAL_MHZ
from lanescope.core.demo.program import (
    BUILT_IN,
    Autograd,
    Exchange,
    Frame,
    Node,
    Operator,
    Role,
    Task,
    WaitForCollectives,
)
from lanescope.core.demo.records import (
    NO_SEQUENCE,
    Allocation,
    FrameCall,
    Launch,
    OperatorCall,
    StepRecord,
    Synchronization,
    Thread,
)
from lanescope.core.demo.scenario import (
    GarbageCollection,
    HostStall,
    RegressedKernel,
    Scenario,
    SlowRank,
)

START_NS = 1_750_000_000_000_000_000
FIRST_STEP = 100

_START_SPREAD_NS = 200_000
_GLUE_NS = 20_000  # Python between a step's parts, and between steps
_ENQUEUE_NS = 7_000
_QUEUE_WAKE_NS = 6_000
_DEQUEUE_NS = 48_000
_SYNCHRONIZE_NS = 15_000
_POWER_SAG_MHZ = (25, 50)


class Rank:
    """The main thread waits while the backward thread runs, so one clock serves both."""

    def __init__(self, number: int, scenario: Scenario) -> None:
        self.number = number
        self._scenario = scenario
        self._program = scenario.program(number)
        self._random = Random(f"{scenario.seed}/{number}")
        chip = 1 + scenario.jitter * Random(f"{scenario.seed}/chip/{number}").uniform(-1, 1)
        self.device = Device(
            self._random,
            chip * prod(each.factor for each in scenario.planted(SlowRank, number)),
            {each.name: each.factor for each in scenario.planted(RegressedKernel)},
        )
        # The exchanges whose times still depend on other ranks, in the order of their launch.
        self.unsettled = deque[tuple[Exchange, Launch]]()
        self._now = START_NS + scenario.clock_offset_ns(number) + self._vary(_START_SPREAD_NS)
        self._queue_free = 0
        self._thread = Thread.MAIN
        self._stack: tuple[str, ...] = ()
        self._frame_id = 0
        self._frame_ids = count(1)
        self._call_numbers = count(1)
        self._sequences = count(1)
        self._tape: list[tuple[int, int, Allocation | None]] = []
        self._allocator = Allocator(self._program.resident_bytes)
        self._result: Allocation | None = None
        self._step = 0
        self.record = StepRecord(FIRST_STEP, self._now)

    def run_step(self, step: int) -> Iterator[Operator]:
        """Fills `record`. Stops at each operator that needs `unsettled` to be emptied first."""
        self._step = step
        self.record = StepRecord(FIRST_STEP + step, self._now)
        self._allocator.note_level(self._now)
        self._stack = (self._program.function,)
        self._frame_id = next(self._frame_ids)
        # Any device runs at full speed while it waits for a batch.
        self.record.core_mhz.append((self._now, NOMINAL_MHZ))
        self._now += self._vary(_GLUE_NS)
        yield from self._run(self._program.compute_gradients)
        self._govern_frequency(sag=False)
        yield from self._run(self._program.apply_gradients)
        record = self.record
        record.memory_levels, record.allocations = self._allocator.take_history()
        record.frames.append(
            FrameCall(self._program.function, self._frame_id, 0, record.start + 1_000, self._now)
        )
        record.end = self._now + self._vary(_GLUE_NS)
        self._now = record.end + self._vary(_GLUE_NS)

    def _run(self, nodes: tuple[Node, ...]) -> Iterator[Operator]:
        for node in nodes:
            if isinstance(node, Operator):
                yield from self._call_operator(node)
            elif isinstance(node, Frame):
                yield from self._call_function(node)
            elif isinstance(node, Autograd):
                yield from self._run_backward(node)
            else:
                self.record.marks.append((node.name, self._now))

    def _call_operator(self, operator: Operator) -> Iterator[Operator]:
        if isinstance(operator.task, WaitForCollectives):
            yield operator
        start = self._now
        own_ns = self._vary(operator.host_ns)
        self._now += own_ns // 2
        sequence = NO_SEQUENCE if operator.role is Role.PLAIN else self._play_role(operator, start)
        if operator.result_bytes:
            self._keep_result(operator)
        if operator.task:
            self._launch(operator.name, operator.task, start)
        else:
            yield from self._run(operator.children)
        end = self._now + own_ns // 3
        self._now = end + own_ns // 6
        self.record.operators.append(
            OperatorCall(operator, self._thread, self._stack, sequence, start, end)
        )

    def _play_role(self, operator: Operator, start: int) -> int:
        """Returns the operator's sequence number."""
        sequence = NO_SEQUENCE
        if operator.role is Role.FORWARD:
            sequence = next(self._sequences)
            saved = self._allocator.allocate(operator.name, operator.saved_bytes, self._now)
            self._tape.append((sequence, start, saved))
        elif operator.role is Role.BACKWARD:
            sequence, forward_start, saved = self._tape.pop()
            self.record.gradient_links.append((sequence, forward_start, start))
            self._allocator.release(saved, self._now)
        elif operator.role is Role.LOAD_DATA:
            self._now += self._scenario.pause_ns(HostStall, self.number, self._step)
            self._govern_frequency(sag=False)
        elif operator.role is Role.EMPTY_CACHE:
            self._keep_result(operator)
            self._allocator.empty_cache(self._now)
        else:
            self._synchronize()
        return sequence

    def _call_function(self, frame: Frame) -> Iterator[Operator]:
        start, stack, parent_id = self._now, self._stack, self._frame_id
        own_ns = self._vary(frame.host_ns)
        self._stack = stack if frame.name.startswith(BUILT_IN) else (frame.name, *stack)
        self._frame_id = next(self._frame_ids)
        self._now += own_ns // 2
        if frame.may_collect_garbage:
            self._collect_garbage()
        yield from self._run(frame.children)
        end = self._now + own_ns // 3
        self.record.frames.append(FrameCall(frame.name, self._frame_id, parent_id, start, end))
        self._now, self._stack, self._frame_id = end + own_ns // 6, stack, parent_id

    def _run_backward(self, autograd: Autograd) -> Iterator[Operator]:
        stack = self._stack
        self._thread, self._stack = Thread.BACKWARD, ()
        self._govern_frequency(sag=True)
        yield from self._run(autograd.children)
        self._thread, self._stack = Thread.MAIN, stack

    def _launch(self, api: str, task: Task, called: int) -> None:
        enqueue = (self._now, self._now + self._vary(_ENQUEUE_NS))
        self._now = enqueue[1]
        taken = max(self._now, self._queue_free) + self._vary(_QUEUE_WAKE_NS)
        self._queue_free = taken + self._vary(_DEQUEUE_NS)
        dequeue = (taken, self._queue_free)
        stream, start, end = self.device.submit(task, self._queue_free)
        number = next(self._call_numbers)
        self.record.launches.append(
            Launch(api, task, self._thread, number, called, enqueue, dequeue, stream, start, end)
        )
        if isinstance(task, Exchange):
            self.unsettled.append((task, self.record.launches[-1]))

    def _collect_garbage(self) -> None:
        if pause_ns := self._scenario.pause_ns(GarbageCollection, self.number, self._step):
            self.record.garbage_collections.append((self._now, self._now + pause_ns))
            self._now += pause_ns

    def _synchronize(self) -> None:
        start = self._now
        self._now = max(start, self.device.synchronize()) + self._vary(_SYNCHRONIZE_NS)
        self.record.synchronizations.append(
            Synchronization(next(self._call_numbers), start, self._now)
        )

    def _keep_result(self, operator: Operator) -> None:
        """The one before was its input, and is freed."""
        result = self._allocator.allocate(operator.name, operator.result_bytes, self._now)
        self._allocator.release(self._result, self._now)
        self._result = result

    def _govern_frequency(self, sag: bool) -> None:
        """Sets the clock for the kernels launched from now on; heavy work pulls it down a bit."""
        mhz = self._scenario.core_mhz(self.number, self._step)
        self.device.mhz = mhz - self._random.choice(_POWER_SAG_MHZ) if sag else mhz
        self.record.core_mhz.append((max(self._now, self.device.compute_free), self.device.mhz))

    def _vary(self, duration_ns: int) -> int:
        return int(duration_ns * (0.75 + 0.5 * self._random.random()))

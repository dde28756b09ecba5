"""One simulated device: streams that run their tasks in order."""

from random import Random

from lanescope.core.demo.hardware import HBM_BYTES_PER_NS, NOMINAL_MHZ, PCIE_BYTES_PER_NS, Stream
from lanescope.core.demo.program import Copy, Direction, Exchange, Kernel, Task

_TASK_GAP_NS = 1_500
_COPY_SETUP_NS = 30_000


class Device:
    def __init__(self, random: Random, slowdown: float, by_kernel: dict[str, float]) -> None:
        """Kernels take `slowdown` times as long, and those in `by_kernel` longer again."""
        self._slowdown = slowdown
        self._by_kernel = by_kernel
        self.mhz = NOMINAL_MHZ
        self.compute_free = 0
        self._copy_free = 0
        self._communication_free = 0
        self._random = random.random
        self._starts: set[int] = set()

    def submit(self, task: Task, launched: int) -> tuple[Stream, int, int]:
        """The task's stream, start and end.

        An exchange also depends on the other ranks, so both its times are only the moment
        when its data is ready; `begin_collective` and `end_collective` settle them.
        """
        if isinstance(task, Kernel):
            start = self._start_after(max(launched, self.compute_free, self._copy_free))
            slowdown = NOMINAL_MHZ / self.mhz * (0.97 + 0.06 * self._random())
            slowdown *= self._slowdown * self._by_kernel.get(task.name, 1)
            self.compute_free = start + int(task.nominal_ns * slowdown)
            return Stream.COMPUTE, start, self.compute_free
        if isinstance(task, Copy):
            computed = 0 if task.direction is Direction.TO_DEVICE else self.compute_free
            start = self._start_after(max(launched, self._copy_free, computed))
            speed = HBM_BYTES_PER_NS if task.direction is Direction.ON_DEVICE else PCIE_BYTES_PER_NS
            setup_ns = int(_COPY_SETUP_NS * (0.7 + 0.6 * self._random()))
            self._copy_free = start + setup_ns + task.tensor.size // speed
            return Stream.COPY, start, self._copy_free
        ready = max(launched, self.compute_free)
        if isinstance(task, Exchange):
            return Stream.COMMUNICATION, ready, ready
        start = self._start_after(ready)
        self.compute_free = max(start + _TASK_GAP_NS, self._communication_free)
        return Stream.COMPUTE, start, self.compute_free

    def begin_collective(self, ready: int) -> int:
        return self._start_after(max(ready, self._communication_free))

    def end_collective(self, end: int) -> None:
        self._communication_free = end

    def synchronize(self) -> int:
        """When all that was submitted has ended."""
        self._starts.clear()
        return max(self.compute_free, self._copy_free, self._communication_free)

    def _start_after(self, time: int) -> int:
        start = time + _TASK_GAP_NS + int(_TASK_GAP_NS * self._random())
        # The profiler uses a task's start as its flow id, so two streams must not share one.
        while start in self._starts:
            start += 1
        self._starts.add(start)
        return start

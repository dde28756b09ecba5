"""What the CPU did between two readings, and how full the memory is."""

from dataclasses import dataclass

import numpy as np
import psutil

from lanescope.core.native.compiler import Array

# Linux counts the first two in `user` and `nice` as well, and Windows the others in `system`.
_COUNTED_TWICE = ("guest", "guest_nice", "interrupt", "dpc")


@dataclass(frozen=True)
class CpuTimes:
    """psutil's own percentages go by the calling thread's last call, so we keep the readings."""

    states: tuple[str, ...]
    # A row for each core, a column for each state.
    seconds: Array

    @classmethod
    def now(cls) -> "CpuTimes":
        cores = psutil.cpu_times(percpu=True)
        return cls(cores[0]._fields, np.array(cores, float))

    def since(self, earlier: "CpuTimes") -> "CpuTimes | None":
        """None if a core went on or off line, since the rows are then other cores."""
        if self.seconds.shape != earlier.seconds.shape:
            return None
        # A counter may step back, as `iowait` does.
        return CpuTimes(self.states, (self.seconds - earlier.seconds).clip(0))

    def percent(self, core: int | None = None) -> Array:
        """Of each state, for one core or for all. A core that counted no time is idle."""
        seconds = self.seconds.sum(0) if core is None else self.seconds[core]
        total = seconds[[state not in _COUNTED_TWICE for state in self.states]].sum()
        if not total:
            return np.array([100.0 * (state == "idle") for state in self.states])
        return (100 * seconds / total).clip(max=100)

    def busy_percent(self, core: int | None = None) -> float:
        return 100 - float(self.percent(core)[self.states.index("idle")])


def memory_bytes() -> dict[str, int]:
    memory = psutil.virtual_memory()
    others = max(memory.total - memory.used - memory.available, 0)
    return {"used": memory.used, "available": memory.available, "others": others}

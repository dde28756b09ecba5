"""PyTorch's caching allocator: it reserves whole segments, and keeps them until told not to."""

from lanescope.core.demo.records import Allocation, MemoryLevel

_BLOCK_BYTES = 512
_SEGMENT_BYTES = 20 * 2**20


class Allocator:
    def __init__(self, resident_bytes: int) -> None:
        self._allocated = _round_up(resident_bytes, _BLOCK_BYTES)
        self._reserved = 0
        self._levels: list[MemoryLevel] = []
        self._released: list[tuple[Allocation, MemoryLevel]] = []

    def note_level(self, time: int) -> MemoryLevel:
        self._reserved = max(self._reserved, _round_up(self._allocated, _SEGMENT_BYTES))
        # Each change takes a moment, so that their times give their order.
        time = max(time, self._levels[-1].time + 100) if self._levels else time
        self._levels.append(MemoryLevel(time, self._allocated, self._reserved))
        return self._levels[-1]

    def allocate(self, operator: str, size: int, time: int) -> Allocation | None:
        if not size:
            return None
        size = _round_up(size, _BLOCK_BYTES)
        self._allocated += size
        return Allocation(operator, size, self.note_level(time))

    def release(self, allocation: Allocation | None, time: int) -> None:
        if allocation:
            self._allocated -= allocation.size
            self._released.append((allocation, self.note_level(time)))

    def empty_cache(self, time: int) -> None:
        self._reserved = 0
        self.note_level(time)

    def take_history(self) -> tuple[list[MemoryLevel], list[tuple[Allocation, MemoryLevel]]]:
        """The levels and the released allocations since the last call."""
        history = self._levels, self._released
        self._levels, self._released = [], []
        return history


def _round_up(size: int, unit: int) -> int:
    return -(-size // unit) * unit

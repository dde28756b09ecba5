"""The compute kernels and communication ops of one device."""

from dataclasses import dataclass

from lanescope.core.native.compiler import Array
from lanescope.core.tables.texts import Coded

# What ran a kernel, by its pipe counters.
UNCOUNTED, CUBE, VECTOR = range(3)


@dataclass(frozen=True)
class Kernels:
    """Arrays of equal length, in start order. What a source does not say is missing."""

    start: Array
    dur: Array
    # Each one's slice, or NONE.
    slice: Array
    communicates: Array
    name: Coded
    type: Coded
    core: Coded
    stream: Coded
    step: Array
    engine: Array
    input_types: Coded
    output_types: Coded
    # The keys of texts, without placeholders, that say what was wrong with the source.
    notices: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.start)

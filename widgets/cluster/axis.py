"""An axis of whole entries, such as ranks. Where they outnumber the pixels, several share a bin."""

from collections.abc import Sequence

import numpy as np

from lanescope.core.native.compiler import Array

# In pixels. Anything thinner would be overlooked.
_THINNEST_BIN = 4
_FEWEST_SHOWN = 4


class Axis:
    def __init__(self, labels: Sequence[str] = ()) -> None:
        self.labels = labels
        # The entries in sight.
        self.first, self.count = 0, len(labels)

    @property
    def is_zoomed(self) -> bool:
        return self.count < len(self.labels)

    def relabel(self, labels: Sequence[str]) -> None:
        """As many as before keep the zoom."""
        is_alike, self.labels = len(labels) == len(self.labels), labels
        if not is_alike:
            self.reset()

    def reset(self) -> None:
        self.first, self.count = 0, len(self.labels)

    def zoom(self, factor: float, at: float) -> None:
        """What lies at that share of the axis stays there."""
        count = max(round(self.count * factor), _FEWEST_SHOWN)
        anchor, self.count = self.first + at * self.count, min(count, len(self.labels))
        self.move_to(anchor - at * self.count)

    def move_to(self, first: float) -> None:
        self.first = min(max(round(first), 0), len(self.labels) - self.count)

    def bins(self, pixels: float) -> int:
        return max(min(self.count, int(pixels // _THINNEST_BIN)), 1)

    def bins_of(self, entries: Array, pixels: float) -> Array:
        """-1 for those out of sight."""
        places = entries - self.first
        bins = places * self.bins(pixels) // max(self.count, 1)
        return np.where((places >= 0) & (places < self.count), bins, -1)

    def ticks(self, pixels: float, room: float) -> list[tuple[float, str]]:
        """Labels that are at least `room` apart, and where their middles are."""
        stride = 1
        while stride * pixels < room * self.count and stride < self.count:
            stride *= 2
        entries = np.arange(self.first + -self.first % stride, self.first + self.count, stride)
        middles = (self.bins_of(entries, pixels) + 0.5) * pixels / self.bins(pixels)
        return [
            (float(at), self.labels[int(entry)]) for at, entry in zip(middles, entries, strict=True)
        ]


def most_striking(bins: Array, ascending: Array, count: int) -> Array:
    """For each bin the item in it that comes last in `ascending`, or -1 if it has none."""
    places, ordered = np.full(count, -1), bins[ascending]
    inside = np.flatnonzero(ordered >= 0)
    np.maximum.at(places, ordered[inside], inside)
    return np.append(ascending, -1)[places]

"""The rows or the columns of a grid, which grow to hold what is put in them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass


@dataclass
class Track:
    """A band, and the line in it that arrows run along."""

    # From the line to the band's edges.
    before: float
    after: float
    # Free room outside the band, for frames.
    lead: float = 0
    trail: float = 0
    is_elastic: bool = False
    line: float = 0

    @property
    def start(self) -> float:
        return self.line - self.before

    @property
    def end(self) -> float:
        return self.line + self.after

    def reserve(self, before: float, after: float) -> None:
        self.before, self.after = max(self.before, before), max(self.after, after)

    def grow(self, amount: float) -> None:
        self.before += amount / 2
        self.after += amount / 2


class Axis(dict[str, Track]):
    def __init__(self, names: Iterable[str], pitch: float) -> None:
        """`pitch` is the least distance between two lines."""
        super().__init__({name: Track(pitch / 2, pitch / 2) for name in names})

    @property
    def size(self) -> float:
        return sum(each.lead + each.before + each.after + each.trail for each in self.values())

    @property
    def elastic_count(self) -> int:
        return sum(each.is_elastic for each in self.values())

    def span(self, names: Sequence[str]) -> list[Track]:
        return [self[name] for name in names if name in self]

    def hold(self, names: Sequence[str], size: float) -> None:
        tracks = self.span(names)
        lack = size - sum(each.before + each.after for each in tracks)
        for track in tracks:
            track.grow(max(lack, 0) / len(tracks))

    def stretch(self, size: float) -> float:
        """To at least that size. Gives what each elastic track has gained."""
        elastic = [each for each in self.values() if each.is_elastic]
        gain = max(size - self.size, 0) / len(elastic)
        for track in elastic:
            track.grow(gain)
        return gain

    def place(self, start: float) -> None:
        for track in self.values():
            track.line = start + track.lead + track.before
            start = track.end + track.trail

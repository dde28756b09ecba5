"""Which rank of a baseline a rank is compared with."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile
from pathlib import Path
from typing import TypeVar

from lanescope.core.analysis.subject import Subject, subjects_of
from lanescope.core.text import Translate
from lanescope.core.trace.loading import IndexedRank
from lanescope.core.trace.rank_numbers import rank_order, rank_title

T = TypeVar("T")


def by_rank(ranks: Iterable[tuple[T, int | None, Path]]) -> Callable[[IndexedRank], T]:
    """Gives the same number, or else the lowest. Of several, the one whose path ends most alike."""
    captures = defaultdict[int | None, list[tuple[T, Path]]](list)
    for each, rank, path in ranks:
        captures[rank].append((each, path))
    lowest = captures[min(captures, key=rank_order)]

    def partner(own: IndexedRank) -> T:
        offered = captures.get(own.rank, lowest)
        return max(offered, key=lambda each: _shared_ending(each[1], own.source.path))[0]

    return partner


def _shared_ending(one: Path, other: Path) -> int:
    pairs = zip(reversed(one.parts), reversed(other.parts), strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def partner_of(subject: Subject, candidates: Sequence[Subject]) -> Subject:
    """Within the rank, the device of the same number, else at the same place, else the first."""
    ranks = ((each.trace, each.trace.rank, each.indexed.source.path) for each in candidates)
    trace = by_rank(ranks)(subject.indexed)
    devices = {each.device: each for each in candidates if each.trace is trace}
    own = [each.device for each in subjects_of(subject.indexed, subject.trace)]
    at_place = dict(zip(own, devices.values(), strict=False))
    return (at_place | devices).get(subject.device, next(iter(devices.values())))


def subject_title(subject: Subject, translate: Translate) -> str:
    title = rank_title(subject.indexed.source.path, subject.trace.rank, translate)
    device = subject.device and translate("system_view.device", number=subject.device)
    return " · ".join(filter(None, (title, device)))

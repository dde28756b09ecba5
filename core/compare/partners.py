"""Which rank of a baseline a rank is compared with."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from lanescope.core.analysis.subject import Subject, subjects_of
from lanescope.core.text import Translate
from lanescope.core.trace.rank_numbers import rank_order, rank_title

T = TypeVar("T")


def by_rank(ranks: Iterable[tuple[T, int | None]]) -> Callable[[int | None], T]:
    """Gives the first of the same number, or else of the lowest."""
    firsts = {rank: each for each, rank in reversed(list(ranks))}
    lowest = firsts[min(firsts, key=rank_order)]
    return lambda rank: firsts.get(rank, lowest)


def partner_of(subject: Subject, candidates: Sequence[Subject]) -> Subject:
    """Within the rank, the device of the same number, else at the same place, else the first."""
    trace = by_rank((each.trace, each.trace.rank) for each in candidates)(subject.trace.rank)
    devices = {each.device: each for each in candidates if each.trace is trace}
    own = [each.device for each in subjects_of(subject.indexed, subject.trace)]
    at_place = dict(zip(own, devices.values(), strict=False))
    return (at_place | devices).get(subject.device, next(iter(devices.values())))


def subject_title(subject: Subject, translate: Translate) -> str:
    title = rank_title(subject.indexed.source.path, subject.trace.rank, translate)
    device = subject.device and translate("system_view.device", number=subject.device)
    return " · ".join(filter(None, (title, device)))

"""Which rank of a baseline a rank is compared with."""

from collections.abc import Sequence

from lanescope.core.analysis.subject import Subject
from lanescope.core.text import Translate
from lanescope.core.trace.rank_numbers import rank_order, rank_title


def partner_place(rank: int | None, ranks: Sequence[int | None]) -> int:
    """Of the same number, or else of the lowest."""
    return min(range(len(ranks)), key=lambda at: (ranks[at] != rank, rank_order(ranks[at])))


def partner_of(subject: Subject, candidates: Sequence[Subject]) -> Subject:
    """Within the rank, the device of the same number, or else the first."""
    ranks = [each.trace.rank for each in candidates]
    trace = candidates[partner_place(subject.trace.rank, ranks)].trace
    devices = [each for each in candidates if each.trace is trace]
    return next((each for each in devices if each.device == subject.device), devices[0])


def subject_title(subject: Subject, translate: Translate) -> str:
    title = rank_title(subject.indexed.source.path, subject.trace.rank, translate)
    device = subject.device and translate("system_view.device", number=subject.device)
    return " · ".join(filter(None, (title, device)))

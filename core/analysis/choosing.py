"""Finds the table, the ranks and the options that someone asked for by name."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from lanescope.core.analysis.analysis import Analysis
from lanescope.core.analysis.registry import registered
from lanescope.core.analysis.subject import Subject, subjects_of
from lanescope.core.errors import RefusedError
from lanescope.core.trace.loading import IndexedRank


def chosen_subjects(path: Path, ranks: Sequence[IndexedRank], rank: int | None) -> list[Subject]:
    fitting = [each for each in ranks if rank in (None, each.rank)]
    if not fitting:
        known = ", ".join(dict.fromkeys(f"{each.rank}" for each in ranks if each.rank is not None))
        raise RefusedError(path, "no_such_rank", rank=rank, ranks=known or "–")
    if rank is not None and len(fitting) > 1:
        places = ", ".join(f"{each.source.folder or each.source.path}" for each in fitting)
        raise RefusedError(path, "rank_twice", rank=rank, places=places)
    return [subject for each in fitting for subject in subjects_of(each, each.open())]


def applicable(subjects: Sequence[Subject]) -> list[Analysis]:
    return [each for each in registered(subjects).values() if any(map(each.applies, subjects))]


def chosen_analysis(
    path: Path, subjects: Sequence[Subject], table_id: str, options: Mapping[str, str]
) -> Analysis | None:
    analysis = registered(subjects).get(table_id)
    if analysis is None or not subjects:
        return None
    require_offered(path, options, analysis.options)
    return analysis


def require_offered(
    path: Path, options: Mapping[str, str], offered: Mapping[str, tuple[str, ...]]
) -> None:
    """An option without choices takes any."""
    for option, choice in options.items():
        if option not in offered or choice not in (offered[option] or (choice,)):
            known = ", ".join(f"{key}={'|'.join(each) or '…'}" for key, each in offered.items())
            given = f"{option}={choice}"
            raise RefusedError(path, "no_such_option", option=given, options=known or "–")

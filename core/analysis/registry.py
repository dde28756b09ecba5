"""Every registered table."""

from collections.abc import Callable, Iterable
from functools import cache

from lanescope.core.analysis import tables
from lanescope.core.analysis.analysis import Analysis
from lanescope.core.analysis.subject import Subject
from lanescope.core.packages import listed_in

# A module's `ANALYSES` may hold these too, for tables that the input itself defines.
Provider = Callable[[Subject], Iterable[Analysis]]


@cache
def _entries() -> list[Analysis | Provider]:
    return listed_in(tables)


def registered(subjects: Iterable[Subject] = ()) -> dict[str, Analysis]:
    """By id, in the order of the list: the fixed ones, and those that the subjects bring."""
    subjects, found = list(subjects), []
    for entry in _entries():
        if isinstance(entry, Analysis):
            found.append(entry)
        else:
            found += [analysis for subject in subjects for analysis in entry(subject)]
    return {
        each.id: each for each in sorted(found, key=lambda each: (each.group.value, each.place))
    }


def listed(subject: Subject) -> list[Analysis]:
    return [each for each in registered([subject]).values() if each.is_listed(subject)]

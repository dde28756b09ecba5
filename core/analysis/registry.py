"""Every registered table."""

import pkgutil
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module

from lanescope.core.analysis import tables
from lanescope.core.analysis.analysis import Analysis
from lanescope.core.analysis.subject import Subject

# A module's `ANALYSES` may hold these too, for tables that the input itself defines.
Provider = Callable[[Subject], Iterable[Analysis]]


@cache
def _entries() -> list[Analysis | Provider]:
    names = (module.name for module in pkgutil.iter_modules(tables.__path__))
    return [each for name in names for each in import_module(f"{tables.__name__}.{name}").ANALYSES]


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

"""The tables of some ranks, by name. It keeps what queries have computed."""

from collections.abc import Callable, Sequence

from lanescope.core.analysis.analysis import Analysis
from lanescope.core.analysis.choosing import applicable
from lanescope.core.analysis.registry import registered
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.subject import Subject, subjects_of
from lanescope.core.sql.analysis_tables import analysis_source
from lanescope.core.sql.sources import Numbered, Part, Source
from lanescope.core.sql.trace_views import VIEWS
from lanescope.core.text import Translate, english


def sql_name(table_id: str) -> str:
    return table_id.replace("-", "_").lower()


class Database:
    """Any thread may use it. Making one takes no time."""

    def __init__(self, ranks: Sequence[Subject]) -> None:
        """One subject for each rank, whatever its devices."""
        self._ranks = ranks
        self.traces = [each.trace for each in ranks]
        self._owners = {trace: Numbered(number, trace) for number, trace in enumerate(self.traces)}
        self._sources: dict[str, Source] = {}

    @property
    def subjects(self) -> list[Subject]:
        """This takes time at first."""
        return [each for rank in self._ranks for each in subjects_of(rank.indexed, rank.trace)]

    def analyses(self) -> dict[str, Analysis]:
        """Those that some rank has the data for, by their name in SQL."""
        found = {sql_name(each.id): each for each in applicable(self.subjects)}
        return {name: a for name, a in found.items() if name not in VIEWS and not a.needs_chip}

    def names(self) -> list[str]:
        return [*VIEWS, *self.analyses()]

    def source(
        self, name: str, check: Callable[[], None] = lambda: None, translate: Translate = english
    ) -> Source | None:
        """None if no table has that name. Raises RefusedError if its data is missing or bad."""
        name = sql_name(name)
        if name in self._sources:
            return self._sources[name]
        if name in VIEWS:
            views = zip(self._owners.values(), map(VIEWS[name], self._ranks), strict=True)
            return self._sources.setdefault(name, Source([Part(own, *view) for own, view in views]))
        subjects = self.subjects
        analysis = {sql_name(key): each for key, each in registered(subjects).items()}.get(name)
        if analysis is None:
            return None
        if not any(map(analysis.applies, subjects)):  # refuses, in the user's language
            analysis.table(Request(subjects[0], translate=translate))
        source = analysis_source(analysis, subjects, self._owners, check)
        return self._sources.setdefault(name, source)

"""The tables of some inputs, by name. It keeps what queries have computed."""

from collections.abc import Sequence

from lanescope.core.analysis.analysis import Analysis
from lanescope.core.analysis.choosing import applicable
from lanescope.core.analysis.ranks import tables_of
from lanescope.core.analysis.registry import registered
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roles import Platform
from lanescope.core.analysis.subject import Subject, subjects_of
from lanescope.core.operator.choosing import chosen_chip
from lanescope.core.sql.analysis_tables import joined_source
from lanescope.core.sql.asked_tables import AskedTables
from lanescope.core.sql.cancelling import Cancellation
from lanescope.core.sql.sources import Numbered, Part, Source
from lanescope.core.sql.trace_views import VIEWS
from lanescope.core.text import Translate, english


def sql_name(table_id: str) -> str:
    return table_id.replace("-", "_").lower()


class Database:
    """Any thread may use it. Making one takes no time."""

    def __init__(
        self, ranks: Sequence[Subject], others: AskedTables | None = None, chip: str | None = None
    ) -> None:
        """One subject for each rank, whatever its devices. `chip` is for the rooflines."""
        self._ranks, self._others, self._chip = ranks, others, chip
        self.traces = [each.trace for each in ranks]
        self._owners = {trace: Numbered(number, trace) for number, trace in enumerate(self.traces)}
        self._sources: dict[str, Source] = {}

    @property
    def subjects(self) -> list[Subject]:
        """This takes time at first."""
        return [each for rank in self._ranks for each in subjects_of(rank.indexed, rank.trace)]

    def analyses(self) -> dict[str, Analysis]:
        """Those that some rank has the data for, by their name in SQL."""
        return {sql_name(each.id): each for each in applicable(self.subjects)}

    def titles(self, translate: Translate = english) -> dict[str, str]:
        """What each table is, by its name."""
        titles = {name: translate(f"sql.view.{name}") for name in VIEWS if self._ranks}
        for name, each in self.analyses().items():
            titles[name] = each.text("title", self._ranks[0].platform, translate)
        return titles | {sql_name(x): translate(f"analysis.{x}.title") for x in self._other_ids()}

    def names(self) -> list[str]:
        views = VIEWS if self._ranks else ()
        return [*views, *self.analyses(), *map(sql_name, self._other_ids())]

    def source(
        self, name: str, cancellation: Cancellation, translate: Translate = english
    ) -> Source | None:
        """None if no table has that name. Raises RefusedError if its data is missing or bad."""
        name = sql_name(name)
        source = self._sources.get(name) or self._of_ranks(name, cancellation, translate)
        if source is None and self._others:
            source = self._others.source(name.replace("_", "-"), self._chip, cancellation)
        return source and self._sources.setdefault(name, source)

    def _other_ids(self) -> list[str]:
        has_devices = any(each.platform != Platform.OTHER for each in self._ranks)
        return self._others.ids(has_devices) if self._others else []

    def _of_ranks(
        self, name: str, cancellation: Cancellation, translate: Translate
    ) -> Source | None:
        if not self._ranks:
            return None
        if name in VIEWS:
            views = zip(self._owners.values(), map(VIEWS[name], self._ranks), strict=True)
            return Source([Part(own, *view) for own, view in views])
        subjects = self.subjects
        analysis = {sql_name(key): each for key, each in registered(subjects).items()}.get(name)
        if analysis is None:
            return None
        if not any(map(analysis.applies, subjects)):  # refuses, in the user's language
            analysis.table(Request(subjects[0], translate=translate))
        chip, tables = chosen_chip(subjects[0].place, self._chip), []
        for subject, table in tables_of(analysis, subjects, chip=chip):
            cancellation.check()
            tables.append((self._owners[subject.trace], subject.place, table))
        return joined_source(tables)

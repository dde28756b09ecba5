"""What was asked, the inputs that it leads to, and the form of an answer."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lanescope.core.analysis.choosing import chosen_subjects
from lanescope.core.analysis.request import Span
from lanescope.core.analysis.subject import Subject
from lanescope.core.errors import RefusedError
from lanescope.core.inputs import Found, find_inputs
from lanescope.core.tables.column import Column
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import Coded
from lanescope.core.text import english
from lanescope.core.trace.discovery import RankSource
from lanescope.core.trace.loading import IndexedRank

if TYPE_CHECKING:
    from lanescope.core.training.run import Run


class Answer(NamedTuple):
    """The flat table of one rank, device, operator or graph, or of all ranks or runs."""

    place: Path
    table: Table
    # Why it has no rows, if it has none.
    why_empty: str = ""


@dataclass(frozen=True)
class Question:
    """Its inputs are read once, when they are first needed. That may raise RefusedError."""

    path: Path
    load: Callable[[list[RankSource]], list[IndexedRank]]
    rank: int | None = None
    span: Span | None = None
    options: Mapping[str, str] = field(default_factory=dict)
    baseline: Path | None = None
    chip: str | None = None
    graph: str | None = None
    baseline_rank: int | None = None
    cancel: Event | None = None

    @cached_property
    def found(self) -> Found:
        return find_inputs(self.path)

    @cached_property
    def subjects(self) -> list[Subject]:
        sources = self.found.ranks
        return chosen_subjects(self.path, self.load(sources), self.rank) if sources else []

    @cached_property
    def baseline_sources(self) -> list[RankSource]:
        assert self.baseline
        if self.span:
            raise RefusedError(self.path, "range_with_baseline")
        if not (sources := find_inputs(self.baseline).ranks):
            raise RefusedError(self.baseline, "baseline_is_no_trace")
        return sources

    @cached_property
    def baseline_subjects(self) -> list[Subject]:
        assert self.baseline
        return chosen_subjects(self.baseline, self.load(self.baseline_sources), self.baseline_rank)

    @cached_property
    def runs(self) -> list["Run"]:
        from lanescope.core.training.run import Run

        return list(map(Run, self.found.runs))

    def refuse_if(self, table_id: str, *unused: object) -> None:
        """For options that were given, though the table has no use for them."""
        if any(unused):
            raise RefusedError(self.path, "unused_option", table=table_id)


def titles_of(*table_ids: str) -> dict[str, str]:
    return {each: english(f"analysis.{each}.title") for each in table_ids}


def led_by_title(table: Table, column_id: str, title: str, among: int) -> Table:
    """One of several gets a first column that tells whose it is."""
    titles = Coded.of([title]).at(np.zeros(table.row_count, np.int32))
    return replace(table, columns=(*[Column.text(column_id, titles)] * (among > 1), *table.columns))

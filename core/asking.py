"""Gives the tables that someone asks for by path and id: on the command line or in a notebook."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lanescope.core.analysis.choosing import applicable, chosen_analysis, chosen_subjects
from lanescope.core.analysis.ranks import tables_of
from lanescope.core.analysis.request import Span
from lanescope.core.analysis.subject import Subject
from lanescope.core.errors import RefusedError
from lanescope.core.inputs import Found, find_inputs
from lanescope.core.operator.analysis import OperatorAnalysis
from lanescope.core.operator.choosing import chosen_chip, operator_requests
from lanescope.core.operator.operator import Operator
from lanescope.core.operator.registry import operator_tables
from lanescope.core.tables.column import Column
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import Coded
from lanescope.core.text import english
from lanescope.core.trace.discovery import RankSource
from lanescope.core.trace.loading import IndexedRank


class Answer(NamedTuple):
    """The flat table of one rank, device or operator."""

    place: Path
    table: Table
    # Why it has no rows, if it has none.
    why_empty: str = ""


@dataclass(frozen=True)
class Question:
    """Its methods raise RefusedError."""

    path: Path
    load: Callable[[list[RankSource]], list[IndexedRank]]
    rank: int | None = None
    span: Span | None = None
    options: Mapping[str, str] = field(default_factory=dict)
    baseline: Path | None = None
    chip: str | None = None

    def available(self) -> dict[str, str]:
        """The title of each table that applies, by its id."""
        subjects, operators = self._subjects, list(map(Operator, self._found.operators))
        titles = {
            a.id: a.text("title", subjects[0].platform, english) for a in applicable(subjects)
        }
        fitting = (a.id for a in operator_tables().values() if any(map(a.has_data, operators)))
        return titles | {each: english(f"analysis.{each}.title") for each in fitting}

    def answers(self, table_id: str) -> list[Answer]:
        if table_id in operator_tables() and self._found.operators:
            return self._of_operators(operator_tables()[table_id])
        analysis = chosen_analysis(self.path, self._subjects, table_id, self.options)
        if analysis is None:
            known = ", ".join(self.available()) or "–"
            raise RefusedError(self.path, "no_such_table", table=table_id, tables=known)
        if self.baseline:
            raise RefusedError(self.baseline, "no_trace_baseline", table=table_id)
        chip = chosen_chip(self.path, self.chip)
        return [
            Answer(
                subject.folder or subject.indexed.source.path,
                table,
                "" if table.row_count else analysis.text("empty", subject.platform, english),
            )
            for subject, table in tables_of(
                analysis, self._subjects, span=self.span, options=self.options, chip=chip
            )
        ]

    @cached_property
    def _found(self) -> Found:
        return find_inputs(self.path)

    @cached_property
    def _subjects(self) -> list[Subject]:
        sources = self._found.ranks
        return chosen_subjects(self.path, self.load(sources), self.rank) if sources else []

    def _of_operators(self, analysis: OperatorAnalysis) -> list[Answer]:
        """Those without the data are left out, unless all are."""
        if self.span or self.options or self.rank is not None:
            raise RefusedError(self.path, "not_for_operators", table=analysis.id)
        requests = operator_requests(self.path, self._found.operators, self.baseline, self.chip)
        answers = []
        for request in [r for r in requests if analysis.has_data(r.operator)] or requests[:1]:
            table, source = analysis.table(request).flattened(), request.operator.source
            notices = [*request.operator.notices(), *table.notices]
            if baseline := request.baseline:
                notices += [f"{baseline.source.path}: {each}" for each in baseline.notices()]
            titles = Coded.of([source.title]).at(np.zeros(table.row_count, np.int32))
            columns = (*[Column.text("operator", titles)] * (len(requests) > 1), *table.columns)
            answers.append(
                Answer(source.path, replace(table, columns=columns, notices=tuple(notices)))
            )
        return answers

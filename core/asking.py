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
from lanescope.core.graph.choosing import chosen_graphs, named_graphs
from lanescope.core.graph.table import GRAPH_NODES, graph_nodes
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
from lanescope.core.training.analysis import RunAnalysis, RunRequest, run_tables
from lanescope.core.training.run import Run


class Answer(NamedTuple):
    """The flat table of one rank, device, operator or graph, or of all runs."""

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
    graph: str | None = None

    def available(self) -> dict[str, str]:
        """The title of each table that applies, by its id."""
        subjects, operators = self._subjects, list(map(Operator, self._found.operators))
        titles = {
            a.id: a.text("title", subjects[0].platform, english) for a in applicable(subjects)
        }
        fitting = [a.id for a in operator_tables().values() if any(map(a.has_data, operators))]
        fitting += [GRAPH_NODES] * bool(named_graphs(self._found))
        if self._runs:
            fitting += [a.id for a in run_tables().values() if any(map(a.has_data, self._runs))]
        return titles | {each: english(f"analysis.{each}.title") for each in fitting}

    def answers(self, table_id: str) -> list[Answer]:
        if table_id in operator_tables() and self._found.operators:
            return self._of_operators(operator_tables()[table_id])
        if table_id == GRAPH_NODES:
            return self._of_graphs()
        if self._runs and table_id in run_tables():
            return self._of_runs(run_tables()[table_id])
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

    @cached_property
    def _runs(self) -> list[Run]:
        return list(map(Run, self._found.runs))

    def _refuse_unused(self, table_id: str, takes_rank: bool) -> None:
        has_rank = self.rank is not None and not takes_rank
        if self.span or self.options or self.baseline or self.chip or has_rank:
            raise RefusedError(self.path, "unused_option", table=table_id)

    def _of_graphs(self) -> list[Answer]:
        self._refuse_unused(GRAPH_NODES, takes_rank=False)
        sources, answers = chosen_graphs(self.path, self._found, self.graph), []
        for name, source in sources.items():
            table = graph_nodes(source.read())
            answers.append(Answer(source.path, _titled(table, "graph", name, len(sources))))
        return answers

    def _of_runs(self, analysis: RunAnalysis) -> list[Answer]:
        self._refuse_unused(analysis.id, takes_rank=True)
        if not (runs := list(filter(analysis.has_data, self._runs))):
            needs = english(f"analysis.{analysis.id}.needs")
            raise RefusedError(self.path, "no_data", table=analysis.id, needs=needs)
        return [Answer(self.path, analysis.compute(RunRequest(runs, self.rank)).flattened())]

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
            table = _titled(table, "operator", source.title, len(requests))
            answers.append(Answer(source.path, replace(table, notices=tuple(notices))))
        return answers


def _titled(table: Table, column_id: str, title: str, among: int) -> Table:
    """One of several gets a first column that tells whose it is."""
    titles = Coded.of([title]).at(np.zeros(table.row_count, np.int32))
    return replace(table, columns=(*[Column.text(column_id, titles)] * (among > 1), *table.columns))

"""Gives the tables that someone asks for by path and id: on the command line or in a notebook."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lanescope.core.analysis.choosing import (
    applicable,
    chosen_analysis,
    chosen_subjects,
    require_offered,
)
from lanescope.core.analysis.ranks import led_by_rank, tables_of
from lanescope.core.analysis.request import Request, Span
from lanescope.core.analysis.slice_table import rank_column
from lanescope.core.analysis.subject import Subject
from lanescope.core.cluster.analysis import ClusterAnalysis, ClusterRequest, cluster_tables
from lanescope.core.cluster.cluster import Cluster
from lanescope.core.cluster.gathering import gather
from lanescope.core.compare.clusters import compared_cluster_table
from lanescope.core.compare.partners import partner_of, subject_title
from lanescope.core.compare.sides import (
    compared_table,
    has_device_work,
)
from lanescope.core.compare.step_changes import OPTIONS, STEP_CHANGES, step_changes
from lanescope.core.compare.tables import BASELINE
from lanescope.core.errors import RefusedError
from lanescope.core.graph.choosing import chosen_graphs, named_graphs
from lanescope.core.graph.table import GRAPH_NODES, graph_nodes
from lanescope.core.inputs import Found, find_inputs
from lanescope.core.operator.analysis import OperatorAnalysis
from lanescope.core.operator.choosing import chosen_chip, operator_requests
from lanescope.core.operator.operator import Operator
from lanescope.core.operator.registry import operator_tables
from lanescope.core.settings import Settings
from lanescope.core.tables.column import MISSING, Column
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import Coded
from lanescope.core.text import english
from lanescope.core.trace.discovery import RankSource
from lanescope.core.trace.loading import IndexedRank
from lanescope.core.training.analysis import RunAnalysis, RunRequest, run_tables
from lanescope.core.training.run import Run

_MOST_CAUSES = 3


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
    baseline_rank: int | None = None

    def available(self) -> dict[str, str]:
        """The title of each table that applies, by its id."""
        subjects, operators = self._subjects, list(map(Operator, self._found.operators))
        titles = {
            a.id: a.text("title", subjects[0].platform, english) for a in applicable(subjects)
        }
        fitting = [a.id for a in operator_tables().values() if any(map(a.has_data, operators))]
        if self.baseline and any(map(has_device_work, subjects)):
            fitting.append(STEP_CHANGES)
        if subjects and self._cluster.digests:
            fitting += [a.id for a in cluster_tables().values() if a.has_data(self._cluster)]
        if not self.baseline:  # graphs and runs take none
            fitting += [GRAPH_NODES] * bool(named_graphs(self._found))
            fitting += [a.id for a in run_tables().values() if any(map(a.has_data, self._runs))]
        return titles | {each: english(f"analysis.{each}.title") for each in fitting}

    def answers(self, table_id: str) -> list[Answer]:
        if self.baseline_rank is not None and not (self.baseline and self._found.ranks):
            raise RefusedError(self.path, "unused_option", table=table_id)
        if table_id in operator_tables() and self._found.operators:
            return self._of_operators(operator_tables()[table_id])
        if table_id == GRAPH_NODES:
            return self._of_graphs()
        if self._runs and table_id in run_tables():
            return self._of_runs(run_tables()[table_id])
        if self._found.ranks and table_id == STEP_CHANGES:
            return self._of_step_changes()
        if self._found.ranks and table_id in cluster_tables():
            return self._of_cluster(cluster_tables()[table_id])
        analysis = chosen_analysis(self.path, self._subjects, table_id, self.options)
        if analysis is None:
            known = ", ".join(self.available()) or "–"
            raise RefusedError(self.path, "no_such_table", table=table_id, tables=known)
        chip = chosen_chip(self.path, self.chip)
        compute = partial(self._beside_baseline, partial(compared_table, analysis))
        return [
            Answer(
                subject.folder or subject.indexed.source.path,
                table,
                "" if table.row_count else analysis.text("empty", subject.platform, english),
            )
            for subject, table in tables_of(
                analysis,
                self._subjects,
                compute if self.baseline else None,
                span=self.span,
                options=self.options,
                chip=chip,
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
    def _baseline_sources(self) -> list[RankSource]:
        assert self.baseline
        if self.span:
            raise RefusedError(self.path, "range_with_baseline")
        if not (sources := find_inputs(self.baseline).ranks):
            raise RefusedError(self.baseline, "baseline_is_no_trace")
        return sources

    @cached_property
    def _baseline_subjects(self) -> list[Subject]:
        assert self.baseline
        return chosen_subjects(self.baseline, self.load(self._baseline_sources), self.baseline_rank)

    @cached_property
    def _cluster(self) -> Cluster:
        return _gathered(self._found.ranks)

    @cached_property
    def _runs(self) -> list[Run]:
        return list(map(Run, self._found.runs))

    def _refuse_unused(self, table_id: str, takes_rank: bool) -> None:
        has_rank = self.rank is not None and not takes_rank
        if self.span or self.options or self.baseline or self.chip or has_rank:
            raise RefusedError(self.path, "unused_option", table=table_id)

    def _beside_baseline(
        self, compare: Callable[[Request, Request], Table], request: Request
    ) -> Table:
        partner = partner_of(request.subject, self._baseline_subjects)
        table = compare(request, replace(request, subject=partner))
        title = english("comparing.baseline", title=subject_title(partner, english))
        number = replace(rank_column(partner.trace), id=f"{BASELINE}rank")
        caption = "  ·  ".join(filter(None, (title, table.caption)))
        return replace(table, columns=(*table.columns, number), caption=caption)

    def _of_step_changes(self) -> list[Answer]:
        if not self.baseline:
            raise RefusedError(self.path, "needs_baseline", table=STEP_CHANGES)
        require_offered(self.path, self.options, OPTIONS)
        answers = []
        for subject in list(filter(has_device_work, self._subjects)) or self._subjects[:1]:
            request = Request(subject, options=self.options)
            table = self._beside_baseline(lambda *sides: step_changes(*sides).table, request)
            place = subject.folder or subject.indexed.source.path
            answers.append(Answer(place, led_by_rank(subject, table)))
        return answers

    def _of_cluster(self, analysis: ClusterAnalysis) -> list[Answer]:
        if self.span or self.chip or self.baseline_rank is not None:
            raise RefusedError(self.path, "unused_option", table=analysis.id)
        require_offered(self.path, self.options, dict.fromkeys(analysis.options, ()))
        cluster = _with_data(analysis, self.path, self._cluster)
        if self.rank is not None and self.rank not in cluster.ranks:
            known = ", ".join(dict.fromkeys(f"{rank}" for rank in cluster.ranks if rank != MISSING))
            raise RefusedError(self.path, "no_such_rank", rank=self.rank, ranks=known or "–")
        request, notices = ClusterRequest(cluster, self.options), cluster.notices()
        if self.baseline:
            other = _with_data(analysis, self.baseline, _gathered(self._baseline_sources))
            table = compared_cluster_table(analysis, request, other)
            notices += tuple(english("comparing.of_baseline", text=x) for x in other.notices())
        else:
            table = analysis.compute(request)
        table = replace(table, notices=tuple(dict.fromkeys((*notices, *table.notices))))
        table = table.flattened()
        owners = [each for each in table.columns if each.id in ("rank", f"{BASELINE}rank")]
        if self.rank is not None and owners and len(cluster.digests) > 1:
            rows = table.rows
            table = table.at(rows[np.any([each.values(rows) == self.rank for each in owners], 0)])
        return [Answer(self.path, table, "" if table.row_count else english("analysis.any.empty"))]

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


def _gathered(sources: list[RankSource]) -> Cluster:
    return gather(sources, Settings().cache_limit_gb)


def _with_data(analysis: ClusterAnalysis, path: Path, cluster: Cluster) -> Cluster:
    if cluster.refusals and not cluster.digests:
        raise cluster.refusals[-1]
    if not analysis.has_data(cluster):
        # What was left out is the likelier cause.
        needs = english(f"analysis.{analysis.id}.needs")
        if left_out := cluster.notices()[:_MOST_CAUSES]:
            needs = english("cluster.left_out", needs=needs, causes="; ".join(left_out))
        raise RefusedError(path, "no_data", table=analysis.id, needs=needs)
    return cluster


def _titled(table: Table, column_id: str, title: str, among: int) -> Table:
    """One of several gets a first column that tells whose it is."""
    titles = Coded.of([title]).at(np.zeros(table.row_count, np.int32))
    return replace(table, columns=(*[Column.text(column_id, titles)] * (among > 1), *table.columns))

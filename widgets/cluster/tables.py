"""The registered tables of a cluster, on a page."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from PySide6.QtWidgets import QTabBar

from lanescope.core.cluster.analysis import ClusterRequest, cluster_tables
from lanescope.core.cluster.cluster import Cluster
from lanescope.core.errors import RefusedError
from lanescope.core.native.compiler import Array
from lanescope.core.tables.table import Table
from lanescope.core.trace.schema import NONE
from lanescope.widgets.compare.cluster_view import Asked
from lanescope.widgets.language import tr
from lanescope.widgets.plain import paragraphs
from lanescope.widgets.tables.model import EMPTY
from lanescope.widgets.tables.view import TableView


class Answer(NamedTuple):
    id: str
    table: Table
    # Why it has no rows, if so.
    missing: str
    asked: Asked | None = None


def answer(cluster: Cluster, table_id: str, options: Mapping[str, str]) -> Answer:
    """An empty option is not chosen."""
    analysis = cluster_tables()[table_id]
    if not analysis.has_data(cluster):
        needs = tr(f"analysis.{table_id}.needs")
        return Answer(table_id, EMPTY, tr("cluster_page.no_data", needs=needs))
    chosen = {key: each for key, each in options.items() if each and key in analysis.options}
    asked = Asked(analysis, ClusterRequest(cluster, chosen, tr))
    try:
        table = analysis.compute(asked.request)
    except RefusedError as refusal:
        return Answer(table_id, EMPTY, refusal.cause(tr))
    return answer_of(table_id, table)._replace(asked=asked)


def answer_of(table_id: str, table: Table) -> Answer:
    return Answer(table_id, table, "" if table.row_count else tr("cluster_page.no_rows"))


def show_answer(view: TableView, shown: Answer, caption: str | None = None) -> None:
    count = tr("system_view.rows", count=f"{shown.table.row_count:,}")
    if shown.missing:
        view.show_hint(shown.missing)
    else:
        view.show_table(shown.table, count if caption is None else caption, shown.id)


def values_of(table: Table, column_id: str) -> Array:
    return table.column(column_id).values(np.arange(table.row_count))


def cell_of(table: Table, column_id: str, row: int) -> object:
    """None also if there is no such column."""
    cells = (each.cells(np.array([row]))[0] for each in table.columns if each.id == column_id)
    return next(cells, None)


def member_in(cluster: Cluster, table: Table, row: int, column_id: str = "rank") -> int:
    """NONE if the row is of no rank that is here."""
    if all(each.id != column_id for each in table.columns):
        return NONE
    rank, device = cell_of(table, column_id, row), cell_of(table, "device", row)
    fits = (x.rank == rank and device in (None, x.device) for x in cluster.digests)
    return next((member for member, is_it in enumerate(fits) if is_it), NONE)


class TableTabs(QTabBar):
    def __init__(self, *ids: str) -> None:
        super().__init__(drawBase=False, expanding=False)
        self._ids = ids
        for _ in ids:
            self.addTab("")

    @property
    def id(self) -> str:
        return self._ids[self.currentIndex()]

    def retitle(self) -> None:
        for index, table_id in enumerate(self._ids):
            self.setTabText(index, tr(f"analysis.{table_id}.title"))
            self.setTabToolTip(index, paragraphs(tr(f"analysis.{table_id}.tip")))

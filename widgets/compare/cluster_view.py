"""A table that spans ranks, which gains the baseline's side once that is gathered."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from shiboken6 import isValid

from lanescope.core.cluster.analysis import ClusterAnalysis, ClusterRequest
from lanescope.core.cluster.cluster import Cluster
from lanescope.core.compare.clusters import compared_cluster_table
from lanescope.core.compare.tables import ComparedTable
from lanescope.core.errors import RefusedError
from lanescope.core.tables.table import Table
from lanescope.core.trace.schema import NONE
from lanescope.widgets.cluster.state import cluster_state
from lanescope.widgets.compare.state import Baseline, comparison_of
from lanescope.widgets.compare.switch import CompareSwitch
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.tables.view import TableView
from lanescope.widgets.timeline.state import TimelineState


class Asked(NamedTuple):
    analysis: ClusterAnalysis
    request: ClusterRequest


class _Own(NamedTuple):
    state: TimelineState
    asked: Asked
    table: Table
    caption: str


def _compared(asked: Asked, baseline: Cluster) -> Table | str:
    if not asked.analysis.has_data(baseline):
        return tr("comparing.lacks")
    try:
        return compared_cluster_table(*asked, baseline)
    except RefusedError as refusal:
        return tr("comparing.refused", cause=refusal.cause(tr))


class ClusterView(TableView):
    # The row's number in the run's own table.
    own_row_chosen = Signal(int)

    def __init__(self, name: str) -> None:
        self.compare_switch = CompareSwitch()
        super().__init__(name)
        self._comparing = Job(self)
        self._own: _Own | None = None
        self._followed: tuple[_Own, Baseline | None, Cluster | None] | None = None
        self.controls.insertWidget(0, self.compare_switch)
        self.compare_switch.toggled.connect(self._compare)
        self.row_chosen.connect(self._choose_own)

    def compare(self, state: TimelineState | None, asked: Asked | None) -> None:
        """Call it after showing a table or a hint. `asked` is what gave the table."""
        self._own = None
        self.compare_switch.hide()
        if state and asked and self._table.columns:
            self._own = _Own(state, asked, self._table, self.caption.text())
            self._followed = self._own, None, None
            comparison_of(state).changed.connect(self._compare, Qt.ConnectionType.UniqueConnection)
            self._compare()

    def _compare(self) -> None:
        """Only a whole profile is a baseline for all ranks."""
        if not (own := self._own) or not isValid(own.state):
            return
        baseline, other = comparison_of(own.state).baseline, None
        if baseline and (baseline.source or baseline.timeline is own.state):
            baseline = None
        self.compare_switch.setVisible(baseline is not None)
        if baseline := baseline if self.compare_switch.isChecked() else None:
            gatherer = cluster_state(baseline.timeline)
            gatherer.changed.connect(self._compare, Qt.ConnectionType.UniqueConnection)
            gatherer.request()
            other = gatherer.cluster
        before, self._followed = self._followed, (own, baseline, other)
        if before and all(was is now for was, now in zip(before, self._followed, strict=True)):
            return
        self._comparing.cancel()
        self._show(own, "", tr("comparing.gathering") if baseline else "")
        if baseline and other:
            title = tr("comparing.baseline", title=baseline.title())
            self._comparing.start(
                partial(_compared, own.asked, other), partial(self._show, own, title)
            )

    def _show(self, own: _Own, title: str, outcome: Table | str) -> None:
        """A text says why the run's own table is shown."""
        table_id = own.asked.analysis.id
        if own is not self._own:
            return
        if isinstance(outcome, str):
            self.show_table(own.table, "  ·  ".join(filter(None, (outcome, own.caption))), table_id)
        else:
            caption = "  ·  ".join(filter(None, (title, outcome.caption)))
            self.show_table(outcome, caption, f"{table_id}-compared")

    def _choose_own(self, row: int) -> None:
        table = self.model.table
        own = int(table.own_rows[row]) if isinstance(table, ComparedTable) else row
        if own != NONE:
            self.own_row_chosen.emit(own)

"""The durations of one lane's slices of one name, or the gaps between them, with their table."""

from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QSplitter

from lanescope.core.tables.slice_series import SliceSeries, slice_series
from lanescope.core.trace.model import Slice
from lanescope.core.trace.view.card import Card
from lanescope.core.units import short_time
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.charts.picture_button import PictureButton
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.panel import Panel, Wiring
from lanescope.widgets.plain import shortened
from lanescope.widgets.tables.view import TableView
from lanescope.widgets.timeline.state import TimelineState

if TYPE_CHECKING:
    from lanescope.widgets.charts.series_plot import SeriesPlot


class SliceChart(Panel):
    def __init__(self) -> None:
        self._splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        super().__init__(self._splitter)
        self.table = TableView("series", can_filter=False)
        self.picture_button = PictureButton("chart", lambda path: self._made_plot().export(path))
        self.table.controls.addWidget(self.picture_button)
        self._splitter.addWidget(self.table)
        self.plot: SeriesPlot | None = None
        self.series: SliceSeries | None = None
        self._subject: tuple[Card, Slice, bool] | None = None
        self._job = Job(self)
        self.table.row_chosen.connect(self._reveal)
        follow_appearance(self.refresh)

    def wiring(self, state: TimelineState) -> Wiring:
        return [(state.chart_wanted, self._make), (state.times_changed, self._compute)]

    def set_state(self, state: TimelineState | None) -> None:
        self._job.cancel()
        self.series = self._subject = None
        super().set_state(state)

    def refresh(self) -> None:
        series = self.series if self.series and len(self.series.ids) else None
        if series:
            self._made_plot().show_series(series)
            values = {"name": shortened(series.name, 40), "mean": short_time(series.mean_ns)}
            caption = tr("chart.gaps" if series.of_gaps else "chart.durations", **values)
            self.table.show_table(series.table, caption)
        else:
            waiting = "table.working" if self._subject else "chart.empty"
            self.table.show_hint(tr("chart.no_gaps" if self.series else waiting))
        if self.plot is not None:
            self.plot.setVisible(series is not None)

    def _made_plot(self) -> "SeriesPlot":
        if self.plot is None:
            from lanescope.widgets.charts.series_plot import SeriesPlot

            self.plot = SeriesPlot()
            self.plot.point_chosen.connect(self._reveal)
            self._splitter.insertWidget(0, self.plot)
            self._splitter.setSizes([6200, 3800])
        return self.plot

    def _make(self, of_gaps: bool) -> None:
        state = self.state
        if state and (card := state.selection.card) and (chosen := state.selection.slice):
            self._subject, self.series = (card, chosen, of_gaps), None
            self._compute()
            self.refresh()
            self.wants_showing.emit()

    def _compute(self) -> None:
        if self.state and self._subject:
            card, chosen, of_gaps = self._subject
            work = partial(_prepare, card, chosen, self.state.origin_ns, of_gaps)
            self._job.start(work, self._take)

    def _take(self, series: SliceSeries) -> None:
        self.series = series
        self.refresh()

    def _reveal(self, row: int) -> None:
        if self.state and self.series and self.plot is not None:
            self.plot.mark(row)
            self.state.selection.reveal(self.series.card, int(self.series.ids[row]))


def _prepare(card: Card, chosen: Slice, origin_ns: int, of_gaps: bool) -> SliceSeries:
    import_module("pyqtgraph")  # here, so that the window does not stall on it
    return slice_series(card, chosen, origin_ns, of_gaps)

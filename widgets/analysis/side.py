"""What lies beside a table: its chart, or the rows that one of its rows sums up."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QFrame,
    QScrollArea,
    QSpinBox,
    QStackedWidget,
    QToolButton,
    QWidget,
)

from lanescope.core.native.compiler import Array
from lanescope.core.tables.arranging import Listing
from lanescope.core.tables.charts import Curves, TopBars
from lanescope.core.tables.table import Link, Table
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.charts.bars import BarChart
from lanescope.widgets.charts.picture_button import PictureButton
from lanescope.widgets.icons import icon
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import Bar, fill_column
from lanescope.widgets.plain import ElidedLabel
from lanescope.widgets.tables.model import EMPTY, title
from lanescope.widgets.tables.view import TableView

if TYPE_CHECKING:
    from lanescope.widgets.charts.curves import CurvesChart

_TOP_COUNT, _MOST_BARS = 15, 200


class SidePane(QStackedWidget):
    bar_chosen = Signal(int)
    link_chosen = Signal(object)
    range_chosen = Signal(object)
    # It now shows another kind of thing.
    reshaped = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._table = self._detailed = EMPTY
        self._among: Array | None = None
        self.picture_title = ""
        self._job = Job(self)
        self.details, self.close_button = TableView("details", can_filter=False), QToolButton()
        self.details.controls.addWidget(self.close_button)
        self.bars, self.top_count = BarChart(), QSpinBox(minimum=1, maximum=_MOST_BARS)
        self.top_count.setValue(_TOP_COUNT)
        self.curves: CurvesChart | None = None
        self.picture_button = PictureButton("chart", self._export)
        self._caption, self._charts = ElidedLabel("quiet"), QStackedWidget()
        self._scrolled_bars = QScrollArea(widgetResizable=True)
        self._scrolled_bars.setFrameShape(QFrame.Shape.NoFrame)
        self._scrolled_bars.setWidget(self.bars)
        self._charts.addWidget(self._scrolled_bars)

        bar = Bar(self._caption, self.top_count, self.picture_button)
        self.controls = bar.row
        self._chart_page = fill_column(QWidget(), bar, self._charts, stretched=(self._charts,))
        self.addWidget(self._chart_page)
        self.addWidget(self.details)

        self.bars.row_chosen.connect(self.bar_chosen)
        self.top_count.valueChanged.connect(self._show_bars)
        self.details.row_chosen.connect(self._follow)
        self.close_button.clicked.connect(self._close_details)
        follow_appearance(self._refresh)
        self.hide()

    @property
    def kind(self) -> type:
        return Table if self.currentWidget() is self.details else type(self._table.chart)

    def show_for(self, table: Table, span: tuple[int, int] | None = None) -> None:
        self._table, self._among = table, None
        self.top_count.setVisible(isinstance(table.chart, TopBars))
        if isinstance(table.chart, Curves):
            curves = self._made_curves()
            curves.show_curves(table.chart, span)
            self._charts.setCurrentWidget(curves)
            self._caption.setText(tr("chart.zoom" if table.chart.zero is None else "chart.sweep"))
        self._show_bars()
        self._close_details()

    def narrow_to(self, listing: Listing) -> None:
        """The bars are of the rows that pass the table's filters."""
        among = listing.order if listing.kept_rows < listing.table.row_count else None
        if listing.table is self._table and among is not self._among:
            self._among = among
            self._show_bars()

    def show_row(self, row: int, link: Link | None) -> None:
        table = self._table
        if self.curves and link and isinstance(table.chart, Curves):
            starts = link.trace.columns.start[list(link.slices[:1])].tolist()
            for time in (link.span or starts)[:1]:
                self.curves.mark(time)
        if details := table.details:
            self._job.start(lambda: details(row), self._show_details)

    def _show_details(self, table: Table | None) -> None:
        if table is None:
            self._close_details()
            return
        self._detailed = table
        caption = table.caption or tr("slice_list.instances", count=f"{table.row_count:,}")
        self.details.show_table(table, caption)
        self.setCurrentWidget(self.details)
        self.show()
        self.reshaped.emit()

    def _close_details(self) -> None:
        self._job.cancel()
        self._detailed = EMPTY
        self.details.show_hint("")
        self.setCurrentWidget(self._chart_page)
        chart, has_bars = self._table.chart, self.bars.rows or self._among is not None
        self.setVisible(bool(chart.curves if isinstance(chart, Curves) else chart and has_bars))
        self.reshaped.emit()

    def _show_bars(self) -> None:
        if isinstance(chart := self._table.chart, TopBars):
            self.bars.show_top(self._table, chart, self.top_count.value(), self._among)
            self._charts.setCurrentWidget(self._scrolled_bars)
            self._caption.setText(title(self._table.column(chart.value)))

    def _made_curves(self) -> "CurvesChart":
        if self.curves is None:
            from lanescope.widgets.charts.curves import CurvesChart

            self.curves = CurvesChart()
            self.curves.range_chosen.connect(self.range_chosen)
            self._charts.addWidget(self.curves)
        return self.curves

    def _follow(self, row: int) -> None:
        if self._detailed.link:
            self.link_chosen.emit(self._detailed.link(row))

    def _export(self, path: Path) -> None:
        chart = self._made_curves() if isinstance(self._table.chart, Curves) else self.bars
        chart.export(path, self.picture_title)

    def _refresh(self) -> None:
        self.close_button.setIcon(icon("close"))
        self.close_button.setToolTip(tr("dock.button.close"))
        self.top_count.setPrefix(tr("chart.top"))

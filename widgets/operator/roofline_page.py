"""An operator's roofline: tabs of charts, the verdict, and the open chart's figures."""

from dataclasses import replace
from html import escape
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QLabel, QSplitter, QTabBar, QWidget

from lanescope.core.operator.analysis import OperatorRequest
from lanescope.core.operator.comparing import briefly_headed
from lanescope.core.operator.tables.roofline import series_table
from lanescope.core.roofline import wording
from lanescope.core.roofline.operator_chart import plotted, points_of
from lanescope.core.roofline.operator_roofline import (
    OperatorRoofline,
    PairedChart,
    chosen_for,
    operators_of,
    roofline_of,
    soc_of,
)
from lanescope.core.roofline.titles import OTHER, TABS, Title
from lanescope.core.tables.table import Table
from lanescope.widgets.charts.picture_button import PictureButton
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import Bar, fill_column
from lanescope.widgets.operator.roofline_export import save_charts
from lanescope.widgets.plain import menu_text, paragraphs, plain_label, shortened
from lanescope.widgets.preferences import Preferences
from lanescope.widgets.roofline.chip_box import ChipBox
from lanescope.widgets.roofline.plot import RooflinePlot
from lanescope.widgets.tables.grid import ROW_HEIGHT
from lanescope.widgets.tables.view import TableView
from lanescope.widgets.theme import theme

_DECIMALS, _LONGEST_TITLE, _LONGEST_LINE, _MOST_ROWS = 3, 30, 400, 6
# The table's bar, heading and scroll bar, in pixels.
_TABLE_TRIM = 72
_PILLS = """
QTabBar::tab {{ border: none; border-radius: 4px; margin: 1px; padding: 3px 12px; }}
QTabBar::tab:hover {{ background: {0.hover}; }}
QTabBar::tab:selected {{ background: {0.chosen}; }}
"""


class RooflinePage(QWidget):
    _request: OperatorRequest
    _roofline: OperatorRoofline

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        # The user's choices, which hold for other operators that have such a chart.
        self._tab, self._titles = TABS[0], dict[str, Title]()
        self._charts: list[PairedChart] = []
        self._shown: object = None
        self._fits_table = True
        self.tabs, self.chart_tabs = (QTabBar(drawBase=False, expanding=False) for _ in range(2))
        for _ in TABS:
            self.tabs.addTab("")
        self.chip_box, self.plot = ChipBox(preferences), RooflinePlot()
        self.picture_button = PictureButton("roofline", self.export)
        self.notice, self.verdict = _sentences("notice"), _sentences("notes")
        self.hint, self.table = _sentences("hint"), TableView("roofline", can_filter=False)
        self.verdict.setTextFormat(Qt.TextFormat.RichText)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.table.columns_button.show()

        self._chart_bar = Bar(self.chart_tabs, self.chip_box, self.picture_button)
        above = QWidget()
        fill_column(above, self.plot, self.hint, self.verdict, stretched=(self.plot, self.hint))
        self._splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        self._splitter.addWidget(above)
        self._splitter.addWidget(self.table)
        self._splitter.setStretchFactor(0, 1)
        parts = Bar(self.tabs), self._chart_bar, self.notice, self._splitter
        fill_column(self, *parts, stretched=(self._splitter,))

        self.tabs.currentChanged.connect(self._choose_tab)
        self.chart_tabs.currentChanged.connect(self._choose_chart)
        self._splitter.splitterMoved.connect(self._keep_split)
        self.chip_box.changed.connect(self._compute)
        self.plot.point_chosen.connect(self._choose_point)
        self.table.row_chosen.connect(self._choose_row)

    @property
    def chart(self) -> PairedChart:
        return self._charts[self.chart_tabs.currentIndex()]

    def show_request(self, request: OperatorRequest) -> None:
        self._request = request
        if asked := chosen_for(request):
            self.chip_box.offer(soc_of(asked[0]), _run_of(asked[0].source.path))
        self.chip_box.setVisible(bool(asked))
        self._compute()

    def export(self, path: Path) -> None:
        """The open chart, as it is zoomed. Raises OSError."""
        charts = [(self.chart, self.plot)]
        save_charts(self._request, self._roofline, charts, path, self.plot.width())

    def _compute(self) -> None:
        box, asked = self.chip_box, chosen_for(self._request)
        roofline = roofline_of(
            self._request, lambda each: (box.chip_for if each in asked else box.named)(soc_of(each))
        )
        self._roofline, filled = roofline, [chart.title.tab for chart in roofline.charts]
        with QSignalBlocker(self.tabs):
            for index, tab in enumerate(TABS):
                self.tabs.setTabText(index, tr(f"roofline.tab.{tab}"))
                self.tabs.setTabEnabled(index, tab in filled)
                tip = f"roofline.tab_tip.{tab}" if tab in filled else "roofline.tab_tip.empty"
                self.tabs.setTabToolTip(index, paragraphs(tr(tip)))
            self.tabs.setTabVisible(TABS.index(OTHER), OTHER in filled)
            shown = self._tab if self._tab in filled or not filled else filled[0]
            self.tabs.setCurrentIndex(TABS.index(shown))
        self.tabs.setStyleSheet(f"QTabBar::tab:disabled {{ color: {theme().busy}; }}")
        self.chart_tabs.setStyleSheet(_PILLS.format(theme()))
        lines = [
            "<b>{}</b> {}".format(*(escape(shortened(part, _LONGEST_LINE)) for part in line))
            for line in wording.verdicts(roofline, tr)
        ]
        self.verdict.setText("<br>".join(lines))
        self.verdict.setVisible(bool(lines))
        self._show_tab()

    def _show_tab(self) -> None:
        tab = TABS[self.tabs.currentIndex()]
        self._charts = [chart for chart in self._roofline.charts if chart.title.tab == tab]
        titles = [chart.title for chart in self._charts]
        with QSignalBlocker(self.chart_tabs):
            while self.chart_tabs.count():
                self.chart_tabs.removeTab(0)
            for title in titles:
                self.chart_tabs.addTab(menu_text(shortened(title.short(tr), _LONGEST_TITLE)))
            if self._titles.get(tab) in titles:
                self.chart_tabs.setCurrentIndex(titles.index(self._titles[tab]))
        for part in (self._chart_bar, self.plot, self.table):
            part.setVisible(bool(titles))
        _say(
            self.hint,
            [] if titles else [tr("analysis.roofline.empty"), tr("analysis.roofline.needs")],
        )
        if titles:
            self._show_chart()
        else:
            _say(self.notice, [])

    def _show_chart(self) -> None:
        roofline, chart = self._roofline, self.chart
        shown = operators_of(self._request), chart
        self.plot.show_chart(plotted(roofline, chart, tr), keeps_zoom=shown == self._shown)
        _say(self.notice, wording.caveats(roofline, tr) + wording.skipped(chart, tr))
        is_compared = any(series.roofs[1] for series in chart.series)
        table = _compact(series_table(roofline, [chart], _DECIMALS, tr), is_compared)
        self.table.show_table(table, chart.title.full(tr))
        if self._fits_table:
            height = _TABLE_TRIM + ROW_HEIGHT * min(len(chart.series), _MOST_ROWS)
            self._splitter.setSizes([max(self._splitter.height() - height, 1), height])
        self._shown = shown

    def _keep_split(self) -> None:
        self._fits_table = False

    def _choose_tab(self, index: int) -> None:
        self._tab = TABS[index]
        self._show_tab()

    def _choose_chart(self) -> None:
        self._titles[self.chart.title.tab] = self.chart.title
        self._show_chart()

    def _choose_point(self, index: int) -> None:
        self.table.select_row(points_of(self.chart)[index].row)
        self.plot.mark(index)

    def _choose_row(self, row: int) -> None:
        points = [n for n, point in enumerate(points_of(self.chart)) if point.row == row]
        self.plot.mark(points[-1] if points else None)


def _run_of(path: Path) -> Path:
    """The launches of one run of the profiler had one chip, which is asked for once."""
    return next((each for each in (path, *path.parents) if each.name.startswith("OPPROF_")), path)


def _sentences(name: str) -> QLabel:
    label = plain_label(name)
    label.setWordWrap(True)
    label.setMinimumWidth(1)
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return label


def _say(label: QLabel, lines: list[str]) -> None:
    label.setText(" ".join(shortened(line, _LONGEST_LINE) for line in lines))
    label.setVisible(bool(lines))


def _compact(table: Table, is_compared: bool) -> Table:
    """Hides what the page says elsewhere, and shortens the headings that follow a figure's."""
    columns = []
    for column in table.columns[1:]:
        role, _, figure = column.id.partition("_")
        if role in ("baseline", "difference") and not is_compared:
            continue
        is_said = {column.id, figure} & {"instruction_mix", "is_estimate"}
        columns.append(replace(briefly_headed(column, tr), is_hidden=bool(is_said)))
    return replace(table, columns=tuple(columns))

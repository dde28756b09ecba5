"""System View: any registered table, for one rank and the selected time range."""

from dataclasses import replace
from functools import partial
from importlib import import_module

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QToolButton,
    QToolTip,
    QWidget,
)

from lanescope.core.analysis.analysis import Analysis, Group
from lanescope.core.analysis.request import Request
from lanescope.core.errors import RefusedError
from lanescope.core.tables.charts import Curves
from lanescope.core.tables.table import Link, Table
from lanescope.core.trace.discovery import RankSource
from lanescope.core.trace.view.area import Area
from lanescope.core.trace.view.tree import Node
from lanescope.widgets.analysis.catalog import Catalog
from lanescope.widgets.analysis.columns import Columns
from lanescope.widgets.analysis.linking import follow, request_for
from lanescope.widgets.analysis.options import Options
from lanescope.widgets.analysis.rank_box import RankBox
from lanescope.widgets.analysis.side import SidePane
from lanescope.widgets.analysis.survey import Survey, survey_of
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.icons import icon
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import Bar, fill_column
from lanescope.widgets.panel import Panel, Wiring
from lanescope.widgets.plain import paragraphs
from lanescope.widgets.tables.model import EMPTY
from lanescope.widgets.tables.view import TableView
from lanescope.widgets.timeline.ruler import time_filter
from lanescope.widgets.timeline.state import TimelineState

_EVENTS = "events"


def _compute(analysis: Analysis, request: Request) -> Table | RefusedError:
    try:
        table = analysis.table(request)
    except RefusedError as refusal:
        return refusal
    if isinstance(table.chart, Curves):
        import_module("pyqtgraph")  # here, so that the window does not stall on it
    return table


class SystemView(Panel):
    follows_area = True

    def __init__(self) -> None:
        self.ranks, self.devices, self.catalog = RankBox(), QComboBox(), Catalog()
        self.in_range, self.tip_button = QCheckBox(), QToolButton()
        self.view, self.side = TableView("table"), SidePane()
        self.options = Options()
        self.view.controls.insertWidget(0, self.tip_button)
        self.view.controls.insertWidget(1, self.options)
        self.in_range.setObjectName("scope")
        self.in_range.setChecked(True)
        parts = Bar(self.ranks, self.devices), self.catalog, self.in_range
        chooser = fill_column(QWidget(), *parts, stretched=(self.catalog,))
        super().__init__(Columns(chooser, self.view, self.side))

        # A table's id, or the group whose first table is wanted.
        self._wanted: str | Group = Group.STATISTICS
        self._listed_node: Node | None = None
        self._survey: Survey | None = None
        self._followed_box: Area | None = None
        self._request: tuple[Analysis, Request] | None = None
        self.table = EMPTY
        self._surveying, self._computing, self._linking = Job(self), Job(self), Job(self)
        self.ranks.activated.connect(self._choose_rank)
        self.devices.activated.connect(self.refresh)
        self.in_range.toggled.connect(self._update)
        self.catalog.table_chosen.connect(self._choose_table)
        self.tip_button.clicked.connect(self._show_tip)
        self.view.row_chosen.connect(self._open_row)
        self.side.bar_chosen.connect(self.view.select_row)
        self.options.changed.connect(self._update)
        self.side.link_chosen.connect(self._follow)
        self.side.range_chosen.connect(self._select_range)
        follow_appearance(self.refresh)

    def wiring(self, state: TimelineState) -> Wiring:
        return [
            (state.cards_added, self._take_cards),
            (state.renamed, self._take_cards),
            (state.selection.area_changed, self._follow_area),
            (state.selection.reveal_wanted, self._follow_rank),
            (state.events_wanted, self._list_events),
        ]

    def set_state(self, state: TimelineState | None) -> None:
        self.ranks.chosen = self._listed_node = self._followed_box = None
        self.devices.clear()
        self.view.forget_filters()
        super().set_state(state)

    def show_table(self, wanted: str | Group) -> None:
        """By its id; or a group's first."""
        self._wanted, self._listed_node = wanted, None
        self.wants_showing.emit()
        self._offer()

    def refresh(self) -> None:
        self.tip_button.setIcon(icon("info", "quiet_text"))
        self.in_range.setText(tr("system_view.in_range"))
        self.in_range.setToolTip(paragraphs(tr("system_view.in_range_tip")))
        self._surveying.cancel()
        self._survey = self._request = None
        self._show_hint(tr("table.working"))
        if self.waits_for_sight():
            return
        if card := self.ranks.offer(self.state):
            self._surveying.start(partial(survey_of, card, self.devices.currentData()), self._take)
        else:
            self.catalog.clear()
            self._show_hint(tr("system_view.not_loaded"))

    def _take_cards(self) -> None:
        if not self._survey or self.ranks.offer(self.state) not in self._survey.card.siblings:
            self.refresh()

    def _choose_rank(self) -> None:
        self._listed_node = None
        if self.state and self.ranks.chosen:
            self.state.load([self.ranks.chosen])
        self.refresh()

    def _follow_rank(self) -> None:
        """As when it is chosen in the Explorer. A slice of another rank leaves the table be."""
        selection = self.state.selection if self.state else None
        if selection and selection.card and not selection.slice:
            self._turn_to(selection.card.indexed.source)

    def _follow_area(self) -> None:
        """A box within one rank is a question about that rank."""
        box = self.state.selection.box if self.state else None
        sources = {node.card.indexed.source for node in box.lanes} if box else set()
        if box is not self._followed_box and len(sources) == 1:
            self._turn_to(sources.pop())
        self._followed_box = box
        self._update()

    def _turn_to(self, source: RankSource) -> None:
        self.ranks.chosen = source
        if not self._survey or self._survey.card.indexed.source != source:
            self._choose_rank()

    def _choose_table(self, table_id: str) -> None:
        self._wanted, self._listed_node = table_id, None
        self._update()

    def _list_events(self, node: Node) -> None:
        self.ranks.chosen = node.card.indexed.source
        self._wanted, self._listed_node = _EVENTS, node
        self.wants_showing.emit()
        self.refresh()

    def _take(self, survey: Survey) -> None:
        self._survey = survey
        self.devices.clear()
        for device in survey.devices:
            self.devices.addItem(tr("system_view.device", number=device), device)
        self.devices.setCurrentIndex(self.devices.findData(survey.subject.device))
        self.devices.setVisible(bool(survey.devices))
        self._offer()

    def _offer(self) -> None:
        if survey := self._survey:
            offer = survey.best(self._wanted)
            self.catalog.offer(
                survey.offers, survey.subject.platform, offer.analysis.id if offer else ""
            )
            self._update()

    def _area(self) -> Area | None:
        selection = self.state.selection if self.state else None
        area = (selection.box or selection.analysis) if selection else None
        self.in_range.setVisible(area is not None)
        return area if self.in_range.isChecked() else None

    def _update(self) -> None:
        state, survey, area = self.state, self._survey, self._area()
        if not state or not survey or self.waits_for_sight():
            return
        if not (offer := survey.best(self._wanted)):
            self._request = None
            self._show_hint(tr("system_view.not_here" if survey.offers else "system_view.nothing"))
            return
        analysis, subject = offer.analysis, survey.subject
        text = partial(analysis.text, platform=subject.platform, translate=tr)
        if not offer.has_data:
            self._request = None
            self._show_hint(tr("system_view.no_data", title=text("title"), needs=text("needs")))
            return
        if not analysis.is_per_device:
            subject = replace(subject, device=None)
        node = self._listed_node
        lanes = tuple(lane.id for each in node.walk() for lane in each.lanes) if node else None
        request = request_for(state, survey.card, subject, area)
        request = replace(request, lanes=lanes, options=self.options.chosen_for(analysis))
        if (analysis, request) == self._request:
            return
        if not self._request or self._request[0] is not analysis:
            self._show_hint(tr("table.working"))
            self.options.offer(analysis)
        self._request = analysis, request
        self.view.status.setText(tr("table.working"))
        self.tip_button.setToolTip(paragraphs(text("tip"), title=text("title")))
        scope = [node.path(tr) if node else "", time_filter(state, area) if area else ""]
        self._computing.start(
            partial(_compute, analysis, request), partial(self._show, scope, text("empty"))
        )

    def _show_hint(self, text: str) -> None:
        self._computing.cancel()
        self._linking.cancel()
        self.table = EMPTY
        self.view.show_hint(text)
        self.side.show_for(EMPTY)

    def _show(self, scope: list[str], empty: str, table: Table | RefusedError) -> None:
        if isinstance(table, RefusedError):
            self._show_hint(f"{table.path}: {table.cause(tr)}")
        elif self._request:
            (analysis, request), self.table = self._request, table
            # Beside curves there is little room, and the options are about them.
            bar = self.side.controls if isinstance(table.chart, Curves) else self.view.controls
            bar.insertWidget(int(bar is self.view.controls), self.options)
            summary = table.caption or tr("system_view.rows", count=f"{table.row_count:,}")
            caption = "  ·  ".join(filter(None, (*scope, summary)))
            self.view.show_table(table, caption, analysis.id, empty)
            self.side.show_for(table, self._span_on(table, request))

    def _span_on(self, table: Table, request: Request) -> tuple[int, int] | None:
        """The range, on the clock of the table's curves."""
        if not request.span or not isinstance(table.chart, Curves) or table.chart.zero is None:
            return None
        offset = table.chart.zero - request.zero_ns
        return request.span[0] + offset, request.span[1] + offset

    def _show_tip(self) -> None:
        button = self.tip_button
        QToolTip.showText(button.mapToGlobal(button.rect().center()), button.toolTip(), button)

    def _open_row(self, row: int) -> None:
        def take(link: Link | None) -> None:
            self._follow(link)
            self.side.show_row(row, link)

        link_of = self.table.link
        self._linking.start(lambda: link_of(row) if link_of else None, take)

    def _follow(self, link: Link | None) -> None:
        if self.state:
            follow(self.state, link)

    def _select_range(self, span: tuple[int, int] | None) -> None:
        state, chart = self.state, self.table.chart
        if state and isinstance(chart, Curves) and chart.zero is not None:
            shift = state.origin_ns - chart.zero
            self.in_range.setChecked(True)
            state.selection.select_area(span and state.area(span[0] + shift, span[1] + shift))

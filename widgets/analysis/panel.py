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
from lanescope.core.trace.view.tree import Node
from lanescope.widgets.analysis.catalog import Catalog
from lanescope.widgets.analysis.columns import Columns
from lanescope.widgets.analysis.linking import follow, request_for
from lanescope.widgets.analysis.options import Options
from lanescope.widgets.analysis.rank_box import RankBox
from lanescope.widgets.analysis.scoped_panel import ScopedPanel
from lanescope.widgets.analysis.side import SidePane
from lanescope.widgets.analysis.survey import Survey
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.compare.state import Partner, comparison_of
from lanescope.widgets.compare.switch import CompareSwitch
from lanescope.widgets.icons import icon
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import Bar, fill_column
from lanescope.widgets.panel import Wiring
from lanescope.widgets.plain import paragraphs
from lanescope.widgets.tables.model import EMPTY
from lanescope.widgets.tables.view import TableView
from lanescope.widgets.timeline.ruler import time_filter
from lanescope.widgets.timeline.state import TimelineState

_EVENTS = "events"


def _compared(analysis: Analysis, request: Request, partner: Partner) -> Table:
    """The run's own table, with the reason, if it cannot be compared."""
    from lanescope.core.compare.sides import compared_table  # late, for a quick start

    if not partner.card or request.span or request.lanes:
        table, note = (
            analysis.table(request),
            tr("comparing.in_part") if partner.card else partner.text,
        )
    else:
        try:
            table = compared_table(analysis, request, partner.request_like(request))
        except RefusedError as refusal:
            table, reason = analysis.table(request), tr("comparing.refused", cause=refusal.text(tr))
            return replace(table, notices=(*table.notices, reason))
        note = partner.text
    return replace(table, caption="  ·  ".join(filter(None, (note, table.caption))))


def _table_of(
    analysis: Analysis, request: Request, partner: Partner | None
) -> Table | RefusedError:
    try:
        table = _compared(analysis, request, partner) if partner else analysis.table(request)
    except RefusedError as refusal:
        return refusal
    if isinstance(table.chart, Curves):
        import_module("pyqtgraph")  # here, so that the window does not stall on it
    return table


class SystemView(ScopedPanel):
    def __init__(self) -> None:
        ranks, devices, in_range, self.catalog = RankBox(), QComboBox(), QCheckBox(), Catalog()
        self.view, self.side = TableView("table"), SidePane()
        self.tip_button, self.options = QToolButton(), Options()
        self.view.controls.insertWidget(0, self.tip_button)
        self.view.controls.insertWidget(1, self.options)
        self.compare_switch = CompareSwitch()
        self.view.controls.insertWidget(1, self.compare_switch)
        in_range.setObjectName("scope")
        parts = Bar(ranks, devices), self.catalog, in_range
        chooser = fill_column(QWidget(), *parts, stretched=(self.catalog,))
        super().__init__(Columns(chooser, self.view, self.side), ranks, devices, in_range)

        # A table's id, or the group whose first table is wanted.
        self._wanted: str | Group = Group.STATISTICS
        self._listed_node: Node | None = None
        self._request: tuple[Analysis, Request, Partner | None] | None = None
        self.table = EMPTY
        self._computing, self._linking = Job(self), Job(self)
        self.catalog.table_chosen.connect(self._choose_table)
        self.tip_button.clicked.connect(self._show_tip)
        self.view.row_chosen.connect(self._open_row)
        self.view.arranged.connect(self._narrow_chart)
        self.side.bar_chosen.connect(self.view.select_row)
        self.options.changed.connect(self.compute)
        self.compare_switch.toggled.connect(self.compute)
        self.side.link_chosen.connect(self._follow)
        self.side.range_chosen.connect(self._select_range)
        follow_appearance(self.refresh)

    def wiring(self, state: TimelineState) -> Wiring:
        return [
            *super().wiring(state),
            (state.selection.reveal_wanted, self.follow_rank),
            (state.events_wanted, self._list_events),
            (comparison_of(state).changed, self.compute),
        ]

    def set_state(self, state: TimelineState | None) -> None:
        self._listed_node = None
        self.view.forget_filters()
        super().set_state(state)

    def show_table(self, wanted: str | Group) -> None:
        """By its id; or a group's first."""
        self._wanted, self._listed_node = wanted, None
        self.wants_showing.emit()
        self._offer()

    def refresh(self) -> None:
        self.tip_button.setIcon(icon("info", "quiet_text"))
        self._request = None
        super().refresh()

    def choose_rank(self) -> None:
        self._listed_node = None
        super().choose_rank()

    def take_survey(self, _: Survey) -> None:
        self._offer()

    def _choose_table(self, table_id: str) -> None:
        self._wanted, self._listed_node = table_id, None
        self.compute()

    def _list_events(self, node: Node) -> None:
        self.ranks.chosen = node.card.indexed.source
        self._wanted, self._listed_node = _EVENTS, node
        self.wants_showing.emit()
        self.refresh()

    def _offer(self) -> None:
        if survey := self.survey:
            offer = survey.best(self._wanted)
            self.catalog.offer(
                survey.offers, survey.subject.platform, offer.analysis.id if offer else ""
            )
            self.compute()

    def compute(self) -> None:
        state, survey, area = self.state, self.survey, self.area()
        if not state or not survey or self.waits_for_sight():
            return
        if not (offer := survey.best(self._wanted)):
            self._request = None
            self.show_hint(tr("system_view.not_here" if survey.offers else "system_view.nothing"))
            return
        analysis, subject = offer.analysis, survey.subject
        text = partial(analysis.text, platform=subject.platform, translate=tr)
        if not offer.has_data:
            self._request = None
            self.show_hint(tr("system_view.no_data", title=text("title"), needs=text("needs")))
            return
        if not analysis.is_per_device:
            subject = replace(subject, device=None)
        node = self._listed_node
        lanes = tuple(lane.id for each in node.walk() for lane in each.lanes) if node else None
        request = request_for(state, survey.card, subject, area)
        request = replace(request, lanes=lanes, options=self.options.chosen_for(analysis))
        partner = next(iter(self.compare_switch.partners(state, [survey.card])), None)
        if (analysis, request, partner) == self._request:
            return
        if not self._request or self._request[0] is not analysis:
            self.show_hint(tr("table.working"))
            self.options.offer(analysis)
        self._request = analysis, request, partner
        self.view.status.setText(tr("table.working"))
        self.tip_button.setToolTip(paragraphs(text("tip"), title=text("title")))
        scope = [node.path(tr) if node else "", time_filter(state, area) if area else ""]
        parts = text("title"), self.ranks.currentText(), self.devices.currentText(), *scope
        self.side.picture_title = "  ·  ".join(filter(None, parts))
        self._computing.start(
            partial(_table_of, analysis, request, partner),
            partial(self._show, scope, text("empty")),
        )

    def show_hint(self, text: str) -> None:
        self._computing.cancel()
        self._linking.cancel()
        self.table = EMPTY
        self.view.show_hint(text)
        self.side.show_for(EMPTY)

    def _show(self, scope: list[str], empty: str, table: Table | RefusedError) -> None:
        if isinstance(table, RefusedError):
            self.show_hint(table.text(tr))
        elif self._request:
            (analysis, request, partner), self.table = self._request, table
            # Beside curves there is little room, and the options are about them.
            bar = self.side.controls if isinstance(table.chart, Curves) else self.view.controls
            bar.insertWidget(int(bar is self.view.controls), self.options)
            summary = table.caption or tr("system_view.rows", count=f"{table.row_count:,}")
            caption = "  ·  ".join(filter(None, (*scope, summary)))
            name = analysis.id + "-compared" * bool(partner and partner.card)
            self.view.show_table(table, caption, name, empty)
            self.side.show_for(table, self._span_on(table, request))

    def _span_on(self, table: Table, request: Request) -> tuple[int, int] | None:
        """The range, on the clock of the table's curves."""
        if not request.span or not isinstance(table.chart, Curves) or table.chart.zero is None:
            return None
        offset = table.chart.zero - request.zero_ns
        return request.span[0] + offset, request.span[1] + offset

    def _narrow_chart(self) -> None:
        self.side.narrow_to(self.view.listing)

    def _show_tip(self) -> None:
        button = self.tip_button
        QToolTip.showText(button.mapToGlobal(button.rect().center()), button.toolTip(), button)

    def _open_row(self, row: int) -> None:
        def take(link: Link | None) -> None:
            if self.state:  # not into the baseline's profile, which would replace the table
                follow(self.state, link)
            self.side.show_row(row, link)

        link_of = self.table.link
        self._linking.start(lambda: link_of(row) if link_of else None, take)

    def _follow(self, link: Link | None) -> None:
        if self.state:
            comparison_of(self.state).follow(link)

    def _select_range(self, span: tuple[int, int] | None) -> None:
        state, chart = self.state, self.table.chart
        if state and isinstance(chart, Curves) and chart.zero is not None:
            shift = state.origin_ns - chart.zero
            self.in_range.setChecked(True)
            state.selection.select_area(span and state.area(span[0] + shift, span[1] + shift))

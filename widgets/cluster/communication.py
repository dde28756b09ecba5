"""The Communication page: a collective, or the total of many, across its ranks."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QStackedWidget, QWidget

from lanescope.core.cluster.cluster import Cluster
from lanescope.core.trace.model import Slice
from lanescope.core.trace.schema import NONE
from lanescope.core.trace.view.card import Card
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.cluster.collectives import (
    BANDWIDTH,
    GROUPS,
    MATRIX,
    PACKETS,
    TABLES,
    TIME,
    Listing,
    Scope,
    answer_for,
    listing_of,
    op_of_slice,
    place_in,
    scope_of,
)
from lanescope.widgets.cluster.heat import Heat, HeatMap
from lanescope.widgets.cluster.matrix import matrix_chart
from lanescope.widgets.cluster.names import step_choices
from lanescope.widgets.cluster.page import ClusterPage
from lanescope.widgets.cluster.parts import ChartTile, Chooser, split
from lanescope.widgets.cluster.stacks import StackChart
from lanescope.widgets.cluster.tables import (
    Answer,
    TableTabs,
    cell_of,
    member_in,
    show_answer,
)
from lanescope.widgets.cluster.traffic import Drawn, bandwidth_chart, packets_chart, times_chart
from lanescope.widgets.compare.cluster_view import ClusterView
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import Bar, fill_column
from lanescope.widgets.plain import paragraphs, shortened
from lanescope.widgets.preferences import Preferences
from lanescope.widgets.tables.view import TableView
from lanescope.widgets.timeline.state import TimelineState


class _Prepared(NamedTuple):
    listing: Listing
    scope: Scope
    answer: Answer
    drawn: Drawn | None


def _prepare(
    cluster: Cluster, wanted: Scope, listing: Listing | None, sums: bool, tab: str, key: str
) -> _Prepared:
    """`key` is the chart's own choice. A collective that is not listed gives way to the first."""
    scope = wanted._replace(collective=None)
    if not listing or listing.scope != scope:
        listing = listing_of(cluster, scope)
    if len(listed := listing.collectives) and not sums:
        kept = listed[listed == wanted.collective]
        scope = scope_of(cluster, int((kept if len(kept) else listed)[0]))
    table, drawn = answer_for(cluster, scope, tab), None
    if not table.missing and tab != GROUPS:
        drawn = {
            TIME: partial(times_chart, cluster, scope),
            BANDWIDTH: partial(bandwidth_chart, cluster, scope, key),
            PACKETS: partial(packets_chart, cluster, scope, key),
            MATRIX: partial(matrix_chart, cluster, table.table, key),
        }[tab]()
    return _Prepared(listing, scope, table, drawn if drawn and len(drawn.members) else None)


class CommunicationPanel(ClusterPage[_Prepared]):
    def __init__(self, _: Preferences) -> None:
        self.step, self.group, self.sums = Chooser(), Chooser(), QCheckBox()
        self.collectives, self.table = TableView("collectives"), ClusterView(TIME)
        self.collectives.grid.stretches_last = True
        self.tabs, self.bars, self.matrix = TableTabs(*TABLES), StackChart(), HeatMap()
        self.transport, self.measure = Chooser(), Chooser()
        self.bar_tile = ChartTile("communication", self.bars, self.transport)
        self.matrix_tile = ChartTile("link-matrix", self.matrix, self.measure)
        self._charts = QStackedWidget()
        for tile in (self.bar_tile, self.matrix_tile):
            self._charts.addWidget(tile)
        choosers = Bar(self.group, self.sums)
        choosers.row.insertWidget(0, self.step)
        left = fill_column(QWidget(), choosers, self.collectives, stretched=(self.collectives,))
        self._results = split(Qt.Orientation.Vertical, {self._charts: 3, self.table: 2})
        right = fill_column(QWidget(), self.tabs, self._results, stretched=(self._results,))
        super().__init__(split(Qt.Orientation.Horizontal, {left: 2, right: 3}))
        self._shown: _Prepared | None = None
        self._collective: int | None = None
        self._member, self._is_fresh = NONE, True
        self._sought: tuple[Card, Slice] | None = None
        self._connect()
        follow_appearance(self.refresh)

    def _connect(self) -> None:
        for chooser in (self.step, self.group, self.transport, self.measure):
            chooser.activated.connect(self.prepare)
        self.sums.clicked.connect(self.prepare)
        self.tabs.currentChanged.connect(self.prepare)
        self.collectives.row_chosen.connect(self._choose_collective)
        self.collectives.arranged.connect(self._scroll_to_chosen)
        self.table.own_row_chosen.connect(self._follow_row)
        for chart in (self.bars, self.matrix):
            chart.chosen.connect(self._follow_item)

    def set_state(self, state: TimelineState | None) -> None:
        self._sought = self._collective = None
        self._member, self._is_fresh = NONE, True
        for view in (self.collectives, self.table):
            view.forget_filters()
        super().set_state(state)

    def find_selection(self) -> None:
        selection = self.state.selection if self.state else None
        if self.gatherer and selection and selection.card and selection.slice:
            self._sought = selection.card, selection.slice
            self.gatherer.resume()
            if self.cluster and not self.lacks(self.cluster):
                self._seek(self.cluster)
                self.prepare()

    def lacks(self, cluster: Cluster) -> str:
        return "" if len(cluster.ops) or len(cluster.links) else tr("communication_page.nothing")

    def offer(self, cluster: Cluster) -> None:
        used = np.union1d(cluster.collectives["group"], cluster.links["group"]).tolist()
        groups = {f"{group}": cluster.groups[group].name for group in used}
        self.step.offer(step_choices(cluster))
        self.group.offer({"": tr("communication_page.all_groups")} | groups)
        self.sums.setText(tr("communication_page.total"))
        self.sums.setToolTip(paragraphs(tr("communication_page.tip.total")))
        self.tabs.retitle()
        self._shown = None
        if cluster.slow_links and self._is_fresh:
            self._turn_to(MATRIX, sums=True)
        self._is_fresh = False
        self._seek(cluster)

    def task(self, cluster: Cluster) -> Callable[[], _Prepared]:
        step, group = (int(each.key) if each.key else None for each in (self.step, self.group))
        wanted, tab = Scope(step, group, self._collective), self.tabs.id
        key = (self.measure if tab == MATRIX else self.transport).key
        listing = self._shown.listing if self._shown else None
        return partial(_prepare, cluster, wanted, listing, self.sums.isChecked(), tab, key)

    def present(self, prepared: _Prepared) -> None:
        before, self._shown = self._shown, prepared
        listing, scope, table, drawn = prepared
        rows = np.flatnonzero(listing.collectives == scope.collective).tolist()
        is_new = not before or before.listing is not listing
        if is_new:
            count = tr("communication_page.count", count=f"{listing.table.row_count:,}")
            self.collectives.show_table(listing.table, count, empty=tr("cluster_page.no_rows"))
        if is_new or scope.collective != self._collective or scope.collective is None:
            self.collectives.update_table(listing.table, rows[0] if rows else None)
        if scope.collective is not None:
            self._collective = scope.collective
        # Beside a matrix, the table has no room for its caption.
        show_answer(self.table, table, "" if table.id == MATRIX else table.table.caption or None)
        self.table.compare(self.state, table.asked)
        self._charts.setVisible(drawn is not None)
        if drawn and self.cluster:
            self._draw(drawn, table, scope.title(self.cluster))

    def _draw(self, drawn: Drawn, table: Answer, scope: str) -> None:
        title = f"{tr(f'analysis.{table.id}.title')}  ·  {scope}"
        if isinstance(drawn.chart, Heat):
            tile, chooser = self.matrix_tile, self.measure
            self.matrix.show_heat(drawn.chart)
        else:
            tile, chooser = self.bar_tile, self.transport
            self.bars.show_stacks(drawn.chart)
            self._mark_member()
        # A matrix needs the height, and bars need the width.
        is_matrix, sides = tile is self.matrix_tile, Qt.Orientation
        self._results.setOrientation(sides.Horizontal if is_matrix else sides.Vertical)
        tile.chart.leads_on = bool((drawn.members != NONE).any())
        chooser.setVisible(bool(drawn.offered))
        if drawn.offered:
            chooser.offer(drawn.offered)
            chooser.choose(drawn.key)
            title += f"  ·  {chooser.currentText()}"
        tip = " ".join((table.table.caption, tr("cluster_page.hands"))).strip()
        tile.describe(title, drawn.caption or table.table.caption * is_matrix or scope, tip)
        self._charts.setCurrentWidget(tile)

    def _seek(self, cluster: Cluster) -> None:
        sought, self._sought = self._sought, None
        if not sought or not self.state:
            return
        if (op := op_of_slice(cluster, *sought)) is None:
            name = shortened(sought[1].name, 60)
            self.state.warned.emit(partial(tr, "communication_page.not_found", name=name))
            return
        scope = scope_of(cluster, int(cluster.ops["collective"][op]))
        self._collective, self._member = scope.collective, int(cluster.ops["member"][op])
        self.step.choose(f"{scope.step}")
        self.group.choose(f"{scope.group}")
        self.collectives.clear_filters()
        self._shown = None
        self._turn_to(TIME, sums=False)

    def _turn_to(self, tab: str, sums: bool) -> None:
        self.sums.setChecked(sums)
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(TABLES.index(tab))

    def _choose_collective(self, row: int) -> None:
        if self._shown:
            self._collective = int(self._shown.listing.collectives[row])
            self.sums.setChecked(False)
            self.prepare()

    def _scroll_to_chosen(self) -> None:
        grid = self.collectives.grid
        grid.scrollTo(grid.currentIndex())

    def _follow_item(self, item: int) -> None:
        if self._shown and self._shown.drawn:
            self._go(int(self._shown.drawn.members[item]), self._shown.scope)

    def _follow_row(self, row: int) -> None:
        if not self._shown or not self.cluster:
            return
        (table_id, table, *_), scope = self._shown.answer, self._shown.scope
        group = [each.name for each in self.cluster.groups].index(f"{cell_of(table, 'group', row)}")
        if table_id == GROUPS:
            self.group.choose(f"{group}")
            self.prepare()
            return
        step, column = cell_of(table, "step", row), "source_rank" if table_id == MATRIX else "rank"
        scope = Scope(step if isinstance(step, int) else None, group, scope.collective)
        self._go(member_in(self.cluster, table, row, column), scope)

    def _go(self, member: int, scope: Scope) -> None:
        if self.cluster and member != NONE:
            self._member = member
            self._mark_member()
            self.reveal(place_in(self.cluster, scope, member))

    def _mark_member(self) -> None:
        if self._shown and (drawn := self._shown.drawn):
            bars = np.flatnonzero((drawn.members == self._member) & (drawn.members != NONE))
            self.bars.set_current(int(bars[0]) if len(bars) else None)

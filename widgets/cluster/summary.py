"""The Summary page: each rank's time, a heat map of ranks by steps, and who holds up the job."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from lanescope.core.cluster.analysis import cluster_tables
from lanescope.core.cluster.cluster import Cluster
from lanescope.core.cluster.digest import FIGURES
from lanescope.core.cluster.model import Place
from lanescope.core.trace.schema import NONE
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.cluster.heat import HeatMap
from lanescope.widgets.cluster.names import step_choices, strategy_title
from lanescope.widgets.cluster.overview import Choices, Overview, telling_figure
from lanescope.widgets.cluster.page import ClusterPage
from lanescope.widgets.cluster.parts import ChartTile, Chooser, split
from lanescope.widgets.cluster.stacks import StackChart
from lanescope.widgets.cluster.tables import (
    Answer,
    TableTabs,
    answer,
    member_in,
    show_answer,
    values_of,
)
from lanescope.widgets.cluster.verdict import verdict
from lanescope.widgets.compare.cluster_view import ClusterView
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import fill_column
from lanescope.widgets.plain import paragraphs, plain_label
from lanescope.widgets.preferences import Preferences

_SLOW, _SUMMARY = "slow-ranks", "rank-summary"


class _Prepared(NamedTuple):
    overview: Overview
    answer: Answer


class SummaryPanel(ClusterPage[_Prepared]):
    def __init__(self, _: Preferences) -> None:
        self.step, self.by, self.order, self.figure = Chooser(), Chooser(), Chooser(), Chooser()
        self.merges, self.is_relative = QCheckBox(), QCheckBox()
        self.is_relative.setChecked(True)
        self.bars = StackChart()
        self.heat = HeatMap(self.bars.across)
        self.tiles = (
            ChartTile("rank-summary", self.bars, self.step, self.by, self.merges, self.order),
            ChartTile("rank-heat-map", self.heat, self.figure, self.is_relative),
        )
        self.tabs, self.table = TableTabs(_SLOW, _SUMMARY), ClusterView(_SLOW)
        self.verdict = plain_label("verdict")
        self.verdict.setWordWrap(True)
        self.verdict.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        charts = split(Qt.Orientation.Vertical, {self.tiles[0]: 3, self.tiles[1]: 2})
        parts = self.verdict, self.tabs, self.table
        side = fill_column(QWidget(), *parts, stretched=(self.table,))
        super().__init__(split(Qt.Orientation.Horizontal, {charts: 3, side: 2}))
        self._shown: _Prepared | None = None
        self._blamed_figure, self._can_blame, self._member = "", True, NONE
        self._connect()
        follow_appearance(self.refresh)

    def _connect(self) -> None:
        for chooser in (self.step, self.by, self.order, self.figure):
            chooser.activated.connect(self.prepare)
        for box in (self.merges, self.is_relative):
            box.clicked.connect(self.prepare)
        self.bars.zoomed.connect(self.tiles[1].show_zoom)
        self.heat.zoomed.connect(self.tiles[0].show_zoom)
        self.tabs.currentChanged.connect(self.prepare)
        self.bars.chosen.connect(partial(self._follow_item, Overview.behind_bar))
        self.heat.chosen.connect(partial(self._follow_item, Overview.behind_cell))
        self.table.own_row_chosen.connect(self._follow_row)

    def lacks(self, cluster: Cluster) -> str:
        return "" if cluster.has_step_times else tr("summary_page.no_device")

    def offer(self, cluster: Cluster) -> None:
        figures = {figure: tr(f"column.{figure}") for figure in FIGURES}
        sets = {key: strategy_title(key) for key in cluster.strategy}
        orders = {key: tr("summary_page.most", figure=text) for key, text in figures.items()}
        self.step.offer(step_choices(cluster))
        self.by.offer({"": tr("summary_page.ungrouped")} | sets)
        self.order.offer({"": tr("summary_page.in_order")} | orders)
        self.figure.offer(figures)
        if (telling := telling_figure(cluster)) != self._blamed_figure:
            self._blamed_figure = telling
            self.figure.choose(telling)
        self.by.setToolTip(paragraphs(tr("summary_page.tip.by")))
        for box, key in ((self.merges, "merges"), (self.is_relative, "relative")):
            box.setText(tr(f"summary_page.{key}"))
            box.setToolTip(paragraphs(tr(f"summary_page.tip.{key}")))
        self.tabs.retitle()
        if (can_blame := cluster_tables()[_SLOW].has_data(cluster)) != self._can_blame:
            self._can_blame = can_blame
            with QSignalBlocker(self.tabs):
                self.tabs.setCurrentIndex(int(not can_blame))
        self.is_relative.setVisible(len(cluster.digests) > 1)
        self.verdict.setText("\n".join(filter(None, verdict(cluster))))
        self._shown, self._member = None, NONE

    def task(self, cluster: Cluster) -> Callable[[], _Prepared]:
        step, by = self.step.key, self.by.key
        choices = Choices(int(step) if step else None, by, self.merges.isChecked(), self.order.key)
        choices = replace(choices, figure=self.figure.key, is_relative=self.is_relative.isChecked())
        options, tab = {"step": step, "by": by * choices.merges}, self.tabs.id
        return lambda: _Prepared(Overview(cluster, choices), answer(cluster, tab, options))

    def present(self, prepared: _Prepared) -> None:
        self._shown, overview = prepared, prepared.overview
        self.merges.setVisible(bool(overview.choices.by))
        self.bars.show_stacks(overview.stacks)
        self.heat.show_heat(overview.heat)
        self._mark_member()
        mean = tr("summary_page.mean") * (overview.choices.step is None and len(overview.steps) > 1)
        self.tiles[0].describe(overview.title, mean, tr("cluster_page.hands"))
        missing = "" if len(overview.heat.values) else tr("summary_page.no_figure")
        self.tiles[1].describe(overview.heat_title, "", tr("cluster_page.hands"), missing)
        whole = tr("cluster_page.all_steps") if prepared.answer.id == _SLOW else None
        show_answer(self.table, prepared.answer, whole)
        self.table.compare(self.state, prepared.answer.asked)

    def _follow_item(self, behind: Callable[[Overview, int], tuple[int, Place]], item: int) -> None:
        if self._shown:
            self._go(*behind(self._shown.overview, item))

    def _follow_row(self, row: int) -> None:
        if not self._shown or not (cluster := self.cluster):
            return
        table_id, table, *_ = self._shown.answer
        if table_id == _SLOW:
            self._go(cluster.slow_ranks[row].member, cluster.slow_ranks[row].place)
        elif (member := member_in(cluster, table, row)) != NONE:
            steps = cluster.digests[member].steps
            own = steps[steps["step"] == values_of(table, "step")[row]]
            self._go(member, cluster.place(member, next(iter(own), None)))

    def _go(self, member: int, place: Place) -> None:
        self._member = member
        self._mark_member()
        self.reveal(place)

    def _mark_member(self) -> None:
        self.bars.set_current(self._shown.overview.bar_of(self._member) if self._shown else None)

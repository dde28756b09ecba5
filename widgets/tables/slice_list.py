"""Slice List: the selected area by name, and beside it the instances of one name."""

from functools import partial

from PySide6.QtWidgets import QSplitter

from lanescope.core.tables.slice_rows import SliceRows
from lanescope.core.tables.slice_summary import SliceSummary, summarise
from lanescope.core.tables.table import Table
from lanescope.core.trace.view.area import Area
from lanescope.core.units import short_time
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.panel import Panel, Wiring
from lanescope.widgets.tables.view import TableView
from lanescope.widgets.timeline.ruler import time_filter
from lanescope.widgets.timeline.state import TimelineState


class SliceList(Panel):
    def __init__(self) -> None:
        splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        super().__init__(splitter)
        self.names, self.instances = (
            TableView("slice-list"),
            TableView("instances", can_filter=False),
        )
        splitter.addWidget(self.names)
        splitter.addWidget(self.instances)
        splitter.setSizes([7000, 3000])
        self._summary: SliceSummary | None = None
        self._rows: SliceRows | None = None
        self._chosen: int | None = None
        self._announced: Area | None = None
        self._summing, self._listing = Job(self), Job(self)
        self.names.row_chosen.connect(self._list_instances)
        self.instances.row_chosen.connect(self._reveal)
        follow_appearance(self._reword)

    def wiring(self, state: TimelineState) -> Wiring:
        return [(state.selection.area_changed, self._area_changed)]

    def set_state(self, state: TimelineState | None) -> None:
        self._announced = state.selection.listed_area if state else None
        super().set_state(state)

    def refresh(self) -> None:
        self._summing.cancel()
        self._listing.cancel()
        self._summary = self._rows = self._chosen = None
        selection = self.state and self.state.selection
        area = selection and selection.listed_area
        self.names.show_hint(tr("table.working" if area else "slice_list.empty"))
        self.instances.show_hint(tr("slice_list.choose"))
        self.instances.hide()
        if selection and area and selection.groups is not None:
            self._summing.start(
                partial(summarise, area, selection.groups), partial(self._show, area)
            )

    def _reword(self) -> None:
        """The sums hold in any language and theme, and so does the chosen row."""
        area, chosen = self.state and self.state.selection.listed_area, self._chosen
        if area and self._summary and chosen is not None:
            self._show(area, self._summary)
            self.names.update_table(self._summary.table, chosen)
            self._list_instances(chosen)
        else:
            self.refresh()

    def _area_changed(self) -> None:
        self.refresh()
        area = self.state.selection.listed_area if self.state else None
        if area and area is not self._announced:
            self.wants_showing.emit()
        self._announced = area

    def _show(self, area: Area, summary: SliceSummary) -> None:
        self._summary, length = summary, area.end_ns - area.start_ns
        if not summary.table.row_count or not self.state:
            self.names.show_hint(tr("slice_list.nothing"))
            return
        caption = tr(
            "slice_list.busy_of_range" if area.name is None else "slice_list.busy",
            busy=short_time(summary.busy_ns),
            length=short_time(length),
            share=f"{summary.busy_ns / max(length, 1):.1%}",
        )
        if area is self.state.selection.analysis:
            caption = f"{time_filter(self.state, area)}  ·  {caption}"
        self.names.show_table(summary.table, caption)
        self.names.caption.tip = tr("slice_list.busy_tip")
        self.instances.show()
        if summary.table.row_count == 1:
            self._list_instances(0)

    def _list_instances(self, row: int) -> None:
        summary, origin = self._summary, self.state.origin_ns if self.state else 0
        if not summary:
            return

        def work() -> tuple[SliceRows, Table]:
            rows = SliceRows(summary.instances(row))
            card_count = sum(len(card.siblings) for card, _ in summary.groups)
            columns = ("index", "start_ns", "dur_ns", "rank")[: 3 + (card_count > 1)]
            return rows, rows.table(columns, origin, tr)

        def show(outcome: tuple[SliceRows, Table]) -> None:
            self._rows, table = outcome
            self.instances.show_table(
                table, tr("slice_list.instances", count=f"{table.row_count:,}")
            )

        self._rows, self._chosen = None, row
        self._listing.start(work, show)

    def _reveal(self, row: int) -> None:
        if self.state and self._rows:
            self.state.selection.reveal(*self._rows.slice_at(row))

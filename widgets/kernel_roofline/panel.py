"""Kernel Roofline: the plot beside its table, for one rank and the selected time range."""

import weakref
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QSplitter, QWidget

from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roofline.coverage import basis_text
from lanescope.core.analysis.roofline.roofs import soc_of
from lanescope.core.analysis.roofline.workload import Basis
from lanescope.core.tables.table import Link
from lanescope.core.trace.devices import is_task_lane
from lanescope.widgets.analysis.linking import follow, request_for
from lanescope.widgets.analysis.rank_box import RankBox
from lanescope.widgets.analysis.scoped_panel import ScopedPanel
from lanescope.widgets.analysis.side import SidePane
from lanescope.widgets.analysis.survey import Survey
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.jobs import Job
from lanescope.widgets.kernel_roofline.figure import Figure
from lanescope.widgets.kernel_roofline.outcome import Outcome, outcome_of
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import Bar, fill_column
from lanescope.widgets.panel import Wiring
from lanescope.widgets.plain import ElidedLabel, plain_label
from lanescope.widgets.preferences import Preferences
from lanescope.widgets.roofline.chip_box import ChipBox
from lanescope.widgets.tables.model import EMPTY
from lanescope.widgets.tables.view import TableView
from lanescope.widgets.timeline.ruler import time_filter
from lanescope.widgets.timeline.state import TimelineState


def _split(percents: dict[QWidget, int]) -> QSplitter:
    splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
    for part in percents:
        splitter.addWidget(part)
    splitter.setSizes([100 * each for each in percents.values()])
    return splitter


class KernelRooflinePanel(ScopedPanel):
    def __init__(self, preferences: Preferences) -> None:
        ranks, devices, in_range = RankBox(), QComboBox(), QCheckBox()
        self.chips, self.footnote = ChipBox(preferences), ElidedLabel("quiet")
        self.figure = Figure(ranks, devices, self.chips)
        self.view, self.side = TableView("kernel-roofline"), SidePane()
        self.view.controls.insertWidget(1, in_range)
        # Why there are no roofs.
        self.question = plain_label("notice")
        self.question.setWordWrap(True)
        self._foot = Bar(self.footnote)
        self._foot.setFixedHeight(self.footnote.sizeHint().height() + 6)
        tables = _split({self.view: 62, self.side: 38})
        beside = fill_column(QWidget(), self.question, tables, self._foot, stretched=(tables,))
        super().__init__(_split({self.figure: 42, beside: 58}), ranks, devices, in_range)

        self.outcome: Outcome | None = None
        self._request: Request | None = None
        # The selection that was last turned to. After that, the user's choice of rank holds.
        self._followed: object = None
        self._listed_row: int | None = None
        self._is_marking = self._awaits_rows = False
        self._computing, self._linking = Job(self), Job(self)
        self.chips.changed.connect(self.compute)
        self.figure.point_chosen.connect(self._choose_point)
        self.view.row_chosen.connect(self._open_row)
        self.view.model.modelReset.connect(self._take_rows, Qt.ConnectionType.QueuedConnection)
        self.side.link_chosen.connect(self._follow)
        follow_appearance(self.refresh)

    def wiring(self, state: TimelineState) -> Wiring:
        return [*super().wiring(state), (state.selection.changed, self._follow_selection)]

    def set_state(self, state: TimelineState | None) -> None:
        self.view.forget_filters()
        super().set_state(state)

    def refresh(self) -> None:
        self._request = None
        self._turn_to_selection()
        super().refresh()

    def take_survey(self, survey: Survey) -> None:
        # One choice of chip serves all ranks that were opened together.
        self.chips.offer(soc_of(survey.subject), self.state and weakref.ref(self.state))
        self.compute()

    def compute(self) -> None:
        state, survey, area = self.state, self.survey, self.area()
        if not state or not survey or self.waits_for_sight():
            return
        request = request_for(state, survey.card, survey.subject, area)
        request = replace(request, chip=self.chips.chip)
        if request != self._request:
            self._request, scope = request, time_filter(state, area) if area else ""
            self.view.status.setText(tr("table.working"))
            self._computing.start(partial(outcome_of, request), partial(self._show, scope))

    def show_hint(self, text: str) -> None:
        self._computing.cancel()
        self._linking.cancel()
        self.outcome = None
        self.figure.clear()
        self.question.hide()
        self.view.show_hint(text)
        self.side.show_for(EMPTY)
        self._show_footnote()

    def _show(self, scope: str, outcome: Outcome | str) -> None:
        if isinstance(outcome, str):
            self.show_hint(outcome)
            return
        self._linking.cancel()
        self.outcome, self._awaits_rows, chip = outcome, True, outcome.points.chip
        caption = "  ·  ".join(filter(None, (outcome.table.caption, scope)))
        bandwidth = f"  ·  GM {chip.gm_tb_s:g} TB/s" if chip and chip.gm_tb_s else ""
        has_peaks = chip and (chip.cube_tops_s or chip.vector_tops_s)
        self.question.setText(tr("kernel_roofline.no_peaks" if chip else "kernel_roofline.ask"))
        self.question.setVisible(not has_peaks)
        self.figure.show_chart(outcome.chart, [caption + bandwidth, *outcome.notes[:1]])
        self.view.show_table(outcome.table, caption, empty=tr("analysis.kernel-roofline.empty"))
        self.side.show_for(outcome.table)
        self._show_footnote()

    def _show_footnote(self, first: str = "") -> None:
        lines = [each for each in (first, *(self.outcome.notes if self.outcome else ())) if each]
        self.footnote.setText("  ·  ".join(lines))
        self._foot.setVisible(bool(lines))

    def _take_rows(self) -> None:
        """A row can be selected only once the view has arranged them."""
        if self._awaits_rows and self.outcome and self.view.model.table is self.outcome.table:
            self._awaits_rows = False
            self._mark_selection()

    def _follow_selection(self) -> None:
        if self.waits_for_sight():
            return
        if self._turn_to_selection():
            self.choose_rank()
        elif not self._awaits_rows:
            self._mark_selection()

    def _turn_to_selection(self) -> bool:
        """Takes the rank and device of a newly selected task or card. True if they are others."""
        selection = self.state.selection if self.state else None
        card, chosen = (selection.card, selection.slice) if selection else (None, None)
        is_new, self._followed = (card, chosen) != self._followed, (card, chosen)
        if not is_new or not card or (chosen and not is_task_lane(card.trace, chosen.lane)):
            return False
        if self.survey and card is self.survey.card:
            return False
        self.ranks.chosen, self.device = card.indexed.source, f"{card.device}"
        return True

    def _mark_selection(self) -> None:
        """Leaves the timeline as it is."""
        if not self.state or not self.outcome:
            return
        points, selection = self.outcome.points, self.state.selection
        is_own = selection.card and selection.card.trace is points.request.trace
        group = points.group_of(selection.slice.id) if is_own and selection.slice else None
        row, remark = points.point_of(group), ""
        if row is None and group is not None:
            basis = points.estimates.basis[group]
            part = "selected_out" if basis > Basis.MAC_RATIO else "selected_outside"
            remark = tr(f"kernel_roofline.{part}", reason=basis_text(tr, basis))
        self._show_footnote(remark)
        self._mark(row)
        if row is None:
            self.side.show_for(self.outcome.table)
        elif not self.side.isHidden() and row != self._listed_row:
            self._list(row)

    def _mark(self, row: int | None) -> None:
        self.figure.mark(row)
        self._is_marking = True
        if row is None:
            self.view.grid.selectionModel().clear()
        else:
            self.view.select_row(row)
        self._is_marking = False

    def _choose_point(self, point: int) -> None:
        self._mark(point)
        self._open_row(point)

    def _list(self, row: int) -> None:
        self._listed_row = row
        self.side.show_row(row, None)

    def _open_row(self, row: int) -> None:
        if not self._is_marking and self.outcome and (link_of := self.outcome.table.link):
            self.figure.mark(row)
            self._list(row)
            self._linking.start(partial(link_of, row), self._follow)

    def _follow(self, link: Link | None) -> None:
        if self.state:
            follow(self.state, link)

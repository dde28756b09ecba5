"""Step Changes: what makes a step of one rank slower or faster than its baseline's."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QComboBox, QSplitter, QToolButton, QWidget

from lanescope.core.analysis.request import Request
from lanescope.core.compare.step_changes import OPTIONS, STEP_CHANGES, StepChanges, step_changes
from lanescope.core.errors import RefusedError, attempt
from lanescope.core.tables.table import Table
from lanescope.widgets.analysis.linking import request_for
from lanescope.widgets.analysis.rank_box import RankBox
from lanescope.widgets.analysis.scoped_panel import ScopedPanel
from lanescope.widgets.analysis.survey import Survey
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.charts.picture_button import PictureButton
from lanescope.widgets.compare.state import Partner, comparison_of
from lanescope.widgets.compare.waterfall import Waterfall, save_waterfall
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import Bar, fill_column
from lanescope.widgets.panel import Wiring
from lanescope.widgets.plain import ElidedLabel, hint_label
from lanescope.widgets.preferences import Preferences
from lanescope.widgets.tables.view import TableView
from lanescope.widgets.timeline.state import TimelineState

_BY = "step_changes_by"
_WIDTHS = (6000, 4000)


def _changes_of(request: Request, partner: Partner) -> StepChanges | RefusedError:
    return attempt(lambda: step_changes(request, partner.request_like(request)))


def _change_first(table: Table) -> Table:
    """Beside the chart there is room for few columns."""
    name, change = table.column("name"), table.column("difference_total_ns")
    rest = [each for each in table.columns if each.id not in (name.id, change.id, "kind")]
    first = name, replace(change, heading=tr("compare.difference"))
    return replace(table, columns=(*first, *rest, table.column("kind")))


class StepChangesPanel(ScopedPanel):
    follows_area = False

    def __init__(self, preferences: Preferences) -> None:
        content, ranks, devices = QWidget(), RankBox(), QComboBox()
        super().__init__(content, ranks, devices, QCheckBox(content))
        self.in_range.hide()  # whole runs are compared
        self.waterfall, self.view = Waterfall(), TableView(STEP_CHANGES)
        self.summary, self.hint = ElidedLabel(""), hint_label()
        self.by, self.align_button = QComboBox(), QToolButton()
        for choice in OPTIONS["by"]:
            self.by.addItem("", choice)
        self.by.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.by.setCurrentIndex(max(self.by.findData(preferences.get(_BY, "")), 0))
        self.picture_button = PictureButton(STEP_CHANGES, self._export)
        bar = Bar(self.summary, self.by, self.align_button, self.picture_button)
        bar.row.insertWidget(0, ranks)
        bar.row.insertWidget(1, devices)
        self._halves = QSplitter(childrenCollapsible=False, handleWidth=1)
        self._halves.addWidget(self.waterfall)
        self._halves.addWidget(self.view)
        self._halves.setSizes(_WIDTHS)
        fill_column(content, bar, self._halves, self.hint, stretched=(self._halves, self.hint))

        self.changes: StepChanges | None = None
        self._asked: tuple[Request, Partner] | None = None
        self._computing, self._linking = Job(self), Job(self)
        self.by.currentIndexChanged.connect(self.compute)
        self.by.activated.connect(lambda: preferences.set(**{_BY: self.by.currentData()}))
        self.align_button.clicked.connect(self._align)
        self.waterfall.row_chosen.connect(self.view.select_row)
        self.waterfall.row_chosen.connect(self._open_row)  # also if the row is current already
        self.view.row_chosen.connect(self._open_row)
        follow_appearance(self.refresh)

    def wiring(self, state: TimelineState) -> Wiring:
        return [
            *((signal, self.take_cards) for signal in (state.cards_added, state.renamed)),
            (state.selection.reveal_wanted, self.follow_rank),
            (comparison_of(state).changed, self.compute),
        ]

    def refresh(self) -> None:
        for index, choice in enumerate(OPTIONS["by"]):
            self.by.setItemText(index, tr(f"step_changes.by.{choice}"))
        self.align_button.setText(tr("side_by_side.button"))
        self.align_button.setToolTip(tr("action.align_with_baseline"))
        self.summary.tip = tr(f"analysis.{STEP_CHANGES}.tip")
        super().refresh()

    def take_survey(self, _: Survey) -> None:
        self.compute()

    def show_hint(self, text: str) -> None:
        self._computing.cancel()
        self._asked = None
        self._show(None, text)

    def compute(self) -> None:
        state, survey = self.state, self.survey
        if not state or not survey or self.waits_for_sight():
            return
        partner = comparison_of(state).partner(survey.card)
        if not partner or not partner.card:
            is_baseline = partner and partner.baseline.holds(state, survey.card)
            hint = tr("step_changes.is_baseline" if is_baseline else "step_changes.no_baseline")
            self.show_hint(partner.text if partner and not is_baseline else hint)
            return
        request = request_for(state, survey.card, survey.subject, None)
        asked = replace(request, options={"by": self.by.currentData()}), partner
        if asked != self._asked:
            self.show_hint(tr("table.working"))
            self._asked = asked
            self._computing.start(partial(_changes_of, *asked), self._take_changes)

    def _take_changes(self, outcome: StepChanges | RefusedError) -> None:
        if isinstance(outcome, RefusedError):
            self._show(None, outcome.text(tr))
        else:
            self._show(outcome)

    def _show(self, changes: StepChanges | None, hint: str = "") -> None:
        self._linking.cancel()
        self.changes = changes
        self.hint.setText(hint)
        self.hint.setVisible(not changes)
        self._halves.setVisible(bool(changes))
        self.waterfall.show_changes(changes)
        self.waterfall.mark(None)
        for widget in (self.by, self.align_button, self.picture_button):
            widget.setEnabled(bool(changes))
        if changes and self._asked:
            self.summary.setText(f"{changes.summary(tr)}  ·  {self._asked[1].text}")
            self.view.show_table(_change_first(changes.table), changes.steps.text(tr))
        else:
            self.summary.setText("")
            self.view.show_hint("")

    def _open_row(self, row: int) -> None:
        self.waterfall.mark(row)
        if self.state and self.changes and (link_of := self.changes.table.link):
            self._linking.start(partial(link_of, row), comparison_of(self.state).follow)

    def _align(self) -> None:
        if self.state and self.survey:
            comparison_of(self.state).alignment_wanted.emit(self.survey.card)

    def _export(self, path: Path) -> None:
        if self.changes and self._asked:
            save_waterfall(
                self.changes, path, f"{self.ranks.currentText()}  ·  {self._asked[1].text}"
            )

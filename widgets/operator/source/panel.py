"""Source: which lines and instructions the time goes to."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox, QSplitter, QWidget

from lanescope.core.operator.analysis import OperatorRequest
from lanescope.core.operator.container import Kind
from lanescope.core.operator.hot_spots.columns import metric_title
from lanescope.core.operator.hot_spots.links import Place
from lanescope.core.operator.hot_spots.presence import records_of
from lanescope.core.operator.hot_spots.source_file import file_name
from lanescope.core.operator.hot_spots.source_view import Choice, SourceView, source_view
from lanescope.core.operator.operator import Operator
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import Bar, fill_column
from lanescope.widgets.operator.panel import OperatorPanel
from lanescope.widgets.operator.parts import AdviceStrip
from lanescope.widgets.operator.source.pane import CodePane
from lanescope.widgets.operator.state import OperatorState
from lanescope.widgets.plain import shortened, tooltip
from lanescope.widgets.preferences import Preferences

# With less room, the instructions go below the source.
_SIDE_BY_SIDE_WIDTH, _WITH_BASELINE_WIDTH = 760, 1050
_LONGEST_CHOICE = 120


class SourcePanel(OperatorPanel[SourceView]):
    def __init__(self, state: OperatorState, preferences: Preferences) -> None:
        self._choice = Choice()
        self.view: SourceView | None = None
        self._viewed: Operator | None = None
        # The lines to mark once their file is shown.
        self._awaited: list[Place] = []
        super().__init__(state, preferences)

    @staticmethod
    def applies(operator: Operator) -> bool:
        return bool(records_of(operator, Kind.SOURCE, Kind.LINES, Kind.INSTRUCTIONS))

    def build(self) -> QWidget:
        self.files, self.cores, self.metrics = (QComboBox(maxVisibleItems=24) for _ in range(3))
        for box, name in ((self.files, "path"), (self.cores, "core"), (self.metrics, "metric")):
            box.setMinimumContentsLength(16)
            box.setSizeAdjustPolicy(box.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.activated.connect(
                lambda _, box=box, name=name: self._choose(name, box.currentData())
            )
        self.notices = AdviceStrip()
        self.lines = CodePane("source-lines", can_narrow=False)
        self.instructions = CodePane("instructions", can_narrow=True)
        self._splitter = QSplitter(childrenCollapsible=False)
        self._splitter.addWidget(self.lines)
        self._splitter.addWidget(self.instructions)
        self._splitter.setSizes([5600, 4400])
        self.lines.row_chosen.connect(self._follow_line)
        self.instructions.row_chosen.connect(self._follow_instruction)
        bar = Bar(self.files, self.cores, self.metrics)
        return fill_column(
            QWidget(), bar, self.notices, self._splitter, stretched=(self._splitter,)
        )

    def prepare(self, request: OperatorRequest) -> SourceView:
        return source_view(request, self._choice)

    def present(self, view: SourceView) -> None:
        before = self.view if self._viewed is self.state.operator else None
        self.view, self._viewed = view, self.state.operator
        is_same_file = before is not None and before.choice.path == view.choice.path
        self._offer_choices(view)
        self.notices.show_advice(view.notices)
        self.lines.setVisible(bool(view.paths) or not view.instructions)
        self.lines.caption.setText(file_name(view.choice.path or ""))
        self.lines.show_sheet(view.lines, keeps_place=is_same_file)
        self.instructions.setVisible(bool(view.instructions))
        if view.instructions:
            self.instructions.show_sheet(view.instructions, keeps_place=before is not None)
        self._arrange()
        awaited, self._awaited = self._awaited, []
        if awaited and before:
            self._mark_lines(awaited)
        elif is_same_file:
            self._count_instructions()
        elif len(view.lines.hottest):
            self.layout().activate()  # type: ignore[union-attr]
            self.lines.choose(int(view.lines.hottest[0]))
        else:
            self.instructions.mark(view.lines.hottest)
            self._count_instructions()

    def resizeEvent(self, _: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        if self.view:
            needed = _WITH_BASELINE_WIDTH if self.view.is_compared else _SIDE_BY_SIDE_WIDTH
            is_wide = self.width() >= needed
            sides = Qt.Orientation.Horizontal if is_wide else Qt.Orientation.Vertical
            self._splitter.setOrientation(sides)

    def _offer_choices(self, view: SourceView) -> None:
        files = [(f"{file_name(path)}  ({path})", path) for path in view.paths]
        cores = [(tr("hot_spots.all_cores"), None), *((core, core) for core in view.cores)]
        metrics = [(metric_title(name, tr), name) for name in view.metrics]
        _offer(self.files, files, view.choice.path, tr("hot_spots.file_tip"))
        _offer(self.cores, cores, view.choice.core, tr("hot_spots.core_tip"))
        _offer(self.metrics, metrics, view.choice.metric, tr("hot_spots.metric_tip"))

    def _choose(self, name: str, value: str | None) -> None:
        self._choice = self._choice._replace(**{name: value})
        self.refresh()

    def _follow_line(self, row: int) -> None:
        view = self.view
        if view and view.links:
            place = Place(view.choice.path or "", int(view.line_numbers[row]))
            self.lines.unmark()
            self.instructions.mark(view.links.instructions_of(place))
        self._count_instructions()

    def _follow_instruction(self, row: int) -> None:
        view = self.view
        if not (view and view.links):
            return
        places = view.links.places_of(row)
        if not places or any(place.path == view.choice.path for place in places):
            self._mark_lines(places)
        else:
            self._awaited = places
            self._choose("path", places[0].path)

    def _mark_lines(self, places: Sequence[Place]) -> None:
        assert self.view
        numbers = [place.line for place in places if place.path == self.view.choice.path]
        self.lines.mark(np.flatnonzero(np.isin(self.view.line_numbers, numbers)))
        # Marks that are left from another line would now mislead.
        if (row := self.instructions.current) is None or not self.instructions.grid.is_linked[row]:
            self.instructions.unmark()
        self._count_instructions()

    def _count_instructions(self) -> None:
        pane = self.instructions
        total, linked = pane.grid.sheet.table.row_count, len(pane.linked)
        key = "hot_spots.linked" if linked else "hot_spots.instructions"
        pane.caption.setText(tr(key, total=f"{total:,}", count=f"{linked:,}"))


def _offer(
    box: QComboBox, choices: Sequence[tuple[str, str | None]], chosen: str | None, tip: str
) -> None:
    box.clear()
    for text, value in choices:
        box.addItem(shortened(text, _LONGEST_CHOICE), value)
    box.setCurrentIndex(next((n for n, each in enumerate(choices) if each[1] == chosen), 0))
    box.setEnabled(len(choices) > 1)
    box.setToolTip(tooltip(tip))

"""Chooses the baseline among the operators that are open."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox

from lanescope.core.operator.discovery import distinct_titles
from lanescope.core.operator.operator import Operator
from lanescope.widgets.language import tr
from lanescope.widgets.operator.state import OperatorState
from lanescope.widgets.plain import tooltip

_WIDEST_LIST, _LIST_PADDING = 700, 30


class BaselineBox(QComboBox):
    def __init__(self, state: OperatorState) -> None:
        super().__init__(maxVisibleItems=20, minimumContentsLength=8)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.view().setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self._state = state
        self._choices: list[Operator | None] = []
        self.activated.connect(lambda index: state.set_baseline(self._choices[index]))

    def fill(self) -> None:
        state = self._state
        # The place leads, since a narrow box cuts off the end.
        distinct = distinct_titles([each.source for each in state.offered], "{place} · {title}")
        titles = dict(zip(state.offered, distinct, strict=True))
        others = [
            each for each in state.offered if each is not state.operator or each is state.baseline
        ]
        self._choices = [None, *others]
        self.clear()
        self.addItem(tr("base_info.no_baseline" if others else "base_info.no_other"))
        for index, operator in enumerate(others, 1):
            self.addItem(titles[operator])
            tip = tooltip(str(operator.source.path), title=titles[operator])
            self.setItemData(index, tip, Qt.ItemDataRole.ToolTipRole)
            if operator is state.baseline:
                self.setCurrentIndex(index)
        self.setEnabled(bool(others))
        self.setToolTip(self.currentData(Qt.ItemDataRole.ToolTipRole) or "")
        widest = max(map(self.fontMetrics().horizontalAdvance, titles.values()), default=0)
        self.view().setMinimumWidth(min(widest + _LIST_PADDING, _WIDEST_LIST))

"""The Base Info dock."""

from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QSizePolicy, QWidget

from lanescope.core.errors import RefusedError
from lanescope.core.operator.analysis import OperatorRequest
from lanescope.core.operator.operator import Operator
from lanescope.core.roofline.operator_roofline import roofline_of
from lanescope.core.roofline.wording import verdicts
from lanescope.core.tables.table import Table
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import Bar, fill_column
from lanescope.widgets.operator.info.baseline_box import BaselineBox
from lanescope.widgets.operator.info.blocks import BlocksView, durations_table
from lanescope.widgets.operator.info.summary import Side, Summary
from lanescope.widgets.operator.panel import OperatorPanel
from lanescope.widgets.plain import plain_label

_LEAST_TABLE_HEIGHT = 150


class _Prepared(NamedTuple):
    own: Side
    baseline: Side | None
    verdicts: list[str]
    durations: Table


def _side(operator: Operator) -> Side:
    return Side(operator.source.title, operator.info, operator.notices(tr))


class InfoPanel(OperatorPanel[_Prepared]):
    @staticmethod
    def applies(operator: Operator) -> bool:
        return True

    def sizeHint(self) -> QSize:
        return QSize(340, 300)

    def build(self) -> QWidget:
        self.chooser, self._chooser_label = BaselineBox(self.state), plain_label()
        self.summary, self.blocks = Summary(), BlocksView()
        self.summary.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.blocks.setMinimumHeight(_LEAST_TABLE_HEIGHT)
        self.blocks.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.state.offered_changed.connect(self.refresh)
        bar = Bar(self.chooser)
        bar.row.insertWidget(0, self._chooser_label)
        return fill_column(QWidget(), bar, self.summary, self.blocks, stretched=(self.blocks,))

    def prepare(self, request: OperatorRequest) -> _Prepared:
        baseline = _side(request.baseline) if request.baseline else None
        # Without a chip nothing is estimated, which leaves the stored verdicts.
        stored = verdicts(roofline_of(request, lambda _: None), tr)
        names = [name or rest for name, rest in stored]
        return _Prepared(_side(request.operator), baseline, names, durations_table(request))

    def present(self, prepared: _Prepared) -> None:
        self._chooser_label.setText(tr("compare.baseline"))
        self.chooser.fill()
        own, baseline, stored, durations = prepared
        self.summary.describe(own, baseline, stored, self._hint(), self._refusal())
        self.blocks.show_table(durations, tr("base_info.durations"))
        self.blocks.setVisible(bool(durations.row_count))

    def _hint(self) -> str:
        if self.state.baseline is self.state.operator:
            return tr("base_info.is_baseline")
        return "" if self.chooser.isEnabled() else tr("base_info.get_baseline")

    def _refusal(self) -> str:
        try:
            if request := self.state.request:
                request.require_comparable()
        except RefusedError as refusal:
            return tr("base_info.incomparable", **refusal.details)
        return ""

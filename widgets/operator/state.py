"""Which operator the panels show, against which baseline. Panels never call each other."""

from PySide6.QtCore import QObject, Signal

from lanescope.core.operator.analysis import OperatorRequest
from lanescope.core.operator.model import Block
from lanescope.core.operator.operator import Operator
from lanescope.widgets.language import tr


class OperatorState(QObject):
    changed = Signal()
    block_changed = Signal()
    # The operators that can be a baseline have changed.
    offered_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.operator: Operator | None = None
        self.baseline: Operator | None = None
        self.offered: list[Operator] = []
        # A panel that lacks this block shows its first.
        self.block: Block = 0

    @property
    def request(self) -> OperatorRequest | None:
        baseline = None if self.baseline is self.operator else self.baseline
        return OperatorRequest(self.operator, baseline, translate=tr) if self.operator else None

    def offer(self, operators: list[Operator]) -> None:
        if operators != self.offered:
            self.offered = operators
            self.offered_changed.emit()
            if self.baseline not in operators:
                self.set_baseline(None)

    def show(self, operator: Operator | None) -> None:
        if operator is not self.operator:
            self.operator = operator
            self.changed.emit()

    def set_baseline(self, baseline: Operator | None) -> None:
        if baseline is not self.baseline:
            self.baseline = baseline
            self.changed.emit()

    def choose_block(self, block: Block) -> None:
        if block != self.block:
            self.block = block
            self.block_changed.emit()

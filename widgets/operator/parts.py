"""Small parts that several operator panels have."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QLabel

from lanescope.core.operator.model import Block
from lanescope.widgets.language import tr
from lanescope.widgets.operator.state import OperatorState
from lanescope.widgets.plain import paragraphs, shortened

_MOST_LINES, _LONGEST_LINE = 5, 400


def shown_block(state: OperatorState, blocks: Sequence[Block]) -> Block:
    return state.block if state.block in blocks or not blocks else blocks[0]


class BlockBox(QComboBox):
    """All panels show the same block."""

    def __init__(self, state: OperatorState) -> None:
        super().__init__(maxVisibleItems=20)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._state = state
        self._blocks: Sequence[Block] = ()
        self.activated.connect(lambda index: state.choose_block(self._blocks[index]))

    def offer(self, blocks: Sequence[Block]) -> None:
        self._blocks = blocks
        self.clear()
        self.addItems(
            [tr("operator.all_cores") if n is None else tr("operator.block", id=n) for n in blocks]
        )
        if blocks:
            self.setCurrentIndex(blocks.index(shown_block(self._state, blocks)))


class AdviceStrip(QLabel):
    """The profiler's advice, in its own words. The tooltip has what does not fit."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setObjectName("notice")
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)

    def show_advice(self, advice: Iterable[str]) -> None:
        lines = [shortened(line, _LONGEST_LINE) for line in dict.fromkeys(advice) if line]
        shown = lines if len(lines) <= _MOST_LINES else lines[: _MOST_LINES - 1]
        more = [tr("message.more", count=len(lines) - len(shown))] * (shown != lines)
        self.setText("\n".join(shown + more))
        self.setToolTip(paragraphs(*lines[:40]) if more else "")
        self.setVisible(bool(lines))

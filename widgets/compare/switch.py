"""Lets a panel show its own run alone while a baseline is marked."""

from PySide6.QtWidgets import QToolButton

from lanescope.core.trace.view.card import Card
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.compare.state import Partner, comparison_of
from lanescope.widgets.language import tr
from lanescope.widgets.plain import paragraphs
from lanescope.widgets.timeline.state import TimelineState


class CompareSwitch(QToolButton):
    def __init__(self) -> None:
        super().__init__()
        self.setCheckable(True)
        self.setChecked(True)
        self.hide()
        follow_appearance(self._refresh)

    def partners(self, state: TimelineState, cards: list[Card]) -> list[Partner]:
        """One for each card, or none. It shows only while there is something to compare with."""
        found = comparison_of(state).partners(cards)
        can_compare = any(each.card for each in found)
        self.setVisible(can_compare)
        return found if self.isChecked() or not can_compare else []

    def _refresh(self) -> None:
        self.setText(tr("comparing.switch"))
        self.setToolTip(paragraphs(tr("comparing.switch_tip")))

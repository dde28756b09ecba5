"""Fills the operator's docks when the first is shown, and offers those that apply to it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from lanescope.app.docks import OPERATOR_TABS, Docks
from lanescope.core.operator.operator import Operator
from lanescope.widgets.jobs import Job
from lanescope.widgets.operator.state import OperatorState
from lanescope.widgets.preferences import Preferences

if TYPE_CHECKING:
    from lanescope.widgets.operator.panel import OperatorPanel

_Kinds = dict[str, type["OperatorPanel[Any]"]]


def _survey(operator: Operator) -> tuple[_Kinds, set[str]]:
    kinds: _Kinds = import_module("lanescope.widgets.operator.panels").PANELS
    names = {name for name, kind in kinds.items() if kind.applies(operator)}
    # With nothing in the middle, the side docks would take its room and keep it.
    return kinds, names | {OPERATOR_TABS[0]} if names.isdisjoint(OPERATOR_TABS) else names


class OperatorDocks(QObject):
    offered = Signal()

    def __init__(self, state: OperatorState, docks: Docks, preferences: Preferences) -> None:
        super().__init__(state)
        self.panels: dict[str, OperatorPanel[Any]] = {}
        self._state, self._docks, self._preferences = state, docks, preferences
        self._in_sight: dict[str, bool] = {}
        self._job = Job(self)
        for name, dock in docks.by_name.items():
            dock.visibilityChanged.connect(lambda shows, name=name: self._see(name, shows))

    def show(self, operator: Operator | None) -> None:
        self._state.show(operator)
        if operator:
            self._job.start(lambda: _survey(operator), self._offer)

    def _see(self, name: str, is_in_sight: bool) -> None:
        self._in_sight[name] = is_in_sight
        if name in self.panels:
            self.panels[name].set_in_sight(is_in_sight)

    def _offer(self, outcome: tuple[_Kinds, set[str]]) -> None:
        kinds, names = outcome
        self._docks.offer(names)
        for name in names - self.panels.keys():
            panel = self.panels[name] = kinds[name](self._state, self._preferences)
            self._docks.by_name[name].setWidget(panel)
            panel.set_in_sight(self._in_sight.get(name, False))
        self.offered.emit()

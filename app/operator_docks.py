"""Offers the docks that apply to an operator."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from lanescope.app.docks import OPERATOR_TABS, Docks
from lanescope.app.lazy_docks import LazyDocks
from lanescope.core.operator.operator import Operator
from lanescope.widgets.operator.state import OperatorState
from lanescope.widgets.preferences import Preferences

if TYPE_CHECKING:
    from lanescope.widgets.operator.panel import OperatorPanel


class OperatorDocks(LazyDocks["OperatorPanel[Any]"]):
    def __init__(self, state: OperatorState, docks: Docks, preferences: Preferences) -> None:
        super().__init__(docks, state)
        self._state, self._preferences = state, preferences

    def show(self, operator: Operator | None) -> None:
        self._job.cancel()
        self._state.show(operator)
        if operator:
            self._job.start(partial(self._survey, operator), self._offer)

    def _survey(self, operator: Operator) -> dict[str, Callable[[], "OperatorPanel[Any]"]]:
        kinds = import_module("lanescope.widgets.operator.panels").PANELS
        names = {name for name, kind in kinds.items() if kind.applies(operator)}
        # With nothing in the middle, the side docks would take its room and keep it.
        if names.isdisjoint(OPERATOR_TABS):
            names.add(OPERATOR_TABS[0])
        return {name: partial(kinds[name], self._state, self._preferences) for name in names}

"""What the panels of an operator share."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from lanescope.core.errors import RefusedError
from lanescope.core.operator.analysis import OperatorRequest
from lanescope.core.operator.operator import Operator
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.operator.state import OperatorState
from lanescope.widgets.preferences import Preferences
from lanescope.widgets.prepared_panel import PreparedPanel

T = TypeVar("T")


class OperatorPanel(PreparedPanel[T]):
    no_data = "operator.no_data"

    def __init__(self, state: OperatorState, preferences: Preferences) -> None:
        super().__init__(preferences)
        self.state = state
        state.changed.connect(self.refresh)
        follow_appearance(self.refresh)

    @staticmethod
    def applies(operator: Operator) -> bool:
        """Runs off the UI thread, for every panel, so it parses nothing large."""
        raise NotImplementedError

    def prepare(self, request: OperatorRequest) -> T:
        """Runs off the UI thread, and may raise RefusedError."""
        raise NotImplementedError

    def task(self) -> tuple[Operator, Callable[[], T | None]] | None:
        request = self.state.request
        return (request.operator, partial(self._prepared, request)) if request else None

    def _prepared(self, request: OperatorRequest) -> T | None:
        try:
            request.require_comparable()
        except RefusedError:  # Base Info says why
            request = replace(request, baseline=None)
        return self.prepare(request) if self.applies(request.operator) else None

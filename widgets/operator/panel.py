"""What the panels of an operator share: they prepare off the UI thread, and only when in sight."""

from dataclasses import replace
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedLayout, QWidget

from lanescope.core.errors import RefusedError
from lanescope.core.operator.analysis import OperatorRequest
from lanescope.core.operator.operator import Operator
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.operator.state import OperatorState
from lanescope.widgets.panel import Watcher
from lanescope.widgets.plain import plain_label
from lanescope.widgets.preferences import Preferences

T = TypeVar("T")


class OperatorPanel(Watcher, Generic[T]):
    """It is built when it first shows, so that the window starts no slower."""

    def __init__(self, state: OperatorState, preferences: Preferences) -> None:
        super().__init__()
        self.state, self.preferences = state, preferences
        self.hint = plain_label("hint")
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.hint.setWordWrap(True)
        self._pages, self._job = QStackedLayout(self), Job(self)
        self._pages.addWidget(self.hint)
        self._shown: Operator | None = None
        state.changed.connect(self.refresh)
        follow_appearance(self.refresh)

    @staticmethod
    def applies(operator: Operator) -> bool:
        """Runs off the UI thread, for every panel, so it parses nothing large."""
        raise NotImplementedError

    def build(self) -> QWidget:
        """Makes the content, once, after the first `prepare`."""
        raise NotImplementedError

    def prepare(self, request: OperatorRequest) -> T:
        """Runs off the UI thread, and may raise RefusedError."""
        raise NotImplementedError

    def present(self, prepared: T) -> None:
        """Also after each change of language or theme."""
        raise NotImplementedError

    def refresh(self) -> None:
        self._job.cancel()
        request = self.state.request
        if not request or request.operator is not self._shown:
            self._shown = None
            self._show_hint(tr("table.working"))
        if request and not self.waits_for_sight():
            self._job.start(lambda: self._prepared(request), self._take)

    def _prepared(self, request: OperatorRequest) -> tuple[Operator, T] | RefusedError | None:
        try:
            request.require_comparable()
        except RefusedError:  # Base Info says why
            request = replace(request, baseline=None)
        try:
            return (
                (request.operator, self.prepare(request))
                if self.applies(request.operator)
                else None
            )
        except RefusedError as refusal:
            return refusal

    def _take(self, outcome: tuple[Operator, T] | RefusedError | None) -> None:
        if isinstance(outcome, tuple):
            if self._pages.count() == 1:
                self._pages.addWidget(self.build())
            self._shown = outcome[0]
            self._pages.setCurrentIndex(1)
            self.present(outcome[1])
        else:
            self._show_hint(outcome.text(tr) if outcome else tr("operator.no_data"))

    def _show_hint(self, text: str) -> None:
        self.hint.setText(text)
        self._pages.setCurrentIndex(0)

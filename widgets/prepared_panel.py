"""A panel that prepares off the UI thread, and only when in sight."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtWidgets import QStackedLayout, QWidget

from lanescope.core.errors import RefusedError, attempt
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.panel import Watcher
from lanescope.widgets.plain import hint_label
from lanescope.widgets.preferences import Preferences

T = TypeVar("T")


class PreparedPanel(Watcher, Generic[T]):
    """It is built when it first shows, so that the window starts no slower."""

    # The key of what it says when the work gives None.
    no_data: str

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        self.hint = hint_label()
        self._pages, self._job = QStackedLayout(self), Job(self)
        self._pages.addWidget(self.hint)
        self._shown: object = None

    def task(self) -> tuple[object, Callable[[], T | None]] | None:
        """What it is to show, and the work that prepares it, which may raise RefusedError."""
        raise NotImplementedError

    def build(self) -> QWidget:
        """Makes the content, once, after the first work."""
        raise NotImplementedError

    def present(self, prepared: T) -> None:
        """Also after each change of language or theme."""
        raise NotImplementedError

    def refresh(self) -> None:
        self._job.cancel()
        task = self.task()
        if not task or task[0] is not self._shown:
            self._shown = None
            self._show_hint(tr("table.working"))
        if task and not self.waits_for_sight():
            subject, work = task
            self._job.start(lambda: attempt(work), lambda outcome: self._take(subject, outcome))

    def _take(self, subject: object, outcome: T | RefusedError | None) -> None:
        if outcome is None:
            self._show_hint(tr(self.no_data))
        elif isinstance(outcome, RefusedError):
            self._show_hint(outcome.text(tr))
        else:
            if self._pages.count() == 1:
                self._pages.addWidget(self.build())
            self._shown = subject
            self._pages.setCurrentIndex(1)
            self.present(outcome)

    def _show_hint(self, text: str) -> None:
        self.hint.setText(text)
        self._pages.setCurrentIndex(0)

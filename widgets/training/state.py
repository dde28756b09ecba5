"""Which runs the pages show. Pages never call each other."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from lanescope.widgets.jobs import Job
from lanescope.widgets.training.notes import Notes

if TYPE_CHECKING:
    from lanescope.core.training.log_root import LogRoot
    from lanescope.core.training.run import Run


class TrainingState(QObject):
    # Another run or root is shown, or their files have changed.
    changed = Signal()
    # Runs came or went.
    runs_changed = Signal()
    # A run, or None for the root, and the name of the dock to bring to the front.
    page_wanted = Signal(object, str)
    # A GraphSource of the run.
    graph_wanted = Signal(object)
    # The path of one of the run's timelines.
    timeline_wanted = Signal(object)
    # A refresh that the user asked for has begun, or has ended.
    refreshing = Signal(bool)
    # A function that gives the message.
    warned = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.root: LogRoot | None = None
        self.run: Run | None = None
        self.notes = Notes(self)
        self.notes.warned.connect(self.warned)
        # In seconds.
        self.auto_refresh: int | None = None
        self._job, self._is_asked_again = Job(self), False
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._refresh_if_idle)

    def show(self, root: "LogRoot | None", run: "Run | None") -> None:
        if root is not self.root:
            self.notes.open(root.runs if root else ())
        if root is not self.root or run is not self.run:
            self.root, self.run = root, run
            self.changed.emit()

    def refresh(self) -> None:
        """Reads what was written since, off the UI thread."""
        # A request that overtook a running one would drop its news.
        self._is_asked_again = self._job.is_busy
        self._refresh_if_idle()
        self.refreshing.emit(self._job.is_busy)

    def set_auto_refresh(self, seconds: int | None) -> None:
        self.auto_refresh = seconds
        if seconds:
            self._timer.start(round(seconds * 1000))
        else:
            self._timer.stop()

    def save_now(self) -> bool:
        """False if it fails."""
        return self.notes.save_now()

    def _refresh_if_idle(self) -> None:
        if (root := self.root) and not self._job.is_busy:
            before = set(root.runs)
            self._job.start(root.refresh, lambda news: self._take(root, before, bool(news)))

    def _take(self, root: "LogRoot", before: set["Run"], has_news: bool) -> None:
        if root is self.root and has_news:
            self.notes.follow(root.runs)
            if set(root.runs) != before:
                self.runs_changed.emit()
            self.changed.emit()
        if self._is_asked_again:
            self.refresh()
        else:
            self.refreshing.emit(False)

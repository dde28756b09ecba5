"""Which runs the pages show. Pages never call each other."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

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
    # A function that gives the message.
    warned = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.root: LogRoot | None = None
        self.run: Run | None = None

    def show(self, root: "LogRoot | None", run: "Run | None") -> None:
        if root is not self.root or run is not self.run:
            self.root, self.run = root, run
            self.changed.emit()

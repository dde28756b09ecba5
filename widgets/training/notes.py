"""What the user makes about runs, for widgets: saved in the background, a failure as a message."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from lanescope.core.training.notes import RunNotes
from lanescope.widgets.dialogs import not_saved
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr

if TYPE_CHECKING:
    from lanescope.core.training.run import Run

# Whether the disk had news, and why saving failed.
_Outcome = tuple[bool, Callable[[], str] | None]


class Notes(QObject):
    changed = Signal()
    # A function that gives the message.
    warned = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._current = RunNotes(())
        # Of roots that were shown before, until they are saved.
        self._earlier: list[RunNotes] = []
        self._is_failing = False
        self._job = Job(self)

    def get(self, run: "Run", key: str, default: Any = None) -> Any:
        """Any thread may ask."""
        for notes in self._earlier:
            if run in notes.runs:
                return notes.get(run, key, default)
        return self._current.get(run, key, default)

    def set(self, run: "Run", key: str, value: object) -> None:
        """A JSON value, or None to remove it."""
        owner = next((notes for notes in self._earlier if run in notes.runs), self._current)
        owner.set(run, key, value)
        self._start_sync()
        self.changed.emit()

    def open(self, runs: Sequence["Run"]) -> None:
        self._earlier = [*self._earlier, self._current]
        self._current = RunNotes(())
        self.follow(runs)

    def follow(self, runs: Sequence["Run"]) -> None:
        """After the runs or their files have changed."""
        self._current.runs = tuple(runs)
        self._start_sync()

    def save_now(self) -> bool:
        """False if it fails."""
        self._job.cancel()
        self._job.finish()
        self._is_failing = False
        self._take(_sync([each for each in (*self._earlier, self._current) if each.has_unsaved]))
        return not self._is_failing

    def _start_sync(self) -> None:
        wanted = [each for each in self._earlier if each.has_unsaved]
        if self._current.runs or self._current.has_unsaved:
            wanted.append(self._current)
        self._job.start(partial(_sync, wanted), self._take)

    def _take(self, outcome: _Outcome) -> None:
        has_news, failure = outcome
        for notes in (*self._earlier, self._current):
            if aside := notes.file.set_aside:
                notes.file.set_aside = None
                self.warned.emit(partial(tr, "error.set_aside", path=aside))
        if failure and not self._is_failing:
            self.warned.emit(failure)
        self._is_failing = failure is not None
        self._earlier = [each for each in self._earlier if each.has_unsaved]
        if has_news:
            self.changed.emit()


def _sync(all_notes: list[RunNotes]) -> _Outcome:
    has_news, failure = False, None
    for notes in all_notes:
        try:
            has_news |= notes.sync()
        except OSError as error:
            failure = not_saved(notes.file.path, error)
    return has_news, failure

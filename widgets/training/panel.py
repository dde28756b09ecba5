"""What the pages of one run share, and the pages of all runs."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from lanescope.core.training.run import Run
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.preferences import Preferences
from lanescope.widgets.prepared_panel import PreparedPanel
from lanescope.widgets.training.notices import Notices
from lanescope.widgets.training.state import TrainingState

T = TypeVar("T")


class TrainingPanel(PreparedPanel[T]):
    """It is presented again when a log grows, and then keeps what the user has chosen."""

    no_data = "training.no_data"

    def __init__(self, state: TrainingState, preferences: Preferences) -> None:
        super().__init__(preferences)
        self.state, self.notices = state, Notices()
        # Above the hint too, since damage may be why there is nothing to show.
        self._pages.setMenuBar(self.notices)
        state.changed.connect(self.refresh)
        follow_appearance(self.refresh)


class RunPanel(TrainingPanel[T]):
    shows_logs = True

    def refresh(self) -> None:
        super().refresh()
        run = self.state.run
        self.notices.show_runs([run] if run and self.shows_logs and self.is_in_sight else [])

    def prepare(self, run: Run) -> T | None:
        """Runs off the UI thread, and may raise RefusedError."""
        raise NotImplementedError

    def task(self) -> tuple[Run, Callable[[], T | None]] | None:
        run = self.state.run
        return (run, partial(self.prepare, run)) if run else None


class RootPanel(TrainingPanel[T]):
    def prepare(self, runs: Sequence[Run]) -> T | None:
        """Runs off the UI thread, and may raise RefusedError."""
        raise NotImplementedError

    def task(self) -> tuple[object, Callable[[], T | None]] | None:
        root = self.state.root
        return (root, partial(self.prepare, root.runs)) if root else None

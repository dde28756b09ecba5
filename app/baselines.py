"""The one baseline that all open profiles are compared with."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from lanescope.app.workspace import Profile, Workspace
from lanescope.core.trace.discovery import RankSource
from lanescope.widgets.compare.state import Baseline, comparison_of

if TYPE_CHECKING:
    from lanescope.app.side_by_side import SideBySide


class Baselines(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self.profile: Profile | None = None
        # None for all of the profile's ranks.
        self.source: RankSource | None = None
        self._workspace, self._window = workspace, window
        self._known: set[Profile] = set()
        workspace.current_changed.connect(self._spread)
        workspace.closed.connect(self._spread)

    def mark(self, profile: Profile | None, source: RankSource | None = None) -> None:
        self.profile, self.source = profile, source
        for each in [each for each in self._workspace.profiles if each.label]:
            self._workspace.close(each)  # it shows the old baseline
        self._spread()
        self.changed.emit()

    @cached_property
    def side_by_side(self) -> "SideBySide":
        from lanescope.app.side_by_side import SideBySide  # late, for a quick start

        return SideBySide(self._workspace, self._window)

    def _spread(self) -> None:
        profiles, marked = self._workspace.profiles, self.profile
        if marked and marked not in profiles:
            self.mark(None)
            return
        baseline = Baseline(marked.timeline, self.source, lambda: marked.title) if marked else None
        for profile in profiles:
            comparison = comparison_of(profile.timeline)
            if profile not in self._known:
                comparison.baseline_wanted.connect(lambda link: self.side_by_side.follow(link))
                comparison.alignment_wanted.connect(lambda card: self.side_by_side.ask(card))
            if not profile.label:
                comparison.set_baseline(baseline)
        self._known = set(profiles)

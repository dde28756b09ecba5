"""The one baseline that all open profiles are compared with.

It is remembered until it is cleared: opening the same paths again makes them the baseline again.
"""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from lanescope.app.workspace import Profile, Workspace
from lanescope.core.trace.discovery import RankSource
from lanescope.widgets.compare.state import Baseline, comparison_of
from lanescope.widgets.preferences import Preferences

if TYPE_CHECKING:
    from lanescope.app.side_by_side import SideBySide

_SETTING = "baseline"


class Baselines(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace, preferences: Preferences, window: QWidget) -> None:
        super().__init__(window)
        self.profile: Profile | None = None
        # None for all of the profile's ranks.
        self.source: RankSource | None = None
        self._workspace, self._preferences, self._window = workspace, preferences, window
        self._known: set[Profile] = set()
        workspace.current_changed.connect(self._spread)
        workspace.closed.connect(self._spread)
        workspace.changed.connect(self._recall)

    def mark(self, profile: Profile | None, source: RankSource | None = None) -> None:
        paths = profile and _texts(profile.paths)
        rank = source and f"{source.path}"
        self._preferences.set(**{_SETTING: {"paths": paths, "rank": rank} if profile else {}})
        self._use(profile, source)

    @cached_property
    def side_by_side(self) -> "SideBySide":
        from lanescope.app.side_by_side import SideBySide  # late, for a quick start

        return SideBySide(self._workspace, self._window)

    def _use(self, profile: Profile | None, source: RankSource | None = None) -> None:
        self.profile, self.source = profile, source
        for each in [each for each in self._workspace.profiles if each.label]:
            self._workspace.close(each)  # it shows the old baseline
        self._spread()
        self.changed.emit()

    def _recall(self) -> None:
        if self.profile or not (saved := self._preferences.get(_SETTING, dict[str, object]())):
            return
        for profile in self._workspace.profiles:
            if not profile.label and _texts(profile.paths) == saved.get("paths"):
                timeline, rank = profile.timeline, saved.get("rank")
                sources = [*(card.indexed.source for card in timeline.cards), *timeline.unloaded]
                source = next((each for each in sources if f"{each.path}" == rank), None)
                if source or (sources and not rank):
                    self._use(profile, source)
                return

    def _spread(self) -> None:
        profiles, marked = self._workspace.profiles, self.profile
        if marked and marked not in profiles:
            self._use(None)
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


def _texts(paths: list[Path]) -> list[str]:
    return [f"{path.absolute()}" for path in paths]

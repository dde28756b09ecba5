"""What is open, and what is on its way."""

from pathlib import Path
from statistics import fmean

from PySide6.QtCore import QObject, QTimer, Signal

from lanescope.app.opening import Opening
from lanescope.core.errors import RefusedError
from lanescope.core.trace.view.tree import Card
from lanescope.widgets.language import tr
from lanescope.widgets.timeline.state import TimelineState

_OPEN_CARDS = 4


class Profile:
    """The ranks that were opened together."""

    def __init__(self, paths: list[Path]) -> None:
        self.paths = paths
        self.timeline = TimelineState()
        self.refusals: list[RefusedError] = []

    @property
    def title(self) -> str:
        if not self.paths:
            return tr("explorer.demo")
        more = f" (+{len(self.paths) - 1})" if len(self.paths) > 1 else ""
        name = (self.paths[0].name or str(self.paths[0])) + more
        is_synthetic = any(card.indexed.source.synthetic for card in self.timeline.cards)
        return f"{name} ({tr('info.synthetic')})" if is_synthetic else name


class Workspace(QObject):
    # Profiles or their ranks came or went.
    changed = Signal()
    current_changed = Signal()
    progressed = Signal()
    refused = Signal(object)
    opened = Signal(list)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.profiles: list[Profile] = []
        self.current: Profile | None = None
        self.openings: dict[Opening, Profile] = {}
        self._poll = QTimer(self, interval=10)
        self._poll.timeout.connect(self._collect)

    @property
    def fraction(self) -> float | None:
        """How far the openings are; None if there are none."""
        return fmean(each.fraction for each in self.openings) if self.openings else None

    def take(self, opening: Opening) -> None:
        """What is open stays as it is until the first rank is ready."""
        self.openings[opening] = Profile(opening.paths)
        opening.may_build_cards.set()
        self._poll.start()
        self.progressed.emit()

    def cancel(self) -> None:
        for opening in self.openings:
            opening.cancel()
        self.openings.clear()
        self._poll.stop()
        self.progressed.emit()

    def show(self, profile: Profile | None) -> None:
        if profile is not self.current:
            self.current = profile
            self.current_changed.emit()

    def close(self, profile: Profile) -> None:
        for opening in [each for each, filled in self.openings.items() if filled is profile]:
            opening.cancel()
            del self.openings[opening]
        self.profiles.remove(profile)
        if profile is self.current:
            self.show(self.profiles[-1] if self.profiles else None)
        profile.timeline.deleteLater()
        self.changed.emit()
        self.progressed.emit()

    def _collect(self) -> None:
        for opening, profile in list(self.openings.items()):
            if opening not in self.openings or opening.results.empty():
                continue
            cards = []
            while not opening.results.empty():
                match opening.results.get():
                    case Card() as card:
                        card.root.collapsed = len(opening.sources) > _OPEN_CARDS and (
                            card.indexed.source is not opening.sources[0]
                        )
                        cards.append(card)
                    case RefusedError() as refusal:
                        profile.refusals.append(refusal)
                        self.refused.emit(refusal)
                    case None:
                        del self.openings[opening]
            if cards:
                self._add_cards(profile, cards)
            self.changed.emit()
        if not self.openings:
            self._poll.stop()
        self.progressed.emit()

    def _add_cards(self, profile: Profile, cards: list[Card]) -> None:
        profile.timeline.add_cards(cards)
        if profile not in self.profiles:
            profile.timeline.setParent(self)
            earlier = [each for each in self.profiles if each.paths == profile.paths]
            self.profiles.append(profile)
            self.show(profile)
            for each in earlier:  # opened again, perhaps because the files changed
                self.close(each)
            self.opened.emit(profile.paths)

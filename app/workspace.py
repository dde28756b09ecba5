"""What is open, and what is on its way."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from lanescope.app.opening import Opening
from lanescope.core.errors import RefusedError
from lanescope.core.inputs import Found
from lanescope.core.operator.operator import Operator
from lanescope.core.settings import Settings
from lanescope.core.trace.discovery import RankSource
from lanescope.core.trace.rank_numbers import rank_order
from lanescope.core.trace.view.card import Card
from lanescope.core.training.log_root import LogRoot
from lanescope.core.training.run import Run
from lanescope.widgets.language import tr
from lanescope.widgets.timeline.keeper import Keeper
from lanescope.widgets.timeline.state import TimelineState

if TYPE_CHECKING:
    from lanescope.core.graph.model import GraphSource

    # What can be shown in place of a timeline.
    Item = Operator | GraphSource | LogRoot | Run

# With more ranks than this, all but the first start collapsed.
OPEN_CARDS = 4


class Profile:
    """All that was opened together, and any capture added to it."""

    def __init__(self, paths: list[Path]) -> None:
        self.paths = paths
        self.timeline = TimelineState()
        self.keeper = Keeper(self.timeline)
        self.refusals: list[RefusedError] = []
        self.known: set[Path] = set()
        self.operators: list[Operator] = []
        self.graphs: list[GraphSource] = []
        self.log_roots: list[LogRoot] = []
        self.shown: Item | None = None
        # It does so once where its view cannot be saved, so that it can still be exported.
        self.has_stayed_open = False
        # The title of one that shows ranks of others side by side.
        self.label: Callable[[], str] | None = None

    @property
    def items(self) -> list["Item"]:
        """Of a list that has one run, the run comes first."""
        lone = [root.runs[0] for root in self.log_roots if len(root.runs) == 1]
        return [*self.operators, *lone, *self.log_roots, *self.graphs]

    def root_of(self, item: object) -> LogRoot | None:
        return next((root for root in self.log_roots if item in (root, *root.runs)), None)

    @property
    def title(self) -> str:
        if self.label:
            return self.label()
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
    closed = Signal()
    progressed = Signal()
    refused = Signal(object)
    warned = Signal(object)
    opened = Signal(list)

    def __init__(self, settings: Settings, parent: QObject) -> None:
        super().__init__(parent)
        self.profiles: list[Profile] = []
        self.current: Profile | None = None
        self.openings: dict[Opening, Profile] = {}
        self._settings = settings
        self._poll = QTimer(self, interval=10)
        self._poll.timeout.connect(self._collect)
        self.progressed.connect(self._note_loading)

    @property
    def fraction(self) -> float | None:
        """How far the openings are; None if there are none."""
        return fmean(each.fraction for each in self.openings) if self.openings else None

    def current_inputs(self) -> Found:
        if not (profile := self.current):
            return Found([], [])
        loaded = dict.fromkeys(card.indexed.source for card in profile.timeline.cards)
        runs = [run.source for root in profile.log_roots for run in root.runs]
        operators = [each.source for each in profile.operators]
        return Found([*loaded, *profile.timeline.unloaded], operators, [*profile.graphs], runs)

    def open(self, paths: list[Path], into: Profile | None = None) -> None:
        self.take(Opening(paths, self._settings.cache_limit_gb), into)

    def take(self, opening: Opening, into: Profile | None = None) -> None:
        """What is open stays as it is until the first rank is ready."""
        self.openings[opening] = into or Profile(opening.paths)
        opening.may_build_cards.set()
        self._poll.start()
        self.progressed.emit()

    def cancel(self) -> None:
        """Ranks that did not arrive can be asked for again."""
        openings, self.openings = self.openings, {}
        for opening, profile in openings.items():
            opening.cancel()
            timeline = profile.timeline
            timeline.interrupted.emit()
            arrived = {card.indexed.source.path for card in timeline.cards}
            arrived |= {refusal.path for refusal in profile.refusals}
            timeline.unloaded += [each for each in opening.sources if each.path not in arrived]
            timeline.unloaded.sort(key=lambda source: rank_order(source.rank))
            profile.keeper.settle()
        self._poll.stop()
        self.changed.emit()
        self.progressed.emit()

    def stop(self) -> None:
        """Leaves no child process behind."""
        self.cancel()
        for profile in self.profiles:
            profile.timeline.stop()

    def save(self) -> bool:
        """False if it fails."""
        outcomes = [profile.keeper.save_now() for profile in self.profiles]
        return all(outcomes)

    def restore_outlook(self, profile: Profile) -> None:
        profile.keeper.follow_ranks()  # which may ask for more of them
        if profile not in self.openings.values():
            profile.keeper.settle()

    def show(self, profile: Profile | None) -> None:
        if profile is not self.current:
            self.current = profile
            self.current_changed.emit()

    def show_item(self, profile: Profile, item: "Item | None") -> None:
        """None is its timeline."""
        if (profile, item) != (self.current, profile.shown):
            self.current, profile.shown = profile, item
            self.current_changed.emit()

    def close(self, profile: Profile) -> None:
        if not profile.keeper.save_now() and not profile.has_stayed_open:
            profile.has_stayed_open = True
            self.warned.emit(partial(tr, "message.unsaved"))
            return
        for opening in [each for each, filled in self.openings.items() if filled is profile]:
            opening.cancel()
            del self.openings[opening]
        profile.timeline.stop()
        self.profiles.remove(profile)
        if profile is self.current:
            self.show(self.profiles[-1] if self.profiles else None)
        profile.timeline.deleteLater()
        self.closed.emit()
        self.changed.emit()
        self.progressed.emit()

    def _load(self, profile: Profile, sources: list[RankSource]) -> None:
        self.take(Opening(profile.paths, self._settings.cache_limit_gb, sources), profile)
        self.changed.emit()

    def _note_loading(self) -> None:
        loading = set(self.openings.values())
        for profile in (*self.profiles, *loading):
            profile.timeline.set_loading(profile in loading)

    def _collect(self) -> None:
        for opening, profile in list(self.openings.items()):
            if opening in self.openings and not opening.results.empty():
                self._collect_from(opening, profile)
                self.changed.emit()
        if not self.openings:
            self._poll.stop()
        self.progressed.emit()

    def _collect_from(self, opening: Opening, profile: Profile) -> None:
        cards: list[Card] = []
        while not opening.results.empty():
            match opening.results.get():
                case list([first, *_]) as rank if first.indexed.source.path not in profile.known:
                    profile.known.add(first.indexed.source.path)
                    cards += rank
                case Found() as found:
                    self._add_items(profile, found, opening.places)
                case RefusedError() as refusal:
                    profile.refusals.append(refusal)
                    self.refused.emit(refusal)
                case None:
                    del self.openings[opening]
        timeline = profile.timeline
        if opening.sources:
            known = profile.known | {each.path for each in timeline.unloaded}
            timeline.unloaded += [each for each in opening.deferred if each.path not in known]
            opening.deferred = []
            profile.keeper.copies |= opening.copies
        if len(opening.sources) > OPEN_CARDS:
            for card in cards:
                is_later = card.indexed.source is not opening.sources[0]
                card.root.collapsed = card.root.starts_collapsed = is_later
        if cards:
            profile.keeper.note_captures([p for p in opening.paths if p not in profile.paths])
            self._add_cards(profile, cards)
        elif opening not in self.openings and not timeline.cards and timeline.unloaded:
            self._load(profile, [timeline.unloaded.pop(0)])  # the first rank was a bad one
        if profile.items and profile not in (*self.profiles, *self.openings.values()):
            self._add_cards(profile, [], profile.items[0])  # every rank was a bad one
        self.restore_outlook(profile)

    def _add_items(self, profile: Profile, found: Found, places: list[Path]) -> None:
        before, known = set(profile.items), {each.source.path for each in profile.operators}
        profile.operators += [Operator(each) for each in found.operators if each.path not in known]
        profile.graphs += [each for each in found.graphs if each not in before]
        if found.runs and all(list(root.paths) != places for root in profile.log_roots):
            profile.log_roots.append(LogRoot(places, found.runs))
        added = [each for each in profile.items if each not in before]
        if added and found.kind != "trace":
            self._add_cards(profile, [], added[0])

    def _add_cards(self, profile: Profile, cards: list[Card], shown: "Item | None" = None) -> None:
        if profile in self.profiles:
            if cards:
                profile.timeline.add_cards(cards)
            if shown:
                self.show_item(profile, shown)
            return
        # Opened again, perhaps because the files changed.
        earlier = [each for each in self.profiles if each.paths == profile.paths]
        profile.keeper.captures_wanted.connect(partial(self.open, into=profile))
        self.adopt(profile, cards, shown)
        for each in earlier:
            self.close(each)
        self.opened.emit(profile.paths)

    def adopt(self, profile: Profile, cards: list[Card], shown: "Item | None" = None) -> None:
        """Lists a new profile, and shows it."""
        self.save()
        timeline = profile.timeline
        timeline.setParent(self)
        timeline.warned.connect(self.warned)
        timeline.renamed.connect(self.changed)
        timeline.ranks_wanted.connect(partial(self._load, profile))
        if cards:
            timeline.add_cards(cards)
        profile.shown = shown
        self.profiles.append(profile)
        self.show(profile)

"""Saves what the user makes on a timeline as it changes, and brings it back with each rank."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from lanescope.core.trace.discovery import RankSource
from lanescope.core.trace.fingerprint import of_copy
from lanescope.core.trace.view import outlook, saved
from lanescope.core.trace.view.card import Card
from lanescope.core.trace.view.saved import Entries
from lanescope.core.trace.view.tree import Node
from lanescope.widgets.dialogs import not_saved
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.timeline.state import TimelineState

_SAVE_PAUSE_MS = 1500


class _Outcome(NamedTuple):
    written: dict[str, Entries]
    set_aside: list[Path]
    failure: Callable[[], str] | None


class Keeper(QObject):
    # The paths that were added to the profile when it was last open.
    captures_wanted = Signal(list)

    def __init__(self, state: TimelineState) -> None:
        super().__init__(state)
        # For a rank whose content repeats that of others in the profile, how many come before it.
        self.copies: dict[Path, int] = {}
        self.captures: list[Path] = []
        self._state = state
        # The entries as they were restored or last saved. Only changes from these are written.
        self._saved: dict[str, Entries] = {}
        self._pin_places: dict[Node, int] = {}
        self._run_shifts: dict[str, int] = {}
        self._asked_for: set[Path] = set()
        # The outlook is filed with the first rank, and follows the ranks until they all are there.
        self._home: Card | None = None
        self._arrived: dict[str, Entries] = {}
        self._has_settled = self._is_failing = False
        self._job = Job(self)
        self._pause = QTimer(self, singleShot=True, interval=_SAVE_PAUSE_MS)
        self._pause.timeout.connect(self._save_in_background)
        state.cards_added.connect(self._welcome)
        state.ranks_wanted.connect(self._note_wanted)
        for signal in (state.view_changed, state.lanes_changed):
            signal.connect(self._touch)

    def entries(self) -> dict[str, Entries]:
        state = self._state
        self._pin_places = saved.number_pins(state.board.pins, self._pin_places)
        views = saved.describe(state.board, state.markers, self._pin_places)
        for card in state.cards:
            # Whether such a card starts collapsed depends on how many are loaded with it.
            if card.indexed.source.path in self._asked_for:
                views[card.fingerprint][saved.collapsed_key(card)] = card.root.collapsed
        if self._has_settled and self._home:
            views[self._home.fingerprint] |= self._outlook(self._home)
            if self.captures:
                views[self._home.fingerprint][saved.CAPTURES] = list(map(str, self.captures))
        return views

    def follow_ranks(self) -> None:
        """Call it after ranks were added. It gives way once the user has moved the view."""
        state = self._state
        if self._has_settled or not state.cards:
            return
        # A capture may sort before the rank that it was added to.
        home = self._home if self._home and self.captures else state.cards[0]
        entries = self._arrived.get(home.fingerprint, {})
        if home is not self._home:
            self._home = home
            self._restore_choices(entries)
        if not state.camera.history:
            outlook.restore_range(state.camera, home, entries)
            if state.board.fits_heights:
                state.rearrange()
            outlook.restore_scroll(state.board, entries)
            state.lanes_changed.emit()

    def note_captures(self, paths: list[Path]) -> None:
        self.captures = list(dict.fromkeys([*self.captures, *paths]))

    def settle(self) -> None:
        """No more ranks are on their way: from here on, the outlook is the user's doing."""
        camera = self._state.camera
        if self._has_settled or not self._home:
            return
        restored, stored = self._outlook(self._home), self._arrived[self._home.fingerprint]
        self._has_settled, self._arrived = True, {}
        if saved.CAPTURES in stored:
            restored[saved.CAPTURES] = stored[saved.CAPTURES]
        if camera.history:
            del restored[outlook.RANGE]
        elif camera.viewport != camera.whole:
            camera.history = [camera.whole]
        self._saved[self._home.fingerprint] = self._saved[self._home.fingerprint] | restored
        self._state.view_changed.emit()

    def reload(self, fingerprints: set[str]) -> bool:
        """After their entries were imported. Returns whether any is of this profile."""
        state = self._state
        cards = [card for card in state.cards if card.fingerprint in fingerprints]
        if not cards:
            return False
        if self._home in cards:
            state.camera.history.clear()
            self._has_settled = False
        # They may hold merged lanes that are about to be replaced.
        state.board.checked = []
        state.selection.lock(False)
        state.selection.analyse(None)
        self._restore(cards)
        state.rebuild()
        if self._home in cards:
            self._restore_choices(self._arrived[self._home.fingerprint])
        return True

    def save_now(self) -> bool:
        """False if it fails."""
        self._pause.stop()
        self._job.finish()
        self._take(_write(self._saved, self.entries()))
        return not self._is_failing

    def _outlook(self, home: Card) -> Entries:
        state = self._state
        return outlook.describe(state.board, state.camera, state.flows.shown, home)

    def _restore_choices(self, entries: Entries) -> None:
        """What holds whichever ranks are there."""
        state, ranks = self._state, saved.listed(entries, outlook.RANKS)
        if outlook.restore_choices(state.board, entries):
            state.restack()
        state.flows.show(set(saved.listed_texts(entries, outlook.FLOWS)))
        state.load([source for source in state.unloaded if source.rank in ranks])
        captures = map(Path, saved.listed_texts(entries, saved.CAPTURES))
        if wanted := [
            path for path in captures if path.is_absolute() and path not in self.captures
        ]:
            self.captures += wanted
            self.captures_wanted.emit(wanted)

    def _touch(self) -> None:
        if not self._pause.isActive():
            self._pause.start()

    def _note_wanted(self, sources: list[RankSource]) -> None:
        self._asked_for |= {source.path for source in sources}

    def _save_in_background(self) -> None:
        if self._job.is_busy:
            self._pause.start()
        else:
            self._job.start(partial(_write, dict(self._saved), self.entries()), self._take)

    def _take(self, outcome: _Outcome) -> None:
        self._saved |= outcome.written
        for path in outcome.set_aside:
            self._state.warned.emit(partial(tr, "error.set_aside", path=path))
        if outcome.failure and not self._is_failing:
            self._state.warned.emit(outcome.failure)
        self._is_failing = outcome.failure is not None

    def _welcome(self, cards: list[Card]) -> None:
        state = self._state
        owners = {card.fingerprint: card.trace for card in state.cards if card not in cards}
        for card in cards:
            # Ranks that are copies of each other must not share their entries.
            number = self.copies.get(card.indexed.source.path, 0)
            while (
                owners.setdefault(of_copy(card.fingerprint, number), card.trace) is not card.trace
            ):
                number += 1
            card.fingerprint = of_copy(card.fingerprint, number)
        # An earlier run pushes the later ones to its own start, and their markers go along.
        before, self._run_shifts = self._run_shifts, saved.run_shifts(state.board)
        for marker in state.markers:
            distance = self._run_shifts[marker.home] - before[marker.home]
            marker.start_ns, marker.end_ns = marker.start_ns + distance, marker.end_ns + distance
        self._restore(cards)

    def _restore(self, cards: list[Card]) -> None:
        state, board = self._state, self._state.board
        markers, found = {marker.id: marker for marker in state.markers}, {}
        places = saved.number_pins(board.pins, self._pin_places)
        places = {pin: place for pin, place in places.items() if pin.card not in cards}
        for card in cards:
            file = saved.stored_view(card.fingerprint)
            entries = found[card.fingerprint] = file.read()
            if file.set_aside:
                state.warned.emit(partial(tr, "error.set_aside", path=file.set_aside))
            places |= saved.restore_card(board, card, entries)
            markers |= {each.id: each for each in saved.restore_markers(card, entries)}
        self._pin_places, board.pins = places, []
        board.pin(sorted(places, key=places.__getitem__))
        state.set_markers(list(markers.values()))
        fresh = saved.describe(board, state.markers, places)
        for card in cards:
            key, entries = saved.collapsed_key(card), found[card.fingerprint]
            if card.indexed.source.path in self._asked_for and key in entries:
                fresh[card.fingerprint][key] = entries[key]
            self._saved[card.fingerprint] = fresh[card.fingerprint]
        if not self._has_settled:
            self._arrived |= found


def _write(before: dict[str, Entries], after: dict[str, Entries]) -> _Outcome:
    written, set_aside, failure = {}, [], None
    for fingerprint, entries in after.items():
        if entries != before.get(fingerprint, {}):
            file = saved.stored_view(fingerprint)
            try:
                saved.save_changes(file, before.get(fingerprint, {}), entries)
                written[fingerprint] = entries
            except OSError as error:
                failure = not_saved(file.path.parent, error)
            set_aside += [file.set_aside] if file.set_aside else []
    return _Outcome(written, set_aside, failure)

"""Saves what the user makes on a timeline as it changes, and brings it back with each rank."""

import hashlib
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer

from lanescope.core.trace.view import saved
from lanescope.core.trace.view.card import Card
from lanescope.core.trace.view.saved import Entries
from lanescope.core.trace.view.tree import Node
from lanescope.core.trace.view.viewport import Viewport
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.timeline.state import TimelineState

_VIEW = "view"
_SWITCHES = ("hides_python_stacks", "hides_flags", "fits_heights")


class Keeper(QObject):
    def __init__(self, state: TimelineState) -> None:
        super().__init__(state)
        self._state = state
        # What is on disk, as far as this timeline knows it.
        self._saved: dict[str, Entries] = {}
        self._pin_places: dict[Node, int] = {}
        # The saved view is applied again as ranks arrive, until they all have.
        self._views: dict[str, Any] = {}
        self._has_settled = False
        self._job = Job(self)
        self._pause = QTimer(self, singleShot=True, interval=1500)
        self._pause.timeout.connect(self._save_in_background)
        state.cards_added.connect(self._restore)
        for signal in (state.view_changed, state.lanes_changed):
            signal.connect(self._touch)

    def entries(self) -> dict[str, Entries]:
        views = saved.describe(self._state.board, self._state.markers)
        if self._has_settled and not self._views:
            views[self._state.cards[0].fingerprint][_VIEW] = self._describe_view()
        return views

    def apply_view(self, is_final: bool) -> None:
        """Call it after ranks were added. It gives way once the user has moved the view."""
        state = self._state
        view = next(
            (self._views[c.fingerprint] for c in state.cards if c.fingerprint in self._views), None
        )
        if view and not state.camera.history:
            with suppress(KeyError, TypeError, ValueError, OverflowError):
                self._apply_view(view, is_final)
        if is_final and state.cards and (self._views or not self._has_settled):
            self._views.clear()
            self._has_settled = True
            self._saved.setdefault(state.cards[0].fingerprint, {})[_VIEW] = self._describe_view()

    def give_up_view(self) -> None:
        self._views.clear()
        self._has_settled = bool(self._state.cards)

    def reload(self, fingerprints: set[str]) -> bool:
        """After their entries were imported. Returns whether any is of this profile."""
        cards = [card for card in self._state.cards if card.fingerprint in fingerprints]
        if cards:
            self._state.board.unpin(pin for pin in self._state.board.pins if pin.card in cards)
            self._state.camera.history.clear()
            self._has_settled = False
            self._restore(cards)
            self._state.restack()
            self._state.retime()
            self.apply_view(is_final=True)
        return bool(cards)

    def save_now(self) -> None:
        self._pause.stop()
        self._job.finish()
        self._take(_write(self._saved, self.entries()))

    def _touch(self) -> None:
        if not self._pause.isActive():
            self._pause.start()

    def _save_in_background(self) -> None:
        if self._job.is_busy:
            self._pause.start()
        else:
            self._job.start(partial(_write, dict(self._saved), self.entries()), self._take)

    def _take(self, outcome: tuple[dict[str, Entries], list[partial[str]]]) -> None:
        self._saved |= outcome[0]
        for message in outcome[1]:
            self._state.warned.emit(message)

    def _restore(self, cards: list[Card]) -> None:
        state, markers = self._state, {marker.id: marker for marker in self._state.markers}
        for card in cards:
            self._tell_apart(card, cards)
            file = saved.stored_view(card.fingerprint)
            entries = file.read()
            if file.set_aside:
                state.warned.emit(partial(tr, "error.set_aside", path=file.set_aside))
            pins = saved.restore_card(card, entries)
            self._pin_places |= pins
            state.board.pin(pins)
            markers |= {each.id: each for each in saved.restore_markers(card.fingerprint, entries)}
            if entries.get(_VIEW) and card is state.cards[0] and not self._has_settled:
                self._views[card.fingerprint] = entries[_VIEW]
        state.board.pins.sort(
            key=lambda pin: self._pin_places.get(pin, len(self._pin_places) + 1e9)
        )
        state.set_markers(list(markers.values()))
        fresh = saved.describe(state.board, state.markers)
        self._saved |= {card.fingerprint: fresh[card.fingerprint] for card in cards}

    def _tell_apart(self, card: Card, arriving: list[Card]) -> None:
        """Ranks that are copies of each other must not share their entries."""
        earlier = [
            each for each in self._state.cards if each not in arriving[arriving.index(card) :]
        ]
        if any(e.fingerprint == card.fingerprint and e.trace is not card.trace for e in earlier):
            twin = f"{card.fingerprint} {card.trace.rank} {card.indexed.source.path.name}"
            card.fingerprint = hashlib.sha256(ascii(twin).encode()).hexdigest()[:32]

    def _describe_view(self) -> dict[str, Any]:
        state, board = self._state, self._state.board
        top, is_whole = next(board.main.visible(), None), state.viewport == state.camera.whole
        return {
            "range_ns": None
            if is_whole
            else [state.viewport.time_at(0), state.viewport.time_at(1)],
            "top": [top.node.card.fingerprint, saved.key_of(top.node), top.ceiling - top.top]
            if top and board.main.scroll
            else None,
            "card_filter": sorted(card.fingerprint for card in board.card_filter),
            "lane_filter": sorted(board.lane_filter),
            "flows": sorted(state.flows.shown),
            "ranks": sorted({c.trace.rank for c in state.cards if c.trace.rank is not None}),
            **{name: getattr(board, name) for name in _SWITCHES},
        }

    def _apply_view(self, view: dict[str, Any], is_final: bool) -> None:
        state, board = self._state, self._state.board
        state.load([source for source in state.unloaded if source.rank in view["ranks"]])
        for name in _SWITCHES:
            setattr(board, name, bool(view[name]))
        board.card_filter = {
            card for card in state.cards if card.fingerprint in view["card_filter"]
        }
        board.lane_filter = set(map(str, view["lane_filter"]))
        state.flows.show(set(map(str, view["flows"])))
        camera = state.camera
        if view["range_ns"]:
            camera.viewport = Viewport.around(*map(int, view["range_ns"])).within(camera.limits)
            camera.history = [camera.whole] * is_final
        state.restack()
        if view["top"]:
            fingerprint, key, hidden_part = view["top"]
            for node in board.main.nodes:
                if node.card.fingerprint == fingerprint and saved.key_of(node) == key:
                    board.main.scroll_to(node, int(hidden_part))
            state.lanes_changed.emit()


def _write(
    before: dict[str, Entries], after: dict[str, Entries]
) -> tuple[dict[str, Entries], list[partial[str]]]:
    """What was written, and messages about what was not."""
    written, messages = {}, []
    for fingerprint, entries in after.items():
        if entries != before.get(fingerprint, {}):
            try:
                file = saved.save_changes(fingerprint, before.get(fingerprint, {}), entries)
            except OSError as error:
                folder: Path = saved.stored_view(fingerprint).path.parent
                messages.append(partial(tr, "message.not_saved", path=folder, cause=error.strerror))
                continue
            written[fingerprint] = entries
            if file.set_aside:
                messages.append(partial(tr, "error.set_aside", path=file.set_aside))
    return written, messages

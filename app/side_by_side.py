"""Shows a rank beside its baseline's in a profile of their own, so that neither is touched."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain, zip_longest
from typing import NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QComboBox, QWidget

from lanescope.app.workspace import Profile, Workspace
from lanescope.core.compare.side_by_side import (
    Start,
    offsets_to,
    place_at,
    starts_of,
    telling_lanes,
    twins_of,
)
from lanescope.core.tables.table import Link
from lanescope.core.trace.rank_numbers import rank_title
from lanescope.core.trace.view.card import Card
from lanescope.core.trace.view.tree import Node
from lanescope.core.units import short_time
from lanescope.widgets.analysis.linking import follow
from lanescope.widgets.compare.state import Baseline, Partner, comparison_of
from lanescope.widgets.dialogs import FormDialog
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.plain import plain_label
from lanescope.widgets.timeline.state import TimelineState

_MARGIN = 0.03


class _Pair(NamedTuple):
    """Lists hold the run's, then the baseline's."""

    home: Profile
    partner: Partner
    cards: list[Card]
    starts: list[list[Start]]
    lanes: list[list[Node]]

    def first_choice(self, original: Card) -> list[int]:
        """The step that is selected or at the left edge, and as late a one in the baseline."""
        state = self.home.timeline
        time = (state.selection.span or (state.time_at(state.width * 2 * _MARGIN),))[0]
        place = place_at(self.starts[0], time - original.shift)
        return [place, min(place, max(len(self.starts[1]) - 2, 0))]


class SideBySide(QObject):
    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._window, self._job = workspace, window, Job(self)
        # For each such profile, the one that it was opened from.
        self._homes: dict[Profile, Profile] = {}
        workspace.closed.connect(self._forget)

    def ask(self, card: Card) -> None:
        """Which steps; then shows them."""
        self._prepare(card, lambda pair: self._ask_steps(pair, pair.first_choice(card)))

    def follow(self, link: Link) -> None:
        """To a place in the baseline."""

        def show(card: Card, pair: _Pair) -> None:
            state = self._show(pair, pair.first_choice(card))
            follow(state, replace(link, trace=pair.cards[1].trace))

        if profile := self._workspace.current:
            cards = profile.timeline.cards
            pairs = zip(cards, comparison_of(profile.timeline).partners(cards), strict=False)
            for card in [card for card, p in pairs if p.card and p.card.trace is link.trace][:1]:
                self._prepare(card, partial(show, card))

    def leave(self) -> None:
        if (profile := self._workspace.current) in self._homes:
            assert profile
            if self._homes[profile] in self._workspace.profiles:
                self._workspace.show(self._homes[profile])
            self._workspace.close(profile)

    def _prepare(self, card: Card, take: Callable[[_Pair], None]) -> None:
        home = self._workspace.current
        if not home or not (partner := comparison_of(home.timeline).partner(card)):
            return
        if not partner.card:
            home.timeline.warned.emit(lambda: partner.text)
            return
        originals = [card, partner.card]
        if not all(each.indexed.source.has_timeline for each in originals):
            home.timeline.warned.emit(partial(tr, "side_by_side.no_timeline"))
            return

        def work() -> _Pair:
            cards = originals if home.label else twins_of(*originals)
            lanes = list(map(telling_lanes, cards))
            return _Pair(home, partner, cards, list(map(starts_of, originals)), lanes)

        self._job.start(work, take)

    def _ask_steps(self, pair: _Pair, places: list[int]) -> None:
        dialog, boxes = FormDialog(self._window, tr("side_by_side.title")), []
        dialog.form.addRow(plain_label("quiet", pair.partner.text))
        for side, starts, place in zip(("current", "baseline"), pair.starts, places, strict=True):
            boxes.append(box := QComboBox(maxVisibleItems=20))
            box.addItems(list(map(_start_title, starts)))
            box.setCurrentIndex(place)
            dialog.form.addRow(tr(f"comparing.only.{side}"), box)
        dialog.ask(lambda: self._show(pair, [box.currentIndex() for box in boxes]))

    def _show(self, pair: _Pair, places: list[int]) -> TimelineState:
        is_new = not pair.home.label
        state = (self._open(pair) if is_new else pair.home).timeline
        chosen = [starts[place] for starts, place in zip(pair.starts, places, strict=True)]
        own, other = (
            offsets_to(state.origin_ns, *each) for each in zip(pair.cards, chosen, strict=True)
        )
        state.offsets.apply(own | other)
        if is_new:  # before that, the two may be days apart
            state.offsets.undoable.clear()
        state.retime()
        self._workspace.changed.emit()
        length = max(each.end_ns - each.start_ns for each in chosen)
        state.show_range(state.origin_ns, state.origin_ns + max(length, 1), _MARGIN)
        return state

    def _open(self, pair: _Pair) -> Profile:
        (own, other), home, baseline = pair.cards, pair.home, pair.partner.baseline
        profile = Profile([own.indexed.source.folder or own.indexed.source.path])
        titles = home.title, baseline.title()

        def label() -> str:
            ranks = (rank_title(c.indexed.source.path, c.trace.rank, tr) for c in pair.cards)
            return " ↔ ".join(ranks if len(set(titles)) == 1 else titles)

        profile.label = label
        profile.known, state = {card.indexed.source.path for card in pair.cards}, profile.timeline
        # First, since an earlier view of this pair saves what this one is to restore.
        for earlier in list(self._homes):
            self._workspace.close(earlier)
        self._homes[profile] = home
        comparison_of(state).set_baseline(Baseline(state, other.indexed.source, baseline.title))
        self._workspace.adopt(profile, [*own.siblings, *other.siblings])
        self._workspace.restore_outlook(profile)
        if not state.board.pins:  # or the second card would be out of sight
            state.board.pin(filter(None, chain(*zip_longest(*pair.lanes))))
            for pin in state.board.pins:
                pin.collapsed = pin.can_collapse
        state.selection.reveal(own)
        return profile

    def _forget(self) -> None:
        self._job.cancel()
        self._homes = {p: home for p, home in self._homes.items() if p in self._workspace.profiles}


def _start_title(start: Start) -> str:
    length = short_time(start.end_ns - start.start_ns)
    if start.number is None:
        return tr("side_by_side.whole", length=length)
    return tr("side_by_side.step", number=start.number, length=length)

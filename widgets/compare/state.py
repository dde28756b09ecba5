"""What the ranks of a profile are compared with. Panels watch it, and never call each other."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, Signal

from lanescope.core.analysis.request import Request
from lanescope.core.analysis.subject import subjects_of
from lanescope.core.compare.partners import by_rank, partner_of
from lanescope.core.tables.table import Link
from lanescope.core.trace.discovery import RankSource
from lanescope.core.trace.rank_numbers import rank_title
from lanescope.core.trace.view.card import Card
from lanescope.widgets.analysis.linking import follow, request_for
from lanescope.widgets.language import tr
from lanescope.widgets.timeline.state import TimelineState


@dataclass(frozen=True)
class Baseline:
    timeline: TimelineState
    # None for all its ranks.
    source: RankSource | None
    title: Callable[[], str] = field(compare=False)

    def holds(self, timeline: TimelineState, card: Card) -> bool:
        return card.indexed.source == self.source if self.source else timeline is self.timeline


class Partner(NamedTuple):
    """The baseline's rank for one of ours."""

    baseline: Baseline
    # None if there is nothing to compare with, and `text` then says why.
    card: Card | None
    text: str

    def request_like(self, request: Request) -> Request:
        """For the same device. This takes time."""
        assert self.card
        subject = partner_of(request.subject, subjects_of(self.card.indexed, self.card.trace))
        placed = request_for(self.baseline.timeline, self.card, subject, None)
        return Request(subject, options=request.options, translate=tr, zero_ns=placed.zero_ns)


def comparison_of(timeline: TimelineState) -> "Comparison":
    own = timeline.findChild(Comparison, options=Qt.FindChildOption.FindDirectChildrenOnly)
    return own or Comparison(timeline)


class Comparison(QObject):
    # Also when the baseline's ranks arrive.
    changed = Signal()
    # A link into the baseline's profile, which is not the one that is shown.
    baseline_wanted = Signal(object)
    # The card to show beside its partner.
    alignment_wanted = Signal(object)

    def __init__(self, timeline: TimelineState) -> None:
        super().__init__(timeline)
        self.timeline = timeline
        self.baseline: Baseline | None = None

    def set_baseline(self, baseline: Baseline | None) -> None:
        if baseline == self.baseline:
            return
        if self.baseline:
            self.baseline.timeline.loading_changed.disconnect(self.changed)
        self.baseline = baseline
        if baseline:
            baseline.timeline.loading_changed.connect(self.changed)
        self.changed.emit()

    def partner(self, card: Card) -> Partner | None:
        return next(iter(self.partners([card])), None)

    def partners(self, cards: list[Card]) -> list[Partner]:
        """One for each, or none without a baseline. It starts to load the ranks that they need."""
        if not (baseline := self.baseline):
            return []
        timeline, title, wanted = baseline.timeline, baseline.title(), []
        loaded = {each.indexed.source: each.siblings[0] for each in timeline.cards}
        ranks = {source: each.trace.rank for source, each in loaded.items()}
        ranks |= {source: source.rank for source in timeline.unloaded}
        source_for = by_rank((source, rank, source.path) for source, rank in ranks.items())

        def partner(card: Card) -> Partner:
            source = baseline.source or source_for(card.indexed)
            if baseline.holds(self.timeline, card) or source == card.indexed.source:
                return Partner(baseline, None, tr("comparing.is_baseline"))
            is_stand_in = not baseline.source and ranks[source] != card.trace.rank
            if is_stand_in and timeline.is_loading:  # the right one may be on its way
                return Partner(baseline, None, tr("comparing.loading"))
            if source not in loaded:
                wanted.append(source)
                return Partner(baseline, None, tr("comparing.loading"))
            titles = dict.fromkeys((title, rank_title(source.path, ranks[source], tr)))
            text = tr("comparing.baseline", title=" · ".join(titles))
            if is_stand_in and card.trace.rank is not None:
                text = tr("comparing.stand_in", text=text, rank=card.trace.rank)
            return Partner(baseline, loaded[source], text)

        found = list(map(partner, cards))
        timeline.load(dict.fromkeys(wanted))
        return found

    def follow(self, link: Link | None) -> None:
        """Into whichever of the two profiles it leads."""
        if link and all(card.trace is not link.trace for card in self.timeline.cards):
            self.baseline_wanted.emit(link)
        else:
            follow(self.timeline, link)

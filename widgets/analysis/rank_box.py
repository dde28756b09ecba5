"""Chooses the rank that tables are of. One that is not loaded yet loads when it is chosen."""

from weakref import WeakKeyDictionary

from PySide6.QtWidgets import QComboBox

from lanescope.core.text import natural_key
from lanescope.core.trace.discovery import RankSource
from lanescope.core.trace.rank_numbers import capture_names, rank_order, rank_title
from lanescope.core.trace.view.card import Card
from lanescope.widgets.language import tr
from lanescope.widgets.timeline.state import TimelineState


class RankBox(QComboBox):
    def __init__(self) -> None:
        super().__init__(minimumContentsLength=8, maxVisibleItems=20)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        # None stands for the first that is loaded.
        self.chosen: RankSource | None = None
        self._by_profile: WeakKeyDictionary[TimelineState, RankSource | None] = WeakKeyDictionary()
        self._sources: list[RankSource] = []
        self.activated.connect(self._take)

    def offer(self, state: TimelineState | None) -> Card | None:
        """Returns the chosen rank's first card, if it is loaded."""
        cards = {each.indexed.source: each.siblings[0] for each in state.cards} if state else {}
        if state:
            self.chosen = self._by_profile[state] = self.chosen or self._by_profile.get(state)
        waiting = [each for each in (*(state.unloaded if state else ()), self.chosen) if each]
        ranks = {source: source.rank for source in waiting}
        ranks |= {source: card.trace.rank for source, card in cards.items()}
        self._sources = sorted(
            ranks, key=lambda s: (rank_order(ranks[s]), natural_key(f"{s.path}"))
        )
        shown = self.chosen or next(filter(cards.__contains__, self._sources), None)
        captures = capture_names({source.path: rank for source, rank in ranks.items()})
        has_hosts = len({card.host for card in cards.values()}) > 1
        self.clear()
        for source in self._sources:
            card, title = cards.get(source), rank_title(source.path, ranks[source], tr)
            name = (card and card.alias) or captures[source.path]
            host = card.host if card and has_hosts else None
            self.addItem(" · ".join(filter(None, (title, host, name))))
        self.setCurrentIndex(self._sources.index(shown) if shown else -1)
        return cards.get(shown) if shown else None

    def _take(self, index: int) -> None:
        self.chosen = self._sources[index]

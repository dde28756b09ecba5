"""What the timeline shows of one profile: its cards, and the part of them in view."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from lanescope.core.native.compiler import Array
from lanescope.core.trace.model import Slice
from lanescope.core.trace.view.pane import ROW_HEIGHT, Pane, Placed
from lanescope.core.trace.view.picking import slice_between
from lanescope.core.trace.view.tree import Card, Node
from lanescope.core.trace.view.viewport import Viewport
from lanescope.widgets.selection import Selection

_WHOLE_MARGIN, _FIT_MARGIN = 0.005, 0.05
_PICK_REACH = 3
# A revealed slice narrower than this share of the view is zoomed to `_REVEALED_SHARE`.
_TOO_NARROW, _REVEALED_SHARE = 0.004, 0.1
_INSTANT_SPAN_NS = 1000


class Hit(NamedTuple):
    placed: Placed
    slice_id: int | None


class TimelineState(QObject):
    """Times are on the timeline's clock: a card's file time plus its `shift`."""

    view_changed = Signal()
    lanes_changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.cards: list[Card] = []
        self.selection = Selection(self)
        self.pane = Pane()
        self.width = 1
        self.origin_ns = self.total_ns = 0
        self.whole = self.limits = self.viewport = Viewport.around(0, 1)
        # While searching: the slices to show at full strength.
        self.matches: dict[Card, Array] | None = None
        self.selection.changed.connect(self.view_changed)
        self.selection.reveal_wanted.connect(self._reveal)

    def add_cards(self, cards: list[Card]) -> None:
        shows_all = self.viewport == self.whole
        self.cards += cards
        self.cards.sort(key=lambda each: (each.trace.rank is None, each.trace.rank or 0))
        starts, ends = zip(*(each.extent for each in self.cards), strict=True)
        self.origin_ns, self.total_ns = min(starts), max(ends) - min(starts)
        self.whole = self.limits = Viewport.around(self.origin_ns, max(ends), _WHOLE_MARGIN)
        self.set_viewport(self.whole if shows_all else self.viewport)
        self.rearrange()

    def resize(self, width: int, height: int) -> None:
        self.width, self.pane.height = max(width, 1), height
        self.lanes_changed.emit()

    def set_viewport(self, viewport: Viewport) -> None:
        self.viewport = viewport
        self.view_changed.emit()

    def zoom(self, factor: float, anchor: float = 0.5) -> None:
        self.set_viewport(self.viewport.zoomed(factor, anchor, self.limits))

    def pan(self, screens: float) -> None:
        self.set_viewport(self.viewport.panned(screens, self.limits))

    def reset_view(self) -> None:
        self.limits = self.whole
        self.set_viewport(self.whole)

    def show_range(self, start_ns: int, end_ns: int, margin: float = _FIT_MARGIN) -> None:
        if start_ns == end_ns:
            start_ns, end_ns, margin = start_ns - _INSTANT_SPAN_NS, end_ns + _INSTANT_SPAN_NS, 0
        # Events at time 0 lie outside the whole view, and can still be visited.
        self.limits = self.limits.joined(Viewport.around(start_ns, end_ns))
        self.set_viewport(Viewport.around(start_ns, end_ns, margin).within(self.limits))

    def fit_selection(self) -> None:
        if span := self.selected_span():
            self.show_range(*span)

    def selected_span(self) -> tuple[int, int] | None:
        card, chosen = self.selection.card, self.selection.slice
        return (
            (chosen.start_ns + card.shift, chosen.end_ns + card.shift) if card and chosen else None
        )

    def x_of(self, time_ns: int) -> float:
        return self.viewport.position_of(time_ns) * self.width

    def time_at(self, x: float) -> int:
        return self.viewport.time_at(x / self.width)

    def rearrange(self) -> None:
        self.pane.arrange(card.root for card in self.cards)
        self.lanes_changed.emit()

    def toggle(self, node: Node) -> None:
        if node.can_collapse:
            node.collapsed = not node.collapsed
            self.rearrange()

    def scroll_to(self, scroll: int) -> None:
        self.pane.scroll = scroll
        self.lanes_changed.emit()

    def visible(self) -> Iterator[Placed]:
        return self.pane.visible()

    def find(self, node: Node) -> Placed | None:
        return self.pane.find(node)

    def hit(self, x: float, y: float) -> Hit | None:
        placed = self.pane.at(y)
        if not placed:
            return None
        node, found = placed.node, None
        if node.lane and not node.is_counter:
            row = node.lane.first_row + placed.depth_at(y)
            for reach in (0, _PICK_REACH):
                start, end = (
                    self.time_at(edge) - node.card.shift for edge in (x - reach, x + reach + 1)
                )
                if (found := slice_between(node.card.trace, row, start, end)) is not None:
                    break
        return Hit(placed, found)

    def _reveal(self) -> None:
        card, chosen = self.selection.card, self.selection.slice
        if not card:
            return
        node = card.node_of(chosen.lane) if chosen else card.root
        if any(each.collapsed for each in (node, *node.ancestors())):
            for each in (node, *node.ancestors()):
                each.collapsed = False
            self.rearrange()
        placed = self.pane.find(node)
        if placed and chosen:
            top = placed.row_top(chosen.depth)
            if not placed.ceiling <= top <= placed.floor - ROW_HEIGHT:
                self.scroll_to(self.pane.scroll + top - (placed.ceiling + placed.floor) // 2)
            self._reveal_time(card, chosen)
        elif placed:
            self.scroll_to(self.pane.scroll + placed.top - placed.ceiling)

    def _reveal_time(self, card: Card, chosen: Slice) -> None:
        start, end = chosen.start_ns + card.shift, chosen.end_ns + card.shift
        left, right = self.viewport.position_of(start), self.viewport.position_of(end)
        if chosen.dur_ns and right - left < _TOO_NARROW:
            self.show_range(start, end, (1 / _REVEALED_SHARE - 1) / 2)
        elif right - left > 1:
            self.show_range(start, end)
        elif left < 0 or right > 1:
            self.limits = self.limits.joined(Viewport.around(start, end))
            self.pan((left + right - 1) / 2)

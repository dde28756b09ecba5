"""Which lanes the timeline shows, and where: cards, pins, filters and hidden lanes."""

from collections.abc import Iterable, Iterator
from itertools import chain

from lanescope.core.text import natural_key
from lanescope.core.trace.outline import Branch
from lanescope.core.trace.rank_numbers import rank_order
from lanescope.core.trace.view.card import Card
from lanescope.core.trace.view.pane import Pane, Placed
from lanescope.core.trace.view.tree import CARD, HOST, HiddenNote, Node

MOST_PINNED_BY_NAME = 100
# The overview, the ruler and the marker strip lie above the lanes.
OVERVIEW_BOTTOM, RULER_BOTTOM, LANES_TOP = 20, 42, 62
PIN_GAP = 3
_PINNED_SHARE = 0.5


class Board:
    def __init__(self) -> None:
        self.cards: list[Card] = []
        self.roots: list[Node] = []
        self.pins: list[Node] = []
        # The lanes that menu items act on.
        self.checked: list[Node] = []
        self.card_filter: set[Card] = set()
        # English titles, so that a filter outlasts a change of language.
        self.lane_filter: set[str] = set()
        self.hides_python_stacks = self.hides_flags = self.fits_heights = False
        self.pinned, self.main = Pane(), Pane()
        self.height = 0
        self._hosts: dict[object, Node] = {}

    def add_cards(self, cards: list[Card]) -> None:
        self.cards += cards
        self.cards.sort(key=_card_order)
        for card in cards:
            if card.host:
                key = card.host, card.trace.manifest.host_uid
                card.root.parent = self._hosts.setdefault(
                    key, Node(Branch(card.host), card, None, HOST)
                )
        for host in self._hosts.values():
            host.children = [card.root for card in self.cards if card.root.parent is host]
        self.roots = list(dict.fromkeys(card.root.parent or card.root for card in self.cards))

    @property
    def extent(self) -> tuple[int, int]:
        """Of all events, on the timeline's clock."""
        extents = [card.extent for card in self.cards if card.root.children] or [(0, 0)]
        return min(start for start, _ in extents), max(end for _, end in extents)

    @property
    def rows(self) -> list[Node]:
        """From top to bottom, on screen or off."""
        return [*self.pinned.nodes, *self.main.nodes]

    @property
    def all_lanes(self) -> tuple[Node, ...]:
        """Those with slices, shown or not."""
        return tuple(node for node in self.nodes() if node.has_slices and not node.merged_into)

    def nodes(self) -> Iterator[Node]:
        return chain.from_iterable(root.walk() for root in self.roots)

    def arrange(self) -> None:
        pins = set(self.pins)
        shown = [pin for pin in self.pins if not self._is_switched_off(pin)]
        self.pinned.arrange([node for pin in shown for node in self._open_nodes(pin, pins)])
        self.main.arrange(self._rows_under(self.roots, pins, bool(self.lane_filter)))
        self.resize(self.height)

    def resize(self, height: int) -> None:
        self.height, room = height, max(height - LANES_TOP, 0)
        self.pinned.top = LANES_TOP
        self.pinned.height = min(self.pinned.content_height, int(room * _PINNED_SHARE))
        self.main.top = LANES_TOP + self.pinned.height + PIN_GAP * bool(self.pins)
        self.main.height = max(height - self.main.top, 0)

    def pane_at(self, y: float) -> Pane:
        return self.pinned if self.pins and LANES_TOP <= y < self.main.top else self.main

    def pane_of(self, placed: Placed) -> Pane:
        return self.pinned if self.pinned.find(placed.node) else self.main

    def visible(self) -> Iterator[Placed]:
        yield from self.pinned.visible()
        yield from self.main.visible()

    def at(self, y: float) -> Placed | None:
        return self.pane_at(y).at(y)

    def find(self, node: Node) -> Placed | None:
        """Where the node is, on screen or off; for one that is folded away, its ancestor."""
        for each in (node, *node.ancestors()):
            if placed := self.pinned.find(each) or self.main.find(each):
                return placed if each is node or each.collapsed else None
        return None

    def between(self, one: Node, other: Node) -> list[Node]:
        order = self.rows
        if one not in order or other not in order:
            return []
        low, high = sorted((order.index(one), order.index(other)))
        return order[low : high + 1]

    def lanes_in(self, nodes: list[Node]) -> tuple[Node, ...]:
        """Those with slices. A collapsed node stands for all that expanding it would show."""
        pins = set(self.pins)
        inside = (self._shown_below(node, pins) if node.collapsed else [node] for node in nodes)
        return tuple(node for node in chain.from_iterable(inside) if node.has_slices)

    def uncover(self, node: Node) -> None:
        """Undoes whatever keeps the node out of sight."""
        for each in (node, *node.ancestors()):
            each.collapsed = each.hidden = False
            if each in self.pins:
                break
        self.hides_python_stacks &= not node.is_python_stack
        self.arrange()
        if not self.find(node):
            if self.card_filter:
                self.card_filter.add(node.card)
            if self.lane_filter and node.level > CARD:
                self.lane_filter.add(node.title())
            self.arrange()

    def hide(self, nodes: Iterable[Node]) -> None:
        for node in nodes:
            node.hidden = True
        self.pins = [pin for pin in self.pins if not any(n.hidden for n in (pin, *pin.ancestors()))]
        self.checked = []

    def namesakes(self, node: Node) -> list[Node]:
        """Lanes of that name and level in every card. Communication lanes match by group."""
        group = node.lane and node.card.groups.get(node.lane.id)

        def matches(other: Node) -> bool:
            if other.level != node.level or other.merged_into or not other.lane:
                return False
            if group:
                theirs = other.card.groups.get(other.lane.id)
                return theirs is not None and theirs.identity == group.identity
            return (other.branch.name, other.branch.template) == (
                node.branch.name,
                node.branch.template,
            )

        return list(filter(matches, self.nodes()))

    def pin(self, nodes: Iterable[Node]) -> None:
        self.pins = list(dict.fromkeys([*self.pins, *nodes]))
        for pin in self.pins:
            pin.hidden = False

    def unpin(self, nodes: Iterable[Node]) -> None:
        gone = set(nodes)
        self.pins = [pin for pin in self.pins if pin not in gone]

    def _open_nodes(self, node: Node, pins: set[Node]) -> list[Node]:
        return [node] if node.collapsed else [node, *self._rows_under(node.sub_lanes, pins, False)]

    def _rows_under(self, siblings: list[Node], pins: set[Node], is_filtering: bool) -> list[Node]:
        rows, hidden = [], []
        for node in siblings:
            if node in pins or not self._passes(node, is_filtering):
                continue
            if node.hidden:
                hidden.append(node)
                continue
            rows.append(node)
            if node.sub_lanes and not node.collapsed:
                still_filtering = is_filtering and node.title() not in self.lane_filter
                rows += self._rows_under(node.sub_lanes, pins, still_filtering)
        return [*rows, HiddenNote(hidden)] if hidden else rows

    def _shown_below(self, node: Node, pins: set[Node]) -> Iterator[Node]:
        yield node
        is_filtering = bool(self.lane_filter) and not any(
            each.title() in self.lane_filter or each in pins for each in (node, *node.ancestors())
        )
        for child in node.sub_lanes:
            if not child.hidden and child not in pins and self._passes(child, is_filtering):
                yield from self._shown_below(child, pins)

    def _is_switched_off(self, node: Node) -> bool:
        return bool(node.merged_into) or (self.hides_python_stacks and node.is_python_stack)

    def _passes(self, node: Node, is_filtering: bool) -> bool:
        if self._is_switched_off(node):
            return False
        if node.level == HOST:
            return any(self._passes(child, is_filtering) for child in node.children)
        # Asked of the card only, so that a pinned process keeps its lanes.
        if node.level == CARD and self.card_filter and node.card not in self.card_filter:
            return False
        return not is_filtering or any(each.title() in self.lane_filter for each in node.walk())


def _card_order(card: Card) -> tuple[object, ...]:
    path = str(card.indexed.source.path)
    return rank_order(card.trace.rank), natural_key(path), card.device or 0

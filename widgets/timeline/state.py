"""What the timeline shows of one profile. Times are on the timeline's clock; see `Node.shift`."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from lanescope.core.native.compiler import Array
from lanescope.core.trace.discovery import RankSource
from lanescope.core.trace.model import Slice
from lanescope.core.trace.rank_numbers import capture_names
from lanescope.core.trace.view import merging
from lanescope.core.trace.view.area import Area
from lanescope.core.trace.view.board import Board
from lanescope.core.trace.view.camera import Camera
from lanescope.core.trace.view.card import Card
from lanescope.core.trace.view.colours import STRONG
from lanescope.core.trace.view.fitting import rows_in_use
from lanescope.core.trace.view.markers import Marker
from lanescope.core.trace.view.offsets import OffsetHistory, separate_runs
from lanescope.core.trace.view.overview import activity
from lanescope.core.trace.view.pane import ROW_HEIGHT, Pane, Placed
from lanescope.core.trace.view.picking import slice_between
from lanescope.core.trace.view.sheet import Highlight
from lanescope.core.trace.view.stacks import Stack
from lanescope.core.trace.view.tree import Node
from lanescope.core.trace.view.viewport import Viewport
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.selection import Selection
from lanescope.widgets.timeline.flow_layer import FlowLayer
from lanescope.widgets.timeline.search import SearchResults

_PICK_REACH = 3
_REFIT_PAUSE_MS = 80
_CHAIN_MARGIN = 0.1


class Hit(NamedTuple):
    placed: Placed
    slice_id: int | None


class TimelineState(QObject):
    # The picture has to be drawn again; or planned again too.
    view_changed = Signal()
    lanes_changed = Signal()
    cards_added = Signal(list)
    times_changed = Signal()
    renamed = Signal()
    markers_changed = Signal()
    # A function that gives a message for the user, in the language of the moment.
    warned = Signal(object)
    ranks_wanted = Signal(list)
    loading_changed = Signal()
    # Loading was cancelled, or the profile closes: work on its ranks is to end too.
    interrupted = Signal()
    # Whether the chart is of gaps.
    chart_wanted = Signal(bool)
    # The node whose slices to list.
    events_wanted = Signal(object)
    # The id of an action or of a table, and the place that it is about, if any.
    command_wanted = Signal(str, object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.board, self.camera, self.offsets = Board(), Camera(), OffsetHistory()
        self.selection = Selection(self)
        self.search, self.flows = SearchResults(self.selection, self), FlowLayer(self)
        self.markers: list[Marker] = []
        # Ranks that are loaded only when someone asks.
        self.unloaded: list[RankSource] = []
        self.is_loading = False
        self.width = 1
        self.origin_ns = self.total_ns = 0
        self.activity: Array | None = None
        self.shaded: tuple[int, int] | None = None
        self.base: tuple[Card, Slice] | None = None
        # The box that is being dragged.
        self.rubber: Area | None = None
        self._colours: Mapping[str, int] = {}
        self._stack_job, self._activity_job = Job(self), Job(self)
        self._refit = QTimer(self, singleShot=True, interval=_REFIT_PAUSE_MS)
        self._refit.timeout.connect(self.rearrange)
        self.selection.changed.connect(self.view_changed)
        self.selection.reveal_wanted.connect(self._reveal)
        self.flows.changed.connect(self.view_changed)
        for signal in (
            self.selection.area_changed,
            self.selection.chain_changed,
            self.selection.scope_changed,
            self.search.changed,
        ):
            signal.connect(self.lanes_changed)

    @property
    def cards(self) -> list[Card]:
        return self.board.cards

    @property
    def own_cards(self) -> list[Card]:
        """Without those of a baseline that is shown beside them."""
        return [card for card in self.cards if not card.is_guest]

    @property
    def has_timeline(self) -> bool:
        """False if its ranks have nothing but tables."""
        return any(card.indexed.source.has_timeline for card in self.cards)

    @property
    def viewport(self) -> Viewport:
        return self.camera.viewport

    @property
    def is_settling(self) -> bool:
        return self._refit.isActive()

    @property
    def highlight(self) -> Highlight | None:
        selection = self.selection
        if selection.card and selection.chain is not None:
            return Highlight({selection.card.trace: selection.chain})
        if self.search.rows is not None:
            found = {card.trace: ids for card, ids in self.search.rows.groups}
            return Highlight(found, self.search.hides_others)
        if selection.area and selection.area.highlights and selection.groups is not None:
            return Highlight({card.trace: ids for card, ids in selection.groups})
        return None

    def capture_names(self, waiting: Iterable[RankSource]) -> dict[Path, str]:
        ranks = {source.path: source.rank for source in waiting}
        return capture_names(ranks | {c.indexed.source.path: c.trace.rank for c in self.cards})

    def add_cards(self, cards: list[Card]) -> None:
        self.board.add_cards(cards)
        captures = self.capture_names(self.unloaded)
        for card in self.cards:
            card.capture = captures[card.indexed.source.path]
        if self._colours:
            for card in cards:
                card.recolour(self._colours)
        self.origin_ns = separate_runs(self.cards)
        self.cards_added.emit(cards)
        if replaced := self.offsets.welcome(cards):
            self.warned.emit(partial(tr, "clocks.replaced", count=len(replaced)))
        if analysis := self.selection.analysis:
            self.selection.analysis = replace(analysis, lanes=self.board.all_lanes)
        self.search.set_cards(self.cards)
        self.flows.set_cards(self.cards)
        self.rebuild()

    def load(self, sources: Iterable[RankSource]) -> None:
        if wanted := [source for source in sources if source in self.unloaded]:
            self.unloaded = [source for source in self.unloaded if source not in wanted]
            self.ranks_wanted.emit(wanted)

    def set_loading(self, is_loading: bool) -> None:
        if is_loading != self.is_loading:
            self.is_loading = is_loading
            self.loading_changed.emit()

    def stop(self) -> None:
        """Leaves no child process behind."""
        self.search.stop()
        self.interrupted.emit()

    def rebuild(self) -> None:
        """After cards came, or their saved entries."""
        self._renew_stacks()
        self.retime()

    def retime(self) -> None:
        """After offsets changed."""
        start, end = self.board.extent
        self.total_ns = end - start
        self.camera.set_extent(start, end)
        cards, whole = list(self.cards), self.camera.whole
        self._activity_job.start(lambda: activity(cards, whole), self._take_activity)
        self.selection.list_again()
        if self.selection.scope:
            self.search.run()
        self.times_changed.emit()
        self.rearrange()

    def recolour(self, colours: Mapping[str, int]) -> None:
        if colours != self._colours:
            self._colours = colours
            for card in self.cards:
                card.recolour(colours)
            self.view_changed.emit()

    def resize(self, width: int, height: int) -> None:
        self.width = max(width, 1)
        self.board.resize(height)
        self.lanes_changed.emit()

    def steer(self, move: Callable[[Camera], object]) -> None:
        move(self.camera)
        if self.board.fits_heights and not self.rubber:
            self._refit.start()
        self.view_changed.emit()

    def show_range(self, start_ns: int, end_ns: int, margin: float = 0.0) -> None:
        self.steer(lambda camera: camera.show(start_ns, end_ns, margin))

    def x_of(self, time_ns: int) -> float:
        return self.viewport.position_of(time_ns) * self.width

    def time_at(self, x: float) -> int:
        return self.viewport.time_at(x / self.width)

    def rearrange(self) -> None:
        board = self.board
        board.arrange()
        if board.fits_heights:
            self._refit.stop()
            top = next(board.main.visible(), None)
            for node, rows in rows_in_use(board.rows, self.viewport).items():
                node.fitted_rows = rows
            board.arrange()
            if top and (moved := board.main.find(top.node)):
                board.main.scroll += moved.top - top.top
        self.lanes_changed.emit()

    def restack(self) -> None:
        """After streams were merged, or flag events hidden or shown."""
        self._renew_stacks()
        self._show_stacks()

    def toggle(self, node: Node) -> None:
        if node.can_collapse:
            node.collapsed = not node.collapsed
            self.rearrange()

    def show_hidden_under(self, parent: Node | None) -> None:
        if self.selection.scope is None:
            for node in parent.walk() if parent else self.board.nodes():
                node.hidden = False
            self.rearrange()

    def scroll_to(self, scroll: int, pane: Pane | None = None) -> None:
        (pane or self.board.main).scroll = scroll
        self.lanes_changed.emit()

    def visible(self) -> Iterator[Placed]:
        return self.board.visible()

    def hit(self, x: float, y: float) -> Hit | None:
        placed = self.board.at(y)
        if not placed:
            return None
        node, found, depth = placed.node, None, placed.depth_at(y)
        if node.lane and not node.is_counter and depth < node.row_count:
            for reach in (0, _PICK_REACH):
                start, end = (
                    self.time_at(edge) - node.shift for edge in (x - reach, x + reach + 1)
                )
                if (found := slice_between(node.stack, depth, start, end)) is not None:
                    break
        return Hit(placed, found)

    def area(self, start_ns: int, end_ns: int, crossed: list[Node] | None = None) -> Area:
        """Without nodes, every shown lane."""
        crossed = self.board.rows if crossed is None else crossed
        lanes = self.board.lanes_in(crossed)
        return Area(min(start_ns, end_ns), max(start_ns, end_ns), tuple(crossed), lanes)

    def select_namesakes(self) -> None:
        if chosen := self.selection.slice:
            limits = self.camera.limits
            area = self.area(limits.time_at(0), limits.time_at(1))
            self.selection.select_area(replace(area, name=chosen.name))

    def add_marker(self, start_ns: int, end_ns: int, name: str = "") -> None:
        taken = {marker.name for marker in self.markers}
        numbered = (tr("marker.new", number=n) for n in count(len(self.markers) + 1))
        name = name or next(each for each in numbered if each not in taken)
        colour, home = STRONG[len(self.markers) % len(STRONG)], self.cards[0].fingerprint
        self.set_markers([*self.markers, Marker(start_ns, end_ns, name, colour, home)])

    def set_markers(self, markers: list[Marker]) -> None:
        self.markers = sorted(markers, key=lambda marker: marker.start_ns)
        if self.selection.marker and self.selection.marker not in markers:
            self.selection.select(None)
        self.markers_changed.emit()
        self.selection.changed.emit()

    def reveal_node(self, node: Node, depth: int | None = None) -> None:
        """With a depth, scrolls only if that row is out of sight."""
        self.board.uncover(node)
        self.rearrange()
        if placed := self.board.find(node):
            pane, top = self.board.pane_of(placed), placed.row_top(depth or 0)
            if depth is None:
                self.scroll_to(pane.scroll + placed.top - placed.ceiling, pane)
            elif not placed.ceiling <= top <= placed.floor - ROW_HEIGHT:
                self.scroll_to(pane.scroll + top - (placed.ceiling + placed.floor) // 2, pane)

    def _renew_stacks(self) -> None:
        """Lanes that go back to their indexed rows do so at once. New layouts take a while."""
        hides_flags, nodes = self.board.hides_flags, list(self.board.nodes())
        wanted = merging.needing_stacks(nodes, hides_flags)
        for node in set(nodes).difference(wanted):
            node.restacked = None

        def take(stacks: list[Stack]) -> None:
            for node, stack in zip(wanted, stacks, strict=True):
                node.restacked = stack
            self._show_stacks()

        self._stack_job.cancel()
        if wanted:
            self._stack_job.start(lambda: [merging.stack_for(n, hides_flags) for n in wanted], take)

    def _show_stacks(self) -> None:
        self.selection.list_again()
        self.rearrange()

    def _take_activity(self, heights: Array) -> None:
        self.activity = heights
        self.lanes_changed.emit()

    def _show_chain(self, card: Card, ids: Array) -> None:
        for lane in np.unique(card.trace.lanes_of(ids)).tolist():
            self.board.uncover(card.node_by_id(lane))
        starts = card.starts_of(ids)
        ends = starts + card.trace.columns.dur[ids]
        self.show_range(int(starts.min()), int(ends.max()), _CHAIN_MARGIN)

    def _reveal(self) -> None:
        card, chosen, span = self.selection.card, self.selection.slice, self.selection.span
        if card and chosen and span:
            node = card.node_of(chosen.lane)
            if node.stack.depth_of(chosen.id) < 0 and self.board.hides_flags:
                self.board.hides_flags = False
                self.restack()
            if (chain := self.selection.chain) is None:
                self.steer(lambda camera: camera.reveal(*span))
            else:
                self._show_chain(card, chain)
            self.reveal_node(node, max(node.stack.depth_of(chosen.id), 0))
        elif card:
            self.reveal_node(card.root)

"""One device of one rank, with the host lanes that drive it."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.text import Translate
from lanescope.core.trace.devices import device_side, graph_streams, process_devices, task_devices
from lanescope.core.trace.fingerprint import fingerprint
from lanescope.core.trace.ftrace.clock import boot_time_ns, counts_from_boot
from lanescope.core.trace.groups import communication_groups
from lanescope.core.trace.loading import IndexedRank
from lanescope.core.trace.model import Lane, Trace
from lanescope.core.trace.outline import Branch, outline
from lanescope.core.trace.view.colours import colour_tables
from lanescope.core.trace.view.rows import RowData
from lanescope.core.trace.view.tree import CARD, Node

FLAG_NAMES = ("SET_FLAG", "WAIT_FLAG", "set_event", "wait_event")
_LONGEST_LABEL = 200


def cards_of(indexed: IndexedRank) -> list["Card"]:
    """This takes time with many lanes, so do it off the UI thread."""
    trace = indexed.open()
    branches, devices = outline(trace), task_devices(trace)
    graphs = graph_streams(trace)
    if len(devices) < 2:
        return [Card(indexed, trace, branches, graphs, None)]
    owners, cards = process_devices(trace), []
    for device in devices:
        # Counters of a device without tasks go with the first card.
        shown = {device, *(set(owners.values()) - set(devices) if device == devices[0] else ())}
        own = [each for each in branches if owners.get(each.pid or "", device) in shown]
        cards.append(Card(indexed, trace, own, graphs, device))
    for card in cards:
        card.siblings = cards
    return cards


class Card:
    def __init__(
        self,
        indexed: IndexedRank,
        trace: Trace,
        branches: list[Branch],
        graphs: list[list[Lane]],
        device: int | None,
    ) -> None:
        """`device` is None unless the rank has several."""
        self.indexed, self.trace, self.device = indexed, trace, device
        self.siblings = [self]
        self.alias = ""
        # What tells it from other captures of its rank.
        self.capture = ""
        # It is of another run, and only here to be compared with.
        self.is_guest = False
        # Brings a separate run's start to the timeline's 0, or ftrace onto its profile's clock.
        self.run_shift = 0
        self.counts_from_boot = counts_from_boot(trace)
        self.boot_ns = boot_time_ns(indexed.source.folder) if indexed.source.folder else None
        self.row_data = RowData.of(trace)
        self.name_colours, self.palette = colour_tables(trace, {})
        self.fingerprint = fingerprint(indexed.source)
        self.groups = communication_groups(indexed, trace)
        self.device_side = device_side(trace)
        # Only a simulation has flags. On a real device, `wait_event` is an operator.
        flags = () if self.device_side else FLAG_NAMES
        self.flag_names = [n for n in map(trace.text_id, flags) if n is not None]
        self.root = Node(self._top_branch(branches), self, None, CARD)
        self._nodes = {node.lane.id: node for node in self.root.walk() if node.lane}
        threads = [node for node in self._nodes.values() if node.has_slices]
        if len(threads) == 1:  # however deep it is, it has nothing to push off the screen
            threads[0].collapsed = threads[0].starts_collapsed = False
        # As indexed. It also spares the UI thread the making of the keys.
        self.nodes_by_key = {node.key: node for node in self.root.walk()}
        self.has_python_stacks = any(node.is_python_stack for node in self._nodes.values())
        self.graph_streams = [
            [self._nodes[lane.id] for lane in lanes]
            for lanes in graphs
            if lanes[0].id in self._nodes
        ]
        self.label = lru_cache(1 << 14)(
            lambda name: " ".join(trace.text(name)[:_LONGEST_LABEL].split())
        )

    def _top_branch(self, children: list[Branch]) -> Branch:
        rank, device = self.trace.rank, "" if self.device is None else f" · NPU {self.device}"
        if rank is None:
            return Branch(self.indexed.source.path.name + device, children=children)
        return Branch(f"{rank}{device}", "lane.rank", children=children)

    @property
    def host(self) -> str | None:
        return self.trace.manifest.host

    @property
    def base_ns(self) -> int:
        return self.trace.manifest.base_time_ns or 0

    @property
    def shift(self) -> int:
        """From file time to the timeline's clock, before any offset of a process."""
        return self.base_ns + self.run_shift - self.root.offset

    @property
    def raw_extent(self) -> tuple[int, int]:
        manifest = self.trace.manifest
        return manifest.first_ns + self.base_ns, manifest.last_ns + self.base_ns

    @property
    def shift_range(self) -> tuple[int, int]:
        offsets = [process.offset for process in self.root.children] or [0]
        return self.shift - max(offsets), self.shift - min(offsets)

    @property
    def extent(self) -> tuple[int, int]:
        least, most = self.shift_range
        return self.trace.manifest.first_ns + least, self.trace.manifest.last_ns + most

    def title_with_alias(self, translate: Translate) -> str:
        return f"{self.root.title(translate)} {self.alias}".strip()

    def recolour(self, chosen: Mapping[str, int]) -> None:
        self.name_colours, self.palette = colour_tables(self.trace, chosen)

    def node_of(self, lane: Lane) -> Node:
        """On another device's card, if the lane is that device's."""
        return self.node_by_id(lane.id)

    def node_by_id(self, lane_id: int) -> Node:
        node = next(
            card._nodes[lane_id] for card in (self, *self.siblings) if lane_id in card._nodes
        )
        return node.merged_into or node

    def lane_nodes(self) -> Iterator[Node]:
        """As indexed, without merges."""
        return iter(self._nodes.values())

    def starts_of(self, ids: Array, origin_ns: int = 0) -> Array:
        """On the timeline's clock, counted from `origin_ns`."""
        starts, ranges = self.trace.columns.start[ids], {c.shift_range for c in self.siblings}
        if ranges == {(self.shift, self.shift)}:
            return starts + _wrapped(self.shift - origin_ns)
        shifts = [_wrapped(self.node_of(lane).shift - origin_ns) for lane in self.trace.lanes]
        return starts + np.array(shifts, np.int64)[self.trace.lanes_of(ids)]


def _wrapped(ns: int) -> int:
    """Into int64, as sums wrap there: any sum that fits still comes out right."""
    return (ns + 2**63) % 2**64 - 2**63

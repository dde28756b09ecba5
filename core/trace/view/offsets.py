"""Moves cards and processes in time. Positive offsets move left; durations never change."""

from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.trace.ftrace.clock import EARLIEST_EPOCH_NS
from lanescope.core.trace.model import Slice
from lanescope.core.trace.view.area import named
from lanescope.core.trace.view.card import Card
from lanescope.core.trace.view.tree import Node

Changes = dict[Node, int]
Rule = Callable[[list[Card]], Changes]
_MOST_OFFSET = 2**61
_NO_START_INFO = "no_start_info"


def bounded(offset: int) -> int:
    """That of a card and that of its process then add up within int64."""
    return min(max(offset, -_MOST_OFFSET), _MOST_OFFSET)


def as_saved(_: list[Card]) -> Changes:
    return {}


class _Step(NamedTuple):
    changes: Changes
    # None leaves the rule as it is.
    rule: Rule | None


class OffsetHistory:
    def __init__(self) -> None:
        self.undoable: list[_Step] = []
        self.redoable: list[_Step] = []
        self.rule: Rule = as_saved

    def apply(self, changes: Changes, rule: Rule | None = None) -> None:
        """A rule also moves the cards that come later, as a part of the same step."""
        is_news = any(node.offset != offset for node, offset in changes.items())
        if is_news or rule not in (None, self.rule):
            self.undoable.append(self._take(_Step(changes, rule)))
            self.redoable.clear()

    def undo(self) -> None:
        if self.undoable:
            self.redoable.append(self._take(self.undoable.pop()))

    def redo(self) -> None:
        if self.redoable:
            self.undoable.append(self._take(self.redoable.pop()))

    def welcome(self, cards: list[Card]) -> Changes:
        """Cards that come with their saved offsets. Returns those that the rule replaces."""
        saved = {node: node.offset for node in movable(cards)}
        for changes, rule in (*self.undoable, *self.redoable):
            if rule:
                changes.update(saved | rule(cards))
        return {
            node: was
            for node, was in _swap(self.rule(cards)).items()
            if was not in (0, node.offset)
        }

    def _take(self, step: _Step) -> _Step:
        """Returns the step back."""
        before, self.rule = self.rule, step.rule or self.rule
        return _Step(_swap(step.changes), step.rule and before)


def _swap(changes: Changes) -> Changes:
    before = {node: node.offset for node in changes}
    for node, offset in changes.items():
        node.offset = bounded(offset)
    return before


def movable(cards: Iterable[Card]) -> list[Node]:
    return [node for card in cards for node in (card.root, *card.root.children)]


def separate_runs(cards: list[Card]) -> int:
    """Starts every run at the same time, and returns that time.

    Ranks of one run keep true clock time. A rank that comes a second time begins another run.
    Ftrace goes with its profile, and is a run of its own if no profile says when the host started.
    """
    drawn = [card for card in cards if card.root.children]
    clocks = [card for card in drawn if card.boot_ns is not None and not card.counts_from_boot]
    has_epoch = any(card.raw_extent[0] >= EARLIEST_EPOCH_NS for card in drawn)
    ftraces = [card for card in drawn if card.counts_from_boot and has_epoch]
    origin = _start_together([card for card in drawn if card not in ftraces])
    if not clocks:
        _start_together(ftraces, origin)
    for card in ftraces:
        hints = card.trace.manifest.hints
        hints[:] = [each for each in hints if each != _NO_START_INFO]
        if clocks:
            profile = profile_of(card, clocks)
            card.run_shift = profile.run_shift + (profile.boot_ns or 0)
        else:
            hints.append(_NO_START_INFO)
    return origin


def profile_of(ftrace: Card, profiles: list[Card]) -> Card:
    """Each host has its own clock. The nearest among the folders counts, then that in time."""

    def distance(profile: Card) -> tuple[int, int]:
        shared = {*ftrace.indexed.source.path.parents} & {*profile.indexed.source.path.parents}
        start, end = (edge + (profile.boot_ns or 0) for edge in ftrace.raw_extent)
        return -len(shared), max(start - profile.raw_extent[1], profile.raw_extent[0] - end, 0)

    return min(profiles, key=distance)


def _start_together(cards: list[Card], origin: int | None = None) -> int:
    """At the start of the first run, unless another time is given."""
    runs: list[list[Card]] = []
    # A text export names no host, and may repeat the rank of any.
    rank_of = attrgetter("trace.rank", *["host"] * all(card.host for card in cards))
    for group in _overlapping(cards, rank_of):
        if not runs or set(map(rank_of, group)) & set(map(rank_of, runs[-1])):
            runs.append([])
        runs[-1] += group
    if origin is None:
        origin = runs[0][0].raw_extent[0] if runs else 0
    for run in runs:
        for card in run:
            card.run_shift = origin - run[0].raw_extent[0]
    return origin


def _overlapping(cards: list[Card], rank_of: Callable[[Card], object]) -> Iterator[list[Card]]:
    """In time order, cards that were recorded at once. A rank that has ended is not among them."""
    group: list[Card] = []
    ends: dict[object, int] = {}
    for card in sorted(cards, key=lambda card: card.raw_extent):
        start, end = card.raw_extent
        if group and start > ends.get(rank_of(card), max(ends.values())):
            yield group
            group, ends = [], {}
        group.append(card)
        ends[rank_of(card)] = min(ends.get(rank_of(card), end), end)
    if group:
        yield group


def offset_to_start(node: Node, origin_ns: int) -> int:
    """The offset of a card or process that puts its first event at 0."""
    manifest, columns, firsts = node.card.trace.manifest, node.card.trace.columns, []
    for each in node.walk():
        if each.lane and not each.merges:
            times = columns.sample_time if each.is_counter else columns.start
            rows = columns.rows[each.lane.first_row :][: each.lane.row_count]
            for first, count in rows[["first", "count"]].tolist():
                # Past any events at time 0.
                skipped = times[first : first + count].searchsorted(manifest.first_ns)
                firsts += [int(times[first + skipped]) + each.shift] if skipped < count else []
    return node.offset + min(firsts, default=origin_ns) - origin_ns


def _edge(card: Card, chosen: Slice, at_end: bool) -> int:
    return (chosen.end_ns if at_end else chosen.start_ns) + card.node_of(chosen.lane).shift


def align_to_base(base: tuple[Card, Slice], card: Card, chosen: Slice, at_end: bool) -> Changes:
    """Moves the slice's process, and the rest of its device, but never the base's process."""
    fixed, process = (each.node_of(one.lane).process for each, one in (base, (card, chosen)))
    if process is fixed or not process:
        return {}
    distance = _edge(card, chosen, at_end) - _edge(*base, at_end)
    sides = card.device_side
    side = sides.get(process.branch.pid or "")
    moved = [
        each
        for each in process.card.root.children
        if each is process or (side is not None and sides.get(each.branch.pid or "") == side)
    ]
    return {each: each.offset + distance for each in moved if each is not fixed}


def align_namesakes(
    cards: list[Card], card: Card, chosen: Slice, at_end: bool
) -> tuple[Changes, list[Card]]:
    """Moves each other card so that its k-th slice of the name meets the chosen k-th one.

    Also returns the cards that have too few. This takes time on large traces.
    """
    on_device = chosen.lane.pid in card.device_side
    position = int(np.flatnonzero(_in_time_order(card, chosen.name, on_device) == chosen.id)[0])
    changes, lacking = {}, []
    for other in cards:
        if other is not card:
            ids = _in_time_order(other, chosen.name, on_device)
            if position < len(ids):
                distance = _edge(other, other.trace.slice(int(ids[position])), at_end)
                changes[other.root] = other.root.offset + distance - _edge(card, chosen, at_end)
            else:
                lacking.append(other)
    return changes, lacking


def _in_time_order(card: Card, name: str, on_device: bool) -> Array:
    lanes = [node.lane for node in card.lane_nodes() if node.lane]
    wanted = [lane.id for lane in lanes if (lane.pid in card.device_side) == on_device]
    ids = named(card, name)
    ids = ids[np.isin(card.trace.lanes_of(ids), wanted)]
    return ids[np.argsort(card.trace.columns.start[ids], kind="stable")]

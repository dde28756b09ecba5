"""Plans what the visible lanes need, once for each scroll position, and paints it for any zoom."""

import logging
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lanescope.core.native.compiler import Array, preload
from lanescope.core.text import Translate
from lanescope.core.trace.model import Trace
from lanescope.core.trace.schema import NONE, within_limit
from lanescope.core.trace.view.card import Card
from lanescope.core.trace.view.colours import is_dark
from lanescope.core.trace.view.counters import paint_counters
from lanescope.core.trace.view.fitting import shrink
from lanescope.core.trace.view.frame import BAND, SHAPE, TEXT, Drawing, Frame, Inks
from lanescope.core.trace.view.pane import LANE_PADDING, ROW_HEIGHT, Placed
from lanescope.core.trace.view.rows import REQUEST, Scale
from lanescope.core.trace.view.slices import LABEL, Colours, paint_busy, paint_matches, paint_slices
from lanescope.core.trace.view.stacks import Stack
from lanescope.core.trace.view.tree import CARD, HOST, HiddenNote, Node
from lanescope.core.trace.view.viewport import TICKS, Viewport

log = logging.getLogger(__name__)

_LABEL_WIDTH, _LABEL_INSET, _MARK_SPACING, _TEXT_HEIGHT = 30, 4, 7, 14
_BUSY_HEIGHT = 9
_FULL_STRENGTH, _DIMMED = 256, 70
_MOST_LABELS = 1 << 13
_WHITE = 0xFFFFFFFF


def load_kernels() -> None:
    """Those that the UI thread calls, and must never wait for."""
    preload(paint_slices, paint_busy, paint_counters, paint_matches, shrink)


class Highlight(NamedTuple):
    """Slices to show at full strength, by ascending id. The others are dimmed, or left out."""

    ids: Mapping[Trace, Array]
    hides_others: bool = False


@dataclass
class _Batch:
    """Rows that share their data and their shift, by how they are painted: (row, line) each."""

    card: Card
    stack: Stack
    shift: int
    # By the room that a label needs; see `paint_slices`.
    slices: dict[int, list[tuple[int, int]]] = field(default_factory=dict)
    counters: list[tuple[int, int]] = field(default_factory=list)
    ranges: list[tuple[float, float]] = field(default_factory=list)
    busy: list[tuple[Array, int]] = field(default_factory=list)
    matches: Array | None = None


def _requests(pairs: list[tuple[int, int]], origin: int) -> Array:
    return np.array([(row, line, origin) for row, line in pairs], REQUEST)


class Sheet:
    def __init__(
        self,
        visible: Iterable[Placed],
        size: tuple[int, int],
        scale: float,
        inks: Inks,
        translate: Translate,
        highlight: Highlight | None,
    ) -> None:
        """`size` is in logical pixels, and `scale` turns those into device pixels."""
        self.width, self._height = (max(round(side * scale), 1) for side in size)
        self._scale, self._inks, self._translate = scale, inks, translate
        self._logical_width, self._highlight = size[0], highlight
        self._batches: dict[tuple[int, int], _Batch] = {}
        self._bands: list[tuple[float, ...]] = []
        self._grounds: list[int] = []
        self._fixed_lines: dict[int, Array] = {}
        # Whatever stays put while the view zooms and pans.
        self.fixed = Drawing(scale)
        self._found = np.empty(_MOST_LABELS, LABEL)
        for placed in visible:
            try:
                self._plan(placed)
            except (IndexError, ValueError):
                log.exception("Cannot draw %s", placed.node.path())
                self._add_caption(placed, translate("timeline.render_error"))

    def add_curve(self, top: int, bottom: int, heights: Array, colour: int) -> None:
        """A fixed counter across the whole width. Heights run from 0 to 1."""
        columns = (heights[np.arange(self.width) * len(heights) // self.width] * 255).astype(
            np.uint32
        )
        line = self._add_band((top, bottom), top, bottom, colour=colour)
        self._fixed_lines[line] = 0xFF000000 | np.where(columns, columns << 16, 0xFF00)

    def paint(self, viewport: Viewport) -> Frame:
        """The frame's texels last until the next call."""
        texels, grounds, bands = self._tables
        texels[:] = grounds
        for line, values in self._fixed_lines.items():
            texels[line] = values
        frame = Frame(self.width, self._height, self._scale, self._inks.background, texels, bands)
        self.fixed.add_to(frame)
        start_ns, ticks = divmod(viewport.start, TICKS)
        scale = Scale(ticks / TICKS, viewport.span_ns / self.width)
        for batch in self._batches.values():
            origin = within_limit(start_ns - batch.shift)
            self._paint_slices(frame, batch, origin, scale)
            data = batch.stack.data
            if batch.counters:
                floors, ceilings = np.array(batch.ranges).T.copy()
                requests, last_ns = (
                    _requests(batch.counters, origin),
                    batch.card.trace.manifest.last_ns,
                )
                paint_counters(data, requests, scale, floors, ceilings, last_ns, texels)
            for rows, line in batch.busy:
                requests = np.empty(len(rows), REQUEST)
                requests["row"], requests["line"], requests["origin"] = rows, line, origin
                skips = np.zeros(self.width, np.int32)
                paint_busy(data, requests, scale, self._inks.busy, skips, texels)
        # An empty row costs a software driver as much as a full one.
        frame.bands = bands[(texels != grounds).any(axis=1)[: len(bands)]]
        return frame

    @cached_property
    def _tables(self) -> tuple[Array, Array, Array]:
        """Texels, grounds and bands. From the first frame on, nothing more is planned."""
        grounds = np.array(self._grounds or [0], np.uint32)[:, None]
        return np.empty((len(grounds), self.width), np.uint32), grounds, np.array(self._bands, BAND)

    def _paint_slices(self, frame: Frame, batch: _Batch, origin: int, scale: Scale) -> None:
        card, data, found = batch.card, batch.stack.data, self._found
        strength = _FULL_STRENGTH
        if self._highlight:
            strength = 0 if self._highlight.hides_others else _DIMMED
        colours = Colours(card.name_colours, card.palette, self._inks.background, strength)
        for room, pairs in batch.slices.items():
            requests = _requests(pairs, origin)
            labels = found[
                : paint_slices(data, requests, scale, colours, room, frame.texels, found)
            ]
            is_match = np.full(len(labels), not self._highlight)
            if batch.matches is not None and len(batch.matches):
                paint_matches(data, requests, scale, colours, batch.matches, frame.texels)
                nearest = batch.matches.take(
                    batch.matches.searchsorted(labels["slice"]), mode="clip"
                )
                is_match = nearest == labels["slice"]
            if room < 0:
                self._add_marks(frame, card, labels[is_match])
            elif room:
                kept = is_match | bool(strength)
                self._add_labels(frame, card, labels[kept], is_match[kept])

    def _add_labels(self, frame: Frame, card: Card, found: Array, is_match: Array) -> None:
        bands = frame.bands[found["line"]]
        whole = bands["top"] >= bands["ceiling"] - 3
        whole &= (bands["bottom"] <= bands["floor"] + 3) | (bands["floor"] >= self._height)
        found, bands = found[whole], bands[whole]
        labels, inset = np.empty(len(found), TEXT), round(_LABEL_INSET * self._scale)
        labels["left"], labels["right"] = found["left"] + inset, found["right"] - inset // 2
        labels["middle"] = (bands["top"] + bands["bottom"]) / 2
        on_dark = is_dark(card.palette[card.name_colours[found["name"]]])
        ink = np.where(on_dark, _WHITE, self._inks.slice_text)
        labels["colour"] = np.where(is_match[whole], ink, self._inks.quiet_text)
        frame.add_labels(labels, map(card.label, found["name"].tolist()))

    def _add_marks(self, frame: Frame, card: Card, found: Array) -> None:
        """A head on each instant that has room for one, since its stem is one pixel wide."""
        bands, reach = frame.bands[found["line"]], round(2 * self._scale)
        marks = np.empty(len(found), SHAPE)
        marks["x0"], marks["x1"] = found["left"] - reach, found["right"] + reach
        marks["y0"] = bands["top"].clip(bands["ceiling"], bands["floor"])
        marks["y1"] = (bands["top"] + 3 * reach + 1).clip(bands["ceiling"], bands["floor"])
        marks["colour"] = card.palette[card.name_colours[found["name"]]]
        frame.overlay = np.concatenate([frame.overlay, marks])

    def _batch(self, node: Node) -> _Batch:
        stack = node.stack if node.lane else Stack(node.card.row_data, 0, 0)
        key = id(stack.data), node.shift
        if key not in self._batches:
            batch = self._batches[key] = _Batch(node.card, stack, node.shift)
            if self._highlight and (ids := self._highlight.ids.get(node.card.trace)) is not None:
                places = stack.places_of(ids)
                batch.matches = (
                    ids if places is ids else np.sort(places[places != NONE]).astype(np.int32)
                )
        return self._batches[key]

    def _plan(self, placed: Placed) -> None:
        node, lane, bottom = placed.node, placed.node.lane, placed.top + placed.height
        self._add_backdrop(placed, bottom - 1, bottom, self._inks.rule)
        if lane is None:
            self._plan_group(placed, node)
            return
        batch, stack, pane = self._batch(node), node.stack, (placed.ceiling, placed.floor)
        stack.check(node.is_counter)
        if node.is_counter:
            top, floor = placed.top + LANE_PADDING, bottom - LANE_PADDING
            line = self._add_band(pane, top, floor, colour=self._inks.counter)
            batch.counters.append((lane.first_row, line))
            batch.ranges.append((min(lane.low, 0.0), max(lane.high, 0.0)))
            return
        room = (
            -_MARK_SPACING if lane.holds_instants else _LABEL_WIDTH * (placed.pitch == ROW_HEIGHT)
        )
        pairs, pitch = batch.slices.setdefault(round(room * self._scale), []), placed.pitch
        for depth in placed.visible_depths():
            if depth < stack.row_count:
                top = placed.row_top(depth)
                pairs.append(
                    (stack.first_row + depth, self._add_band(pane, top, top + pitch - (pitch > 4)))
                )

    def _plan_group(self, placed: Placed, node: Node) -> None:
        if isinstance(node, HiddenNote):
            self._add_caption(placed, self._translate("timeline.show_hidden"))
            return
        ground = self._inks.card if node.level <= CARD else self._inks.group
        self._add_backdrop(placed, placed.top, placed.top + placed.height - 1, ground)
        if node.level == CARD and not node.children:
            self._add_caption(placed, self._translate("timeline.no_timeline"))
        elif node.collapsed and node.level != HOST and len(node.busy_rows):
            top, pane = (
                placed.top + (placed.height - _BUSY_HEIGHT) // 2,
                (placed.ceiling, placed.floor),
            )
            line = self._add_band(pane, top, top + _BUSY_HEIGHT, ground=ground)
            for process in node.children if node.level == CARD else [node]:
                self._batch(process).busy.append((process.busy_rows, line))
        elif node.collapsed and node.level != HOST and node.counter_count:
            count = f"{node.counter_count:,}"
            self._add_caption(placed, self._translate("timeline.folded_counters", count=count))

    def _add_band(
        self, pane: tuple[int, int], top: int, bottom: int, colour: int = 0, ground: int = 0
    ) -> int:
        edges = (round(y * self._scale) for y in (top, bottom, *pane))
        self._bands.append((len(self._bands), *edges, colour))
        self._grounds.append(ground or self._inks.background)
        return len(self._bands) - 1

    def _add_backdrop(self, placed: Placed, top: int, bottom: int, colour: int) -> None:
        top, bottom = max(top, placed.ceiling), min(bottom, placed.floor)
        self.fixed.backdrop(0, top, self._logical_width, bottom, colour)

    def _add_caption(self, placed: Placed, text: str) -> None:
        middle = placed.top + placed.height // 2
        if placed.ceiling + _TEXT_HEIGHT / 2 <= middle <= placed.floor - _TEXT_HEIGHT / 2:
            self.fixed.text(
                2 * _LABEL_INSET, self._logical_width, middle, text, self._inks.quiet_text
            )

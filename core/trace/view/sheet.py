"""Plans what the visible lanes need, once for each scroll position, and paints it for any zoom."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np

from lanescope.core.native.compiler import Array, preload
from lanescope.core.text import Translate
from lanescope.core.trace.schema import TIME_LIMIT
from lanescope.core.trace.view.colours import PALETTE
from lanescope.core.trace.view.counters import paint_counters
from lanescope.core.trace.view.frame import BAND, SHAPE, TEXT, Frame, Inks
from lanescope.core.trace.view.pane import LANE_PADDING, ROW_HEIGHT, Placed
from lanescope.core.trace.view.rows import REQUEST, Scale
from lanescope.core.trace.view.slices import (
    LABEL,
    Colours,
    paint_busy,
    paint_matches,
    paint_slices,
)
from lanescope.core.trace.view.tree import Card, Node
from lanescope.core.trace.view.viewport import TICKS, Viewport
from lanescope.core.units import plain_number

_LABEL_WIDTH, _LABEL_INSET, _MARK_SPACING, _TEXT_HEIGHT = 30, 4, 7, 14
_BUSY_HEIGHT = 9
_FULL_STRENGTH, _DIMMED = 256, 70
_MOST_LABELS = 1 << 13


def load_kernels() -> None:
    preload(paint_slices, paint_busy, paint_counters, paint_matches)


@dataclass
class _Requests:
    """The rows of one card, by how they are painted. Each entry is (rows, line)."""

    labelled: list[tuple[int, int]] = field(default_factory=list)
    plain: list[tuple[int, int]] = field(default_factory=list)
    marked: list[tuple[int, int]] = field(default_factory=list)
    counters: list[tuple[int, int]] = field(default_factory=list)
    ranges: list[tuple[float, float]] = field(default_factory=list)
    busy: list[tuple[Array, int]] = field(default_factory=list)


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
    ) -> None:
        """`size` is in logical pixels, and `scale` turns those into device pixels."""
        self._width, self._height = (max(round(side * scale), 1) for side in size)
        self._scale, self._inks, self._translate = scale, inks, translate
        self._cards: defaultdict[Card, _Requests] = defaultdict(_Requests)
        self._bands: list[tuple[float, ...]] = []
        self._backdrop: list[tuple[float, ...]] = []
        self._grounds: list[int] = []
        self._captions: list[tuple[float, ...]] = []
        self._caption_texts: list[str] = []
        for placed in visible:
            self._plan(placed)
        self._band_table = np.array(self._bands, BAND)
        self._backdrop_table = np.array(self._backdrop, SHAPE)
        self._texels = np.empty((max(len(self._bands), 1), self._width), np.uint32)
        self._labels = np.empty(_MOST_LABELS, LABEL)

    def paint(self, viewport: Viewport, matches: Mapping[Card, Array] | None = None) -> Frame:
        """With `matches`, all other slices are dimmed. The texels last until the next call."""
        inks, texels = self._inks, self._texels
        texels[:] = np.array(self._grounds or [0], np.uint32)[:, None]
        start_ns, ticks = divmod(viewport.start, TICKS)
        scale = Scale(ticks / TICKS, viewport.span_ns / self._width)
        labels, texts = [np.array(self._captions, TEXT)], list(self._caption_texts)
        marks = [np.empty(0, SHAPE)]
        for card, wanted in self._cards.items():
            origin = min(max(start_ns - card.shift, -TIME_LIMIT), TIME_LIMIT)
            strength = _FULL_STRENGTH if matches is None else _DIMMED
            colours = Colours(card.name_colours, PALETTE, inks.background, strength)
            data, ids = card.row_data, matches.get(card) if matches else None
            for pairs, room in (
                (wanted.labelled, _LABEL_WIDTH),
                (wanted.plain, 0),
                (wanted.marked, -_MARK_SPACING),
            ):
                if not pairs:
                    continue
                requests, room = _requests(pairs, origin), round(room * self._scale)
                count = paint_slices(data, requests, scale, colours, room, texels, self._labels)
                if ids is not None:
                    paint_matches(data, requests, scale, colours, ids, texels)
                found = self._labels[:count]
                if room < 0:
                    marks.append(self._marks(card, found))
                elif room:
                    labels.append(self._slice_labels(card, found, matches is not None, ids, texts))
            if wanted.counters:
                floors, ceilings = np.array(wanted.ranges).T.copy()
                requests, last_ns = _requests(wanted.counters, origin), card.trace.manifest.last_ns
                paint_counters(data, requests, scale, floors, ceilings, last_ns, texels)
            for rows, line in wanted.busy:
                requests = np.empty(len(rows), REQUEST)
                requests["row"], requests["line"], requests["origin"] = rows, line, origin
                paint_busy(data, requests, scale, inks.busy, texels)
        return Frame(
            *(self._width, self._height, self._scale, inks.background),
            *(texels, self._band_table, self._backdrop_table),
            overlay=np.concatenate(marks),
            labels=np.concatenate(labels),
            texts=texts,
        )

    def _slice_labels(
        self, card: Card, found: Array, dimmed: bool, matches: Array | None, texts: list[str]
    ) -> Array:
        bands = self._band_table[found["line"]]
        whole = (bands["top"] >= bands["ceiling"]) | (bands["ceiling"] == 0)
        whole &= (bands["bottom"] <= bands["floor"]) | (bands["floor"] >= self._height)
        found, bands = found[whole], bands[whole]
        labels, inset = np.empty(len(found), TEXT), round(_LABEL_INSET * self._scale)
        labels["left"], labels["right"] = found["left"] + inset, found["right"] - inset // 2
        labels["middle"] = (bands["top"] + bands["bottom"]) / 2
        labels["colour"] = self._inks.quiet_text if dimmed else self._inks.slice_text
        if matches is not None and len(matches):
            nearest = matches.take(matches.searchsorted(found["slice"]), mode="clip")
            labels["colour"][nearest == found["slice"]] = self._inks.slice_text
        texts += map(card.label, found["name"].tolist())
        return labels

    def _marks(self, card: Card, found: Array) -> Array:
        """A head on each instant that has room for one, since its stem is one pixel wide."""
        bands, reach = self._band_table[found["line"]], round(2 * self._scale)
        marks = np.empty(len(found), SHAPE)
        marks["x0"], marks["x1"] = found["left"] - reach, found["right"] + reach
        marks["y0"] = bands["top"].clip(bands["ceiling"], bands["floor"])
        marks["y1"] = (bands["top"] + 3 * reach + 1).clip(bands["ceiling"], bands["floor"])
        marks["colour"] = PALETTE[card.name_colours[found["name"]]]
        return marks

    def _plan(self, placed: Placed) -> None:
        node, lane, bottom = placed.node, placed.node.lane, placed.top + placed.height
        wanted = self._cards[node.card]
        if lane is None:
            self._plan_group(placed, node, wanted)
        elif node.is_counter:
            top, floor = placed.top + LANE_PADDING, bottom - LANE_PADDING
            line = self._add_band(placed, top, floor, colour=self._inks.counter)
            wanted.counters.append((lane.first_row, line))
            wanted.ranges.append((min(lane.low, 0.0), max(lane.high, 0.0)))
        else:
            pairs = wanted.marked if lane.holds_instants else wanted.labelled
            pairs = wanted.plain if placed.pitch < ROW_HEIGHT else pairs
            for depth in placed.visible_depths():
                top = placed.row_top(depth)
                line = self._add_band(placed, top, top + placed.pitch - (placed.pitch > 4))
                pairs.append((lane.first_row + depth, line))
        self._add_backdrop(placed, bottom - 1, bottom, self._inks.rule)

    def _plan_group(self, placed: Placed, node: Node, wanted: _Requests) -> None:
        ground = self._inks.group if node.parent else self._inks.card
        self._add_backdrop(placed, placed.top, placed.top + placed.height, ground)
        if node.collapsed and len(node.busy_rows):
            top = placed.top + (placed.height - _BUSY_HEIGHT) // 2
            line = self._add_band(placed, top, top + _BUSY_HEIGHT, ground=ground)
            wanted.busy.append((node.busy_rows, line))
        elif node.collapsed and node.counter_count:
            count = plain_number(float(node.counter_count))
            self._add_caption(placed, self._translate("timeline.folded_counters", count=count))

    def _add_band(
        self, placed: Placed, top: int, bottom: int, colour: int = 0, ground: int = 0
    ) -> int:
        edges = (round(y * self._scale) for y in (top, bottom, placed.ceiling, placed.floor))
        self._bands.append((len(self._bands), *edges, colour))
        self._grounds.append(ground or self._inks.background)
        return len(self._bands) - 1

    def _add_backdrop(self, placed: Placed, top: int, bottom: int, colour: int) -> None:
        top, bottom = max(top, placed.ceiling), min(bottom, placed.floor)
        if top < bottom:
            y0, y1 = round(top * self._scale), round(bottom * self._scale)
            self._backdrop.append((0, y0, self._width, y1, colour))

    def _add_caption(self, placed: Placed, text: str) -> None:
        middle = placed.top + placed.height // 2
        if placed.ceiling + _TEXT_HEIGHT / 2 <= middle <= placed.floor - _TEXT_HEIGHT / 2:
            left, colour = round(2 * _LABEL_INSET * self._scale), self._inks.quiet_text
            self._captions.append((left, self._width, middle * self._scale, colour))
            self._caption_texts.append(text)

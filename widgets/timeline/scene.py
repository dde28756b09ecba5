"""Builds the frame for a timeline's state: the lanes, and all that lies over them."""

from collections import defaultdict
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QFont, QFontMetrics
from PySide6.QtWidgets import QApplication

from lanescope.core.native.compiler import Array
from lanescope.core.trace.model import Slice
from lanescope.core.trace.view.area import Area
from lanescope.core.trace.view.arrows import arrows_for, flow_table
from lanescope.core.trace.view.board import LANES_TOP, PIN_GAP, RULER_BOTTOM
from lanescope.core.trace.view.card import Card
from lanescope.core.trace.view.frame import SHAPE, Drawing, Frame, Inks, faded
from lanescope.core.trace.view.sheet import Sheet
from lanescope.core.units import short_time
from lanescope.widgets.language import tr
from lanescope.widgets.theme import LIGHT, Theme
from lanescope.widgets.timeline import ruler
from lanescope.widgets.timeline.state import TimelineState

_OUTLINE, _LABEL_PIXELS = 2, 11
MOST_ARROWS = 600


def label_font() -> QFont:
    font = QFont(QApplication.font())
    font.setPixelSize(_LABEL_PIXELS)
    return font


def inks_of(theme: Theme) -> Inks:
    roles = {"background": "base", "chrome": "window", "selection": "text", "pointer": "text"}
    inks = {
        name: theme.colour(roles.get(name, name)).rgb()
        for name in Inks._fields
        if name != "slice_text"
    }
    inks["pointer"] = faded(inks["pointer"], 90)
    return Inks(**inks, slice_text=QColor(LIGHT.text).rgb())


class Scene:
    def __init__(
        self, state: TimelineState, theme: Theme, scale: float, most_arrows: int = MOST_ARROWS
    ) -> None:
        """Holds until the lanes move or change."""
        self._state, self._inks, self.scale = state, inks_of(theme), scale
        self._most_arrows, self._metrics = most_arrows, QFontMetrics(label_font())
        self._visible, board = list(state.visible()), state.board
        size = state.width, board.height
        self._sheet = Sheet(self._visible, size, scale, self._inks, tr, state.highlight)
        ruler.plan_strips(self._sheet, state, self._inks)
        if board.pins:
            top = board.main.top
            self._sheet.fixed.backdrop(0, top - PIN_GAP, state.width, top, self._inks.busy)
        if state.cards and not board.pins and not board.main.nodes:
            text = tr("timeline.nothing_passes")
            self._sheet.fixed.text(8, state.width, LANES_TOP + 16, text, self._inks.quiet_text)
        self._crossed: tuple[Area, set[object]] | None = None

    def frame(self, pointer: QPointF | None = None) -> Frame:
        state, inks, drawing = self._state, self._inks, Drawing(self.scale)
        frame = self._sheet.paint(state.viewport)
        if not state.cards:
            return frame
        ruler.draw_overview(drawing, state, inks)
        ruler.draw_ruler(
            drawing, state, inks, self._metrics, None if pointer is None else pointer.x()
        )
        self._draw_shades(drawing)
        taken = self._draw_area(drawing)
        in_strip = pointer is not None and RULER_BOTTOM <= pointer.y() < LANES_TOP
        ruler.draw_markers(
            drawing, state, inks, taken, pointer.x() if pointer and in_strip else None
        )
        if state.base:
            self._outline(drawing, *state.base, inks.flow)
        if state.selection.card and state.selection.slice:
            self._outline(drawing, state.selection.card, state.selection.slice, inks.selection)
        if pointer is not None:
            drawing.overlay(
                pointer.x(), RULER_BOTTOM, pointer.x() + 1, state.board.height, inks.pointer
            )
        drawing.add_to(frame)
        frame.arrows = np.concatenate(
            [np.empty(0, SHAPE), *self._category_flows(), *self._selected_flows()]
        )
        for edge in ("x0", "y0", "x1", "y1"):
            frame.arrows[edge] *= self.scale
        return frame

    def _draw_shades(self, drawing: Drawing) -> None:
        state, analysis = self._state, self._state.selection.analysis
        analysed = (analysis.start_ns, analysis.end_ns) if analysis else None
        for span, colour in ((state.shaded, self._inks.busy), (analysed, self._inks.warning)):
            if span:
                left, right = map(state.x_of, span)
                drawing.overlay(left, LANES_TOP, right, state.board.height, faded(colour, 40))
                for x in (left, right):
                    drawing.overlay(x, RULER_BOTTOM, x + 1, state.board.height, colour)

    def _draw_area(self, drawing: Drawing) -> tuple[float, float]:
        """Returns the edges of the tag that gives its length."""
        state, area = self._state, self._state.rubber or self._state.selection.area
        if not area or area.name is not None:
            return 0, 0
        if not self._crossed or self._crossed[0] is not area:
            self._crossed = area, set(area.crossed)
        left, right = state.x_of(area.start_ns), state.x_of(area.end_ns)
        blocks: list[list[float]] = []
        for placed in self._visible:
            if placed.node in self._crossed[1]:
                top, bottom = placed.top, placed.top + placed.height
                if area.depths:
                    top, bottom = (
                        placed.row_top(area.depths[0]),
                        placed.row_top(area.depths[-1]) + placed.pitch,
                    )
                top, bottom = max(top, placed.ceiling), min(bottom, placed.floor)
                if blocks and blocks[-1][1] == top:
                    blocks[-1][1] = bottom
                else:
                    blocks.append([top, bottom])
        for y0, y1 in blocks:
            drawing.overlay(left, y0, right, y1, faded(self._inks.accent, 45))
        for x in (left, right):
            drawing.overlay(x, LANES_TOP, x + 1, state.board.height, self._inks.accent)
        if right < 0 or left > state.width:
            return 0, 0
        text = short_time(area.end_ns - area.start_ns)
        text = (
            tr("timeline.locked", length=text)
            if state.selection.is_locked and not state.rubber
            else text
        )
        middle = (max(left, 0) + min(right, state.width)) / 2
        return ruler.draw_tag(
            drawing, state, middle, ruler.STRIP_MIDDLE, text, self._inks, self._metrics
        )

    def _outline(self, drawing: Drawing, card: Card, chosen: Slice, colour: int) -> None:
        state, node = self._state, card.node_of(chosen.lane)
        placed, depth = state.board.find(node), node.stack.depth_of(chosen.id)
        if not placed or placed.node is not node or depth < 0:
            return
        left, right = (state.x_of(time + node.shift) for time in (chosen.start_ns, chosen.end_ns))
        left, right = left - _OUTLINE + 1, max(right, left + 1) + _OUTLINE - 1
        top = placed.row_top(depth) - 1
        bottom = top + placed.pitch + 1
        for x0, y0, x1, y1 in (
            (left, top, right, top + _OUTLINE),
            (left, bottom - _OUTLINE, right, bottom),
            (left, top, left + _OUTLINE, bottom),
            (right - _OUTLINE, top, right, bottom),
        ):
            drawing.overlay(x0, max(y0, placed.ceiling), x1, min(y1, placed.floor), colour)

    def _arrows(self, card: Card, flows: Array, colours: Array) -> Array:
        state = self._state
        return arrows_for(state.board, card, flows, colours, state.viewport, state.width)

    def _selected_flows(self) -> list[Array]:
        card, details = self._state.selection.card, self._state.selection.details
        if not card or not details or not details.flows:
            return []
        flows = flow_table(details.flows[:: len(details.flows) // self._most_arrows + 1])
        return [self._arrows(card, flows, np.array(self._inks.flow))]

    @cached_property
    def _flow_lanes(self) -> dict[Card, Array]:
        """For each card in view, a 1 for each lane on which a drawn flow may end."""
        selection, masks = self._state.selection, defaultdict[Card, list[int]](list)
        locked = set(selection.area.lanes) if selection.is_locked and selection.area else None
        for node in (placed.node for placed in self._visible):
            if node.has_slices and (locked is None or node in locked):
                masks[node.card] += [lane.id for lane in node.lanes]
        return {
            card: np.bincount(ids, minlength=len(card.trace.lanes) + 1).astype(np.uint8)
            for card, ids in masks.items()
        }

    def _category_flows(self) -> list[Array]:
        state, arrows = self._state, []
        if not state.flows.shown:
            return []
        lock, colours = (
            state.selection.area if state.selection.is_locked else None,
            state.flows.colours(),
        )
        start, end = state.viewport.time_at(0), state.viewport.time_at(1) + 1
        start, end = (max(start, lock.start_ns), min(end, lock.end_ns)) if lock else (start, end)
        for card, lanes in self._flow_lanes.items():
            if start <= end and (index := state.flows.indexes.get(card.trace)):
                least, most = card.shift_range
                share = self._most_arrows // len(self._flow_lanes)
                flows = index.in_view(state.flows.shown, start - most, end - least, lanes, share)
                if lock:
                    flows = flows[_has_end_inside(card, flows, lanes, lock)]
                cats, inverse = np.unique(flows["cat"], return_inverse=True)
                inks = np.array(
                    [faded(colours[card.trace.text(cat)], 190) for cat in cats], np.uint32
                )
                arrows.append(self._arrows(card, flows, inks[inverse]))
        return arrows


def _has_end_inside(card: Card, flows: Array, lanes: Array, area: Area) -> Array:
    inside = np.zeros(len(flows), np.bool_)
    for side in ("from", "to"):
        for lane in set(flows[f"{side}_lane"].tolist()):
            if lanes[lane]:
                times = flows[f"{side}_time"] + card.node_by_id(lane).shift
                inside |= (
                    (flows[f"{side}_lane"] == lane)
                    & (times >= area.start_ns)
                    & (times <= area.end_ns)
                )
    return inside

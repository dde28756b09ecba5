"""Builds the frame for a timeline's state: the lanes, then the selection and pointer over them."""

import numpy as np
from PySide6.QtGui import QColor

from lanescope.core.trace.details import FlowEnd
from lanescope.core.trace.view.frame import SHAPE, Frame, Inks
from lanescope.core.trace.view.pane import Placed
from lanescope.core.trace.view.sheet import Sheet
from lanescope.core.trace.view.tree import Card
from lanescope.widgets.language import tr
from lanescope.widgets.theme import LIGHT, Theme
from lanescope.widgets.timeline.state import TimelineState

_Shape = tuple[float, float, float, float, int]
_OUTLINE = 2
_MOST_ARROWS = 400


def inks_of(theme: Theme) -> Inks:
    def ink(colour: str, alpha: int = 255) -> int:
        return QColor(colour).rgb() & 0xFFFFFF | alpha << 24

    return Inks(
        background=ink(theme.base),
        card=ink(theme.card),
        group=ink(theme.group),
        rule=ink(theme.rule),
        busy=ink(theme.busy),
        counter=ink(theme.counter),
        slice_text=ink(LIGHT.text),
        quiet_text=ink(theme.quiet_text),
        selection=ink(theme.text),
        flow=ink(theme.flow),
        pointer=ink(theme.text, 90),
    )


class Scene:
    def __init__(self, state: TimelineState, theme: Theme, scale: float) -> None:
        """Holds until the lanes move or change."""
        self._state, self._inks, self.scale = state, inks_of(theme), scale
        self._height = state.pane.top + state.pane.height
        self._sheet = Sheet(state.visible(), (state.width, self._height), scale, self._inks, tr)

    def frame(self, pointer_x: float | None = None) -> Frame:
        frame = self._sheet.paint(self._state.viewport, self._state.matches)
        shapes = self._selection_outline()
        if pointer_x is not None:
            shapes.append((pointer_x, 0, pointer_x + 1, self._height, self._inks.pointer))
        frame.overlay = np.concatenate([frame.overlay, self._scaled(shapes)])
        frame.arrows = self._scaled(self._selected_flows())
        return frame

    def _scaled(self, shapes: list[_Shape]) -> np.ndarray:
        table = np.array(shapes, SHAPE)
        for edge in ("x0", "y0", "x1", "y1"):
            table[edge] = (table[edge] * self.scale).round()
        return table

    def _selection_outline(self) -> list[_Shape]:
        state, span = self._state, self._state.selected_span()
        card, chosen = state.selection.card, state.selection.slice
        if not (card and chosen and span):
            return []
        placed = state.pane.find(card.node_of(chosen.lane))
        if not placed or placed.node.lane is not chosen.lane:
            return []
        left, right = (min(max(state.x_of(time), -9), state.width + 9) for time in span)
        left, right = left - _OUTLINE + 1, max(right, left + 1) + _OUTLINE - 1
        top = placed.row_top(chosen.depth) - 1
        bottom = top + placed.pitch + 1
        sides = (
            (left, top, right, top + _OUTLINE),
            (left, bottom - _OUTLINE, right, bottom),
            (left, top, left + _OUTLINE, bottom),
            (right - _OUTLINE, top, right, bottom),
        )
        return [
            (x0, max(y0, placed.ceiling), x1, min(y1, placed.floor), self._inks.selection)
            for x0, y0, x1, y1 in sides
            if y1 > placed.ceiling and y0 < placed.floor
        ]

    def _selected_flows(self) -> list[_Shape]:
        card, details = self._state.selection.card, self._state.selection.details
        arrows: list[_Shape] = []
        if not card or not details:
            return arrows
        for flow in details.flows[:: len(details.flows) // _MOST_ARROWS + 1]:
            source, target = self._anchor(card, flow.source), self._anchor(card, flow.target)
            if not target or not (target[2] or (source and source[2])):
                continue
            # A start on a lane without slices is drawn at its far end only.
            x0, y0, _ = source or (target[0] - 14, target[1] - 14, False)
            if line := clipped(x0, y0, *target[:2], self._state.width, self._height):
                arrows.append((*line, self._inks.flow))
        return arrows

    def _anchor(self, card: Card, end: FlowEnd) -> tuple[float, float, bool] | None:
        """Where a flow's end is, and whether its own lane shows there."""
        placed: Placed | None = end.lane and self._state.pane.find(card.node_of(end.lane))
        if not placed:
            return None
        chosen, time = end.slice, end.time_ns
        if chosen:
            time = min(max(time, chosen.start_ns), chosen.end_ns)
        x, is_own = self._state.x_of(time + card.shift), placed.node.lane is end.lane
        if not is_own:
            return x, placed.top + placed.height / 2, False
        return x, placed.row_top(chosen.depth if chosen else 0) + placed.pitch / 2, True


def clipped(
    x0: float, y0: float, x1: float, y1: float, width: int, height: int
) -> tuple[float, float, float, float] | None:
    """The part of a line that is on or near the screen. Far ends would overflow a float32."""
    margin, enter, leave = 20, 0.0, 1.0
    for start, step, size in ((x0, x1 - x0, width), (y0, y1 - y0, height)):
        if step:
            near, far = sorted(((-margin - start) / step, (size + margin - start) / step))
            enter, leave = max(enter, near), min(leave, far)
        elif not -margin <= start <= size + margin:
            return None
    if enter > leave:
        return None
    dx, dy = x1 - x0, y1 - y0
    return x0 + enter * dx, y0 + enter * dy, x0 + leave * dx, y0 + leave * dy

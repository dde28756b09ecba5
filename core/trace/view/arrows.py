"""Turns flows into arrows between the places where their ends are drawn."""

from collections.abc import Iterable

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.trace.details import Flow
from lanescope.core.trace.schema import FLOW, NONE, within_limit
from lanescope.core.trace.view.board import LANES_TOP, Board
from lanescope.core.trace.view.card import Card
from lanescope.core.trace.view.frame import SHAPE
from lanescope.core.trace.view.viewport import TICKS, Viewport

# An end's lane is not on the timeline, is folded into an ancestor, or has its own rows.
_ABSENT, _FOLDED, _OWN = range(3)
_STUB, _MARGIN, _EDGE = 20, 20, 7


def flow_table(flows: Iterable[Flow]) -> Array:
    return np.array(
        [
            (
                *(end.time_ns for end in (flow.source, flow.target)),
                *(end.lane.id if end.lane else NONE for end in (flow.source, flow.target)),
                *(end.slice.id if end.slice else NONE for end in (flow.source, flow.target)),
                NONE,
            )
            for flow in flows
        ],
        FLOW,
    )


def arrows_for(
    board: Board, card: Card, flows: Array, colours: Array, viewport: Viewport, width: int
) -> Array:
    """In logical pixels. A flow survives one folded end, but not two."""
    lanes, ids, times = (
        np.concatenate([flows[f"from_{part}"], flows[f"to_{part}"]])
        for part in ("lane", "slice", "time")
    )
    x, y, kind = (
        np.split(each, 2) for each in _places(board, card, lanes, ids, times, viewport, width)
    )
    # A start on a lane without slices is drawn at its far end only.
    has_no_start = flows["from_lane"] == NONE
    x0, y0 = (np.where(has_no_start, axis[1] - _STUB, axis[0]) for axis in (x, y))
    # From edge to edge, so that a shallow arrow does not strike through the labels.
    edge = np.sign(y[1] - y0) * _EDGE
    y0, y1 = y0 + edge * (kind[0] == _OWN), y[1] - edge * (kind[1] == _OWN)
    is_drawn = (
        (np.maximum(*kind) == _OWN) & (kind[1] != _ABSENT) & (has_no_start | (kind[0] != _ABSENT))
    )
    arrows = np.empty(len(flows), SHAPE)
    box = (-_MARGIN, width + _MARGIN), (LANES_TOP, board.height + _MARGIN)
    *points, is_inside = clipped(x0, y0, x[1], y1, *box)
    arrows["x0"], arrows["y0"], arrows["x1"], arrows["y1"] = points
    arrows["colour"] = colours
    return arrows[is_drawn & is_inside]


def _places(
    board: Board, card: Card, lanes: Array, ids: Array, times: Array, viewport: Viewport, width: int
) -> tuple[Array, Array, Array]:
    columns, is_bound = card.trace.columns, ids != NONE
    starts = columns.start[ids[is_bound]]
    times[is_bound] = times[is_bound].clip(starts, starts + columns.dur[ids[is_bound]])
    x, y, kind = np.zeros(len(ids)), np.zeros(len(ids)), np.full(len(ids), _ABSENT)
    start_ns, ticks = divmod(viewport.start, TICKS)
    for lane_id in set(lanes.tolist()) - {NONE}:
        node = card.node_by_id(lane_id)
        if not (placed := board.find(node)):
            continue
        at = np.flatnonzero(lanes == lane_id)
        origin = within_limit(start_ns - node.shift)
        x[at] = (times[at] - origin - ticks / TICKS) * (width / viewport.span_ns)
        if placed.node is node:
            depths = np.where(is_bound[at], node.stack.depths_of(ids[at]), 0)
            y[at] = placed.row_top(0) + (np.minimum(depths, placed.rows - 1) + 0.5) * placed.pitch
            kind[at] = np.where(depths < 0, _ABSENT, _OWN)
        else:
            y[at], kind[at] = placed.top + placed.height / 2, _FOLDED
        if board.pins:  # or an end that has scrolled away would point into the other pane
            y[at] = y[at].clip(
                placed.ceiling, None if placed.floor >= board.height else placed.floor
            )
    return x, y, kind


def clipped(
    x0: Array, y0: Array, x1: Array, y1: Array, across: tuple[int, int], down: tuple[int, int]
) -> tuple[Array, ...]:
    """The part of each line within a box, and whether there is one. Far ends would overflow."""
    enter, leave = np.zeros(len(x0)), np.ones(len(x0))
    for start, step, (low, high) in ((x0, x1 - x0, across), (y0, y1 - y0, down)):
        step = np.where(step == 0, 1e-30, step)
        one, other = (low - start) / step, (high - start) / step
        enter = np.maximum(enter, np.minimum(one, other))
        leave = np.minimum(leave, np.maximum(one, other))
    is_inside, enter, leave = enter <= leave, enter.clip(0, 1), leave.clip(0, 1)
    dx, dy = x1 - x0, y1 - y0
    return x0 + enter * dx, y0 + enter * dy, x1 - (1 - leave) * dx, y1 - (1 - leave) * dy, is_inside

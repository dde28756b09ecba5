"""Where a diagram's nodes, arrows and labels lie, given the sizes of their texts."""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from lanescope.core.operator.diagram.axis import Axis
from lanescope.core.operator.diagram.topology import (
    ABOVE,
    BELOW,
    FRAME,
    LEFT,
    Arrow,
    LabelPlace,
    Node,
    Topology,
)

Point = tuple[float, float]
Size = tuple[float, float]

_PITCH, _NARROWEST_NODE, _SHORTEST_ARROW, _LOWEST_DIAGRAM = 14, 46, 56, 130
# Inside a node: around its text, and beyond its outermost arrows.
_NODE_PADDING, _NODE_REACH = 6, 13
_NODE_MARGIN, _FRAME_PADDING, _FRAME_MARGIN = 3, 6, 4
# Between a label and its arrow, the next track, and the nodes beside it.
_LABEL_GAP, _LABEL_MARGIN, _LABEL_INSET = 3, 2, 9
# The most that spare room adds to a column or a row with labels.
_COLUMN_GAIN, _ROW_GAIN = 60, 26


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2


class PlacedArrow(NamedTuple):
    arrow: Arrow
    points: tuple[Point, ...]
    label: Box | None


class Layout(NamedTuple):
    size: Size
    nodes: dict[Node, Box]
    arrows: tuple[PlacedArrow, ...]

    def junctions(self, placed: PlacedArrow) -> list[Point]:
        """Where the arrow leaves or joins another of its path."""
        strokes = [
            sorted(stroke)
            for other in self.arrows
            if other.arrow.path == placed.arrow.path and other != placed
            for stroke in pairwise(other.points)
        ]
        return [
            (x, y)
            for x, y in placed.points[1:-1]
            if any(a[0] <= x <= b[0] and a[1] <= y <= b[1] for a, b in strokes)
        ]


def lay_out(
    topology: Topology,
    node_texts: Mapping[Node, Size],
    labels: Mapping[int, Size],
    room: Size = (0, 0),
) -> Layout:
    """Only the paths in `labels` get arrows. The layout spreads into `room`, within reason."""
    grid = _Grid(topology)
    for arrow in topology.arrows:
        if arrow.label:
            grid.hold_label(arrow.label, labels.get(arrow.path, (0, 0)))
    # Narrow nodes first, since they may leave nothing for a wide one to ask for.
    for node in sorted(topology.nodes, key=lambda node: len(node.columns)):
        if node.kind == FRAME:
            grid.hold_frame(node)
        else:
            grid.hold_node(node, node_texts[node])
    grid.place(room)
    nodes = {node: grid.node_box(node) for node in topology.nodes}
    arrows = []
    for arrow in topology.arrows:
        if arrow.path in labels:
            points = grid.route(arrow.route, nodes[arrow.source], nodes[arrow.target])
            label = grid.label_box(arrow.label, labels[arrow.path], points) if arrow.label else None
            arrows.append(PlacedArrow(arrow, points, label))
    return Layout((grid.columns.size, grid.rows.size), nodes, tuple(arrows))


def _used_tracks(topology: Topology) -> set[str]:
    used = {track for arrow in topology.arrows for track in (*arrow.route, *(arrow.label or ()))}
    for node in sorted(topology.nodes, key=lambda node: len(node.columns)):
        if used.isdisjoint(node.columns):
            used.add(node.columns[0])
    return used


class _Grid:
    def __init__(self, topology: Topology) -> None:
        used = _used_tracks(topology)
        self.columns, self.rows, self._chip_rows = (
            Axis((name for name in names if name in used), _PITCH)
            for names in (topology.columns, topology.rows, topology.chip_rows)
        )
        self._all_rows = self.rows | self._chip_rows
        self._lowest: float = _LOWEST_DIAGRAM
        # How far a node reaches beyond the lines of its first and last rows.
        self._reaches: dict[Node, float] = {}

    def hold_label(self, place: LabelPlace, size: Size) -> None:
        self.columns.hold([place.column], max(size[0] + 2 * _LABEL_INSET, _SHORTEST_ARROW))
        row, height = self._all_rows[place.row], size[1] + _LABEL_GAP + _LABEL_MARGIN
        shares = {ABOVE: (height, 0), BELOW: (0, height)}
        row.reserve(*shares.get(place.side, (height / 2, height / 2)))
        self.columns[place.column].is_elastic = row.is_elastic = True

    def hold_node(self, node: Node, text: Size) -> None:
        width, height = (each + 2 * _NODE_PADDING for each in text)
        self.columns.hold(node.columns, max(width, _NARROWEST_NODE))
        if rows := self.rows.span(node.rows):
            reach = self._reaches[node] = max((height - _PITCH * (len(rows) - 1)) / 2, _NODE_REACH)
            rows[0].reserve(reach + _NODE_MARGIN, 0)
            rows[-1].reserve(0, reach + _NODE_MARGIN)
        else:
            self._lowest = max(self._lowest, height)

    def hold_frame(self, node: Node) -> None:
        columns, rows = self.columns.span(node.columns), self.rows.span(node.rows)
        columns[0].lead = columns[-1].trail = _FRAME_PADDING + _FRAME_MARGIN
        rows[0].lead = rows[-1].trail = _FRAME_PADDING

    def place(self, room: Size) -> None:
        columns, rows, middle = self.columns, self.rows, self._chip_rows
        columns.stretch(min(room[0], columns.size + _COLUMN_GAIN * columns.elastic_count))
        height = min(room[1], rows.size + _ROW_GAIN * rows.elastic_count)
        gain = rows.stretch(max(height, self._lowest, middle.size))
        self._reaches = {node: reach + gain / 4 for node, reach in self._reaches.items()}
        columns.place(0)
        rows.place(0)
        middle.place((rows.size - middle.size) / 2)

    def node_box(self, node: Node) -> Box:
        columns, rows = self.columns.span(node.columns), self.rows.span(node.rows)
        left, right = columns[0].start, columns[-1].end
        if node.kind == FRAME:
            across, down = _FRAME_PADDING + _FRAME_MARGIN / 2, _FRAME_PADDING / 2
            return Box(left - across, rows[0].start - down, right + across, rows[-1].end + down)
        if not rows:
            return Box(left, _FRAME_PADDING / 2, right, self.rows.size - _FRAME_PADDING / 2)
        reach = self._reaches[node]
        return Box(left, rows[0].line - reach, right, rows[-1].line + reach)

    def route(self, tracks: tuple[str, ...], source: Box, target: Box) -> tuple[Point, ...]:
        bends = [
            (self.columns[column].line, self._all_rows[row].line)
            for column, row in (
                pair if pair[0] in self.columns else pair[::-1] for pair in pairwise(tracks)
            )
        ]
        start = self._port(source, tracks[0], bends[0] if bends else target.centre)
        return start, *bends, self._port(target, tracks[-1], bends[-1] if bends else start)

    def _port(self, box: Box, track: str, towards: Point) -> Point:
        """Where a track leaves a box."""
        if track in self.columns:
            return self.columns[track].line, box.top if towards[1] < box.top else box.bottom
        return box.left if towards[0] < box.left else box.right, self._all_rows[track].line

    def label_box(self, place: LabelPlace, size: Size, points: tuple[Point, ...]) -> Box:
        (width, height), x, y = (
            size,
            self.columns[place.column].line,
            self._all_rows[place.row].line,
        )
        if place.side in (ABOVE, BELOW):
            left = x - width / 2
            top = y - _LABEL_GAP - height if place.side == ABOVE else y + _LABEL_GAP
        else:
            line = next(a[0] for a, b in pairwise(points) if min(a[1], b[1]) < y < max(a[1], b[1]))
            left = line - _LABEL_INSET - width if place.side == LEFT else line + _LABEL_INSET
            top = y - height / 2
        return Box(left, top, left + width, top + height)

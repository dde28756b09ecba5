"""Places the frames that are wide enough to see, so that drawing costs pixels and not nodes."""

from dataclasses import dataclass

import numpy as np

from lanescope.core.flame.call_tree import CallTree
from lanescope.core.flame.levels import BottomUp, Level, TopDown, Walk
from lanescope.core.native.compiler import Array
from lanescope.core.trace.schema import NONE

# `left` and `width` are shares of the graph's width. The children of a frame that are too narrow
# are one frame, whose `node` is NONE, and whose `calls` says how many they are.
FRAME = np.dtype([("left", "f8"), ("width", "f8"), *((field, "i8") for field in Level._fields)])
_LEAST_LAYER_SHARE = 0.08


@dataclass(frozen=True)
class Outlook:
    """What to show of a tree."""

    is_bottom_up: bool = False
    # The names that lead to the frame that fills the width.
    zoom: tuple[int, ...] = ()
    # The share of the width below which a frame is not drawn alone.
    least_width: float = 1e-3
    most_rows: int = 128


@dataclass(frozen=True, eq=False)
class Layout:
    tree: CallTree
    outlook: Outlook
    # Of FRAME, each from left to right. `above` is a place in the row before.
    rows: list[Array]

    @property
    def goes_deeper(self) -> bool:
        return len(self.rows) == self.outlook.most_rows

    def place_at(self, depth: int, share: float) -> int | None:
        if not 0 <= depth < len(self.rows):
            return None
        row = self.rows[depth]
        place = int(row["left"].searchsorted(share, "right")) - 1
        return place if place >= 0 and share < row["left"][place] + row["width"][place] else None

    def lineage(self, depth: int, place: int) -> list[np.void]:
        """From its layer down to the frame."""
        frames = []
        for row in self.rows[depth::-1]:
            frames.append(row[place])
            place = row["above"][place]
        return frames[::-1]


def lay_out(tree: CallTree, outlook: Outlook) -> Layout:
    walk: Walk = BottomUp(tree) if outlook.is_bottom_up else TopDown(tree)
    parents, rows = np.zeros(1, FRAME), list[Array]()
    parents["width"], parent_places = 1, np.zeros(1, np.int64)
    for depth in range(outlook.most_rows):
        level = walk.level
        if depth < len(outlook.zoom):
            kept = np.flatnonzero(level.name == outlook.zoom[depth])
            row = _frames(level.at(kept), np.ones(len(kept)))
        else:
            claims = level.weight if depth else _layer_claims(level.weight)
            kept, row = _place(level, claims, parents, outlook.least_width)
        if not len(row):
            break
        row["above"] = parent_places[row["above"]]
        rows.append(row)
        parent_places = np.flatnonzero(row["node"] != NONE)
        parents = row[parent_places]
        walk.descend(kept)
    return Layout(tree, outlook, rows)


def _frames(level: Level, widths: Array) -> Array:
    frames = np.zeros(len(widths), FRAME)
    frames["width"] = widths
    for field, column in zip(Level._fields, level, strict=True):
        frames[field] = column
    return frames


def _layer_claims(weights: Array) -> Array:
    """A device must not vanish beside a host that took a thousand times as long."""
    share = min(_LEAST_LAYER_SHARE, 0.5 / max(len(weights), 1))
    return np.maximum(weights, share * weights.sum(dtype=np.float64) * (weights > 0))


def _place(level: Level, claims: Array, parents: Array, least_width: float) -> tuple[Array, Array]:
    """The places of the frames that are drawn alone, and the row.

    Layers keep their order. Of other siblings, the widest come first.
    """
    count = len(parents)
    wanted = np.bincount(level.above, claims, count)
    # Children that overlap each other take more time than their parent left them: they shrink.
    left_over = parents["room"] / np.maximum(parents["weight"], 1)
    room = parents["width"] * np.where(parents["weight"] > 0, left_over, 1)
    scales = room / np.maximum(np.maximum(wanted, parents["room"]), 1)
    widths = claims * scales[level.above]
    is_wide = widths >= least_width
    kept = np.flatnonzero(is_wide)
    names = level.name[kept]
    ranks = np.where(names < 0, ~names, -level.weight[kept])
    kept = kept[np.lexsort((names, ranks, level.above[kept]))]

    narrow = np.flatnonzero(~is_wide & (level.weight > 0))
    rests = np.zeros(count, FRAME)
    rests["above"], rests["node"] = np.arange(count), NONE
    rests["weight"] = np.bincount(level.above[narrow], level.weight[narrow], count)
    rests["change"] = np.bincount(level.above[narrow], level.change[narrow], count)
    rests["calls"] = np.bincount(level.above[narrow], minlength=count)
    rests["width"] = np.bincount(level.above[narrow], widths[narrow], count)

    row = np.append(_frames(level.at(kept), widths[kept]), rests[rests["width"] >= least_width])
    row = row[np.argsort(row["above"], kind="stable")]
    lefts = row["width"].cumsum() - row["width"]
    eldest = row["above"].searchsorted(row["above"])
    row["left"] = parents["left"][row["above"]] + lefts - lefts[eldest]
    return kept, row

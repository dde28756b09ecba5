"""One lane's slices of one name as a series: their durations, or the idle gaps between them."""

from dataclasses import dataclass

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import Column, Unit
from lanescope.core.tables.table import Table
from lanescope.core.trace.model import Slice
from lanescope.core.trace.view.area import named
from lanescope.core.trace.view.card import Card


@dataclass(frozen=True)
class SliceSeries:
    card: Card
    name: str
    of_gaps: bool
    # For a gap, the slice before it.
    ids: Array
    # Nanoseconds; x counts from the timeline's 0.
    x: Array
    y: Array

    @property
    def mean_ns(self) -> float:
        return float(self.y.mean()) if len(self.y) else 0.0

    @property
    def seconds(self) -> tuple[Array, Array]:
        return self.x / 1e9, self.y / 1e9

    @property
    def table(self) -> Table:
        x_id, y_id = ("end_ns", "gap_ns") if self.of_gaps else ("start_ns", "dur_ns")
        columns = (
            Column("index", Unit.COUNT, lambda rows: rows + 1),
            Column(x_id, Unit.MILLISECONDS, self.x.__getitem__),
            Column(y_id, Unit.NANOSECONDS, self.y.__getitem__),
        )
        return Table(columns, len(self.ids))


def extremes(values: Array, low: int, high: int, columns: int) -> Array:
    """Few enough indices of a range to draw quickly, with every peak and dip among them."""
    size = (high - low) // columns
    if size < 2:
        return np.arange(low, high)
    blocks = values[low : low + (high - low) // size * size].reshape(-1, size)
    firsts = low + size * np.arange(len(blocks))
    rest = values[low + blocks.size - 1 : high]
    last = low + blocks.size - 1 + np.array([rest.argmin(), rest.argmax(), len(rest) - 1])
    return np.unique(np.concatenate([firsts + blocks.argmin(1), firsts + blocks.argmax(1), last]))


def slice_series(card: Card, chosen: Slice, origin_ns: int, of_gaps: bool) -> SliceSeries:
    ids = named(card, chosen.name)
    ids = ids[
        np.isin(card.trace.lanes_of(ids), [lane.id for lane in card.node_of(chosen.lane).lanes])
    ]
    ids = ids[np.argsort(card.trace.columns.start[ids], kind="stable")]
    starts, durs = card.starts_of(ids) - origin_ns, card.trace.columns.dur[ids]
    if not of_gaps:
        return SliceSeries(card, chosen.name, of_gaps, ids, starts, durs)
    # The latest end so far: time within an enclosing slice of the same name is not idle.
    ends = np.maximum.accumulate(starts + durs)[:-1]
    gaps = starts[1:] - ends
    return SliceSeries(
        card, chosen.name, of_gaps, ids[:-1][gaps > 0], ends[gaps > 0], gaps[gaps > 0]
    )

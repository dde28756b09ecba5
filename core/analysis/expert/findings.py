"""The table of a rule: what it found, longest first, with what to do about each."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from lanescope.core.analysis.kernels.model import Kernels
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.slice_table import link_to, thread_columns
from lanescope.core.native.compiler import Array
from lanescope.core.tables.arranging import stable_order
from lanescope.core.tables.column import Column, Unit
from lanescope.core.tables.pairing import events_by
from lanescope.core.tables.table import Link, Table
from lanescope.core.tables.texts import NO_TEXT, Coded
from lanescope.core.trace.model import Trace
from lanescope.core.trace.schema import NONE


@dataclass(frozen=True)
class Examined:
    """The slices or kernels that a rule went through. A kernel may have no slice or start."""

    name: Coded
    start: Array
    dur: Array
    slice: Array
    on_host: bool
    stream: Coded | None = None

    @classmethod
    def host_slices(cls, request: Request, ids: Array) -> "Examined":
        columns = request.trace.columns
        names = Coded(columns.name[ids], request.subject.texts)
        return cls(names, columns.start[ids], columns.dur[ids], ids, on_host=True)

    @classmethod
    def kernels(cls, kernels: Kernels, rows: Array) -> "Examined":
        times = kernels.start[rows], kernels.dur[rows]
        return cls(
            kernels.name.at(rows), *times, kernels.slice[rows], False, kernels.stream.at(rows)
        )


@dataclass(frozen=True)
class Advice:
    notes: str
    # Further text, by column id.
    cells: Mapping[str, str] = field(default_factory=dict)
    # How many of the examined it is about, from the row's own on.
    length: int = 1


@dataclass(frozen=True)
class RuleTable(Table):
    # Where each row's run starts and ends. A start may be MISSING.
    runs: Callable[[], tuple[Array, Array]] = field(kw_only=True)


def findings_table(
    request: Request,
    examined: Examined,
    places: Array,
    advice: Sequence[Advice],
    chosen: Array | None = None,
) -> RuleTable:
    """A row for each place among the examined that is in range, with the advice chosen for it.

    Without a choice, all get the first. Every advice has the same column ids.
    """
    trace = request.trace
    starts, durations = examined.start[places], examined.dur[places]
    in_range = request.touching(starts, starts + durations, examined.on_host)
    order = np.flatnonzero(in_range | (request.span is None))
    order = order[stable_order(~durations[order])]
    places, choices = places[order], np.zeros_like(order) if chosen is None else chosen[order]

    def cells(values: Array) -> Callable[[Array], Array]:
        return lambda rows: values[places[rows]]

    def worded(column_id: str, texts: list[str]) -> Column:
        words = Coded.of(texts)
        return Column(column_id, Unit.TEXT, lambda rows: words.codes[choices[rows]], words.texts)

    def link(row: int) -> Link | None:
        first = int(places[row])
        ids = examined.slice[first : first + advice[choices[row]].length]
        start = int(examined.start[first])
        return link_to(trace, ids, start, start + int(examined.dur[first]))

    def runs() -> tuple[Array, Array]:
        lasts = places + np.array([each.length for each in advice])[choices] - 1
        return examined.start[places], examined.start[lasts] + examined.dur[lasts]

    stream = examined.stream
    columns = (
        Column("name", Unit.TEXT, cells(examined.name.codes), examined.name.texts),
        request.time_column("start_ns", cells(examined.start), examined.on_host),
        Column("dur_ns", Unit.NANOSECONDS, cells(examined.dur)),
        *_owner_columns(trace, examined.slice[places]),
        *([Column("stream", Unit.TEXT, cells(stream.codes), stream.texts)] if stream else []),
        *(worded(key, [each.cells[key] for each in advice]) for key in advice[0].cells),
        worded("notes", [each.notes for each in advice]),
    )
    return RuleTable(
        columns,
        len(places),
        link=link,
        slices=cells(examined.slice),
        runs=runs,
        pairing=events_by("name", *advice[0].cells, "notes"),
    )


def _owner_columns(trace: Trace, ids: Array) -> list[Column]:
    """Blank where there is no slice."""

    def where_known(column: Column) -> Column:
        def codes(rows: Array) -> Array:
            found, is_known = np.full(len(rows), NO_TEXT), ids[rows] != NONE
            found[is_known] = column.values(rows[is_known])
            return found

        return Column(column.id, Unit.TEXT, codes, column.texts)

    return list(map(where_known, thread_columns(trace, ids)))

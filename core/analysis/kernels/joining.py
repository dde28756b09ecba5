"""Finds the slice of each row of a kernel table."""

from typing import NamedTuple

import numpy as np

from lanescope.core.analysis.kernels.from_slices import slice_kernels
from lanescope.core.analysis.kernels.model import Kernels
from lanescope.core.analysis.kernels.recoding import recoded
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roles import Role
from lanescope.core.analysis.subject import Subject
from lanescope.core.native.compiler import Array, OutI32, OutI64, OutU8, kernel
from lanescope.core.native.interning import Pool
from lanescope.core.tables.arranging import stable_order
from lanescope.core.tables.texts import Coded
from lanescope.core.trace.kernel_table import TOLERANCE_NS
from lanescope.core.trace.schema import NONE

# What a row and its slice share besides name and start. Closer fits are joined first.
_NOTHING_MORE, _DURATION, _DURATION_AND_STREAM = range(3)
# A wait rests on two starts and a duration, and is rounded itself.
_WAIT_TOLERANCE_NS = 4 * TOLERANCE_NS
# Fewer rows than this share can agree with another run's slices by chance.
_CONVINCING_SHARE = 0.9


class _Side(NamedTuple):
    name: OutI32
    start: OutI64
    dur: OutI64
    stream: OutI32
    # By name, and then by start.
    order: OutI64


class Joiner:
    """Each way of joining gives, for each row, a place in `slices` or NONE."""

    def __init__(self, subject: Subject, rows: Kernels, shown: Kernels) -> None:
        self._rows, self._names, streams = rows, Pool(), Pool()
        self._row_side = self._side(rows, streams)
        names_in_table = len(self._names)
        # A kernel may have a name that looks like another task's.
        others = Request(subject).slices(Role.OTHER_TASK)
        names = recoded(Coded(subject.trace.columns.name[others], subject.texts), self._names)
        others = others[names < names_in_table]
        self.slices = (
            slice_kernels(subject, np.append(shown.slice, others)) if len(others) else shown
        )
        self._slice_side = self._side(self.slices, streams)

    def by_start(self, only_alike: bool) -> Array:
        """Equal name and start; with `only_alike`, equal duration too."""
        places, is_taken = np.full(len(self._rows), NONE), np.zeros(len(self.slices), np.uint8)
        for fit in (_DURATION_AND_STREAM, _DURATION, *[_NOTHING_MORE] * (not only_alike)):
            _join(self._row_side, self._slice_side, fit, places, is_taken)
        return places

    def by_duration(self) -> Array:
        """Without starts, for the names whose rows and slices have all the same durations.

        A row needs a duration that no other of its name has, unless the order of the file, the
        durations and the waits all agree with the timeline.
        """
        rows, slices, places = self._row_side, self._slice_side, np.full(len(self._rows), NONE)
        left, right = self._paired(_by_name(rows, rows.dur), _by_name(slices, slices.dur))
        if len(left) < _CONVINCING_SHARE * len(places):
            return places
        is_tie = (np.diff(rows.name[left]) == 0) & (np.diff(rows.dur[left]) <= 2 * TOLERANCE_NS)
        is_alone = np.ones(len(left), np.bool_)
        is_alone[1:] &= ~is_tie
        is_alone[:-1] &= ~is_tie
        places[left[is_alone]] = right[is_alone]
        left, right = self._paired(stable_order(rows.name), slices.order, with_waits=True)
        # Steps may repeat each other exactly, so the order of a file that was sorted says nothing.
        if (np.diff(self._rows.step) >= 0).all() and len(left) >= _CONVINCING_SHARE * len(places):
            places[left] = right
        return places

    def leaves_out_kernels(self, places: Array) -> bool:
        """The timeline may show a few tasks of kinds that no kernel table has."""
        is_left = np.ones(len(self.slices) + 1, np.bool_)
        is_left[places] = False
        left, names, is_op = (
            self._slice_side.name[is_left[:-1]],
            self._row_side.name,
            self._rows.communicates,
        )
        # A stream may repeat an op under its name.
        left = left[~np.isin(left, names[is_op])]
        is_many = len(left) > (1 - _CONVINCING_SHARE) * len(self.slices)
        return is_many or bool(np.isin(left, names).any())

    def _side(self, kernels: Kernels, streams: Pool) -> _Side:
        name, stream = recoded(kernels.name, self._names), recoded(kernels.stream, streams)
        side = _Side(name, kernels.start, kernels.dur, stream, np.empty(0, np.int64))
        return side._replace(order=_by_name(side, side.start))

    def _paired(self, left: Array, right: Array, with_waits: bool = False) -> tuple[Array, Array]:
        """Of two orders by name, the parts that agree in every row of a name."""
        rows, slices, size = self._row_side, self._slice_side, len(self._names) + 1
        counts = [np.bincount(side.name % size, minlength=size) for side in (rows, slices)]
        agrees = counts[0] == counts[1]
        left, right = left[agrees[rows.name[left]]], right[agrees[slices.name[right]]]
        fits = abs(rows.dur[left] - slices.dur[right]) <= TOLERANCE_NS
        if with_waits:
            wait, gap = self._rows.wait[left], self.slices.wait[right]
            fits &= (wait >= gap - _WAIT_TOLERANCE_NS) & (wait <= gap + _WAIT_TOLERANCE_NS)
        agrees[rows.name[left[~fits]]] = False
        is_kept = agrees[rows.name[left]]
        return left[is_kept], right[is_kept]


def _by_name(side: _Side, then: Array) -> Array:
    order = np.argsort(then, kind="stable")
    return order[stable_order(side.name[order])]


@kernel
def _join(rows: _Side, slices: _Side, fit: int, places: OutI64, is_taken: OutU8) -> None:
    first = 0
    for row in rows.order:
        name, start = rows.name[row], rows.start[row]
        while first < len(slices.order):
            place = slices.order[first]
            is_before = (slices.name[place], slices.start[place]) < (name, start - TOLERANCE_NS)
            if not (is_before or is_taken[place]):
                break
            first += 1
        for at in range(first, len(slices.order) if places[row] == NONE else first):
            place = slices.order[at]
            if slices.name[place] != name or slices.start[place] > start + TOLERANCE_NS:
                break
            is_alike = abs(slices.dur[place] - rows.dur[row]) <= TOLERANCE_NS
            shared = is_alike + (is_alike and slices.stream[place] == rows.stream[row])
            if shared >= fit and not is_taken[place]:
                places[row], is_taken[place] = place, 1
                break

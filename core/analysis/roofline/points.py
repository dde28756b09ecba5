"""A point for each group of like kernels in a time range, and its place under the roof."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lanescope.core.analysis.kernels.listing import in_scope
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roofline.estimates import Estimates, estimates_of
from lanescope.core.analysis.roofline.roofs import Roof, roof_of, with_clock
from lanescope.core.analysis.roofline.workload import Basis
from lanescope.core.native.compiler import Array
from lanescope.core.roofline.chips import Chip
from lanescope.core.tables.arranging import stable_order
from lanescope.core.tables.sums import sums_by
from lanescope.core.tables.texts import Coded

# An operation in a nanosecond is a thousandth of a TOps/s, and a byte of a TB/s.
TERA_PER_NS = 1e-3


@dataclass(frozen=True)
class Points:
    """The largest total time comes first."""

    request: Request
    chip: Chip | None
    estimates: Estimates
    # By kernel: its group, or -1 if it is out of scope.
    scoped: Array
    # By group, with or without a point: the sums of its durations in scope.
    sums: Array
    # By point.
    group: Array
    # Of one kernel; the mean, where counters give it.
    operations: Array
    # Indices of `roofs`.
    roof: Array
    # Those of the whole profile, so that a roof keeps its colour in every range.
    roofs: list[Roof]

    def __len__(self) -> int:
        return len(self.group)

    @cached_property
    def count(self) -> Array:
        return self.sums["count"][self.group]

    @cached_property
    def total_ns(self) -> Array:
        return self.sums["total"][self.group]

    @cached_property
    def size(self) -> Array:
        return self.estimates.size[self.group]

    @cached_property
    def ops_per_byte(self) -> Array:
        return self.operations / self.size

    @cached_property
    def tops_s(self) -> Array:
        return self.operations * self.count / self.total_ns * TERA_PER_NS

    @cached_property
    def tb_s(self) -> Array:
        return self.tops_s / self.ops_per_byte

    @cached_property
    def memory_share(self) -> Array:
        """Of the GM bandwidth. NaN, here and below, where the chip has no such figure."""
        return self.tb_s / ((self.chip and self.chip.gm_tb_s) or np.nan)

    @cached_property
    def compute_share(self) -> Array:
        peaks = [self.chip and each.peak_tops_s(self.chip) for each in self.roofs]
        return self.tops_s / np.array(peaks, float)[self.roof]

    @cached_property
    def roof_share(self) -> Array:
        """The lower limit is the one that the kernel has the larger share of."""
        return np.maximum(self.memory_share, self.compute_share)

    def texts(self, field: str) -> Coded:
        """One of the kernels' texts that a group shares."""
        coded: Coded = getattr(self.estimates.kernels, field)
        return coded.at(self.estimates.sample[self.group])

    def members(self, point: int) -> Array:
        """Its kernels, the longest first."""
        own = np.flatnonzero(self.scoped == self.group[point])
        return own[stable_order(~self.estimates.kernels.dur[own])]

    def group_of(self, slice_id: int) -> int | None:
        """None unless the slice is a compute kernel."""
        kernels = self.estimates.kernels
        found = np.flatnonzero(kernels.slice == slice_id)
        is_compute = len(found) and not kernels.communicates[found[0]]
        return int(self.estimates.group[found[0]]) if is_compute else None

    def point_of(self, group: int | None) -> int | None:
        found = np.flatnonzero(self.group == (-1 if group is None else group))
        return int(found[0]) if len(found) else None


def points_of(request: Request, chip: Chip | None) -> Points:
    """Raises RefusedError or SourceChangedError."""
    estimates = estimates_of(request.subject)
    kernels, group_count = estimates.kernels, len(estimates.basis)
    is_counted = in_scope(request, kernels) & ~kernels.communicates
    scoped = np.where(is_counted, estimates.group, -1)
    sums = sums_by(scoped, kernels.dur, group_count)
    operations = np.bincount(estimates.group, estimates.operations * is_counted, group_count)
    estimated = np.flatnonzero(estimates.basis <= Basis.MAC_RATIO)
    roofs, roof = _roofs(estimates, estimated)
    order = stable_order(~sums["total"][estimated])
    order = order[sums["count"][estimated[order]] > 0]
    group = estimated[order]
    mean_operations = operations[group] / sums["count"][group]
    chip = chip and with_clock(chip, request.subject)
    return Points(
        request, chip, estimates, scoped, sums, group, mean_operations, roof[order], roofs
    )


def _roofs(estimates: Estimates, groups: Array) -> tuple[list[Roof], Array]:
    """The roofs of these groups, and each one's index among them."""
    precision = estimates.precision
    keys = 2 * precision.codes[groups] + estimates.is_on_cube[groups]
    distinct, places = np.unique(keys, return_inverse=True)
    found = [roof_of(bool(key % 2), precision.texts[key // 2]) for key in distinct.tolist()]
    roofs = sorted(set(found), key=lambda roof: (roof.factor is None, roof.name))
    return roofs, np.array([roofs.index(each) for each in found], np.int64)[places]

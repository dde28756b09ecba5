"""Slices summed by name."""

from dataclasses import dataclass

import numpy as np

from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roles import Role, role_bits
from lanescope.core.native.compiler import I32, I64, U8, Array, kernel
from lanescope.core.tables.arranging import stable_order
from lanescope.core.tables.sums import SUMS, OutSums, add_to


@dataclass(frozen=True)
class NameSums:
    """Largest total first."""

    names: Array
    sums: Array


def sum_by_name(request: Request, *roles: Role) -> NameSums:
    """Each slice in scope counts with its full duration. Instants and derived slices do not."""
    trace, columns = request.trace, request.trace.columns
    firsts, ends = request.runs(*roles)
    sums = np.zeros(len(request.subject.texts), SUMS)
    _add_up(
        *(firsts, np.minimum(ends, trace.manifest.slices)),
        *(request.subject.roles.of_slice, role_bits(roles)),
        *(columns.name, columns.dur, columns.self_time, sums),
    )
    names = np.flatnonzero(sums["count"])
    names = names[stable_order(~sums["total"][names])]
    return NameSums(names, sums[names])


@kernel
def _add_up(
    firsts: I64, ends: I64, roles: U8, bits: int, name: I32, dur: I64, own: I64, sums: OutSums
) -> None:
    for run in range(len(firsts)):
        for index in range(np.uint64(firsts[run]), np.uint64(max(ends[run], 0))):
            if bits >> roles[index] & 1:
                row = sums[np.uint32(name[index])]
                add_to(row, dur[index])
                row.own += own[index]

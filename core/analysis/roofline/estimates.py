"""Each kernel's operations and bytes, from the best source that it has."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from lanescope.core.analysis.kernels.model import TENSORS, Kernels
from lanescope.core.analysis.kernels.recoding import distinct_rows
from lanescope.core.analysis.kernels.source import kernels_of
from lanescope.core.analysis.roofline.tensors import parse_tensors
from lanescope.core.analysis.roofline.workload import Basis, Workload, workload_of
from lanescope.core.analysis.subject import Subject, kept
from lanescope.core.native.compiler import Array
from lanescope.core.tables.texts import Coded

_FOPS, _MAC = ("aic_cube_fops", "aiv_vector_fops"), ("aic_mac_ratio", "aic_total_cycles")
# Of FP16 and BF16, in a busy cycle of one Cube.
_OPERATIONS_PER_CYCLE = 8192


@dataclass(frozen=True)
class Estimates:
    """Like kernels share a group: they have one type, core, set of tensors, basis and unit."""

    kernels: Kernels
    # By kernel.
    group: Array
    operations: Array
    # By group: one of its kernels, and what they share.
    sample: Array
    basis: Array
    size: Array
    is_on_cube: Array
    precision: Coded


@kept
def estimates_of(subject: Subject) -> Estimates:
    """Raises RefusedError or SourceChangedError."""
    kernels = kernels_of(subject)
    texts = [getattr(kernels, field) for field in ("type", "core", *TENSORS)]
    kind, samples = distinct_rows([each.codes for each in texts])
    loads = _workloads([each.at(samples) for each in texts])

    def by_kind(field: str, dtype: type) -> Array:
        return np.array([getattr(each, field) for each in loads], dtype)

    basis, size = by_kind("basis", np.int32)[kind], by_kind("size", np.int64)
    operations, is_on_cube = by_kind("operations", float)[kind], by_kind("is_on_cube", bool)[kind]
    needs_mac = by_kind("has_half_cycles", bool)[kind] & (basis == Basis.NO_RULE)
    counters = kernels.read_counters(_FOPS + _MAC * bool(needs_mac.any())) if size.any() else {}
    cube, vector, ratio, cycles = (
        _positive(counters.get(name), len(kernels)) for name in _FOPS + _MAC
    )
    for source, may_use, counted, is_cube in (
        (Basis.MAC_RATIO, needs_mac, ratio * cycles * _OPERATIONS_PER_CYCLE, True),
        (Basis.COUNTERS, size[kind] > 0, cube + vector, cube >= vector),
    ):
        uses = may_use & (counted > 0)
        basis[uses], operations[uses] = source, counted[uses]
        is_on_cube = np.where(uses, is_cube, is_on_cube)
    basis[(basis <= Basis.MAC_RATIO) & (kernels.dur <= 0)] = Basis.NO_TIME
    group, samples = distinct_rows([kind, basis, is_on_cube])
    kind, is_on_cube = kind[samples], is_on_cube[samples]
    precisions = [each for load in loads for each in (load.vector_precision, load.cube_precision)]
    precision = Coded.of(precisions).at(2 * kind + is_on_cube)
    shared = samples, basis[samples], size[kind], is_on_cube, precision
    return Estimates(kernels, group, operations, *shared)


def _workloads(texts: Sequence[Coded]) -> list[Workload]:
    parse = cache(parse_tensors)
    rows = zip(*(each.texts.strings(each.codes) for each in texts), strict=True)
    return [
        workload_of(kernel_type, core, parse(*tensors[:3]), parse(*tensors[3:]))
        for kernel_type, core, *tensors in rows
    ]


def _positive(values: Array | None, count: int) -> Array:
    """A counter without a value counts nothing, so that the next source is tried."""
    if values is None:
        return np.zeros(count)
    return np.where(np.isfinite(values) & (values > 0), values, 0)

"""The operations of a matrix product. Transposes are not recorded, so the shapes must tell."""

from itertools import permutations, product, zip_longest
from math import prod
from typing import NamedTuple

from lanescope.core.analysis.roofline.tensors import Tensor

_NZ_RANK = 4
# Padding may hide so much of a product's size before its shapes count as unknown.
_MOST_PADDING = 0.05


class _Side(NamedTuple):
    """The lengths that a matrix's side may have. They differ where it is padded to blocks."""

    least: float
    most: float

    def shared_with(self, other: "_Side") -> "_Side":
        return _Side(max(self.least, other.least), min(self.most, other.most))


class _Matrices(NamedTuple):
    batch: tuple[int, ...]
    sides: tuple[_Side, _Side]


def matmul_operations(left: Tensor, right: Tensor, result: Tensor) -> float | None:
    """2·M·N·K times the batch. None unless the three shapes agree on them."""
    a, b, c = map(_matrices, (left, right, result))
    if not (a and b and c):
        return None
    batch = prod(map(max, zip_longest(a.batch[::-1], b.batch[::-1], fillvalue=1)))
    # The batch of one operand may be folded into the rows of the other.
    rows = _Side(*(length * prod(c.batch) / batch for length in c.sides[0]))
    for (m, k), (other_k, n) in product(permutations(a.sides), permutations(b.sides)):
        sides = m.shared_with(rows), k.shared_with(other_k), n.shared_with(c.sides[1])
        least, most = map(prod, zip(*sides, strict=True))
        if all(side.least <= side.most for side in sides) and least >= most * (1 - _MOST_PADDING):
            return 2.0 * batch * most
    return None


def _matrices(tensor: Tensor) -> _Matrices | None:
    shape = tensor.shape
    if len(shape) < 2 or not tensor.elements:
        return None
    if tensor.format.startswith("FRACTAL_NZ"):
        if len(shape) >= _NZ_RANK:  # else the profiler gave the shape before it was cut up
            across, down, height, width = shape[-_NZ_RANK:]
            return _Matrices(shape[:-_NZ_RANK], (_padded(down, height), _padded(across, width)))
    elif "FRACTAL" in tensor.format or "C0" in tensor.format:
        return None
    return _Matrices(shape[:-2], (_padded(shape[-2], 1), _padded(shape[-1], 1)))


def _padded(blocks: int, length: int) -> _Side:
    return _Side((blocks - 1) * length + 1, blocks * length)

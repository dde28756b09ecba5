"""The sums of operations and bytes that an operator's roofline is estimated from."""

from lanescope.core.operator.model import CUBE, MIX, VECTOR, Number, Work
from lanescope.core.operator.operator import Operator

# Between L2 and GM by their names, but they count all that a block reads and writes.
_MAIN_MEMORY_PATHS = 0, 1
_GB_S_IN_BYTES_US = 2**30 / 1e6


def may_have_work(operator: Operator) -> bool:
    """Quick: it parses nothing large."""
    return operator.has("work") or (
        _is_mix(operator) and operator.has("compute") and operator.has("memory")
    )


def work_of(operator: Operator) -> Work | None:
    """None unless the operations are known."""
    if operator.work and operations(operator.work) is not None:
        return operator.work
    return _summed_blocks(operator) if _is_mix(operator) else None


def operations(work: Work) -> Number:
    known = [each for each in (work.cube_operations, work.vector_operations) if each is not None]
    return sum(known) if known else None


def _is_mix(operator: Operator) -> bool:
    """Only a mix kernel's bandwidths are known to be over the whole kernel's duration."""
    return operator.info is not None and operator.info.op_type == MIX


def _summed_blocks(operator: Operator) -> Work | None:
    """For a container without its CSV files. A sum that lacks a part would be wrong."""
    info, compute, memory = operator.info, operator.compute, operator.memory
    if not (info and info.duration_us and compute and memory):
        return None
    sizes = {
        (each.block, each.unit): each.value
        for each in compute.figures
        if each.name.endswith("Compute Data Size") and each.value is not None
    }
    rates = [
        block.paths[path].bandwidth_gb_s if path in block.paths else None
        for block in memory
        for path in _MAIN_MEMORY_PATHS
    ]
    cube, vector = (
        [size for (_, unit), size in sizes.items() if unit.startswith(kind)]
        for kind in (CUBE, VECTOR)
    )
    has_all_units = len(memory) == len(cube) == info.block_dim and len(vector) == info.mix_block_dim
    if not has_all_units or None in rates or {block.family for block in memory} != {"910B"}:
        return None
    moved = sum(filter(None, rates)) * _GB_S_IN_BYTES_US * info.duration_us
    return Work(sum(cube), sum(vector), moved)

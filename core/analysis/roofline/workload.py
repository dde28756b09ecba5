"""What a kernel's type, core and tensors say about its work, without counters."""

from enum import IntEnum, auto
from typing import NamedTuple

from lanescope.core.analysis.roofline.rules import MATMULS, MOVERS, shape_operations
from lanescope.core.analysis.roofline.tensors import Tensor, Tensors, size_of

_VECTOR_CORES = ("AI_VECTOR_CORE", "MIX_AIV")
# A source may not name the core.
_AI_CORES = ("AI_CORE", "MIX_AIC", *_VECTOR_CORES, None)
_NO_OPERANDS = ("INT32", "INT64", "BOOL")
_FLOATS = {"FLOAT": "FP32", "FLOAT16": "FP16", "BF16": "BF16"}
_FLOAT_FAMILIES = {"FLOAT8": "FP8", "HIFLOAT8": "FP8", "FLOAT4": "FP4"}
_QUANTISED = ("INT8", "INT4", *_FLOAT_FAMILIES.values())


class Basis(IntEnum):
    """Where a kernel's operations come from, best first; then why it has no point."""

    COUNTERS = 0
    SHAPES = auto()
    MAC_RATIO = auto()
    NO_RULE = auto()
    MOVES_DATA = auto()
    NO_SHAPES = auto()
    OTHER_CORE = auto()
    NO_TIME = auto()


class Workload(NamedTuple):
    basis: Basis
    operations: float = 0
    size: int = 0
    # Of the operations that the shapes gave.
    is_on_cube: bool = False
    # What each unit would compute in, such as `BF16`.
    cube_precision: str | None = None
    vector_precision: str | None = None
    # Whether a busy cycle of the Cube is known to be one of FP16 or BF16.
    has_half_cycles: bool = False


def workload_of(
    kernel_type: str | None, core: str | None, inputs: Tensors | None, outputs: Tensors | None
) -> Workload:
    if core not in _AI_CORES:
        return Workload(Basis.OTHER_CORE)
    if inputs is None or outputs is None or not (size := size_of(inputs + outputs)):
        return Workload(Basis.NO_SHAPES)
    kernel_type = (kernel_type or "").lower()
    operations = shape_operations(kernel_type, inputs, outputs)
    lacking = Basis.MOVES_DATA if kernel_type in MOVERS else Basis.NO_RULE
    sized = [each for each in inputs if each.elements] or [e for e in outputs if e.elements]
    # Indices, sizes and masks do not say what is computed in.
    operands = [each for each in sized if each.type not in _NO_OPERANDS] or sized
    precisions = [_precision(each) for each in operands]
    return Workload(
        Basis.SHAPES if operations else lacking,
        operations or 0,
        size,
        is_on_cube=kernel_type in MATMULS and core not in _VECTOR_CORES,
        cube_precision=precisions[0],
        vector_precision=_precision(max(operands, key=lambda each: each.bits)),
        has_half_cycles=precisions[0] in ("FP16", "BF16")
        and core not in _VECTOR_CORES
        and not any(each in _QUANTISED for each in precisions),
    )


def _precision(tensor: Tensor) -> str:
    name = tensor.type
    return _FLOATS.get(name) or _FLOAT_FAMILIES.get(name.partition("_")[0], name)

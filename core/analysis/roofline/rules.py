"""What the shapes of a kernel say about its arithmetic, by its type."""

from lanescope.core.analysis.roofline.matmul import matmul_operations
from lanescope.core.analysis.roofline.tensors import Tensors


def _by_type(counts: dict[int, str]) -> dict[str, int]:
    return {name: count for count, names in counts.items() for name in names.lower().split()}


_MATMULS = (
    "MatMul MatMulV2 MatMulV3 BatchMatMul BatchMatMulV2 BatchMatMulV3 Gemm GemmV2 GemmV3 "
    "QuantBatchMatmul QuantBatchMatmulV3 QuantBatchMatmulV4 WeightQuantBatchMatmulV2"
)
_MOVERS = (
    "AsStrided BroadcastTo Cast Concat ConcatD ConcatV2 ConcatV2D Fill Gather GatherV2 GatherV3 "
    "MemSet OnesLike Pack Pad PadV3 Slice Split SplitV SplitVD StridedSlice StridedSliceD "
    "TensorMove Tile TransData Transpose Tril Triu ViewCopy ZerosLike"
)
MATMULS, MOVERS = (frozenset(names.lower().split()) for names in (_MATMULS, _MOVERS))

# The steps of each type's formula for one element. A function such as exp counts as one.
_PER_OUTPUT = _by_type(
    {
        1: "Abs Add Adds AddV2 Cos Div Equal Exp ForeachAddScalar ForeachMulScalar Greater "
        "GreaterEqual Less LessEqual Log Maximum Minimum Mul Muls Neg NotEqual RealDiv Reciprocal "
        "Relu ReluGrad Rsqrt Sin Sqrt Square Sub Tanh",
        2: "Axpy AxpyV2 ForeachAddList",  # x + a·y
        3: "Addcdiv Addcmul Lerp RotaryMul RotaryPositionEmbedding",  # such as x·cos + x'·sin
        4: "Sigmoid Swish",  # x / (1 + exp(-x))
        5: "SwiGlu",  # swish(x)·y
    }
)
_PER_FIRST_INPUT = _by_type(
    {
        1: "ReduceMax ReduceMaxD ReduceMean ReduceMeanD ReduceMin ReduceMinD ReduceSum ReduceSumD",
        4: "RmsNorm",  # square, sum, scale, gain
        5: "AddRmsNorm LogSoftmaxV2 SoftmaxV2",  # softmax: max, subtract, exp, sum, divide
        9: "RmsNormGrad",  # seven for the input's gradient, and two for the gain's
    }
)


def shape_operations(kernel_type: str, inputs: Tensors, outputs: Tensors) -> float | None:
    """`kernel_type` is in lower case. None where there is no rule, or the shapes do not fit it."""
    if not inputs or not outputs:
        return None
    if kernel_type in MATMULS:
        return matmul_operations(inputs[0], inputs[1], outputs[0]) if len(inputs) > 1 else None
    of_outputs = _PER_OUTPUT.get(kernel_type, 0) * sum(each.elements for each in outputs)
    return of_outputs or _PER_FIRST_INPUT.get(kernel_type, 0) * inputs[0].elements or None

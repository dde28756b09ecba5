"""The kinds of layer: the operators and kernels of each, forward and backward."""

from dataclasses import dataclass, replace

from lanescope.core.demo.hardware import CUBE_FLOPS_PER_NS, HBM_BYTES_PER_NS
from lanescope.core.demo.program import (
    Copy,
    DataType,
    Direction,
    Frame,
    Kernel,
    Node,
    Operator,
    Role,
    Tensor,
)

Tensors = tuple[Tensor, ...]

_KERNEL_START_NS = 4_000
_AI_CPU_START_NS = 140_000


@dataclass(frozen=True)
class Layer:
    forward: Node
    backward: Operator
    parameters: int


def launch(
    name: str,
    api: str,
    kernel_type: str,
    inputs: Tensors,
    outputs: Tensors,
    flops: int = 0,
    core: str = "AI_VECTOR_CORE",
) -> Operator:
    """An operator with one kernel, bound by arithmetic or by memory, whichever is slower.

    An `api` other than aclnn's is compiled when it is called.
    """
    read = sum(tensor.size for tensor in inputs)
    written = sum(tensor.size for tensor in outputs)
    work_ns = max(flops // CUBE_FLOPS_PER_NS, (read + written) // HBM_BYTES_PER_NS)
    kernel = Kernel(
        name=f"{api}_{kernel_type}" if api.startswith("aclnn") else api,
        type=kernel_type,
        core=core,
        inputs=inputs,
        outputs=outputs,
        read_bytes=read,
        written_bytes=written,
        flops=flops,
        nominal_ns=(_AI_CPU_START_NS if core == "AI_CPU" else _KERNEL_START_NS) + work_ns,
    )
    is_in_place = name.endswith("_")
    calls = (Operator(api, task=kernel),)
    return Operator(name, inputs, calls, host_ns=60_000, result_bytes=0 if is_in_place else written)


def copy(name: str, tensor: Tensor, direction: Direction) -> Operator:
    api = Operator(f"acl_memcpy_{direction.value.replace(' ', '_')}", task=Copy(tensor, direction))
    return Operator(name, (tensor,), (Operator("aten::copy_", (tensor, tensor), (api,)),))


def _layer(
    frame: str | None,
    name: str,
    forward: Operator,
    gradient: str,
    backward: tuple[Operator, ...],
    saved: Tensor | None,
    parameters: int = 0,
) -> Layer:
    """`name` is the operator that autograd records: `forward` itself, or one that calls it."""
    recorded = Operator(
        name,
        forward.inputs,
        forward.children if name == forward.name else (forward,),
        role=Role.FORWARD,
        host_ns=forward.host_ns,
        saved_bytes=saved.size if saved else 0,
    )
    node = Operator(gradient, children=backward, role=Role.BACKWARD)
    return Layer(
        Frame(frame, (recorded,)) if frame else recorded,
        Operator(f"autograd::engine::evaluate_function: {gradient}", children=(node,)),
        parameters,
    )


def _matmul(rows: int, inner: int, columns: int) -> Operator:
    inputs = (Tensor((rows, inner)), Tensor((inner, columns)))
    outputs = (Tensor((rows, columns)),)
    flops = 2 * rows * inner * columns
    return launch("aten::mm", "aclnnMm", "MatMulV2", inputs, outputs, flops, "AI_CORE")


def linear(x: Tensor, features: int) -> Layer:
    width = x.shape[-1]
    rows = x.count // width
    return _layer(
        "torch/nn/modules/linear.py(125): forward",
        "aten::linear",
        _matmul(rows, width, features),
        "MmBackward0",
        (_matmul(rows, features, width), _matmul(features, rows, width)),
        saved=x,
        parameters=width * features,
    )


def embedding(tokens: Tensor, table: Tensor) -> Layer:
    x = Tensor((*tokens.shape, table.shape[1]))
    gradient = launch(
        "aten::embedding_dense_backward",
        "aclnnEmbeddingDenseBackward",
        "EmbeddingDenseGrad",
        (x, tokens),
        (table,),
    )
    return _layer(
        "torch/nn/modules/sparse.py(190): forward",
        "aten::embedding",
        launch("aten::index_select", "aclnnEmbedding", "GatherV2", (table, tokens), (x,)),
        "EmbeddingBackward0",
        (gradient,),
        saved=tokens,
        parameters=table.count,
    )


def rms_norm(x: Tensor) -> Layer:
    gain = Tensor(x.shape[-1:])
    name = "npu::npu_rms_norm"
    return _layer(
        "model.py(24): forward",
        name,
        launch(name, "aclnnRmsNorm", "RmsNorm", (x, gain), (x,)),
        "NpuRmsNormBackward0",
        (launch(f"{name}_backward", "aclnnRmsNormGrad", "RmsNormGrad", (x, x, gain), (x, gain)),),
        saved=x,
        parameters=gain.count,
    )


def rotary(x: Tensor) -> Layer:
    """`x * cos + rotate_half(x) * sin`, spelled out although CANN has one kernel for it."""
    half, angles = Tensor((*x.shape[:-1], x.shape[-1] // 2)), Tensor(x.shape[1:])
    scale = launch("aten::mul", "aclnnMul", "Mul", (x, angles), (x,))
    view = Operator("aten::slice", (x,), host_ns=12_000)
    gather = launch("aten::contiguous", "aclnnInplaceCopy", "Slice", (half,), (half,))
    negate = launch("aten::neg", "aclnnNeg", "Neg", (half,), (half,))
    join = launch("aten::cat", "aclnnCat", "ConcatD", (half, half), (x,))
    add = launch("aten::add", "aclnnAdd", "Add", (x, x), (x,))
    halves = [replace(each, children=(gather, *each.children)) for each in (negate, join)]
    first = _layer(None, scale.name, scale, "MulBackward0", (scale, add), saved=None)
    rotate_half = Frame("model.py(31): rotate_half", (view, view, *halves))
    forward = Frame("model.py(38): apply_rotary", (first.forward, rotate_half, scale, add))
    return replace(first, forward=forward)


def attention(x: Tensor) -> Layer:
    flops = 6 * x.count * x.shape[1]
    name = "npu::npu_fusion_attention"
    kernel = "FlashAttentionScore"
    qkv = (x, x, x)
    gradient = launch(
        f"{name}_grad", f"aclnn{kernel}Grad", f"{kernel}Grad", (*qkv, x), qkv, 2 * flops, "MIX_AIC"
    )
    return _layer(
        "model.py(47): attend",
        name,
        launch(name, f"aclnn{kernel}", kernel, qkv, (x,), flops, "MIX_AIC"),
        "NpuFusionAttentionBackward0",
        (gradient,),
        saved=Tensor((3, *x.shape)),
    )


def gelu(x: Tensor) -> Layer:
    return _layer(
        "torch/nn/modules/activation.py(734): forward",
        "aten::gelu",
        launch("aten::gelu", "aclnnGelu", "Gelu", (x,), (x,)),
        "GeluBackward0",
        (launch("aten::gelu_backward", "aclnnGeluBackward", "GeluGrad", (x, x), (x,)),),
        saved=x,
    )


def residual(x: Tensor) -> Layer:
    return _layer(
        None,
        "aten::add",
        launch("aten::add", "aclnnAdd", "Add", (x, x), (x,)),
        "AddBackward0",
        (launch("aten::add_", "aclnnInplaceAdd", "Add", (x, x), (x,)),),
        saved=None,
    )


def cross_entropy(logits: Tensor, labels: Tensor) -> Layer:
    loss = Tensor((1,), DataType.FLOAT)
    kernel = "CrossEntropyLoss"
    name = "aten::cross_entropy_loss"
    gradient = launch(
        f"{name}_backward", f"aclnn{kernel}Grad", f"{kernel}Grad", (loss, logits, labels), (logits,)
    )
    return _layer(
        "torch/nn/functional.py(3479): cross_entropy",
        name,
        launch(name, f"aclnn{kernel}", kernel, (logits, labels), (loss, logits)),
        "CrossEntropyLossBackward0",
        (gradient,),
        saved=logits,
    )

"""The kinds of layer: the operators and kernels of each, forward and backward."""

from dataclasses import dataclass

from lanescope.core.demo.hardware import CUBE_FLOPS_PER_NS, HBM_BYTES_PER_NS
from lanescope.core.demo.program import DataType, Frame, Kernel, Node, Operator, Role, Tensor

Tensors = tuple[Tensor, ...]

_KERNEL_START_NS = 4_000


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
    """An operator with one kernel, bound by arithmetic or by memory, whichever is slower."""
    read = sum(tensor.size for tensor in inputs)
    written = sum(tensor.size for tensor in outputs)
    work_ns = max(flops // CUBE_FLOPS_PER_NS, (read + written) // HBM_BYTES_PER_NS)
    kernel = Kernel(
        name=f"{api}_{kernel_type}",
        type=kernel_type,
        core=core,
        inputs=inputs,
        outputs=outputs,
        read_bytes=read,
        written_bytes=written,
        nominal_ns=_KERNEL_START_NS + work_ns,
    )
    return Operator(name, inputs, (Operator(api, task=kernel),), host_ns=60_000)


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

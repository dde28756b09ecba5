"""One training step of a small transformer language model, under DistributedDataParallel."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from lanescope.core.demo import layers
from lanescope.core.demo.layers import Layer, copy, launch
from lanescope.core.demo.program import (
    AllReduce,
    Autograd,
    DataType,
    Direction,
    Frame,
    Mark,
    Node,
    Operator,
    Role,
    Tensor,
    TrainingStep,
    WaitForCollectives,
)
from lanescope.core.demo.python_calls import with_built_ins

BLOCKS = 3
BATCH = 2
SEQUENCE = 2048
WIDTH = 1536
VOCABULARY = 16_000

_TOKENS = Tensor((BATCH, SEQUENCE), DataType.INT64)
_HIDDEN = Tensor((BATCH, SEQUENCE, WIDTH))
_EXPANDED = Tensor((BATCH, SEQUENCE, 4 * WIDTH))
_LOGITS = Tensor((BATCH, SEQUENCE, VOCABULARY))
_SCALAR = Tensor((1,), DataType.FLOAT)
# Weight and gradient in bfloat16; master weight and two moments in float32.
_BYTES_PER_PARAMETER = 16


@dataclass(frozen=True)
class _Module:
    """Layers whose gradients share one all-reduce."""

    name: str
    layers: tuple[Layer, ...]

    @property
    def gradients(self) -> Tensor:
        return Tensor((sum(layer.parameters for layer in self.layers),))


@cache
def training_step(distributed: bool) -> TrainingStep:
    modules = list(_modules())
    wait = Operator("wait_event", task=WaitForCollectives())
    first_half: tuple[Node, ...] = (
        _load_batch(),
        Mark("batch ready"),
        _forward(modules),
        _backward(modules, distributed),
    )
    second_half: tuple[Node, ...] = (
        *([wait] if distributed else []),
        _clip_gradients(modules),
        _optimize(modules),
        _log_loss(),
        Mark("loss logged"),
        Operator("empty_cache", role=Role.EMPTY_CACHE, host_ns=200_000),
    )
    return TrainingStep(
        function="train.py(88): train_step",
        compute_gradients=with_built_ins(first_half),
        apply_gradients=with_built_ins(second_half),
        resident_bytes=sum(module.gradients.count for module in modules) * _BYTES_PER_PARAMETER,
    )


def _modules() -> Iterator[_Module]:
    yield _Module("Embedding_0", (layers.embedding(_TOKENS, Tensor((VOCABULARY, WIDTH))),))
    for index in range(BLOCKS):
        block = (
            layers.rms_norm(_HIDDEN),
            layers.linear(_HIDDEN, 3 * WIDTH),
            layers.rotary(_HIDDEN),
            layers.attention(_HIDDEN),
            layers.linear(_HIDDEN, WIDTH),
            layers.residual(_HIDDEN),
            layers.rms_norm(_HIDDEN),
            layers.linear(_HIDDEN, 4 * WIDTH),
            layers.gelu(_EXPANDED),
            layers.linear(_EXPANDED, WIDTH),
            layers.residual(_HIDDEN),
        )
        yield _Module(f"TransformerBlock_{index}", block)
    head = (
        layers.rms_norm(_HIDDEN),
        layers.linear(_HIDDEN, VOCABULARY),
        layers.cross_entropy(_LOGITS, _TOKENS),
    )
    yield _Module("LanguageModelHead_0", head)


def _load_batch() -> Frame:
    fetch = Operator(
        "enumerate(DataLoader)#_MultiProcessingDataLoaderIter.__next__",
        role=Role.LOAD_DATA,
        host_ns=600_000,
    )
    upload = copy("aten::to", _TOKENS, Direction.TO_DEVICE)
    labels = copy("aten::clone", _TOKENS, Direction.ON_DEVICE)
    tokens = (_TOKENS,)
    ignore_padding = launch(
        "aten::index_put_", "aclnnIndexPutImpl", "IndexPut", tokens * 2, tokens, core="AI_CPU"
    )
    next_batch = Frame("torch/utils/data/dataloader.py(701): __next__", (fetch,))
    # Tokens, then the places of their padding.
    return Frame("train.py(61): load_batch", (next_batch, upload, upload, labels, ignore_padding))


def _forward(modules: list[_Module]) -> Frame:
    calls = tuple(
        Frame(f"nn.Module: {module.name}", tuple(layer.forward for layer in module.layers))
        for module in modules
    )
    forward = Operator("DistributedDataParallel.forward", children=calls)
    return Frame("model.py(112): forward", (forward,))


def _backward(modules: list[_Module], distributed: bool) -> Frame:
    nodes: list[Node] = []
    for module in reversed(modules):
        nodes += [layer.backward for layer in reversed(module.layers)]
        bucket = (module.gradients,)
        if distributed:
            nodes.append(launch("aten::div_", "aclnnInplaceDivs", "RealDiv", bucket, bucket))
            hccl = Operator("HcclAllreduce", task=AllReduce(module.gradients))
            nodes.append(Operator("c10d::allreduce_", bucket, (hccl,), host_ns=110_000))
    return Frame("torch/_tensor.py(581): backward", (Autograd(tuple(nodes)),), host_ns=160_000)


def _clip_gradients(modules: list[_Module]) -> Frame:
    buckets = [(module.gradients,) for module in modules]
    norms = [
        launch("aten::linalg_vector_norm", "LpNormV2", "LpNormV2", bucket, (_SCALAR,))
        for bucket in buckets
    ]
    scalings = [
        launch("aten::mul_", "Mul", "Mul", (*bucket, _SCALAR), bucket) for bucket in buckets
    ]
    return Frame("torch/nn/utils/clip_grad.py(34): clip_grad_norm_", (*norms, *scalings))


def _optimize(modules: list[_Module]) -> Frame:
    updates, clearings = [], []
    for module in modules:
        bucket = (module.gradients,)
        state = (Tensor(module.gradients.shape, DataType.FLOAT),)
        updates += [
            launch("aten::_to_copy", "aclnnCast", "Cast", bucket, state),
            launch("aten::lerp_", "aclnnInplaceLerps", "Lerp", state * 2, state),
            launch("aten::addcmul_", "aclnnInplaceAddcmul", "Addcmul", state * 2, state),
            launch("aten::addcdiv_", "aclnnInplaceAddcdiv", "Addcdiv", state * 3, state),
        ]
        clearings.append(launch("aten::zero_", "aclnnInplaceZero", "ZerosLike", bucket, bucket))
    step = Operator("Optimizer.step#AdamW.step", children=tuple(updates), host_ns=700_000)
    clear = Operator("Optimizer.zero_grad#AdamW.zero_grad", children=tuple(clearings))
    return Frame("train.py(74): update_weights", (step, clear))


def _log_loss() -> Frame:
    read = Operator("aten::_local_scalar_dense", (_SCALAR,), role=Role.SYNCHRONIZE)
    item = Operator("aten::item", (_SCALAR,), (copy("aten::to", _SCALAR, Direction.TO_HOST), read))
    return Frame("train.py(81): log_loss", (item, Frame("<built-in function print>", (), 90_000)))

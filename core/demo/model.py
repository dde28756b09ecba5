"""One training step of a small transformer language model, on one stage of its pipeline."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from lanescope.core.demo import layers
from lanescope.core.demo.layers import Layer, copy, launch
from lanescope.core.demo.parallel import GroupRole, Layout
from lanescope.core.demo.program import (
    Autograd,
    DataType,
    Direction,
    Exchange,
    Frame,
    Mark,
    Node,
    Operation,
    Operator,
    Role,
    Tensor,
    TrainingStep,
    WaitForCollectives,
)
from lanescope.core.demo.python_calls import with_built_ins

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
_HOST_CALLS = {
    Operation.ALL_REDUCE: ("c10d::allreduce_", "HcclAllreduce"),
    Operation.SEND: ("c10d::send", "HcclSend"),
    Operation.RECEIVE: ("c10d::recv_", "HcclRecv"),
}
_WAIT = Operator("wait_event", task=WaitForCollectives())


@dataclass(frozen=True)
class Model:
    blocks: int
    # Without attention, clipping and AdamW's moments, a step has few events.
    is_complete: bool


DEMO_MODEL = Model(blocks=3, is_complete=True)
SMALL_MODEL = Model(blocks=1, is_complete=False)


@dataclass(frozen=True)
class _Module:
    """Layers whose gradients share one all-reduce."""

    name: str
    layers: tuple[Layer, ...]

    @property
    def gradients(self) -> Tensor:
        return Tensor((sum(layer.parameters for layer in self.layers),))


@cache
def training_step(model: Model, layout: Layout, stage: int, reads_scalars: bool) -> TrainingStep:
    whole = list(_modules(model))
    per_stage = -(-len(whole) // layout.pipeline)
    modules = whole[stage * per_stage :][:per_stage]
    # As many micro-batches as stages: all go forward, then all go backward.
    batches = range(layout.pipeline)
    forward = [_forward(modules, layout, reads_scalars, is_first=n == 0) for n in batches]
    backward = [_backward(modules, layout, is_last=n == batches[-1]) for n in batches]
    first_half: tuple[Node, ...] = (
        _load_batch(model),
        Mark("batch ready"),
        *(node for each in forward for node in _piped(each, stage, layout, towards=1)),
        *(node for each in backward for node in _piped(each, stage, layout, towards=-1)),
    )
    second_half: tuple[Node, ...] = (
        *([_WAIT] if layout.data > 1 else []),
        # The stages of a model share one gradient norm.
        *(_awaited(Exchange(_SCALAR, GroupRole.WORLD)) if layout.pipeline > 1 else ()),
        *([_clip_gradients(modules), _optimize(modules)] if model.is_complete else []),
        *([] if model.is_complete else [_descend(modules)]),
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


def _modules(model: Model) -> Iterator[_Module]:
    yield _Module("Embedding_0", (layers.embedding(_TOKENS, Tensor((VOCABULARY, WIDTH))),))
    for index in range(model.blocks):
        perceptron = (
            layers.linear(_HIDDEN, 4 * WIDTH),
            layers.gelu(_EXPANDED),
            layers.linear(_EXPANDED, WIDTH),
        )
        block = (
            layers.rms_norm(_HIDDEN),
            layers.linear(_HIDDEN, 3 * WIDTH),
            layers.rotary(_HIDDEN),
            layers.attention(_HIDDEN),
            layers.linear(_HIDDEN, WIDTH),
            layers.residual(_HIDDEN),
            layers.rms_norm(_HIDDEN),
            *perceptron,
            layers.residual(_HIDDEN),
        )
        yield _Module(f"TransformerBlock_{index}", block if model.is_complete else perceptron)
    head = (
        layers.rms_norm(_HIDDEN),
        layers.linear(_HIDDEN, VOCABULARY),
        layers.cross_entropy(_LOGITS, _TOKENS),
    )
    yield _Module("LanguageModelHead_0", head)


def _load_batch(model: Model) -> Frame:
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
    copies = (upload, upload, labels) if model.is_complete else (upload,)
    return Frame("train.py(61): load_batch", (next_batch, *copies, ignore_padding))


def _communicate(exchange: Exchange) -> Operator:
    name, api = _HOST_CALLS[exchange.operation]
    return Operator(name, (exchange.tensor,), (Operator(api, task=exchange),), host_ns=110_000)


def _awaited(exchange: Exchange) -> tuple[Operator, ...]:
    return _communicate(exchange), _WAIT


def _joined(layout: Layout) -> tuple[Operator, ...]:
    """Sums the parts of a module's result that the ranks of a tensor group hold."""
    return _awaited(Exchange(_HIDDEN, GroupRole.TENSOR)) if layout.tensor > 1 else ()


def _piped(work: Frame, stage: int, layout: Layout, towards: int) -> Iterator[Node]:
    if 0 <= stage - towards < layout.pipeline:
        yield from _awaited(Exchange(_HIDDEN, GroupRole.PIPELINE, Operation.RECEIVE, -towards))
    yield work
    if 0 <= stage + towards < layout.pipeline:
        yield from _awaited(Exchange(_HIDDEN, GroupRole.PIPELINE, Operation.SEND, towards))


def _forward(modules: list[_Module], layout: Layout, reads_scalars: bool, is_first: bool) -> Frame:
    check = (Frame("model.py(19): check_finite", (_read_scalar(),)),) if reads_scalars else ()
    calls = []
    for module in modules:
        nodes = [node for layer in module.layers for node in (layer.forward, *check)]
        calls.append(Frame(f"nn.Module: {module.name}", (*nodes, *_joined(layout))))
    forward = Operator("DistributedDataParallel.forward", children=tuple(calls))
    return Frame("model.py(112): forward", (forward,), may_collect_garbage=is_first)


def _backward(modules: list[_Module], layout: Layout, is_last: bool) -> Frame:
    nodes: list[Node] = []
    for module in reversed(modules):
        nodes += [*(layer.backward for layer in reversed(module.layers)), *_joined(layout)]
        bucket = (module.gradients,)
        if layout.data > 1 and is_last:
            nodes.append(launch("aten::div_", "aclnnInplaceDivs", "RealDiv", bucket, bucket))
            nodes.append(_communicate(Exchange(module.gradients, GroupRole.DATA)))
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


def _descend(modules: list[_Module]) -> Frame:
    weights = (Tensor((sum(module.gradients.count for module in modules),)),)
    update = launch("aten::_foreach_add_", "aclnnForeachAdd", "ForeachAdd", weights * 2, weights)
    step = Operator("Optimizer.step#SGD.step", children=(update,), host_ns=200_000)
    return Frame("train.py(74): update_weights", (step,))


def _read_scalar() -> Operator:
    read = Operator("aten::_local_scalar_dense", (_SCALAR,), role=Role.SYNCHRONIZE)
    return Operator("aten::item", (_SCALAR,), (copy("aten::to", _SCALAR, Direction.TO_HOST), read))


def _log_loss() -> Frame:
    show = Frame("<built-in function print>", (), 90_000)
    return Frame("train.py(81): log_loss", (_read_scalar(), show))

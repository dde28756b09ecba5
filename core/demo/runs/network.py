"""One training step of the vision transformer: forward, backward, all-reduce and update."""

from lanescope.core.demo.runs.recipes import CLASSES, Recipe
from lanescope.core.demo.runs.tape import Operator, Shape, Tape, Value

NETWORK, LOSS = "VisionTransformer", "SoftmaxCrossEntropyWithLogits"
IMAGE_SIDE, HEADS = 224, 6
_PATCH, _WIDTH, _BLOCKS = 16, 384, 3
_TOKENS = (IMAGE_SIDE // _PATCH) ** 2
# How many elements of gradients one all-reduce gathers.
_BUCKET = 2_000_000
# The operator of each optimizer, and what it keeps for each parameter.
_UPDATES = {
    "AdamWeightDecay": ("AdamApplyOneWithDecay", ("adam_m", "adam_v")),
    "Lamb": ("LambApplyOptimizerAssign", ("lamb_m", "lamb_v")),
    "Momentum": ("ApplyMomentum", ("moments",)),
    "SGD": ("SGD", ()),
}


class Network(Tape):
    def __init__(self, recipe: Recipe) -> None:
        super().__init__()
        self._batch = recipe.batch_size
        with self.scope("network-WithLossCell"):
            loss = self._forward()
        self.weights = list(self.parameters)
        reduced = self._backward(loss)
        with self.scope(f"optimizer-{recipe.optimizer}"):
            updated = self._update(recipe, reduced)
        self.add("Depend", loss, updated, dtype="float32")

    def _forward(self) -> Operator:
        batch, classes = self._batch, len(CLASSES)
        with self.scope("Default", is_whole=True):
            shape = batch, 3, IMAGE_SIDE, IMAGE_SIDE
            images = self.add("GetNext", shape=shape, dtype="float32", shared_name="shapes")
        with self.scope(f"_backbone-{NETWORK}"):
            x = self._embedding(self.add("Cast", images, dst_type="float16"))
            for block in range(_BLOCKS):
                with self.scope(f"encoder-SequentialCell/{block}-EncoderBlock"):
                    x = self._block(x, f"encoder.{block}")
            x = self._norm(x, "norm")
            x = self.add("ReduceMean", x, self.constant(1), shape=(batch, _WIDTH), keep_dims=False)
            logits = self._dense(x, "head", classes)
        with self.scope(f"_loss_fn-{LOSS}"):
            labels = self.add(
                "TupleGetItem", images, self.constant(1), shape=(batch,), dtype="int32"
            )
            hot = self.add("OneHot", labels, self.constant(classes), shape=logits.shape, axis=-1)
            losses = self.add(LOSS, logits, hot, shape=(batch,), dtype="float32")
            return self.add("ReduceMean", losses, shape=(), dtype="float32", keep_dims=False)

    def _embedding(self, images: Value) -> Operator:
        side, patch = IMAGE_SIDE // _PATCH, (_PATCH, _PATCH)
        with self.scope("embedding-PatchEmbedding"):
            with self.scope("projection-Conv2d"):
                weight = self.parameter("embedding.projection.weight", _WIDTH, 3, *patch)
                x = self.add(
                    "Conv2D",
                    images,
                    weight,
                    shape=(self._batch, side, side, _WIDTH),
                    flops=2 * images.size * _WIDTH,
                    kernel_size=patch,
                    stride=patch,
                    pad_mode="valid",
                    out_channel=_WIDTH,
                )
            x = self._reshape(x, (self._batch, _TOKENS, _WIDTH))
            return self.add("Add", x, self.parameter("embedding.position", 1, _TOKENS, _WIDTH))

    def _block(self, x: Operator, name: str) -> Operator:
        normed = self._norm(x, f"{name}.norm1")
        with self.scope("attention-MultiheadAttention"):
            attended = self._attention(normed, f"{name}.attention")
        x = self.add("Add", x, attended)
        normed = self._norm(x, f"{name}.norm2")
        with self.scope("mlp-FeedForward"):
            wide = self.add("GeLU", self._dense(normed, f"{name}.mlp.expand", 4 * _WIDTH))
            narrow = self._dense(wide, f"{name}.mlp.contract", _WIDTH)
            dropped = self.add("Dropout", narrow, keep_prob=0.9)
        return self.add("Add", x, dropped)

    def _attention(self, x: Operator, name: str) -> Operator:
        depth = _WIDTH // HEADS
        split = self._batch, _TOKENS, HEADS, depth
        query, key, value = (
            self._swap(self._reshape(self._dense(x, f"{name}.{part}", _WIDTH), split))
            for part in ("query", "key", "value")
        )
        flops, square = 2 * x.size * _TOKENS, (*query.shape[:-1], _TOKENS)
        scores = self.add("BatchMatMul", query, key, shape=square, flops=flops, transpose_b=True)
        shares = self.add("Softmax", self.add("Mul", scores, self.constant(depth**-0.5)), axis=-1)
        mixed = self.add("BatchMatMul", shares, value, shape=value.shape, flops=flops)
        return self._dense(self._reshape(self._swap(mixed), x.shape), f"{name}.output", _WIDTH)

    def _dense(self, x: Value, name: str, width: int) -> Operator:
        with self.scope(f"{name.rpartition('.')[2]}-Dense"):
            weight, shape = self.parameter(f"{name}.weight", width, x.shape[-1]), x.shape[:-1]
            product = self.add(
                "MatMul",
                x,
                weight,
                shape=(*shape, width),
                flops=2 * x.size * width,
                transpose_b=True,
            )
            return self.add("BiasAdd", product, self.parameter(f"{name}.bias", width))

    def _norm(self, x: Value, name: str) -> Operator:
        with self.scope(f"{name.rpartition('.')[2]}-LayerNorm"):
            scales = (self.parameter(f"{name}.{part}", _WIDTH) for part in ("gamma", "beta"))
            return self.add("LayerNorm", x, *scales, begin_norm_axis=-1, epsilon=1e-6)

    def _reshape(self, x: Value, shape: Shape) -> Operator:
        return self.add("Reshape", x, self.constant(shape), shape=shape)

    def _swap(self, x: Value) -> Operator:
        order = 0, 2, 1, 3
        shape = tuple(x.shape[axis] for axis in order)
        return self.add("Transpose", x, self.constant(order), shape=shape)

    def _backward(self, loss: Operator) -> dict[Value, Operator]:
        """The all-reduce that gives each parameter's gradient."""
        reduced: dict[Value, Operator] = {}
        waiting: dict[Value, Value] = {}
        for parameter, gradient in self.gradients(loss):
            waiting[parameter] = gradient
            size = sum(each.size for each in waiting)
            if size >= _BUCKET or len(reduced) + len(waiting) == len(self.weights):
                with self.scope("grad_reducer-DistributedGradReducer"):
                    bucket = self.add("AllReduce", *waiting.values(), shape=(size,), op="sum")
                # Every device must start them in the same order.
                bucket.runs_after += list(reduced.values())[-1:]
                reduced |= dict.fromkeys(waiting, bucket)
                waiting = {}
        return reduced

    def _update(self, recipe: Recipe, reduced: dict[Value, Operator]) -> Operator:
        kind, slots = _UPDATES[recipe.optimizer]
        step = self.parameter("global_step", 1, is_trained=False)
        with self.scope("learning_rate-CosineDecayLR"):
            schedule = self.parameter("learning_rate", recipe.steps, is_trained=False)
            rate = self.add("Gather", schedule, step, shape=(), dtype="float32")
        counted = self.add("AssignAdd", step, self.constant(1), dtype="float32")
        counted.runs_after.append(rate)
        updates, decay = [], recipe.weight_decay
        for weight in self.weights:
            kept = (self.parameter(f"{slot}.{weight.name}", *weight.shape) for slot in slots)
            inputs = weight, *kept, rate, reduced[weight]
            updates.append(self.add(kind, *inputs, dtype="float32", weight_decay=float(decay)))
        done = self.add("MakeTuple", *updates, shape=())
        done.runs_after.append(counted)
        return done

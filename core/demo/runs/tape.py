"""Records operators in their scopes, and derives the backward pass from them."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import prod

Shape = tuple[int, ...]
# For each input of an operator, what computes its gradient. Nothing, where it is handed through.
_GRADIENTS = {
    "Add": ("", ""),
    "BiasAdd": ("", "BiasAddGrad"),
    "Conv2D": ("Conv2DBackpropInput", "Conv2DBackpropFilter"),
    "Dropout": ("DropoutGrad",),
    "GeLU": ("GeLUGrad",),
    "LayerNorm": ("LayerNormXBackprop", "LayerNormGammaBackprop", "ReduceSum"),
    "ReduceMean": ("Tile",),
    "Softmax": ("SoftmaxGrad",),
    "SoftmaxCrossEntropyWithLogits": ("Mul",),
}
_LINEAR = ("Reshape", "Transpose", "Tile", "Mul", "BiasAddGrad", "ReduceSum")


@dataclass(eq=False)
class Value:
    # What other nodes call it.
    name: str
    shape: Shape
    dtype: str = "float16"
    is_trained: bool = False

    @property
    def size(self) -> int:
        return prod(self.shape)

    @property
    def byte_count(self) -> int:
        return self.size * (2 if self.dtype == "float16" else 4)


@dataclass(eq=False, kw_only=True)
class Operator(Value):
    type: str
    scope: str
    inputs: tuple[Value, ...]
    attributes: dict[str, object]
    runs_after: list["Operator"] = field(default_factory=list)
    flops: int = 0

    @property
    def full_name(self) -> str:
        return f"{self.scope}/{self.type}-op{self.name}"


class Tape:
    def __init__(self) -> None:
        # In the order in which they run.
        self.operators: list[Operator] = []
        self.parameters: list[Value] = []
        self.constants: dict[object, Value] = {}
        self._scope = "Default"

    @contextmanager
    def scope(self, name: str, is_whole: bool = False) -> Iterator[None]:
        outer, self._scope = self._scope, name if is_whole else f"{self._scope}/{name}"
        yield
        self._scope = outer

    def parameter(self, name: str, *shape: int, is_trained: bool = True) -> Value:
        self.parameters.append(Value(name, shape, "float32", is_trained))
        return self.parameters[-1]

    def constant(self, value: object) -> Value:
        return self.constants.setdefault(value, Value(f"cst{len(self.constants) + 1}", ()))

    def add(
        self,
        kind: str,
        *inputs: Value,
        shape: Shape | None = None,
        dtype: str = "float16",
        flops: int = 0,
        **attributes: object,
    ) -> Operator:
        """Without a shape, it has its first input's."""
        operator = Operator(
            str(len(self.operators) + 1),
            inputs[0].shape if shape is None else shape,
            dtype,
            any(each.is_trained for each in inputs),
            type=kind,
            scope=self._scope,
            inputs=inputs,
            attributes=attributes,
            flops=flops,
        )
        self.operators.append(operator)
        return operator

    def gradients(self, loss: Operator) -> Iterator[tuple[Value, Value]]:
        """Each parameter with its gradient, as soon as the backward pass has reached it."""
        parts: defaultdict[Value, list[Value]] = defaultdict(list, {loss: [self.constant(1024.0)]})
        for operator in self.operators[::-1]:
            if incoming := parts.get(operator):
                with self.scope(f"Gradients/{operator.scope}/Grad_{operator.type}", is_whole=True):
                    total = self.add("AddN", *incoming) if incoming[1:] else incoming[0]
                    found = list(self._back_through(operator, total))
                for source, gradient in found:
                    parts[source].append(gradient)
                yield from (each for each in found if not isinstance(each[0], Operator))

    def _back_through(self, operator: Operator, gradient: Value) -> Iterator[tuple[Value, Value]]:
        kinds = _GRADIENTS.get(operator.type, (operator.type,) * 2)
        for source, kind in zip(operator.inputs, kinds, strict=False):
            if not source.is_trained:
                continue
            if not kind and source.shape == operator.shape:
                yield source, gradient
                continue
            kind = kind or "ReduceSum"  # it had been broadcast
            others = [each for each in operator.inputs if each is not source]
            needed = [] if kind in _LINEAR else others if operator.flops else [operator.inputs[0]]
            yield (
                source,
                self.add(kind, gradient, *needed, shape=source.shape, flops=operator.flops),
            )

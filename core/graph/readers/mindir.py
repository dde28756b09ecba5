"""MindIR, as MindSpore exports models. Each function is a scope, tied to what calls it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lanescope.core.graph.building import (
    ALL_OUTPUTS,
    ARGUMENT,
    INPUT,
    OUTPUT,
    PARAMETER,
    RESULT,
    Node,
    PlainNode,
    graph_of,
)
from lanescope.core.graph.model import Details, Graph, Kind, Tensor
from lanescope.core.graph.readers.messages import read_message
from lanescope.core.graph.readers.onnx import DTYPES, stored
from lanescope.core.graph.readers.values import (
    Stored,
    given,
    path_of,
    short,
    singles,
    text,
    unnamed,
    written,
)
from lanescope.core.protobuf import message_classes

SCHEMA = {
    "Model": """1 ir_version bytes; 2 producer bytes; 5 version bytes; 7 graph Graph;
        8 functions Graph*; 12 primitives Primitive*""",
    "Primitive": "1 name bytes; 2 type bytes; 3 attributes Attribute*; 4 instance bytes",
    "Graph": "1 nodes Node*; 2 name bytes; 3 parameters Tensor*; 5 inputs Info*; 6 outputs Info*",
    "Node": """1 inputs bytes*; 2 outputs bytes*; 3 name bytes; 4 type bytes;
        5 attributes Attribute*; 7 full_name bytes""",
    "Info": "1 name bytes; 2 tensors Tensor*; 5 shape Attribute",
    "Tensor": """1 dims int64*; 2 dtype int32; 3 float_data float*; 4 int32_data int32*;
        5 string_data bytes*; 6 int64_data int64*; 7 name bytes; 9 raw_data bytes;
        10 double_data double*; 11 uint64_data uint64*; 13 short_name bytes""",
    "Attribute": """1 name bytes; 2 float float; 3 int int64; 4 double double; 5 text bytes;
        6 tensor Tensor; 8 floats float*; 9 doubles double*; 10 ints int64*; 11 texts bytes*;
        12 tensors Tensor*; 15 meaning bytes; 16 kind int32; 17 values Attribute*""",
}
_MODEL = message_classes(SCHEMA)["Model"]
_REFERENCE, _SHAPE, _CALL = b"REF::", b"shape", "Call"
# An attribute's kind is an element type, or one of these.
_BOOL, _TUPLE, _LIST, _DICT = 9, 20, 21, 22
_EMPTY: dict[int, Any] = {_TUPLE: (), _LIST: [], _DICT: {}, 23: "U", 24: "IO"}


def read(path: Path) -> Graph:
    model = read_message(path, _MODEL)
    primitives = {_REFERENCE + each.name: each for each in model.primitives}
    functions = {each.name: each for each in model.functions}
    graphs = [(model.graph, "")]
    graphs += [(each, f"{path_of(each.name) or 'function'}/") for each in model.functions]
    operators: list[Node] = []
    # What the callers of a function hand to each of its inputs.
    arguments: defaultdict[bytes, list[bytes]] = defaultdict(list)
    for graph, prefix in graphs:
        for message in graph.nodes:
            called, inputs = message.type, message.inputs[:]
            primitive = primitives.get(called)
            kind = text(called if primitive is None else primitive.type)
            if primitive is None and called.startswith(_REFERENCE):
                # It calls a function, or whichever one another operator has chosen.
                kind, inputs = _CALL, [called.removeprefix(_REFERENCE), *inputs]
            if kind in (_CALL, "Partial") and inputs and inputs[0] in functions:
                for info, argument in zip(functions[inputs[0]].inputs, inputs[1:], strict=False):
                    arguments[info.name].append(argument)
            name = path_of(message.full_name)
            name = prefix + (name if name and not name.isdigit() else unnamed(kind, len(operators)))
            gives = dict.fromkeys(message.outputs[:], ALL_OUTPUTS)
            operators.append(
                _Operator(name, kind, gives, tuple(inputs), (), Kind.OPERATOR, message, primitive)
            )
    others = [node for graph, prefix in graphs for node in _ends(graph, prefix, arguments)]
    facts = given(format="MindIR", producer=b" ".join((model.producer, model.version)).strip())
    return graph_of(text(model.graph.name), operators, others, facts=facts)


def _ends(graph: Any, prefix: str, arguments: Mapping[bytes, list[bytes]]) -> Iterator[Node]:
    """Its parameters, inputs and outputs. A function's name stands for its output."""
    taken, made = (ARGUMENT, RESULT) if prefix else (INPUT, OUTPUT)
    for each in graph.parameters:
        name = text(each.short_name or each.name.removeprefix(graph.name + b":")) or PARAMETER
        weight, gives = stored(each), {each.name: ALL_OUTPUTS}
        yield PlainNode(name, PARAMETER, gives, (), (), Kind.PARAMETER, [weight.tensor])
    for info in graph.inputs:
        name = prefix + (path_of(info.name.removeprefix(graph.name + b":")) or INPUT)
        gives, inputs = {info.name: ALL_OUTPUTS}, arguments.get(info.name, ())
        yield PlainNode(name, taken, gives, inputs, (), Kind.OPERATOR, _tensors_of(info))
    for index, info in enumerate(graph.outputs):
        name = prefix + "output" + f"_{index}" * (len(graph.outputs) > 1)
        gives = {graph.name: ALL_OUTPUTS}
        yield PlainNode(name, made, gives, [info.name], (), Kind.OPERATOR, _tensors_of(info))


def _tensors_of(info: Any) -> list[Tensor]:
    return _listed(info) or _described(info.shape)


@dataclass(slots=True, eq=False)
class _Operator(Node):
    message: Any
    primitive: Any

    def outputs(self) -> Sequence[Tensor]:
        for each in self.message.attributes:
            if _is_shape(each):
                return _described(each)
        constant = self._constant()
        return [constant[0].tensor] if constant and isinstance(constant[0], Stored) else []

    def details(self) -> Details:
        message, primitive = self.message, self.primitive
        own = [each for each in message.attributes if not _is_shape(each)]
        attributes = own if primitive is None else [*primitive.attributes, *own]
        return Details(
            [(text(each.name), written(_value(each))) for each in attributes],
            given(
                id=message.name,
                instance=primitive is not None and primitive.instance,
                function=self.type == _CALL and message.type.removeprefix(_REFERENCE),
            ),
        )

    def stands_for(self) -> tuple[Kind, str] | None:
        return next(((Kind.CONSTANT, short(value)) for value in self._constant()), None)

    def _constant(self) -> list[Any]:
        """Its value, which may be None, or nothing."""
        attributes = self.message.attributes if self.type == "Constant" else ()
        return [_value(each) for each in attributes if not _is_shape(each)][:1]


def _is_shape(attribute: Any) -> bool:
    """Early versions say what each attribute means, and list the operator's own among them."""
    if attribute.meaning:
        return attribute.meaning.startswith(_SHAPE)
    return attribute.name == _SHAPE


def _listed(holder: Any) -> list[Tensor]:
    return [stored(each).tensor for each in holder.tensors]


def _described(shape: Any) -> list[Tensor]:
    """A tuple gives its items."""
    items = list(map(_item, shape.values))
    return items if any(each.dtype for each in items) else _listed(shape)


def _item(shape: Any) -> Tensor:
    return next(iter(_listed(shape)), Tensor("tuple" if shape.values else ""))


def _value(attribute: Any) -> Any:
    kind = attribute.kind
    if attribute.values and kind == _DICT:
        return {each.name: _value(next(iter(each.values), each)) for each in attribute.values}
    if attribute.values:
        return (list if kind == _LIST else tuple)(map(_value, attribute.values))
    items: list[Any] = []
    for field, held in attribute.ListFields():
        found = list(held) if field.name.endswith("s") else [held]
        match field.name.removesuffix("s"):
            case "float":
                items += singles(found)
            case "int":
                items += map(bool if kind == _BOOL else int, found)
            case "double" | "text":
                items += found
            case "tensor" if attribute.meaning.startswith(b"type"):
                items += (DTYPES.get(each.dtype, "?") for each in found)
            case "tensor":
                items += map(stored, found)
    if not items:
        return _EMPTY.get(kind)
    is_one = len(items) == 1 and kind not in (_TUPLE, _LIST)
    return items[0] if is_one else (list if kind == _LIST else tuple)(items)

"""TensorFlow's GraphDef: in a file of its own, or in a TensorBoard event, as PyTorch writes too."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import prod
from pathlib import Path
from typing import Any, cast

import numpy as np

from lanescope.core.graph.building import ALL_OUTPUTS, ARGUMENT, Node, PlainNode, graph_of
from lanescope.core.graph.model import Details, Graph, Kind, Tensor
from lanescope.core.graph.readers.messages import read_message
from lanescope.core.graph.readers.values import (
    MOST_SHOWN,
    Stored,
    given,
    path_of,
    shape_text,
    short,
    sizes,
    text,
    unnamed,
    within,
    written,
)
from lanescope.core.protobuf import message_classes

SCHEMA = {
    "Event": "1 wall_time double; 2 step int64; 4 graph Graph",
    "Graph": "1 nodes Node*; 2 library Library",
    "Library": "1 functions Definition*",
    "Definition": "1 signature Signature; 3 nodes Node*; 4 results Result*",
    "Signature": "1 name bytes; 2 inputs Argument*",
    "Argument": "1 name bytes; 3 dtype int32",
    "Result": "1 name bytes; 2 value bytes",
    "Node": "1 name bytes; 2 type bytes; 3 inputs bytes*; 4 device bytes; 5 attributes Named*",
    "Named": "1 name bytes; 2 value Value",
    "Value": """1 list List; 2 text bytes; 3 int int64; 4 float float; 5 bool bool; 6 dtype int32;
        7 shape Shape; 8 tensor Tensor; 9 placeholder bytes; 10 function Function""",
    "List": """2 text bytes*; 3 int int64*; 4 float float*; 5 bool bool*; 6 dtype int32*;
        7 shape Shape*; 8 tensor Tensor*; 9 function Function*""",
    "Function": "1 name bytes",
    "Shape": "2 dims Dim*; 3 is_unknown bool",
    "Dim": "1 size int64",
    "Tensor": """1 dtype int32; 2 shape Shape; 4 raw_data bytes; 5 float_data float*;
        6 double_data double*; 7 int32_data int32*; 8 string_data bytes*; 9 complex64_parts float*;
        10 int64_data int64*; 11 bool_data bool*; 12 complex128_parts double*; 13 half_data int32*;
        16 uint32_data uint32*; 17 uint64_data uint64*""",
}
_MESSAGES = message_classes(SCHEMA)
_DTYPES = """float32 float64 int32 uint8 int16 int8 string complex64 int64 bool qint8 quint8 qint32
    bfloat16 qint16 quint16 uint16 complex128 float16 resource variant uint32 uint64"""
DTYPES = dict(enumerate(_DTYPES.split(), 1))
# A reference to a type has this added to its number.
_REFERENCE = 100
_SHAPES = b"_output_shapes"
# They hand their inputs to their functions.
_CALLS = re.compile(r"(Stateful|Stateless)?(PartitionedCall|If|While|Case)")
# Where an operator says what it gives. `T` is the type of its inputs, which may be another.
_DTYPE_ATTRIBUTES = (b"dtype", b"DstT", b"out_type", b"output_type", b"Tout", b"T")
_COMPARISON = re.compile(r"(Not|Less|Greater|Approximate)?Equal|Less|Greater|Is(Nan|Inf|Finite)")
_KEEPS_NO_TYPE = re.compile(r"Rank|Where|AsString|Assert|.*(Summary|NonMaxSup|Assign|Apply).*")
_NUMBERED = re.compile(rb"(.*):(\d{1,9})", re.S)
_TORCH_VALUE = re.compile(rb"\{ (?:value|name) : (?:tensor\(([^[,]+),.*|(.*))\}", re.S)
_TORCH_WEIGHT = "prim::GetAttr"
_TORCH_KINDS = {"prim::Constant": Kind.CONSTANT, _TORCH_WEIGHT: Kind.PARAMETER}


def read(path: Path) -> Graph:
    return _graph(read_message(path, _MESSAGES["Graph"]))


def read_event(path: Path, offset: int, size: int) -> Graph:
    return _graph(read_message(path, _MESSAGES["Event"], offset, size).graph)


def _graph(graph: Any) -> Graph:
    nodes = _Nodes(graph)
    return graph_of("", nodes.operators, nodes.others, facts=given(format="TensorFlow GraphDef"))


class _Nodes:
    """A function of the library is a scope within the name of the first operator to use it."""

    def __init__(self, graph: Any) -> None:
        self.operators: list[_Operator] = []
        self.others: list[Node] = []
        self._gives: defaultdict[bytes, dict[bytes, int]] = defaultdict(dict)
        self._unused = {each.signature.name: each for each in graph.library.functions}
        self._add(graph.nodes, "", list)
        searched = 0
        while self._unused:
            if searched < len(self.operators):
                self._add_functions_of(self.operators[searched])
                searched += 1
            else:
                name = next(iter(self._unused))
                self._add_function(name, f"{path_of(name) or 'function'}/")
        used = {name for node in self.operators for name in node.inputs}
        for name in used - self._gives.keys():
            self._find_output(cast(bytes, name))

    def _add(self, messages: Any, prefix: str, keys: Callable[[list[bytes]], list[bytes]]) -> None:
        for message in messages:
            name, kind, inputs = message.name, text(message.type), message.inputs[:]
            controls = [each[1:] for each in inputs if each[:1] == b"^"]
            if controls:
                inputs, controls = [each for each in inputs if each[:1] != b"^"], keys(controls)
            # PyTorch takes a weight from its module, which it leaves out of the graph.
            key, *inputs = keys([name] if kind == _TORCH_WEIGHT else [name, *inputs])
            gives = self._gives[key]
            gives[key] = 0
            path = within(prefix, path_of(name) or unnamed(kind, len(self.operators)))
            node = _Operator(
                path, kind, gives, tuple(inputs), tuple(controls), Kind.OPERATOR, message
            )
            self.operators.append(node)

    def _add_functions_of(self, caller: "_Operator") -> None:
        used = [(b"f", caller.message.type)]
        for each in caller.message.attributes:
            if each.value.HasField("function"):
                used.append((each.name, each.value.function.name))
            for index, function in enumerate(each.value.list.function):
                used.append((b"%s_%d" % (each.name, index), function.name))
        is_call = caller.message.type in self._unused or _CALLS.fullmatch(caller.type)
        arguments = caller.inputs if is_call else ()
        for role, name in sorted(used):
            if name in self._unused:
                prefix = f"{caller.path}/" if role == b"f" else f"{caller.path}/{path_of(role)}/"
                results = self._add_function(name, prefix, arguments, caller.type.endswith("While"))
                caller.inputs = [*caller.inputs, *results]

    def _add_function(
        self, name: bytes, prefix: str, arguments: Sequence[Any] = (), is_loop: bool = False
    ) -> list[bytes]:
        """Gives its results. The last `arguments` are its inputs; in a loop, their first values."""
        function = self._unused.pop(name)
        inputs = function.signature.inputs
        handed = dict(zip([each.name for each in inputs][::-1], arguments[::-1], strict=False))
        replaced = {} if is_loop else handed

        def keys(names: list[bytes]) -> list[bytes]:
            return [replaced.get(each) or b"%s\0%s" % (name, each) for each in names]

        for each in (each for each in inputs if each.name not in replaced):
            path, gives = prefix + (path_of(each.name) or ARGUMENT), {keys([each.name])[0]: 0}
            fed = [handed[each.name]] if each.name in handed else []
            tensors = [Tensor(DTYPES.get(each.dtype, ""))]
            self.others.append(PlainNode(path, ARGUMENT, gives, fed, (), Kind.OPERATOR, tensors))
        self._add(function.nodes, prefix, keys)
        return keys(sorted(each.value for each in function.results))

    def _find_output(self, name: bytes) -> None:
        """`node:1`, or in a function `node:output:1`, which counts within a named output."""
        if found := _NUMBERED.fullmatch(name):
            node, _, output = found[1].rpartition(b":")
            if found[1] in self._gives:
                self._gives[found[1]][name] = int(found[2])
            elif node in self._gives:
                self._gives[node][name] = int(found[2]) if output == b"output" else ALL_OUTPUTS


@dataclass(slots=True, eq=False)
class _Operator(Node):
    message: Any

    def outputs(self) -> Sequence[Tensor]:
        values = self._values()
        if self.type == "Const" and b"value" in values:
            return [_stored(values[b"value"].tensor).tensor]
        dtype = self._dtype(values)
        shapes = [_shape(each) for each in values[_SHAPES].list.shape] if _SHAPES in values else []
        if not shapes and self.type.startswith("Placeholder") and b"shape" in values:
            shapes = [_shape(values[b"shape"].shape)]
        # The attributes tell only the first output's type.
        tensors = [Tensor("" if slot else dtype, shape) for slot, shape in enumerate(shapes)]
        return tensors or [Tensor(dtype)] * bool(dtype)

    def details(self) -> Details:
        values = self._values().items()
        attributes = [(text(name), written(_value(each))) for name, each in values]
        return Details(sorted(attributes), given(device=self.message.device))

    def stands_for(self) -> tuple[Kind, str] | None:
        if self.type == "Const":
            value = self._values().get(b"value")
            return None if value is None else (Kind.CONSTANT, short(_value(value)))
        if self.type not in _TORCH_KINDS:
            return None
        value = self._values().get(b"attr")
        found = None if value is None else _TORCH_VALUE.fullmatch(value.text)
        return _TORCH_KINDS[self.type], short(found and (found[1] or found[2]).strip())

    def _values(self) -> dict[bytes, Any]:
        return {each.name: each.value for each in self.message.attributes}

    def _dtype(self, values: dict[bytes, Any]) -> str:
        if _COMPARISON.fullmatch(self.type):
            return "bool"
        if self.type == "VarHandleOp":
            return "resource"
        found = (values[name].dtype for name in _DTYPE_ATTRIBUTES if name in values)
        is_known = not _KEEPS_NO_TYPE.fullmatch(self.type)
        return DTYPES.get(next(found, 0) % _REFERENCE, "") if is_known else ""


def _shape(shape: Any) -> tuple[int | str, ...] | None:
    return None if shape.is_unknown else sizes(dim.size for dim in shape.dims)


def _stored(tensor: Any) -> Stored:
    stored = Stored(tensor, DTYPES.get(tensor.dtype, ""), _shape(tensor.shape))
    count = prod(size for size in stored.tensor.shape or () if isinstance(size, int))
    if count <= MOST_SHOWN:
        # The last element stands for all that follow it.
        stored.listed += stored.listed[-1:] * (count - len(stored.listed))
    return stored


def _value(value: Any) -> Any:
    for field, held in value.ListFields():
        if field.name != "list":
            return _converted(field.name, held)
        return [_converted(kind.name, each) for kind, items in held.ListFields() for each in items]
    return None


def _converted(kind: str, held: Any) -> Any:
    match kind:
        case "float":
            return np.float32(held)
        case "dtype":
            return DTYPES.get(held % _REFERENCE, held)
        case "shape":
            return shape_text(_shape(held))
        case "tensor":
            return _stored(held)
        case "function":
            return held.name
    return held

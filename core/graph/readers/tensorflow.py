"""TensorFlow's GraphDef: in a file of its own, or in a TensorBoard event, as PyTorch writes too."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
from pathlib import Path
from typing import Any

import numpy as np

from lanescope.core.graph.building import Node, graph_of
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
    written,
)
from lanescope.core.protobuf import message_classes

SCHEMA = {
    "Event": "1 wall_time double; 2 step int64; 4 graph Graph",
    "Graph": "1 nodes Node*",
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
        6 double_data double*; 7 int32_data int32*; 8 string_data bytes*; 10 int64_data int64*;
        11 bool_data bool*; 13 half_data int32*; 16 uint32_data uint32*; 17 uint64_data uint64*""",
}
_MESSAGES = message_classes(SCHEMA)
_DTYPES = """float32 float64 int32 uint8 int16 int8 string complex64 int64 bool qint8 quint8 qint32
    bfloat16 qint16 quint16 uint16 complex128 float16 resource variant uint32 uint64"""
DTYPES = dict(enumerate(_DTYPES.split(), 1))
# A reference to a type has this added to its number.
_REFERENCE = 100
_SHAPES = b"_output_shapes"
# Where an operator says what it gives. `T` is the type of its inputs, which may be another.
_DTYPE_ATTRIBUTES = (b"dtype", b"DstT", b"out_type", b"output_type", b"Tout", b"T")
_COMPARISON = re.compile(r"(Not|Less|Greater|Approximate)?Equal|Less|Greater|Is(Nan|Inf|Finite)")
_KEEPS_NO_TYPE = re.compile(r"Rank|Where|.*(Summary(V2)?|NonMaxSuppression.*)|AsString")
_NUMBERED = re.compile(rb"(.*):(\d{1,9})", re.S)
_TORCH_VALUE = re.compile(rb"\{\s*value\s*:\s*(.*?)\s*\}", re.S)


def read(path: Path) -> Graph:
    return _graph(read_message(path, _MESSAGES["Graph"]))


def read_event(path: Path, offset: int, size: int) -> Graph:
    return _graph(read_message(path, _MESSAGES["Event"], offset, size).graph)


def _graph(graph: Any) -> Graph:
    nodes: list[Node] = []
    gives: defaultdict[bytes, dict[bytes, int]] = defaultdict(dict)
    used: set[bytes] = set()
    for index, message in enumerate(graph.nodes):
        name, kind, inputs = message.name, text(message.type), message.inputs[:]
        controls = [each[1:] for each in inputs if each[:1] == b"^"]
        if controls:
            inputs = [each for each in inputs if each[:1] != b"^"]
        used.update(inputs)
        gives[name][name] = 0
        path = path_of(name) or unnamed(kind, index)
        nodes.append(_Operator(path, kind, gives[name], inputs, controls, Kind.OPERATOR, message))
    for name in used - gives.keys():
        if found := _NUMBERED.fullmatch(name):
            gives[found[1]][name] = int(found[2])
    return graph_of("", nodes, [], facts=given(format="TensorFlow GraphDef"))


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

    def value(self) -> str:
        values = self._values()
        if self.type == "Const" and b"value" in values:
            return short(_value(values[b"value"]))
        if self.type != "prim::Constant":
            return ""
        found = b"attr" in values and _TORCH_VALUE.fullmatch(values[b"attr"].text)
        return short(found[1] if found else None)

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
    count = prod(dim.size for dim in tensor.shape.dims)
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

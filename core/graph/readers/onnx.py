"""ONNX models. The subgraphs of If, Loop and Scan are scopes within their operator's name."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from lanescope.core.graph.building import ARGUMENT, INPUT, OUTPUT, PARAMETER, Node, graph_of
from lanescope.core.graph.model import Details, Graph, Kind, Tensor
from lanescope.core.graph.readers.messages import read_message
from lanescope.core.graph.readers.values import (
    MOST_DIMENSIONS,
    Stored,
    given,
    path_of,
    short,
    singles,
    sizes,
    text,
    unnamed,
    within,
    written,
)
from lanescope.core.graph.wording import tensor_text
from lanescope.core.protobuf import message_classes

SCHEMA = {
    "Model": """1 ir_version int64; 2 producer bytes; 3 producer_version bytes; 7 graph Graph;
        8 opsets Opset*""",
    "Opset": "1 domain bytes; 2 version int64",
    "Graph": """1 nodes Node*; 2 name bytes; 5 initializers Tensor*; 11 inputs Info*;
        12 outputs Info*; 13 infos Info*; 15 sparse_initializers Sparse*""",
    "Node": """1 inputs bytes*; 2 outputs bytes*; 3 name bytes; 4 type bytes;
        5 attributes Attribute*; 6 description bytes; 7 domain bytes; 9 metadata Entry*""",
    "Entry": "1 key bytes; 2 value bytes",
    "Attribute": """1 name bytes; 2 float float; 3 int int64; 4 text bytes; 5 tensor Tensor;
        6 graph Graph; 7 floats float*; 8 ints int64*; 9 texts bytes*; 10 tensors Tensor*;
        11 graphs Graph*; 14 type Type; 20 kind int32; 22 sparse Sparse""",
    "Tensor": """1 dims int64*; 2 dtype int32; 4 float_data float*; 5 int32_data int32*;
        6 string_data bytes*; 7 int64_data int64*; 8 name bytes; 9 raw_data bytes;
        10 double_data double*; 11 uint64_data uint64*; 13 external Entry*""",
    "Sparse": "1 values Tensor; 3 dims int64*",
    "Info": "1 name bytes; 2 type Type",
    "Type": """1 tensor TensorType; 4 sequence Holder; 5 map bytes; 8 sparse TensorType;
        9 optional Holder""",
    "Holder": "1 type Type",
    "TensorType": "1 dtype int32; 2 shape Shape",
    "Shape": "1 dims Dim*",
    "Dim": "1 size int64; 2 symbol bytes",
}
_MESSAGES = message_classes(SCHEMA)
_DTYPES = """float32 uint8 int8 uint16 int16 int32 int64 string bool float16 float64 uint32 uint64
    complex64 complex128 bfloat16 float8e4m3fn float8e4m3fnuz float8e5m2 float8e5m2fnuz uint4 int4
    float4e2m1 float8e8m0 uint2 int2"""
DTYPES = dict(enumerate(_DTYPES.split(), 1))
# A writer may leave out a value that is zero or empty. By the attribute's kind.
_EMPTY = {1: 0.0, 2: 0, 3: b""}
# They hand their inputs to their subgraph's, in order.
_LOOPS = ("Loop", "Scan", "SequenceMap")


def read(path: Path) -> Graph:
    model, nodes = read_message(path, _MESSAGES["Model"]), _Nodes()
    top = _Scope(model.graph, None, "")
    nodes.add(top, ())
    for info in model.graph.outputs:
        name = path_of(info.name) or OUTPUT
        nodes.others.append(_Port(name, OUTPUT, {}, [info.name], (), Kind.OPERATOR, info))
    opsets = (f"{text(each.domain)} {each.version}".strip() for each in model.opsets)
    producer = b" ".join((model.producer, model.producer_version)).strip()
    facts = given(format="ONNX", producer=producer, opset=", ".join(opsets))
    return graph_of(text(model.graph.name), nodes.operators, nodes.others, facts=facts)


class _Scope:
    """A graph, whose names hide those of the graphs around it."""

    def __init__(self, graph: Any, outer: "_Scope | None", prefix: str) -> None:
        self.graph, self.outer, self.prefix = graph, outer, prefix

    def keys(self, names: list[bytes]) -> Sequence[Hashable]:
        """An empty name is an optional input that is not given."""
        return [self.key(name) for name in names if name] if self.outer or b"" in names else names

    def key(self, name: bytes) -> Hashable:
        if self.outer is None:
            return name
        return (self, name) if name in self._own_names else self.outer.key(name)

    @cached_property
    def types(self) -> dict[bytes, Any]:
        return {each.name: each.type for each in (*self.graph.outputs, *self.graph.infos)}

    @cached_property
    def weights(self) -> dict[bytes, Any]:
        sparse = {each.values.name: _dense(each) for each in self.graph.sparse_initializers}
        return {each.name: each for each in self.graph.initializers} | sparse

    @cached_property
    def _own_names(self) -> set[bytes]:
        made = {name for node in self.graph.nodes for name in node.outputs}
        return made | {each.name for each in self.graph.inputs} | self.weights.keys()


class _Nodes:
    def __init__(self) -> None:
        self.operators: list[Node] = []
        self.others: list[Node] = []

    def add(self, scope: _Scope, arguments: Sequence[Sequence[Hashable]]) -> None:
        """`arguments` feed the last of its inputs."""
        for name, weight in scope.weights.items():
            label, gives = text(name) or PARAMETER, {scope.key(name): 0}
            self.others.append(_Weight(label, PARAMETER, gives, (), (), Kind.PARAMETER, weight))
        inputs = [info for info in scope.graph.inputs if info.name not in scope.weights]
        fed = [*[()] * len(inputs), *arguments][len(arguments) :]
        for info, keys in zip(inputs, fed, strict=True):
            path, gives = (
                within(scope.prefix, path_of(info.name) or INPUT),
                {scope.key(info.name): 0},
            )
            kind = ARGUMENT if scope.outer else INPUT
            self.others.append(_Port(path, kind, gives, keys, (), Kind.OPERATOR, info))
        operators, operator_kind = self.operators, Kind.OPERATOR
        for message in scope.graph.nodes:
            kind, outputs = text(message.type), message.outputs[:]
            path = within(scope.prefix, path_of(message.name) or unnamed(kind, len(operators)))
            gives = {scope.key(name): slot for slot, name in enumerate(outputs) if name}
            taken = tuple(scope.keys(message.inputs[:]))
            node = _Operator(path, kind, gives, taken, (), operator_kind, message, scope)
            operators.append(node)
            for attribute in message.attributes[:]:
                if attribute.HasField("graph") or attribute.graphs:
                    self._add_subgraphs(node, attribute)

    def _add_subgraphs(self, owner: "_Operator", attribute: Any) -> None:
        names = owner.message.inputs if owner.type in _LOOPS else ()
        arguments = [owner.scope.keys([name]) for name in names]
        for index, graph in enumerate(attribute.graphs or [attribute.graph]):
            name = (path_of(attribute.name) or "graph") + f"_{index}" * bool(attribute.graphs)
            inner = _Scope(graph, owner.scope, f"{owner.path}/{name}/")
            self.add(inner, arguments)
            owner.inputs = [*owner.inputs, *inner.keys([each.name for each in graph.outputs])]


@dataclass(slots=True, eq=False)
class _Operator(Node):
    message: Any
    scope: _Scope

    def outputs(self) -> Sequence[Tensor]:
        if isinstance(constant := self._constant(), Stored):
            return [constant.tensor]
        types = self.scope.types
        return [
            _tensor(types[name]) if name in types else Tensor() for name in self.message.outputs
        ]

    def details(self) -> Details:
        message = self.message
        attributes = [(text(each.name), self._written(each)) for each in message.attributes]
        attributes += [(text(each.key), text(each.value)) for each in message.metadata]
        gives = b", ".join(filter(None, message.outputs))
        facts = given(gives=gives, domain=message.domain, description=message.description)
        return Details(attributes, facts)

    def stands_for(self) -> tuple[Kind, str] | None:
        constant = self._constant()
        return None if constant is None else (Kind.CONSTANT, short(constant))

    def _written(self, attribute: Any) -> str:
        is_dtype = self.type == "Cast" and attribute.name == b"to" and attribute.int in DTYPES
        return DTYPES[attribute.int] if is_dtype else written(_value(attribute))

    def _constant(self) -> Any:
        attributes = self.message.attributes
        return _value(attributes[0]) if self.type == "Constant" and attributes else None


@dataclass(slots=True, eq=False)
class _Port(Node):
    info: Any

    def outputs(self) -> Sequence[Tensor]:
        return [_tensor(self.info.type)]


@dataclass(slots=True, eq=False)
class _Weight(Node):
    message: Any

    def outputs(self) -> Sequence[Tensor]:
        return [stored(self.message).tensor]

    def details(self) -> Details:
        files = [each.value for each in self.message.external if each.key == b"location"]
        return Details(stored(self.message).shown(), given(stored_in=b", ".join(files)))


def stored(tensor: Any) -> Stored:
    return Stored(tensor, DTYPES.get(tensor.dtype, ""), sizes(tensor.dims))


def _dense(sparse: Any) -> Any:
    """Without its elements."""
    return _MESSAGES["Tensor"](dims=sparse.dims, dtype=sparse.values.dtype)


def _tensor(kind: Any) -> Tensor:
    for field, held in kind.ListFields():
        if field.name == "map":
            return Tensor("map")
        if field.name in ("sequence", "optional"):
            return Tensor(f"{field.name}<{tensor_text(_tensor(held.type)) or '?'}>")
        is_known = held.HasField("shape") and len(held.shape.dims) <= MOST_DIMENSIONS
        shape = tuple(map(_size, held.shape.dims)) if is_known else None
        return Tensor(DTYPES.get(held.dtype, ""), shape)
    return Tensor()


def _size(dim: Any) -> int | str:
    return dim.size if dim.HasField("size") and dim.size >= 0 else text(dim.symbol) or "?"


def _value(attribute: Any) -> Any:
    for field, held in attribute.ListFields():
        match field.name:
            case "float":
                return np.float32(held)
            case "int" | "text":
                return held
            case "floats":
                return singles(held)
            case "ints" | "texts":
                return list(held)
            case "tensor" | "sparse":
                return stored(held if field.name == "tensor" else _dense(held))
            case "tensors":
                return list(map(stored, held))
            case "graph" | "graphs":
                return ", ".join(text(each.name) for each in attribute.graphs or [held])
            case "type":
                return tensor_text(_tensor(held))
    return _EMPTY.get(attribute.kind, [])

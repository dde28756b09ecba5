"""MindSpore's own graphs: in a summary event, in a Model, or bare as the debugger dumps them."""

from collections.abc import Sequence
from functools import cache
from itertools import repeat
from pathlib import Path
from typing import Any

import numpy as np
from google.protobuf.message import DecodeError

from lanescope.core.graph.building import ALL_OUTPUTS, CONSTANT, PARAMETER, lost_inputs
from lanescope.core.graph.model import Details, Graph, Kind, Tensor
from lanescope.core.graph.readers.messages import read_message
from lanescope.core.graph.readers.values import (
    Stored,
    given,
    path_of,
    short,
    singles,
    sizes,
    text,
    written,
)
from lanescope.core.protobuf import message_classes

_NODE = """1 inputs Input*; 2 name bytes; 3 type bytes; 4 scope bytes; 7 output_i uint64;
    8 full_name bytes; 9 source bytes; 10 instance bytes;"""
SCHEMA = {
    "Event": "1 wall_time double; 2 step int64; 4 graph Graph",
    "Model": "1 ir_version int64; 4 graph Graph",
    "Graph": "1 nodes Node*; 2 name bytes; 3 parameters Parameter*; 5 constants Named*",
    "Node": _NODE + "5 attributes Named*; 6 output Type",
    "Input": "1 name bytes; 2 is_control bool",
    "Parameter": "1 name bytes; 2 type Type",
    "Named": "1 name bytes; 2 value Value",
    "Type": "1 dtype int32; 2 tensor TensorType; 3 sequence SequenceType",
    "TensorType": "1 dtype int32; 2 shape Shape",
    "SequenceType": "1 types Type*",
    "Shape": "1 dims Dim*",
    "Dim": "1 size int64; 2 name bytes",
    "Value": """1 dtype int32; 2 bool bool; 3 int int64; 4 uint uint64; 5 float float;
        6 double double; 7 text bytes; 8 tensor Tensor; 9 graph Graph; 10 bools bool*;
        11 ints int64*; 12 uints uint64*; 13 floats float*; 14 doubles double*; 15 texts bytes*;
        16 tensors Tensor*; 17 graphs Graph*; 18 values Value*; 19 entries Named*; 20 type Type""",
    "Tensor": """1 dims int64*; 2 dtype int32; 3 float_data float*; 4 int32_data int32*;
        5 int64_data int64*; 6 double_data double*; 7 uint64_data uint64*; 8 raw_data bytes""",
}
DEBUGGER_SCHEMA = SCHEMA | {"Tensor": "3 raw_data bytes; 4 dims int64*; 5 dtype int32"}
# Most of a graph's bytes are attributes and types that nobody will look at.
_UNDECODED = {"Node": _NODE + "5 attributes bytes*; 6 output bytes"}
_PLAIN = "bool int8 int16 int32 int64 uint8 uint16 uint32 uint64 float16 float32 float64 string"
DTYPES = dict(enumerate(_PLAIN.split(), 1)) | {36: "int", 37: "uint", 38: "float"}
DTYPES |= {43: "complex64", 44: "complex128", 45: "complex", 46: "bfloat16", 48: "int4"}
TENSOR, TUPLE, _LIST, _DICT = 14, 31, 32, 33
_EMPTY: dict[int, Any] = {TUPLE: (), _DICT: {}, 13: b"", 1: False, 47: []}
_EMPTY |= {dtype: [] for dtype in (*range(16, 31), _LIST)} | dict.fromkeys(range(2, 13), 0)
_SUMMARY_ENDINGS = (b"[:Scalar]", b"[:Image]", b"[:Tensor]", b"[:Histogram]")


def read_model(path: Path) -> Graph:
    return _Reader(path, "Model").graph()


def read_bare(path: Path) -> Graph:
    return _Reader(path, "Graph").graph()


def read_event(path: Path, offset: int, size: int) -> Graph:
    return _Reader(path, "Event", offset, size).graph()


@cache
def _classes(is_bare: bool) -> tuple[dict[str, Any], dict[str, Any]]:
    schema = DEBUGGER_SCHEMA if is_bare else SCHEMA
    return message_classes(schema), message_classes(schema | _UNDECODED)


class _Reader:
    """Nodes are the operators, then the parameters, then the constants."""

    def __init__(self, path: Path, form: str, offset: int = 0, size: int | None = None) -> None:
        self._full, quick = _classes(form == "Graph")
        message = read_message(path, quick[form], offset, size, self._full[form])
        self._graph = message if form == "Graph" else message.graph
        self._operators, self._parameters = self._graph.nodes, self._graph.parameters
        self._constants = self._graph.constants
        self._first_constant = len(self._operators) + len(self._parameters)
        self._tensors_of = cache(lambda data: _tensors(self._decoded("Type", [data])))

    def graph(self) -> Graph:
        operators, parameters, constants = list(self._operators), self._parameters, self._constants
        names = [each.name for group in (operators, parameters, constants) for each in group]
        numbers = dict(zip(names, range(len(names)), strict=True))
        counts, keys, controls = [], [], []
        for node in operators:
            inputs = node.inputs[:]
            counts.append(len(inputs))
            for each in inputs:
                keys.append(each.name)
                controls.append(each.is_control)
        sources = np.fromiter(map(numbers.get, keys, repeat(-1)), np.int32, len(keys))
        targets = np.repeat(np.arange(len(counts), dtype=np.int32), np.array(counts, np.int64))
        is_known, type_text = sources >= 0, cache(text)
        return Graph(
            text(self._graph.name),
            [
                *map(_path, operators),
                *(text(each.name) or PARAMETER for each in parameters),
                *(short(_value(each.value)) for each in constants),
            ],
            [type_text(node.type) for node in operators]
            + [PARAMETER] * len(parameters)
            + [CONSTANT] * len(constants),
            np.repeat(np.array(Kind, np.uint8), [len(operators), len(parameters), len(constants)]),
            len(operators),
            sources[is_known],
            targets[is_known],
            np.array(controls, np.bool_)[is_known],
            np.full(is_known.sum(), ALL_OUTPUTS, np.int32),
            self._outputs,
            self._details,
            aggregates=True,
            facts=given(format="MindSpore"),
            notices=lost_inputs(int((~is_known).sum())),
        )

    def _outputs(self, node: int) -> Sequence[Tensor]:
        if node < len(self._operators):
            return self._tensors_of(self._operators[node].output)
        if node < self._first_constant:
            return _tensors([self._parameters[node - len(self._operators)].type])
        value = self._constants[node - self._first_constant].value
        if value.HasField("tensor"):
            return [_stored(value.tensor).tensor]
        return [Tensor(DTYPES[value.dtype], ())] if value.dtype in DTYPES else []

    def _details(self, node: int) -> Details:
        if node >= self._first_constant:
            constant = self._constants[node - self._first_constant]
            return Details([("value", written(_value(constant.value)))], given(name=constant.name))
        if node >= len(self._operators):
            return Details()
        operator = self._operators[node]
        attributes = self._decoded("Named", operator.attributes)
        sound = len(attributes) + len(self._decoded("Type", [operator.output]))
        return Details(
            [(text(each.name), written(_value(each.value))) for each in attributes],
            given(
                id=operator.name,
                name=operator.full_name.endswith(_SUMMARY_ENDINGS) and operator.full_name,
                instance=operator.instance,
                output_i=operator.HasField("output_i") and str(operator.output_i),
                source=operator.source.strip(),
                damaged=len(operator.attributes) + 1 - sound,
            ),
        )

    def _decoded(self, message: str, parts: Sequence[bytes]) -> list[Any]:
        """Those that are sound."""
        found = []
        for part in parts:
            try:
                found.append(self._full[message].FromString(part))
            except DecodeError:
                continue
        return found


def _path(node: Any) -> str:
    name = node.full_name
    path = "" if name.endswith(_SUMMARY_ENDINGS) else path_of(name)
    return path or path_of(b"%s/%s-op%s" % (node.scope, node.type, node.name))


def _tensors(types: Sequence[Any]) -> list[Tensor]:
    """A tuple gives its items. What only orders side effects gives nothing."""
    if types and types[0].HasField("sequence"):
        return list(map(_tensor, types[0].sequence.types))
    return [each for each in map(_tensor, types) if each != Tensor()]


def _tensor(kind: Any) -> Tensor:
    if not kind.HasField("tensor"):
        if kind.dtype in DTYPES:
            return Tensor(DTYPES[kind.dtype], ())
        return Tensor({TUPLE: "tuple", _LIST: "list"}.get(kind.dtype, ""))
    dims = kind.tensor.shape.dims
    shape = sizes(dim.size for dim in dims)
    named = shape and tuple(
        text(dim.name) if dim.name and dim.size <= 0 else size
        for dim, size in zip(dims, shape, strict=True)
    )
    return Tensor(DTYPES.get(kind.tensor.dtype, ""), named)


def _stored(tensor: Any) -> Stored:
    return Stored(tensor, DTYPES.get(tensor.dtype, ""), sizes(tensor.dims))


def _value(value: Any) -> Any:
    for field, held in value.ListFields():
        match field.name:
            case "dtype":
                continue
            case "float":
                return np.float32(held)
            case "floats":
                return singles(held)
            case "tensor":
                return _stored(held)
            case "tensors":
                return list(map(_stored, held))
            case "graph":
                return held.name
            case "graphs":
                return [each.name for each in held]
            case "values":
                return (tuple if value.dtype == TUPLE else list)(map(_value, held))
            case "entries":
                return {each.name: _value(each.value) for each in held}
            case "type":
                return _tensor(held).dtype or "?"
        return list(held) if field.name.endswith("s") else held
    return _EMPTY.get(value.dtype)

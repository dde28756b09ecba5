"""Writes graphs in each format. It has its own encoder, so that it checks the readers' schemas."""

import json
import struct
from functools import cache

MINDSPORE_FLOAT32, ONNX_FLOAT32, ONNX_INT64, TENSORFLOW_FLOAT32 = 11, 1, 7, 1


class Double(float):
    """Eight bytes on the wire, where a float has four."""


def varint(number):
    number %= 1 << 64
    encoded = bytearray()
    while number > 127:
        encoded.append(number & 127 | 128)
        number >>= 7
    return bytes([*encoded, number])


def field(number, value):
    """A list repeats the field, and None leaves it out."""
    if value is None:
        return b""
    if isinstance(value, list | tuple):
        return b"".join(field(number, each) for each in value)
    if isinstance(value, Double):
        return varint(number * 8 + 1) + struct.pack("<d", value)
    if isinstance(value, float):
        return varint(number * 8 + 5) + struct.pack("<f", value)
    if isinstance(value, int):
        return varint(number * 8) + varint(value)
    data = value.encode() if isinstance(value, str) else value
    return varint(number * 8 + 2) + varint(len(data)) + data


def message(fields):
    return b"".join(field(number, value) for number, value in fields.items())


def _named(values, encode):
    return [message({1: name, 2: encode(value)}) for name, value in (values or {}).items()]


# MindSpore


@cache
def mindspore_type(shape):
    """From sizes, or from a tuple of shapes."""
    if shape and isinstance(shape[0], tuple):
        return message({1: 31, 3: field(1, [mindspore_type(each) for each in shape])})
    dims = field(1, [field(1, size) for size in shape])
    return message({1: 14, 2: message({1: MINDSPORE_FLOAT32, 2: dims})})


def mindspore_value(value):
    """Bytes are a tensor's message."""
    if isinstance(value, list | tuple):
        kind = 32 if isinstance(value, list) else 31
        return message({1: kind, 18: [mindspore_value(each) for each in value]})
    if isinstance(value, dict):
        return message({1: 33, 19: _named(value, mindspore_value)})
    kinds = {bool: (1, 2), int: (5, 3), float: (11, 5), str: (13, 7), bytes: (14, 8)}
    kind, number = kinds[type(value)]
    return message({1: kind, number: value})


def mindspore_attributes(values):
    return field(5, _named(values, mindspore_value))


def mindspore_node(name, kind, path, inputs=(), controls=(), shape=None, more=b""):
    """`more` are further fields, such as `mindspore_attributes`."""
    entries = [message({1: each, 2: 0}) for each in inputs]
    entries += [message({1: each, 2: 1}) for each in controls]
    output = None if shape is None else mindspore_type(shape)
    return message({1: entries, 2: name, 3: kind, 6: output, 8: path}) + more


def mindspore_graph(nodes, parameters=None, constants=None, name="graph"):
    """`parameters` are shapes, and `constants` are values, by name."""
    shapes, values = _named(parameters, mindspore_type), _named(constants, mindspore_value)
    return message({1: list(nodes), 2: name, 3: shapes, 5: values})


def mindspore_model(graph):
    return message({1: 1, 4: graph})


def graph_event(graph):
    """The payload of a record, in a summary or a TensorBoard file."""
    return message({1: Double(1.7e9), 4: graph})


# ONNX


def onnx_tensor(name, dims, data=None, dtype=ONNX_FLOAT32):
    return message({1: list(dims), 2: dtype, 8: name, 9: data})


def onnx_info(name, shape=()):
    dims = [field(2 if isinstance(size, str) else 1, size) for size in shape]
    return message({1: name, 2: field(1, message({1: ONNX_FLOAT32, 2: field(1, dims)}))})


def onnx_node(name, kind, inputs, outputs, **attributes):
    """An attribute is the fields that hold its value, by number."""
    encoded = [message({1: key, **fields}) for key, fields in attributes.items()]
    return message({1: inputs, 2: outputs, 3: name, 4: kind, 5: encoded})


def onnx_graph(nodes, inputs=(), outputs=(), initializers=(), infos=(), name="graph"):
    return message({1: nodes, 2: name, 5: initializers, 11: inputs, 12: outputs, 13: infos})


def onnx_model(graph):
    return message({1: 8, 2: "pytorch", 3: "2.1", 7: graph, 8: field(2, 17)})


# MindIR


def mindir_tensor(dims, name=None, data=None):
    return message({1: list(dims), 2: ONNX_FLOAT32, 7: name, 9: data})


def mindir_node(name, kind, inputs=(), path=None, shape=None, value=None):
    """`value` is the fields of a constant's attribute, by number."""
    attributes = [] if value is None else [message({1: "value", **value})]
    if shape is not None:
        attributes.append(message({1: "shape", 12: mindir_tensor(shape), 16: 19}))
    return message({1: inputs, 2: name, 3: name, 4: kind, 5: attributes, 7: path})


def mindir_graph(name, nodes, inputs, output, parameters=()):
    """`inputs` are shapes by name."""
    return message(
        {1: nodes, 2: name, 3: parameters, 5: _named(inputs, mindir_tensor), 6: field(1, output)}
    )


def mindir_model(graph, primitives, functions=()):
    """`primitives` have names such as `Conv2D:4`, and attributes that are whole numbers."""
    encoded = [
        message({1: name, 2: name.partition(":")[0]})
        + field(3, [message({1: key, 3: value, 16: 7}) for key, value in attributes.items()])
        for name, attributes in primitives.items()
    ]
    return message({1: "1.1", 2: "MindSpore", 5: "2.10.0", 7: graph, 8: functions, 12: encoded})


# TensorFlow


def tensorflow_shape(sizes):
    return field(2, [field(1, size) for size in sizes])


def tensorflow_node(name, kind, inputs=(), shapes=None, **attributes):
    """An attribute is the fields of its value, by number."""
    if shapes is not None:
        attributes["_output_shapes"] = {1: field(7, [tensorflow_shape(each) for each in shapes])}
    return message({1: name, 2: kind, 3: inputs, 5: _named(attributes, message)})


def tensorflow_graph(nodes):
    return message({1: nodes, 4: field(1, 22)})


# Data pipelines


def pipeline_parameters(values):
    numbers = {str: 1, list: 2, bool: 3, int: 4, Double: 5}
    return b"".join(
        field(numbers[type(value)], message({1: key, 2: _text_list(value)}))
        for key, value in values.items()
    )


def _text_list(value):
    return field(1, value) if isinstance(value, list) else value


def pipeline_operation(name, arguments=None):
    """As MindSpore 2 writes it."""
    written = "None" if arguments is None else json.dumps(arguments)
    return field(1, pipeline_parameters({"tensor_op_name": name, "tensor_op_params": written}))


def pipeline_step(kind, *children, operations=(), sampler=None, **parameters):
    own = pipeline_parameters({"op_type": kind, **parameters})
    sampled = sampler and field(1, pipeline_parameters(sampler))
    return message({1: children, 2: own, 3: operations, 4: sampled})


def pipeline_event(last_step):
    """The payload of a record in a lineage file."""
    return message({1: Double(1.7e9), 9: last_step})

"""Graph files of every format, and data pipelines, from the reader to the drawing."""

import io
import struct
from functools import cache, lru_cache

from google.protobuf.message import DecodeError

from lanescope.core.errors import RefusedError
from lanescope.core.graph.discovery import find_graphs
from lanescope.core.graph.grouping import Grouping
from lanescope.core.graph.node_info import node_info
from lanescope.core.graph.readers import pipeline
from lanescope.core.graph.readers.formats import read_event
from lanescope.core.graph.readers.wire import SIZED, WireError, fields
from lanescope.core.graph.scene import Outlook
from lanescope.core.graph.search import Finder
from lanescope.core.graph.summary import graph_facts
from lanescope.core.graph.table import graph_nodes
from lanescope.core.graph.tracing import Reach, trace
from lanescope.core.text import english
from lanescope.core.training.lineage_schema import LineageEvent
from lanescope.core.training.pipeline import step_of
from tests import graphs as g
from tests.fuzzing.mutating import NUMBERS, TEXTS, damaged_bytes
from tests.graph_scenes import stage_of
from tests.graphs import field, message

_NAMES = ("x", "w", "c", "1", "f", "a/b", "a//", "^x", "x:1", "REF::f", "Const", "Constant", "Load")
_VALUES = (*NUMBERS, *range(-2, 36), *TEXTS, *_NAMES, b"\xff", float("nan"), g.Double(1e308))
# Drawing costs ten times as much as reading.
_DRAWN_SHARE = 0.15


@lru_cache(4096)
def _fields(data):
    """Each one's number, its bytes, and its value if that has a length. Empty for no message."""
    found, start = [], 0
    try:
        for each in fields(io.BytesIO(data), 0, len(data)):
            inner = data[each.start : each.end] if each.wire_type == SIZED else b""
            found.append((each.number, data[start : each.end], inner))
            start = each.end
    except WireError:
        return []
    return found if start == len(data) else []


def _damaged_field(data, rng):
    """The lengths around it are mended."""
    if not (found := _fields(data)):
        return damaged_bytes(data, rng)
    parts = [whole for _, whole, _ in found]
    [at], kind = rng.choices(range(len(parts)), [len(each) + 8 for each in parts]), rng.random()
    number, whole, inner = found[at]
    if _fields(inner) and kind < 0.85:
        parts[at] = field(number, _damaged_field(inner, rng))
    else:
        value = rng.choice(_VALUES)
        same_type = rng.choice(_NAMES + TEXTS) if inner else rng.choice(NUMBERS + _VALUES[13:51])
        added = whole + field(rng.randint(1, 22), rng.choice([value, inner, [same_type] * 300]))
        parts[at] = rng.choice([b"", whole * 6, added, added, *[field(number, same_type)] * 3])
    return b"".join(parts)


def _damaged(data, rng):
    for _ in range(rng.choice((1, 1, 2, 4))):
        data = _damaged_field(data, rng)
    return damaged_bytes(data, rng) if rng.random() < 0.15 else data


@cache
def _mindspore():
    more = g.mindspore_attributes({"pad": ((1, 2), [True]), "map": {"k": 0.1}, "s": "x"})
    nodes = [
        g.mindspore_node("1", "Mul", "a/Mul-op0", ["w", "c", "t"], shape=(2, -1), more=more),
        g.mindspore_node("2", "Load", "a/b/Load", ["1", "w"], shape=((3,), (-2,))),
        g.mindspore_node("3", "UpdateState", "Gradients/loss[:Scalar]", ["2"], ["1"]),
        g.mindspore_node("4", "Add", "Add", ["3", "2"]),
    ]
    tensor = message({1: [2, 1], 2: 11, 3: [0.5, 0.1]})
    return g.mindspore_graph(nodes, {"w": (4,)}, {"c": 0.9, "t": tensor})


@cache
def _onnx():
    pair = g.onnx_tensor(None, [2, 1], struct.pack("<2q", 1, -1), g.ONNX_INT64)
    half = message({1: [1], 2: 10, 5: [0x3C00], 8: "h"})
    inner = g.onnx_node("/a/Add", "Add", ["i", "x", "h"], ["r"], k={7: [0.1], 20: 6})
    body = g.onnx_graph([inner], [g.onnx_info("i")], [g.onnx_info("r")])
    nodes = [
        g.onnx_node("/a/Constant", "Constant", [], ["c"], value={5: pair}),
        g.onnx_node("/a/Loop", "Loop", ["x", "", "c"], ["l", "", "m"], body={6: body}),
        g.onnx_node(None, "Cast", ["m", "w"], ["y"], to={3: 10}),
    ]
    ports = [g.onnx_info("x", ["N", 4])], [g.onnx_info("y", [None, 2])]
    weights = [g.onnx_tensor("w", [2, 300], bytes(2400)), half]
    return g.onnx_model(g.onnx_graph(nodes, *ports, weights, [g.onnx_info("m", [2])]))


@cache
def _mindir():
    step = g.mindir_node("f:1", "REF::Conv2D:1", ["f:a", "c", "t"], "a/Conv2D-op0", shape=[1, 6])
    pair = {16: 20, 17: [message({10: size, 16: 7}) for size in (1, 2)]}
    nodes = [
        g.mindir_node("c", "Constant", value=pair),
        g.mindir_node("t", "Constant", value={12: g.mindir_tensor([2], data=bytes(8))}),
        g.mindir_node("1", "REF::f", ["x"], "a/f-op0"),
        g.mindir_node("2", "REF::Partial:2", ["f", "w", "1"], "0"),
    ]
    top = g.mindir_graph("net", nodes, {"x": [1, 3]}, "2", [g.mindir_tensor([3], "w", bytes(12))])
    function = g.mindir_graph("f", [step], {"f:a": [1, 3]}, "f:1")
    return g.mindir_model(top, {"Conv2D:1": {"group": 1}, "Partial:2": {}}, [function])


@cache
def _tensorflow():
    node, shape = g.tensorflow_node, g.tensorflow_shape
    nodes = [
        node("x", "Placeholder", dtype={6: 1}, shape={7: shape([-1])}),
        node("c", "Const", value={8: message({1: 1, 2: shape([3, 2]), 5: [0.5]})}),
        node("w", "prim::GetAttr", ["self"], attr={2: "{ name : weight }"}),
        node("a/b", "While", ["c", "x:0", "w", "^x"], [[1], [2]], body={10: field(1, "f")}),
        node("less", "Less", ["a/b:1"], T={6: 1}, k={1: field(3, [1, 2])}),
    ]
    signature, result = message({1: "f", 2: message({1: "a", 3: 1})}), {1: "r", 2: "n:z:0"}
    function = message({1: signature, 3: node("n", "Sin", ["a"]), 4: message(result)})
    return g.tensorflow_graph(nodes) + field(2, field(1, function))


@cache
def _pipeline():
    operations = [g.pipeline_operation("Resize", {"size": [32, 32]}), g.pipeline_operation("Map")]
    source = g.pipeline_step("Mnist", sampler={"sampler_name": "Random"}, columns=["a"], on=True)
    mapped = g.pipeline_step("Map", source, operations=operations)
    return g.pipeline_event(g.pipeline_step("Zip", mapped, g.pipeline_step("Map"), size=32))


def _look(graph, rng):
    said = [*graph_facts(graph), *graph_nodes(graph).cells()]
    said += map(graph.details, range(len(graph.paths)))
    repr(said).encode()
    if rng.random() < _DRAWN_SHARE:
        grouping = Grouping(rng.random() < 0.5, rng.random() < 0.3)
        outlook = Outlook(grouping, depth=rng.choice([None, 1, 99]))
        if scene := stage_of(graph).scene(outlook, english):
            item = rng.randrange(1, len(scene.hierarchy))
            node_info(scene.hierarchy, item)
            trace(scene.hierarchy, item, Reach(rng.randrange(4)))
            Finder(scene.hierarchy).find("a")


def _look_at_file(path, data, rng):
    path.write_bytes(_damaged(data, rng))
    if not (sources := find_graphs(path)):
        raise RefusedError(path, "no_graph_in_file")
    _look(sources[0].read(), rng)


def _look_at_event(path, graph, rng):
    size = path.write_bytes(g.graph_event(_damaged(graph, rng)))
    _look(read_event(path, 0, size), rng)


def _look_at_pipeline(path, event, rng):
    try:
        message = LineageEvent.FromString(_damaged(event, rng))
    except DecodeError as error:
        raise RefusedError(path, "graph_damaged") from error
    _look(pipeline.read(step_of(message.dataset_graph)), rng)


def fuzz_graph(rng, folder):
    name, look, data = rng.choice(
        rng.choice(
            [
                [
                    ("ms_output.pb", _look_at_file, g.mindspore_model(_mindspore())),
                    ("bare.pb", _look_at_file, _mindspore()),
                    ("event", _look_at_event, _mindspore()),
                ],
                [("a.onnx", _look_at_file, _onnx())],
                [("a.mindir", _look_at_file, _mindir())],
                [("a.pb", _look_at_file, _tensorflow()), ("event", _look_at_event, _tensorflow())],
                [("lineage", _look_at_pipeline, _pipeline())],
            ]
        )
    )
    look(folder / name, data, rng)

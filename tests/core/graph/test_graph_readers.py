"""Each format, on graphs written here."""

import random
import struct

import numpy as np
import pytest

from lanescope.core.graph.discovery import find_graphs
from lanescope.core.graph.model import Kind, Tensor
from lanescope.core.graph.summary import graph_facts, graph_summary
from lanescope.core.graph.table import graph_nodes
from lanescope.core.text import catalog, english
from tests import graphs
from tests.graphs import (
    field,
    message,
    mindir_node,
    mindspore_node,
    onnx_graph,
    onnx_info,
    onnx_node,
    onnx_tensor,
    tensorflow_node,
)

AWKWARD = ["a<b>", 'say "x"', "卷积", b"bad\xff", "same", "same", "x" * 3000]


@pytest.fixture
def read(tmp_path):
    def read_data(data):
        (tmp_path / "meaningless").write_bytes(data)
        (source,) = find_graphs(tmp_path / "meaningless")
        graph = source.read()
        for node in range(len(graph.paths)):
            assert all(f"graph.fact.{key}" in catalog("en") for key, _ in graph.details(node).facts)
        assert graph_facts(graph)
        return graph

    return read_data


def edges(graph):
    pairs = zip(graph.sources, graph.targets, strict=True)
    return [(graph.paths[source], graph.paths[target]) for source, target in pairs]


def attributes(graph, node):
    return dict(graph.details(node).attributes)


def as_mindspore(names, inputs):
    nodes = [
        mindspore_node(str(node), f"T{node % 3}", name, list(map(str, inputs[node])))
        for node, name in enumerate(names)
    ]
    return graphs.mindspore_graph(nodes)


def as_onnx(names, inputs):
    nodes = [
        onnx_node(name, f"T{node % 3}", list(map(str, inputs[node])), [str(node)])
        for node, name in enumerate(names)
    ]
    return graphs.onnx_model(onnx_graph(nodes))


def as_mindir(names, inputs):
    nodes = [
        mindir_node(str(node), f"REF::T{node % 3}:1", list(map(str, inputs[node])), name)
        for node, name in enumerate(names)
    ]
    graph = graphs.mindir_graph("net", nodes, {}, "0")
    return graphs.mindir_model(graph, {f"T{kind}:1": {} for kind in range(3)})


def as_tensorflow(names, inputs):
    nodes = [
        tensorflow_node(name, f"T{node % 3}", [names[each] for each in inputs[node]])
        for node, name in enumerate(names)
    ]
    return graphs.tensorflow_graph(nodes)


def as_model(names, inputs):
    return graphs.mindspore_model(as_mindspore(names, inputs))


@pytest.mark.parametrize("write", [as_mindspore, as_model, as_onnx, as_mindir, as_tensorflow])
@pytest.mark.parametrize("seed", range(4))
def test_random_graphs_with_cycles_and_awkward_names(read, write, seed):
    rng = random.Random(seed)
    parts = [each if isinstance(each, bytes) else each.encode() for each in AWKWARD]
    count = rng.choice([1, 9, 300])
    numbered = [b"/%d" % node * (write is as_tensorflow) for node in range(count)]
    names = [b"/".join(rng.choices(parts, k=rng.randint(1, 3))) + end for end in numbered]
    inputs = [rng.choices(range(count), k=rng.randrange(4)) for _ in names]
    graph = read(write(names, inputs))
    table = graph_nodes(graph)
    assert [row[:6] for row in table.cells()] == [
        (
            node + 1,
            name.decode(errors="replace"),
            f"T{node % 3}",
            len(inputs[node]),
            0,
            sum(node in each for each in inputs) + (write is as_mindir and node == 0),
        )
        for node, name in enumerate(names)
    ]
    assert [graph.sources[graph.targets == node].tolist() for node in range(count)] == inputs
    assert graph.aggregates == (write in (as_mindspore, as_model))
    assert all(f"column.{each.id}" in catalog("en") for each in table.columns)


def test_mindspore_paths_inputs_and_outputs(read):
    scope = field(4, "Default/net")
    nodes = [
        mindspore_node("1", "Mul", "/Default//Mul-op0", ["w", "cst1", "gone"], shape=(2, -1)),
        mindspore_node("2", "Split", None, ["1", "1"], shape=((3,), (-2,)), more=scope),
        mindspore_node("3", "ScalarSummary", "a/loss[:Scalar]", ["2"], ["1"], more=scope),
    ]
    data = graphs.mindspore_graph(nodes, {"w": (), "unused": (4,)}, {"cst1": 0.9})
    graph = read(graphs.mindspore_model(data))
    assert graph.paths == [
        *("Default/Mul-op0", "Default/net/Split-op2", "Default/net/ScalarSummary-op3"),
        *("w", "unused", "0.9"),
    ]
    assert graph.kinds.tolist() == [0, 0, 0, Kind.PARAMETER, Kind.PARAMETER, Kind.CONSTANT]
    assert graph.sources.tolist() == [3, 5, 0, 0, 1, 0]
    assert graph.is_control.tolist() == [False] * 5 + [True]
    assert [list(graph.outputs(node)) for node in range(4)] == [
        [Tensor("float32", (2, "?"))],
        [Tensor("float32", (3,)), Tensor("float32", None)],
        [],
        [Tensor("float32", ())],
    ]
    assert graph.details(5).facts == [("name", "cst1")]
    assert [notice(english)[-3:] for notice in graph.notices] == [": 1"]


def test_mindspore_attributes_of_any_size_and_a_damaged_one(read):
    values = {
        "axis": -1,
        "pad": ((1, 2), [True]),
        "map": {"k": 0.1},
        "none": (),
        "long": "x" * 9999,
    }
    more = graphs.mindspore_attributes(values) + field(5, b"\x0a\x7f")
    graph = read(graphs.mindspore_graph([mindspore_node("1", "Pad", "Pad", more=more)]))
    written = {"axis": "-1", "pad": "((1, 2), [True])", "map": "{k: 0.1}", "none": "()"}
    assert attributes(graph, 0) == values | written
    assert ("damaged", "1") in graph.details(0).facts


def test_mindspore_tensors_in_both_layouts(read):
    nodes, raw = [mindspore_node("1", "Add", "Add")], struct.pack("<2f", 0.5, 0.1)
    listed = message({1: [2], 2: 11, 3: [0.5, 0.1]})
    large = message({1: [3, 900], 2: 11, 3: bytes(10800)})
    data = graphs.mindspore_graph(nodes, constants={"a": listed, "b": large})
    assert read(graphs.mindspore_model(data)).paths[1:] == ["[0.5, 0.1]", "float32[3×900]"]
    data = graphs.mindspore_graph(nodes, constants={"a": message({3: raw, 4: [2], 5: 11})})
    assert read(data).paths[1:] == ["[0.5, 0.1]"]


def test_onnx_ports_weights_constants_and_slots(read):
    pair = onnx_tensor(None, [2], struct.pack("<2q", 1, -1), graphs.ONNX_INT64)
    nodes = [
        onnx_node("/a/Constant", "Constant", [], ["c"], value={5: pair}),
        onnx_node("idle", "Constant", [], ["d"], value_float={2: 0.9}),
        onnx_node("/a/Split", "Split", ["x", "", "c"], ["left", "", "right"], axis={20: 2}),
        onnx_node(None, "Cast", ["right", "w"], ["y"], to={3: 10}, more={7: [0.1], 20: 6}),
    ]
    inputs, outputs = [onnx_info("x", ["N", 4]), onnx_info("w")], [onnx_info("y", [None, 2])]
    weights, infos = [onnx_tensor("w", [2, 3])], [onnx_info("right", ["N", 2])]
    graph = read(graphs.onnx_model(onnx_graph(nodes, inputs, outputs, weights, infos)))
    assert graph.paths == ["[1, -1]", "idle", "a/Split", "Cast_4", "w", "x", "y"]
    assert graph.types[4:] == ["Parameter", "Input", "Output"]
    assert graph.kinds.tolist() == [Kind.CONSTANT, 0, 0, 0, Kind.PARAMETER, 0, 0]
    assert (graph.sources.tolist(), graph.slots.tolist()) == ([5, 0, 2, 4, 3], [0, 0, 2, 0, 0])
    assert graph.outputs(2) == [Tensor(), Tensor(), Tensor("float32", ("N", 2))]
    assert graph.outputs(6) == [Tensor("float32", ("?", 2))]
    assert attributes(graph, 2) == {"axis": "0"}
    assert attributes(graph, 3) == {"to": "float16", "more": "[0.1]"}
    assert next(graph_nodes(graph).cells()) == (1, "a/Constant", "Constant", 0, 0, 1, "int64[2]")
    assert not graph.notices


@pytest.mark.parametrize(
    ("fields", "label"),
    [
        ({2: 1, 4: struct.pack("<f", 0.9)}, "0.9"),
        ({1: [2, 1], 2: 9, 5: [1, 0]}, "[[True], [False]]"),
        ({2: 10, 5: [0x3C00]}, "1.0"),
        ({2: 16, 9: b"\xc0\x3f"}, "1.5"),
        ({1: [1], 2: 8, 6: ["a\nb"]}, "[a b]"),
        ({1: [0], 2: 7}, "[]"),
        ({1: [3, 3], 2: 1, 9: np.full(9, 0.25, "<f4").tobytes()}, "float32[3×3]"),
        ({1: [2], 2: 1, 9: b"odd"}, "float32[2]"),
        ({1: [2**40, 0], 2: 1}, f"float32[{2**40}×0]"),
        ({1: [2], 2: 22, 9: b"\x21"}, "int4[2]"),
    ],
)
def test_labels_of_constants(read, fields, label):
    constant = onnx_node("c", "Constant", [], ["c"], value={5: message(fields)})
    graph = read(graphs.onnx_model(onnx_graph([constant], outputs=[onnx_info("c")])))
    assert graph.paths[0] == label


def test_an_onnx_name_that_is_given_again_means_its_latest_giver(read):
    nodes = [onnx_node(name, "Relu", ["x"], ["x"]) for name in "ab"]
    graph = read(graphs.onnx_model(onnx_graph(nodes, [onnx_info("x")], [onnx_info("x")])))
    assert edges(graph) == [("x", "a"), ("a", "b"), ("b", "x")]


def test_onnx_subgraphs_capture_and_hide_names(read):
    def branch(kind):
        return {
            6: onnx_graph([onnx_node(f"/m/{kind}", kind, ["v", "x"], ["r"])], [], [field(1, "r")])
        }

    choice = onnx_node("/m/If", "If", ["i"], ["s"], yes=branch("Add"), no=branch("Sub"))
    body = onnx_graph([choice], list(map(onnx_info, "icv")), [onnx_info("s")])
    loop = onnx_node("/m/Loop", "Loop", ["x", "", "v"], ["y"], body={6: body})
    data = graphs.onnx_model(onnx_graph([loop], list(map(onnx_info, "xv"))))
    graph = read(data)
    inner, add, sub = "m/Loop/body", "m/Loop/body/If/yes/Add", "m/Loop/body/If/no/Sub"
    assert set(edges(graph)) == {
        *((source, "m/Loop") for source in ("x", "v", f"{inner}/If")),
        *((source, f"{inner}/If") for source in (f"{inner}/i", add, sub)),
        *((source, target) for source in (f"{inner}/v", "x") for target in (add, sub)),
        ("x", f"{inner}/i"),
        ("v", f"{inner}/v"),
    }
    assert dict(graph_facts(graph))["Inputs"] == "x float32; v float32"


def test_mindir_primitives_constants_and_functions(read, tmp_path):
    step = mindir_node("f:1", "REF::Conv2D:1", ["f:a", "k"], "Default/Conv2D-op0", shape=[1, 6])
    function = graphs.mindir_graph("f", [step], {"f:a": [1, 3]}, "f:1")
    pair = {16: 20, 17: [message({10: size, 16: 7}) for size in (1, 2)]}
    nodes = [
        mindir_node("k", "Constant", value=pair),
        mindir_node("none", "Constant", value={16: 25}),
        mindir_node("net:1", "REF::f", ["net:x"], "Default/f-op0"),
        mindir_node("net:2", "REF::Partial:2", ["f", "net:w", "none"], "Default/Partial-op0"),
        mindir_node("net:3", "REF::net:2", [], "0"),
    ]
    weights = [graphs.mindir_tensor([3], "net:w", bytes(12))]
    top = graphs.mindir_graph("net", nodes, {"net:x": [1, 3]}, "net:3", weights)
    graph = read(graphs.mindir_model(top, {"Conv2D:1": {"group": 1}, "Partial:2": {}}, [function]))
    conv, partial = "f/Default/Conv2D-op0", "Default/Partial-op0"
    assert graph.types[:6] == ["Constant", "Constant", "Call", "Partial", "Call", "Conv2D"]
    assert set(edges(graph)) == {
        *(("x", "Default/f-op0"), ("f/output", "Default/f-op0"), ("x", "f/a"), ("w", "f/a")),
        *(("f/output", partial), ("w", partial), ("None", partial), (partial, "Call_5")),
        *(("f/a", conv), ("(1, 2)", conv), (conv, "f/output"), ("Call_5", "output")),
    }
    assert (attributes(graph, 5), graph.outputs(5)) == ({"group": "1"}, [Tensor("float32", (1, 6))])
    summary = graph_summary(*find_graphs(tmp_path / "meaningless"), graph)
    assert summary["inputs"] == [{"name": "x", "dtype": "float32", "shape": (1, 3)}]


def test_tensorflow_slots_controls_and_constants(read):
    filled = message({1: 1, 2: graphs.tensorflow_shape([3]), 5: [0.5]})
    nodes = [
        tensorflow_node("x", "Placeholder", dtype={6: 1}, shape={7: graphs.tensorflow_shape([-1])}),
        tensorflow_node("a/c", "Const", value={8: filled}),
        tensorflow_node("a/split", "Split", ["a/c", "x:0"], [[1], [2]], T={6: 1}),
        tensorflow_node(
            "less", "Less", ["a/split:1", "^x"], [[2]], T={6: 1}, k={1: field(3, [1, 2])}
        ),
    ]
    graph = read(graphs.tensorflow_graph(nodes))
    assert graph.paths == ["x", "[0.5, 0.5, 0.5]", "a/split", "less"]
    assert (graph.sources.tolist(), graph.slots.tolist()) == ([1, 0, 2, 0], [0, 0, 1, -1])
    assert graph.is_control.tolist() == [False, False, False, True]
    assert graph.outputs(0) == [Tensor("float32", ("?",))]
    assert graph.outputs(3) == [Tensor("bool", (2,))]
    assert attributes(graph, 3) == {"T": "float32", "_output_shapes": "[2]", "k": "[1, 2]"}


def test_tensorflow_functions_lie_within_their_first_caller(read):
    def function(name, node):
        signature = message({1: name, 2: message({1: "a", 3: 1})})
        return message({1: signature, 3: node, 4: message({1: "r", 2: "n:z:0"})})

    library = [
        function("spare", tensorflow_node("n", "Neg", ["a"])),
        function("step", tensorflow_node("n", "Sin", ["a"])),
        function("run", tensorflow_node("n", "While", ["a"], body={10: field(1, "step")})),
    ]
    call = tensorflow_node("call", "PartitionedCall", ["x"], f={10: field(1, "run")})
    data = graphs.tensorflow_graph([tensorflow_node("x", "Placeholder"), call])
    assert set(edges(read(data + field(2, field(1, library))))) == {
        *(("x", "call"), ("call/n", "call"), ("x", "call/n"), ("call/n/body/n", "call/n")),
        *(("x", "call/n/body/a"), ("call/n/body/a", "call/n/body/n"), ("spare/a", "spare/n")),
    }


def test_what_pytorch_logs(read):
    nodes = [
        tensorflow_node("input/x", "IO Node", shapes=[[1, 4]]),
        tensorflow_node("N/w/w", "prim::GetAttr", ["N/self"], attr={2: "{ name :  weight }"}),
        tensorflow_node("N/3", "prim::Constant", attr={2: "{ value : tensor(0.5, dtype=float)}"}),
        tensorflow_node("N/4", "prim::Constant", attr={2: "{}"}),
        tensorflow_node("N/5", "aten::linear", ["input/x", "N/w/w", "N/3", "N/4"]),
    ]
    graph = read(graphs.tensorflow_graph(nodes))
    assert graph.paths == ["input/x", "weight", "0.5", "None", "N/5"]
    assert graph.kinds.tolist() == [0, Kind.PARAMETER, Kind.CONSTANT, Kind.CONSTANT, 0]
    assert graph.outputs(0) == [Tensor("", (1, 4))] and not graph.notices


def test_a_shape_of_hundreds_of_sizes_is_unknown(read):
    weight, port = onnx_tensor("w", [2**62] * 300), onnx_info("x", [2] * 300)
    graph = read(graphs.onnx_model(onnx_graph([onnx_node("a", "Add", "w", "y")], port, (), weight)))
    assert graph.outputs(1) == graph.outputs(2) == [Tensor("float32", None)]

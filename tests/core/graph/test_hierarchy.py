import json
import re
from collections import Counter

import numpy as np
import pytest

from lanescope.core.graph.choosing import named_graphs
from lanescope.core.graph.grouping import Grouping, group
from lanescope.core.graph.hierarchy import Role
from lanescope.core.graph.model import Tensor
from lanescope.core.graph.node_info import node_info
from lanescope.core.graph.scene import Outlook
from lanescope.core.graph.search import Finder
from lanescope.core.graph.tracing import Reach, trace
from lanescope.core.inputs import find_inputs
from lanescope.core.text import english
from tests.graph_scenes import GraphBuilder, check_drawing, random_graph, scene_of, stage_of

RUNS = [f"runs/{name}" for name in ("lenet_momentum", "lenet_adam", "lenet_sgd", "resnet50")]


def sample_graph(samples, name):
    [source] = named_graphs(find_inputs(samples / "training" / name)).values()
    return source.read()


def named_edges(hierarchy):
    sources, targets, is_control, _ = hierarchy.edges
    label = hierarchy.labels.__getitem__
    return set(zip(map(label, sources), map(label, targets), is_control.tolist(), strict=True))


@pytest.mark.parametrize("name", [*RUNS, "graphs/lenet.pb", "graphs/handmade/ms_output.pb"])
def test_real_graphs_have_the_expected_scopes(samples, name):
    kind, _, key = name.partition("/")
    entry = json.loads((samples / "training/expected.json").read_bytes())[kind][key]
    expected = entry.get("graph", entry)["hierarchy"]
    graph = sample_graph(samples, name)
    hierarchy = group(graph, Grouping(graph.aggregates))
    counts = Counter(hierarchy.roles[1:].tolist())
    aggregations = [
        [hierarchy.path(hierarchy.parents[item]), kind, int(count)]
        for item in np.flatnonzero(hierarchy.roles == Role.AGGREGATION)
        for kind, count in re.findall(r"(.*)\[(\d+)\]_\d+", hierarchy.labels[item])
    ]
    largest = expected.pop("largest_aggregations")
    assert all(each in aggregations for each in largest)
    assert sorted(each[2] for each in aggregations)[::-1][:3] == [each[2] for each in largest]
    assert expected == {
        "namespaces": counts[Role.NAMESPACE],
        "aggregations": counts[Role.AGGREGATION],
        "parameter_copies": counts[Role.PARAMETER],
        "const_copies": counts[Role.CONSTANT],
        "top_level": sorted(hierarchy.labels[item] for item in hierarchy.children(0)),
        "direct_children_of_Default": hierarchy.child_counts[hierarchy.labels.index("Default")],
    }


@pytest.mark.parametrize("name", [RUNS[0], "graphs/lenet.mindir", "graphs/tiny_cnn.onnx"])
@pytest.mark.parametrize("is_simplified", [False, True])
def test_real_graphs_draw_cleanly(samples, name, is_simplified):
    graph = sample_graph(samples, name)
    check_drawing(scene_of(graph, aggregates=graph.aggregates, is_simplified=is_simplified))


def test_parameters_and_constants_are_copied_into_each_scope_that_uses_them():
    builder = GraphBuilder()
    inputs = [builder.parameter("w"), builder.constant("1")]
    builder.parameter("unused")
    for number in range(5):
        builder.operator(f"a/Mul-{number}", "Mul", inputs)
    builder.operator("a/b/Add", "Add", inputs)
    builder.operator("a/b", "Neg", ["a/b/Add"])
    hierarchy = group(builder.build(), Grouping(True))
    held = {
        hierarchy.labels[scope]: sorted(hierarchy.labels[i] for i in hierarchy.children(scope))
        for scope in hierarchy.scopes_within(1)
    }
    assert held == {
        "a": ["(b)", "Mul[5]_0", "b", "w"],
        "b": ["1", "Add", "w"],
        "Mul[5]_0": ["1", *(f"Mul-{number}" for number in range(5))],
    }
    assert hierarchy.path(hierarchy.labels.index("Mul-3")) == "a/Mul-3"
    assert Role.AGGREGATION not in group(builder.build(), Grouping(False)).roles


def test_the_simplified_view_keeps_the_forward_pass_and_bridges_bookkeeping():
    builder = GraphBuilder()
    add, weight = builder.operator, builder.parameter("w")
    add("Default/Print", "Print")
    add("Default/State-1", "UpdateState", [builder.constant("U"), "Default/Print"])
    add("Default/Load", "Load", [weight, "Default/State-1"])
    add("Default/Norm", "BatchNorm", ["Default/Load", "Default/State-1"])
    add("Default/Item", "tuple_getitem", ["Default/Norm", builder.constant("0")])
    add("Default/ReLU", "ReLU", ["Default/Item"])
    add("Gradients/Default/ReluGrad", "ReluGrad", ["Default/ReLU"])
    add("Default/optimizer-Adam/Adam", "Adam", [weight, "Gradients/Default/ReluGrad"])
    hierarchy = group(builder.build(), Grouping(True, is_simplified=True))
    assert sorted(hierarchy.labels) == ["", "Default", "Norm", "Print", "ReLU", "w"]
    wanted = {("w", "Norm", False), ("Norm", "ReLU", False), ("Print", "Norm", True)}
    assert named_edges(hierarchy) == wanted


def test_a_cycle_of_bookkeeping_ends():
    builder = GraphBuilder()
    builder.operator("a", "MakeTuple", ["b", "x"])
    builder.operator("b", "MakeTuple", ["a"])
    builder.operator("x", "X")
    builder.operator("y", "Y", ["b"])
    assert named_edges(group(builder.build(), Grouping(True, True))) == {("x", "y", False)}


@pytest.mark.parametrize("seed", range(20))
def test_upstream_and_downstream_are_all_that_edges_lead_to(seed):
    hierarchy = group(random_graph(seed), Grouping(True))
    start = np.flatnonzero(hierarchy.roles == Role.OPERATOR)[-1]
    pairs = list(zip(*(each.tolist() for each in hierarchy.edges[:2]), strict=True))
    for reach, steps in ((Reach.DOWNSTREAM, pairs), (Reach.UPSTREAM, [p[::-1] for p in pairs])):
        reached = {start}
        for _ in pairs:
            reached |= {far for near, far in steps if near in reached}
        traced = trace(hierarchy, start, reach)
        assert set(np.flatnonzero(traced.items & ~hierarchy.is_scope)) == reached
        assert traced.edges.tolist() == [near in reached for near, _ in steps]


def small_model():
    builder = GraphBuilder()
    image = [Tensor("float32", ("N", 3))]
    builder.operator("Net/卷积/Conv", "Conv2D", [builder.parameter("x", image)], outputs=image)
    builder.operator("Net/head/act", "ReLU", [0, 0], attributes=[("alpha", "0.1")])
    builder.operator("Net/head/Save", "Save", [1], controls=[0])
    return builder.build()


def test_a_node_and_a_scope_list_what_crosses_their_edge():
    hierarchy = group(small_model(), Grouping(True))
    conv, act = (hierarchy.labels.index(name) for name in ("Conv", "act"))
    info = node_info(hierarchy, act)
    assert (info.type, info.details.attributes) == ("ReLU", [("alpha", "0.1")])
    assert info.inputs == [(conv, "Conv", "f32[N×3]")]
    assert [each.label for each in info.outputs] == ["Save"]
    scope = node_info(hierarchy, hierarchy.labels.index("head"))
    assert (scope.inputs, scope.outputs) == (info.inputs, [])
    assert scope.control_inputs == [(conv, "Conv", "")]
    assert [each.label for each in node_info(hierarchy, conv).control_outputs] == ["Save"]


def test_search_ignores_case_and_puts_own_names_first():
    hierarchy = group(small_model(), Grouping(True))

    def found(text):
        return [hierarchy.labels[item] for item in Finder(hierarchy).find(text)]

    assert found("relu  net") == ["act"]
    assert found(" HEAD") == ["head", "act", "Save"]
    assert (found("relu"), found("卷积/c"), found(""), found("(")) == (["act"], ["Conv"], [], [])


def test_times_add_up_through_scopes():
    stage = stage_of(small_model(), {"Net/head/act": 1.0, "Net/卷积/Conv": 3.0, "elsewhere": 9.0})
    scene = stage.scene(Outlook(Grouping(True), shows_times=True, depth=1), english)
    assert sorted(scene.drawing.boxes.captions[1:]) == ["1.00 ms · 25.0%", "3.00 ms · 75.0%"]
    assert stage_of(small_model(), {"elsewhere": 9.0}).node_times is None

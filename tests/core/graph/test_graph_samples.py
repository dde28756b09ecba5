"""The graphs of the real samples, against their known figures."""

import json
from collections import Counter

import pytest

from lanescope.core.graph.discovery import find_graphs, graphs_of
from lanescope.core.graph.summary import graph_summary
from lanescope.core.graph.table import graph_nodes
from lanescope.core.training.discovery import find_runs
from lanescope.core.training.pipeline import latest_pipeline
from lanescope.core.training.run import Run

TRAINED = ["lenet_momentum", "lenet_adam", "lenet_sgd", "resnet50"]


@pytest.fixture
def expected(samples):
    return json.loads((samples / "training/expected.json").read_bytes())


def run_of(samples, name):
    (source,) = find_runs(samples / "training/runs" / name)
    return Run(source)


def summary_of(source):
    graph = source.read()
    assert not graph.notices
    for node in range(len(graph.paths)):
        graph.outputs(node)
        assert "damaged" not in dict(graph.details(node).facts)
    summary, table = graph_summary(source, graph), graph_nodes(graph)
    assert Counter(table.column("type").cells(table.rows)) == summary["types"]
    return summary


def check_mindspore(source, figures):
    summary = summary_of(source)
    del figures["hierarchy"]
    assert figures.pop("most_common_types").items() <= summary["types"].items()
    assert {key: summary[key] for key in figures} == figures


@pytest.mark.parametrize("name", TRAINED)
def test_graphs_in_summaries(samples, expected, name):
    model, pipeline = graphs_of(run_of(samples, name))
    check_mindspore(model, expected["runs"][name]["graph"])
    assert pipeline.is_pipeline and not model.is_pipeline


@pytest.mark.parametrize("name", ["lenet.pb", "handmade/ms_output.pb"])
def test_both_forms_of_pb(samples, expected, name):
    (source,) = find_graphs(samples / "training/graphs" / name)
    check_mindspore(source, expected["graphs"][name])


def test_mindir(samples, expected):
    found = summary_of(*find_graphs(samples / "training/graphs/lenet.mindir"))
    assert expected["graphs"]["lenet.mindir"] == {
        "nodes": found["op_nodes"],
        **{key: found[key] for key in ("types", "parameters", "parameter_elements")},
        "input_dims": list(found["inputs"][0]["shape"]),
        "output_dims": list(found["outputs"][0]["shape"]),
    }


def test_onnx(samples, expected):
    (source,) = find_graphs(samples / "training/graphs/tiny_cnn.onnx")
    found = summary_of(source)
    assert expected["graphs"]["tiny_cnn.onnx"] == {
        "nodes": found["op_nodes"],
        "unnamed_nodes": source.read().paths.count("Flatten_6"),
        "initializers": found["parameters"],
        "op_to_op_edges": found["distinct_op_to_op_edges"],
        "input": list(found["inputs"][0]["shape"]),
        "output": list(found["outputs"][0]["shape"]),
        "opset": int(found["opset"]),
    }


def described(step):
    sizes = {key: step.parameters.get(key) for key in ("batch_size", "buffer_size")}
    found = {
        "op_type": step.type,
        **sizes,
        "operations": [each.name for each in step.operations],
        "sampler": step.sampler and step.sampler.name,
        "children": list(map(described, step.children)),
    }
    return {key: value for key, value in found.items() if value}


@pytest.mark.parametrize("name", [*TRAINED, "written_by_1_0"])
def test_pipelines(samples, expected, name):
    run = run_of(samples, name)
    assert described(latest_pipeline(run).last_step) == expected["runs"][name]["dataset_graph"]
    graph = graphs_of(run)[-1].read()
    assert len(set(graph.paths)) == len(graph.paths) == len(graph.sources) + 1


def test_no_other_sample_is_taken_for_a_graph(samples):
    files = [path for path in samples.rglob("*") if path.is_file()]
    found = {source.path for path in files for source in find_graphs(path)}
    assert found == {path for path in files if samples / "training/graphs" in path.parents}

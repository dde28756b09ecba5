"""What is taken for a graph, and what becomes of damaged and huge files."""

import os
import random
import subprocess
import sys
import tracemalloc

import pytest

from benchmarks import graph_files
from lanescope.core.errors import RefusedError
from lanescope.core.graph.discovery import find_graphs, graphs_of
from lanescope.core.graph.summary import graph_facts
from lanescope.core.graph.table import graph_nodes
from lanescope.core.training.discovery import find_runs
from lanescope.core.training.framing import framed
from lanescope.core.training.pipeline import Operation, latest_pipeline
from lanescope.core.training.run import Run
from tests import graphs
from tests.graphs import field, message, pipeline_operation, pipeline_step

_TENSOR = graphs.onnx_tensor("w", [2], bytes(8))
_ONNX_NODES = [
    graphs.onnx_node("c", "Constant", [], ["c"], value={5: _TENSOR}),
    graphs.onnx_node("add", "Add", ["c", "w"], ["y"], k={8: [1, 2]}),
]
_MINDIR_NODES = [
    graphs.mindir_node("k", "Constant", value={12: graphs.mindir_tensor([1], None, bytes(4))}),
    graphs.mindir_node("1", "REF::Add:1", ["x", "k"], "a/Add", [2]),
]
_ATTRIBUTES = graphs.mindspore_attributes({"k": (1, 0.5)})
_CONSTANT = {8: message({1: 1, 2: graphs.tensorflow_shape([2]), 5: [0.5]})}
BARE = graphs.mindspore_graph(
    [
        graphs.mindspore_node(name, "Sin", f"a/{name}", ["1", "k"], [], (2,), _ATTRIBUTES)
        for name in "12"
    ],
    constants={"k": message({3: bytes(4), 5: 11})},
)
FILES = {
    "bare.pb": BARE,
    "ms_output.pb": graphs.mindspore_model(BARE),
    "net.mindir": graphs.mindir_model(
        graphs.mindir_graph("net", _MINDIR_NODES, {"x": [2]}, "1"), {"Add:1": {"k": 1}}
    ),
    "net.onnx": graphs.onnx_model(graphs.onnx_graph(_ONNX_NODES, initializers=[_TENSOR])),
    "tf.pb": graphs.tensorflow_graph(
        [
            graphs.tensorflow_node("c", "Const", value=_CONSTANT),
            graphs.tensorflow_node("s", "Sin", ["c:0"], [[2]]),
        ]
    ),
}
OTHERS = {
    "empty": b"",
    "json": b'\n{"traceEvents": [' + b'{"name": "a", "ph": "X", "ts": 1, "dur": 2},' * 99 + b"]}",
    "json array": b"\n[\n" + b'{"name": "a"},\n' * 99 + b"]",
    "perfetto": field(1, [message({8: 1000, 10: 1, 11: message({9: 1, 23: "slice"})})] * 9),
    "perfetto ftrace": field(1, message({1: message({1: 0, 2: field(1, 5)}), 3: 9999})),
    "xplane": field(1, message({2: "/host:CPU", 3: message({1: 7, 2: "python"})})),
    "xplane with id": field(1, message({1: 2, 2: "/device:GPU:0", 4: message({1: 1})})),
    "tensor": _TENSOR,
    "records": framed(graphs.graph_event(BARE)),
    "endless length": b"\n" + b"\xff" * 9 + b"\x01\x12" + b"\xff" * 9 + b"\x01",
}


def written(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def test_a_folder_gives_its_likely_files_at_any_depth(tmp_path):
    found = ["10/a.PB", "9/x/b.onnx", "c.mindir"]
    for name in [*found, "d.bin", "memory_usage_0.pb", "h.xplane.pb", ".git/e.pb"]:
        written(tmp_path / name, FILES["net.onnx"])
    written(tmp_path / "other.pb", OTHERS["perfetto"])
    assert [each.title for each in find_graphs(tmp_path)] == [found[1], found[0], found[2]]
    assert find_graphs(tmp_path / "missing") == []


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="there are no named pipes")
def test_a_pipe_is_not_opened(tmp_path):
    os.mkfifo(tmp_path / "a.pb")
    assert find_graphs(tmp_path) == find_graphs(tmp_path / "a.pb") == []


@pytest.mark.parametrize("kind", OTHERS)
def test_other_files_are_no_graphs(tmp_path, kind):
    assert find_graphs(written(tmp_path / "a.pb", OTHERS[kind])) == []


def test_random_bytes_are_no_graph(tmp_path):
    rng = random.Random(0)
    for _ in range(300):
        data = rng.choice([b"\n", b"\x08", b""]) + rng.randbytes(rng.randrange(600))
        assert find_graphs(written(tmp_path / "a.pb", data)) == []


def test_finding_loads_no_large_library(tmp_path):
    written(tmp_path / "a.onnx", FILES["net.onnx"])
    code = """import sys, pathlib
from lanescope.core.graph.discovery import find_graphs
assert find_graphs(pathlib.Path(sys.argv[1]))
assert not {"numpy", "google.protobuf"} & set(sys.modules)"""
    subprocess.run([sys.executable, "-c", code, tmp_path], check=True)


@pytest.mark.parametrize("name", FILES)
def test_a_cut_or_damaged_file_is_refused_with_its_cause(tmp_path, name):
    for data, cause in ((FILES[name][:-1], "cut short"), (FILES[name] + bytes(9), "damaged")):
        (source,) = find_graphs(written(tmp_path / name, data))
        with pytest.raises(RefusedError, match=f"{name}.*{cause}"):
            source.read()


@pytest.mark.parametrize(
    ("name", "size"), [("net.onnx", 2), ("net.mindir", 9), ("ms_output.pb", 5)]
)
def test_a_file_cut_before_its_first_node_is_known_by_its_name(tmp_path, name, size):
    (source,) = find_graphs(written(tmp_path / name, FILES[name][:size]))
    with pytest.raises(RefusedError, match="cut short"):
        source.read()


@pytest.mark.parametrize("name", FILES)
def test_any_changed_byte_is_read_or_refused(tmp_path, name):
    rng = random.Random(name)
    for _ in range(200):
        data = bytearray(FILES[name])
        data[rng.randrange(len(data))] = rng.choice([rng.randrange(32), rng.randrange(256)])
        for source in find_graphs(written(tmp_path / name, data)):
            try:
                graph = source.read()
            except RefusedError:
                continue
            assert graph_facts(graph) and graph_nodes(graph).row_count == graph.operator_count
            for node, path in enumerate(graph.paths):
                assert graph.details(node) and path
                graph.outputs(node)


_ADD = graphs.onnx_node("add", "Add", ["w"], ["y"])
_DIMS = message({1: [4096, 4096], 2: 1})
_WEIGHT_BYTES = 4 * 4096 * 4096


@pytest.mark.parametrize(
    "nesting",
    [
        [(field(1, 8), 7), (field(1, _ADD), 5), (_DIMS, 9)],
        [(field(1, 8), 7), (field(1, _ADD), 5), (_DIMS, 4)],
        [(field(1, 8), 7), (b"", 1), (message({2: "w", 4: "Constant"}), 5), (b"", 5), (_DIMS, 9)],
        [(field(1, "1.1"), 7), (field(1, _ADD), 3), (_DIMS, 9)],
    ],
    ids=["raw", "floats", "constant", "mindir"],
)
def test_weights_are_stepped_over(tmp_path, nesting):
    head = b""
    for before, number in reversed(nesting):
        size = graphs.varint(len(head) + _WEIGHT_BYTES)
        head = before + graphs.varint(number * 8 + 2) + size + head
    os.truncate(written(tmp_path / "huge", head), len(head) + _WEIGHT_BYTES)
    (source,) = find_graphs(tmp_path / "huge")
    source.read()
    tracemalloc.start()
    graph = source.read()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < _WEIGHT_BYTES / 20
    assert graph.outputs(len(graph.paths) - 1) == [("float32", (4096, 4096))]


def run_in(folder):
    (source,) = find_runs(folder)
    return Run(source)


def test_a_run_gives_its_latest_graph_its_files_and_its_pipeline(tmp_path):
    older = graphs.mindspore_graph([graphs.mindspore_node("1", "Cos", "old")])
    events = [field(3, "MindSpore.Event:1"), *map(graphs.graph_event, (older, BARE))]
    written(tmp_path / "a.summary.1.0.h_MS", b"".join(map(framed, events)))
    written(tmp_path / "ms_output.pb", graphs.mindspore_model(older))
    for second, kind in ((9, "Old"), (10, "New")):
        event = graphs.pipeline_event(pipeline_step(kind))
        written(tmp_path / f"a.summary.{second}.0.h_lineage", framed(event) + framed(b"\xff"))
    written(tmp_path / "a.summary.11.0.h_lineage", framed(field(7, field(2, "{}"))))
    found = graphs_of(run_in(tmp_path))
    assert [each.read().paths[0] for each in found] == ["a/1", "old", "New"]
    assert [each.is_pipeline for each in found] == [False, False, True]
    assert set(found) == set(graphs_of(run_in(tmp_path)))


def test_a_tensorboard_run_gives_its_graph(tmp_path):
    events = [field(3, "brain.Event:2"), graphs.graph_event(FILES["tf.pb"])]
    written(tmp_path / "events.out.tfevents.1.h", b"".join(map(framed, events)))
    (source,) = graphs_of(run_in(tmp_path))
    assert source.read().types == ["Const", "Sin"]


def test_a_pipeline_in_both_generations(tmp_path):
    sampler = {"sampler_name": "RandomSampler", "num_samples": 0}
    old = message(
        {1: graphs.pipeline_parameters({"tensor_op_name": "Resize"}), 2: [8, 8], 3: [0.1]}
    )
    new = [pipeline_operation("Resize", {"size": [8, 8]}), pipeline_operation("Resize")]
    source = pipeline_step("MnistDataset", sampler=sampler, usage="None")
    maps = [
        pipeline_step("Map", source, operations=[old], input_columns=["image"]),
        pipeline_step("Map", source, operations=new, input_columns=['"image"']),
        pipeline_step("Map", source),
    ]
    last = pipeline_step("Batch", pipeline_step("Zip", *maps), drop_remainder=True)
    written(tmp_path / "a.summary.1.0.h_lineage", framed(graphs.pipeline_event(last)))
    first, second, _ = latest_pipeline(run_in(tmp_path)).last_step.children[0].children
    assert first.parameters == second.parameters == {"input_columns": ["image"]}
    assert first.operations == (Operation("Resize", {"size": [8, 8], "weights": [0.1]}),)
    assert second.operations == (Operation("Resize", {"size": [8, 8]}), Operation("Resize", {}))
    graph = graphs_of(run_in(tmp_path))[0].read()
    assert graph.paths == [
        *("MnistDataset 1", "Map 1/Resize", "MnistDataset 2", "Map 2/Resize 1", "Map 2/Resize 2"),
        *("MnistDataset 3", "Map 3", "Zip", "Batch"),
    ]
    assert graph.sources.tolist() == [0, 2, 3, 5, 1, 4, 6, 7]
    assert graph.targets.tolist() == [1, 3, 4, 6, 7, 7, 7, 8]
    assert graph.scopes["Map 2"] == ("Map", [("input_columns", "[image]")])
    shown = {"usage": "None", "sampler": "RandomSampler", "sampler.num_samples": "0"}
    assert dict(graph.details(0).attributes) == shown


@pytest.mark.parametrize("name", ["write_model", "write_scope", "write_chain"])
def test_the_benchmark_writes_as_many_operators_as_asked(tmp_path, name):
    getattr(graph_files, name)(tmp_path / "a.pb", 500)
    graph = find_graphs(tmp_path)[0].read()
    assert graph.operator_count == 500 and not graph.notices


def test_a_folder_lists_a_model_that_is_only_a_placeholder(tmp_path):
    written(tmp_path / "model.onnx", b"version 1\noid sha256:12ab\n")
    [source] = find_graphs(tmp_path)
    with pytest.raises(RefusedError, match=r"model\.onnx: it holds no graph"):
        source.read()

"""A small MindSpore model as a file, and as a training run."""

from lanescope.core.training.framing import framed
from tests import graphs
from tests.graphs import mindspore_node as node
from tests.training_logs import summary_name, write_log

NODES = [
    node("1", "Conv2D", "Default/net/卷积/Conv2D-op1", ["x", "w"], shape=(8, 6)),
    node("2", "Load", "Default/net/Load-op2", ["1"], shape=(8, 6)),
    node("3", "ReLU", 'Default/net/<b>"act"/ReLU-op3', ["2", "c"], shape=(8, 6)),
    node("4", "Print", "Default/log/Print-op4", [], ["3"]),
    node("5", "ReluGrad", "Gradients/net/ReluGrad-op5", ["3"], shape=(8, 6)),
    node("6", "Sum", "Default/optimizer-SGD/Sum-op6", ["5", *(f"m{n}" for n in range(5))]),
    *(node(f"s{n}", "Sin", f"Default/log/Sin-op{n}", ["4"]) for n in range(30)),
]
PARAMETERS = {"x": (8, 1), "w": (6,), **{f"m{n}": (6,) for n in range(5)}}
GRAPH = graphs.mindspore_graph(NODES, PARAMETERS, {"c": 7}, name="small")


def write_graph(folder, name="ms_output.pb", graph=GRAPH):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(graphs.mindspore_model(graph))
    return folder / name


def write_run(folder):
    write_log(folder / summary_name(1), [framed(graphs.graph_event(GRAPH))])
    resize = graphs.pipeline_operation("Resize", {"size": [32, 32]})
    mapped = graphs.pipeline_step("Map", graphs.pipeline_step("MnistDataset"), operations=[resize])
    pipeline = graphs.pipeline_event(graphs.pipeline_step("Batch", mapped, batch_size=32))
    (folder / "events.out.events.summary.1.0.host_lineage").write_bytes(framed(pipeline))
    return folder

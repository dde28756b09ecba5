"""The table of a graph's operators."""

import numpy as np

from lanescope.core.graph.model import Graph
from lanescope.core.graph.wording import tensor_text
from lanescope.core.tables.column import Column, Unit
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import Coded
from lanescope.core.text import Translate, english

GRAPH_NODES = "graph-nodes"


def graph_nodes(graph: Graph, translate: Translate = english) -> Table:
    count = graph.operator_count
    paths = [graph.real_paths.get(node, graph.paths[node]) for node in range(count)]
    is_data = ~graph.is_control
    uses = np.unique(graph.sources[is_data].astype(np.int64) << 32 | graph.targets[is_data])

    def counted(column_id: str, nodes: np.ndarray) -> Column:
        return Column.of(column_id, Unit.COUNT, np.bincount(nodes, minlength=count)[:count])

    columns = (
        Column.of("id", Unit.ID, np.arange(1, count + 1)),
        Column.text("path", Coded.of(paths)),
        Column.text("type", Coded.of(graph.types[:count])),
        counted("input_count", graph.targets[is_data]),
        counted("control_input_count", graph.targets[graph.is_control]),
        counted("consumer_count", uses >> 32),
        Column.text("output_tensors", Coded.of([_outputs(graph, node) for node in range(count)])),
    )
    return Table(columns, count, notices=tuple(notice(translate) for notice in graph.notices))


def _outputs(graph: Graph, node: int) -> str | None:
    texts = list(map(tensor_text, graph.outputs(node)))
    return "; ".join(each or "?" for each in texts) if any(texts) else None

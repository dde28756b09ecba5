"""What `lanescope info` says of a graph."""

from collections import Counter
from math import prod
from typing import Any

import numpy as np

from lanescope.core.graph.building import INPUT, OUTPUT
from lanescope.core.graph.model import Graph, GraphSource, Kind
from lanescope.core.graph.wording import tensor_text
from lanescope.core.text import Translate, english

_MOST_COMMON = 5


def graph_summary(source: GraphSource, graph: Graph) -> dict[str, Any]:
    """For JSON."""
    return {
        "path": str(source.path),
        "title": source.title,
        "name": graph.name,
        **dict(graph.facts),
        "is_pipeline": graph.is_pipeline,
        **_counts(graph),
        "types": dict(_types(graph).most_common()),
        **{
            key: [
                {"name": graph.paths[node], **tensor._asdict()}
                for node in nodes
                for tensor in graph.outputs(node)
            ]
            for key, nodes in _ports(graph).items()
        },
        "notices": [notice(english) for notice in graph.notices],
    }


def graph_facts(graph: Graph, translate: Translate = english) -> list[tuple[str, str]]:
    """Headings and values, for people."""
    counts = [(key, f"{count:,}") for key, count in _counts(graph).items() if count]
    ports = [
        (key, "; ".join(_port_text(graph, node) for node in nodes))
        for key, nodes in _ports(graph).items()
    ]
    common = _types(graph).most_common(_MOST_COMMON)
    types = ", ".join(f"{name} ({count:,})" for name, count in common)
    facts = [("graph", graph.name), *graph.facts, *counts, *ports, ("types", types)]
    return [(translate(f"graph.fact.{key}"), value) for key, value in facts if value]


def _counts(graph: Graph) -> dict[str, int]:
    count, sources, targets = graph.operator_count, graph.sources, graph.targets
    parameters = np.flatnonzero(graph.kinds == Kind.PARAMETER).tolist()
    shapes = [tensor.shape for node in parameters for tensor in graph.outputs(node)]
    known: list[Any] = [each for each in shapes if each is not None and str not in map(type, each)]
    pairs = (sources.astype(np.int64) << 32 | targets)[(sources < count) & (targets < count)]
    return {
        "op_nodes": count,
        "parameters": len(parameters),
        "parameter_elements": sum(map(prod, known)),
        "consts": int((graph.kinds == Kind.CONSTANT).sum()),
        "input_entries": int((targets < count).sum()),
        "control_entries": int(graph.is_control.sum()),
        "distinct_op_to_op_edges": len(np.unique(pairs)),
    }


def _types(graph: Graph) -> Counter[str]:
    return Counter(graph.types[: graph.operator_count])


def _ports(graph: Graph) -> dict[str, list[int]]:
    extra = range(graph.operator_count, len(graph.types))
    kinds = {"inputs": INPUT, "outputs": OUTPUT}
    return {key: [node for node in extra if graph.types[node] == kinds[key]] for key in kinds}


def _port_text(graph: Graph, node: int) -> str:
    return " ".join([graph.paths[node], *map(tensor_text, graph.outputs(node))]).strip()

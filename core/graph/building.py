"""Makes a Graph of nodes that name their inputs."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from lanescope.core.graph.model import Details, Facts, Graph, Kind, Tensor
from lanescope.core.text import Translate

ALL_OUTPUTS = -1
PARAMETER, CONSTANT, INPUT, OUTPUT = "Parameter", "Const", "Input", "Output"
# The inputs and outputs of a subgraph or function.
ARGUMENT, RESULT = "Argument", "Result"
_UNKNOWN = (-1, ALL_OUTPUTS)


@dataclass(slots=True, eq=False)
class Node:
    """Readers derive from it, to decode outputs and details only when someone looks."""

    path: str
    type: str
    # What others call its outputs, and which output each is.
    gives: Mapping[Any, int]
    # Tuples spare the garbage collector, which else takes a third of the reading.
    inputs: Sequence[Hashable]
    controls: Sequence[Hashable]
    kind: Kind

    def outputs(self) -> Sequence[Tensor]:
        return ()

    def details(self) -> Details:
        return Details()

    def stands_for(self) -> tuple[Kind, str] | None:
        """The constant or parameter that an operator merely gives, and its label."""
        return None


@dataclass(slots=True, eq=False)
class PlainNode(Node):
    tensors: Sequence[Tensor] = ()
    attributes: Facts = ()

    def outputs(self) -> Sequence[Tensor]:
        return self.tensors

    def details(self) -> Details:
        return Details(self.attributes)


def graph_of(name: str, operators: Sequence[Node], others: Sequence[Node], **more: Any) -> Graph:
    """`more` are further fields of the Graph."""
    nodes = [*operators, *others]
    sources, slots, targets, is_control = _edges(nodes, len(operators))
    is_known = sources >= 0
    paths, kinds = [node.path for node in nodes], np.array([node.kind for node in nodes], np.uint8)
    is_used = np.bincount(sources[is_known], minlength=len(nodes)) > 0
    is_fed = np.bincount(targets, minlength=len(nodes)) > 0
    real_paths = {}
    for index in np.flatnonzero((is_used & ~is_fed)[: len(operators)]).tolist():
        if found := nodes[index].stands_for():
            real_paths[index] = paths[index]
            kinds[index], paths[index] = found

    def details(index: int) -> Details:
        found = nodes[index].details()
        named = [("name", real_paths[index])] if index in real_paths else []
        return found._replace(facts=[*named, *found.facts])

    return Graph(
        name,
        paths,
        [node.type for node in nodes],
        kinds,
        len(operators),
        sources[is_known],
        targets[is_known],
        is_control[is_known],
        slots[is_known],
        outputs=lambda index: nodes[index].outputs(),
        details=details,
        real_paths=real_paths,
        notices=lost_inputs(int((~is_known).sum())),
        **more,
    )


def _edges(nodes: Sequence[Node], operator_count: int) -> tuple[Any, Any, Any, Any]:
    # A name that is given twice means its latest giver. At first, that is an input of the graph.
    givers = {key: (at, slot) for at, node in enumerate(nodes) for key, slot in node.gives.items()}
    ends: list[int] = []
    counts: list[int] = []
    has_repeats = len(givers) < sum(len(node.gives) for node in nodes)
    for index, node in enumerate(nodes):
        counts += len(node.inputs), len(node.controls)
        for key in (*node.inputs, *node.controls):
            ends += givers.get(key, _UNKNOWN)
        if has_repeats and index < operator_count:
            givers |= {key: (index, slot) for key, slot in node.gives.items()}
    sources, slots = np.array(ends, np.int32).reshape(-1, 2).T
    lists = np.repeat(np.arange(len(counts), dtype=np.int32), np.array(counts, np.int64))
    is_control = lists % 2 == 1
    return sources, np.where(is_control, ALL_OUTPUTS, slots), lists // 2, is_control


def lost_inputs(count: int) -> list[Callable[[Translate], str]]:
    return [lambda translate: translate("graph_files.lost_inputs", count=count)] * (count > 0)


class GraphBuilder:
    """By hand. An input is an operator's path or number, which may be added later."""

    def __init__(self) -> None:
        self._operators: list[Node] = []
        self._others: list[Node] = []

    def operator(
        self,
        path: str,
        type: str,
        inputs: Sequence[str | int] = (),
        controls: Sequence[str | int] = (),
        outputs: Sequence[Tensor] = (),
        attributes: Facts = (),
    ) -> int:
        number = len(self._operators)
        gives = dict.fromkeys((path, number), ALL_OUTPUTS)
        node = PlainNode(path, type, gives, inputs, controls, Kind.OPERATOR, outputs, attributes)
        self._operators.append(node)
        return number

    def build(self, **more: Any) -> Graph:
        """`more` are further fields of the Graph. Edges are in the order of the inputs."""
        return graph_of("", self._operators, self._others, **more)

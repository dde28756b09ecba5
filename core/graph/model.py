"""The one graph model. Nothing after a reader knows the source format."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from lanescope.core.text import Translate

if TYPE_CHECKING:
    from numpy.typing import NDArray

Facts = Sequence[tuple[str, str]]


class Kind(IntEnum):
    OPERATOR = 0
    # These two have no scope of their own: each scope that uses one gets a copy.
    PARAMETER = 1
    CONSTANT = 2


class Tensor(NamedTuple):
    # Such as `float32`. Empty if unknown.
    dtype: str = ""
    # A size is a number, a symbol, or `?`. None if even their count is unknown.
    shape: tuple[int | str, ...] | None = None


class Details(NamedTuple):
    """What is decoded of a node only when someone looks."""

    attributes: Facts = ()
    # Where the node comes from: its id in the file, source line, device. By `graph.fact.<key>`.
    facts: Facts = ()


@dataclass(frozen=True, eq=False)
class Graph:
    """Nodes are numbered from 0. The arrays of edges have an entry for each input of each node."""

    name: str
    # An operator's scopes and name, parted by `/`. A parameter's name. A constant's short value.
    paths: Sequence[str]
    types: Sequence[str]
    kinds: "NDArray[Any]"
    # This many come first and are the file's operators, in its order, whatever their kind here.
    operator_count: int
    # A node's inputs are in their order. Repeats stay.
    sources: "NDArray[Any]"
    targets: "NDArray[Any]"
    is_control: "NDArray[Any]"
    # Which output of its source an edge carries, or -1 for all of them.
    slots: "NDArray[Any]"
    outputs: Callable[[int], Sequence[Tensor]]
    details: Callable[[int], Details]
    # Whether its own tools gather the operators of one type in a scope.
    aggregates: bool = False
    # A data pipeline flows from left to right, and starts with every scope open.
    is_pipeline: bool = False
    # The type and attributes of scopes that have their own, by path.
    scopes: Mapping[str, tuple[str, Facts]] = field(default_factory=dict)
    # For each edge, in place of its shape.
    edge_labels: Sequence[str] | None = None
    # The paths of the operators that are constants or parameters here, by node.
    real_paths: Mapping[int, str] = field(default_factory=dict)
    # Its format, producer and versions. By `graph.fact.<key>`.
    facts: Facts = ()
    # What was wrong with the input.
    notices: Sequence[Callable[[Translate], str]] = ()


@dataclass(frozen=True)
class GraphSource:
    path: Path
    # Its file's name, or as much of the path as tells it from the others found with it.
    title: str
    # Raises RefusedError.
    read: Callable[[], Graph] = field(compare=False)
    is_pipeline: bool = False
    # Differs once the graph has been written again.
    version: object = None

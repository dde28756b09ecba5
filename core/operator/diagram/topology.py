"""Which nodes and arrows a block's diagram has, as resources/memory_diagrams.toml says."""

import tomllib
from collections.abc import Collection, Iterator
from functools import cache
from typing import Any, NamedTuple

from lanescope.core.operator.model import BlockMemory
from lanescope.resources import FOLDER

# In place of a unit, for GM, L2 and the arrows between them.
CHIP = "chip"
MEMORY, BUFFER, COMPUTE, FRAME = "memory", "buffer", "compute", "frame"
ABOVE, BELOW, LEFT, RIGHT = "above", "below", "left", "right"
_Entry = dict[str, Any]


class PathEnds(NamedTuple):
    # The counter does not tell several sources apart.
    sources: tuple[str, ...]
    target: str
    unit: str | None


class Node(NamedTuple):
    unit: str
    name: str
    kind: str
    columns: tuple[str, ...]
    # A row's name starts with its unit's. Without rows, the node is as tall as the diagram.
    rows: tuple[str, ...]


class LabelPlace(NamedTuple):
    side: str
    column: str
    row: str


class Arrow(NamedTuple):
    path: int
    source: Node
    target: Node
    # Rows and columns in turn.
    route: tuple[str, ...]
    # A branch has none.
    label: LabelPlace | None


class Topology(NamedTuple):
    columns: tuple[str, ...]
    rows: tuple[str, ...]
    # They lie halfway down, whatever the units' rows do.
    chip_rows: tuple[str, ...]
    nodes: tuple[Node, ...]
    arrows: tuple[Arrow, ...]
    # Also those that give way to others.
    paths: frozenset[int]


@cache
def _data() -> _Entry:
    return tomllib.loads((FOLDER / "memory_diagrams.toml").read_text("utf-8"))


@cache
def known_paths() -> dict[int, PathEnds]:
    return {
        int(path): PathEnds(tuple(entry["from"]), entry["to"], entry.get("unit"))
        for path, entry in _data()["paths"].items()
    }


def topology_of(memory: BlockMemory) -> Topology:
    """Where the family or the type is not one of ours, the smallest that has most of the paths."""
    diagrams = _data()["diagrams"]
    for key, wanted in (("family", memory.family), ("op_type", memory.op_type)):
        diagrams = [each for each in diagrams if wanted and each.get(key) == wanted] or diagrams
    return min(
        (_topology(each["units"], memory.paths) for each in diagrams),
        key=lambda each: (len(memory.paths.keys() - each.paths), len(each.nodes)),
    )


def _topology(units: dict[str, list[str]], present: Collection[int]) -> Topology:
    data = _data()
    parts = [
        (unit, data["parts"][name])
        for unit, names in {CHIP: [CHIP], **units}.items()
        for name in names
    ]
    nodes = {f"{node.unit}.{node.name}": node for part in parts for node in _nodes(*part)}
    arrows = [(unit, entry) for unit, part in parts for entry in part["arrows"]]
    return Topology(
        tuple(data["columns"]),
        tuple(_qualified(unit, row) for unit in units for row in data["rows"]),
        tuple(_qualified(CHIP, row) for row in data["rows"]),
        tuple(nodes.values()),
        tuple(_arrow(unit, entry, nodes) for unit, entry in arrows if _applies(entry, present)),
        frozenset(_path(unit, entry) for unit, entry in arrows),
    )


def _nodes(unit: str, part: _Entry) -> Iterator[Node]:
    for name, entry in part.get("nodes", {}).items():
        rows = _span("rows", entry["rows"]) if "rows" in entry else ()
        own_rows = tuple(_qualified(unit, row) for row in rows)
        yield Node(unit, name, entry["kind"], _span("columns", entry["columns"]), own_rows)


def _span(axis: str, text: str) -> tuple[str, ...]:
    tracks, ends = _data()[axis], text.split("..")
    return tuple(tracks[tracks.index(ends[0]) : tracks.index(ends[-1]) + 1])


def _applies(entry: _Entry, present: Collection[int]) -> bool:
    return ("when" not in entry or entry["when"] in present) and entry.get("unless") not in present


def _path(unit: str, entry: _Entry) -> int:
    path = entry["path"]
    return path[int(unit[-1])] if isinstance(path, list) else path


def _arrow(unit: str, entry: _Entry, nodes: dict[str, Node]) -> Arrow:
    source, target = (
        nodes.get(_qualified(CHIP, name)) or nodes[_qualified(unit, name)]
        for name in (entry["from"], entry["to"])
    )
    route = tuple(
        track if track in _data()["columns"] else _qualified(unit, track)
        for track in entry["route"].split()
    )
    label = None
    if "label" in entry:
        side, column, row = entry["label"].split()
        label = LabelPlace(side, column, _qualified(unit, row))
    return Arrow(_path(unit, entry), source, target, route, label)


def _qualified(unit: str, name: str) -> str:
    return name if "." in name else f"{unit}.{name}"

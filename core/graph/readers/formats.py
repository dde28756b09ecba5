"""The formats of graph files, told apart by their first node. Readers are imported on use."""

import re
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import BinaryIO, NamedTuple

from lanescope.core.errors import RefusedError
from lanescope.core.graph.model import Graph
from lanescope.core.graph.readers.wire import SIZED, VARINT, Field, WireError, fields
from lanescope.core.plain_file import opened

_FIELDS_SEEN, _BYTES_SEEN = 256, 64
_NODE, _EVENT_GRAPH = 1, 4
# In every format, a node's fields up to this one are names and inputs.
_NAMING = 4
_TEXT = re.compile(rb"[^\x00-\x1f]+")
_MINDSPORE_INPUT = re.compile(rb"[\n\x10]|\Z")

# The start of each value that has a length, by field.
_Values = dict[int, list[bytes]]


def _is_text(values: list[bytes]) -> bool:
    return len(values) == 1 and bool(_TEXT.fullmatch(values[0]))


def _is_mindspore_node(node: _Values) -> bool:
    return bool(node[2]) and _is_text(node[3]) and all(map(_MINDSPORE_INPUT.match, node[1]))


def _is_tensorflow_node(node: _Values) -> bool:
    return _is_text(node[1]) and _is_text(node[2])


def _is_onnx_node(node: _Values) -> bool:
    return bool(node[2]) and _is_text(node[4])


class Format(NamedTuple):
    # A module beside this one, and its function from a path to a Graph.
    module: str
    function: str
    # The wire type of the file's field 1.
    starts_with: int
    # The field that holds the graph, unless the file is the graph.
    graph_field: int | None
    is_node: Callable[[_Values], bool]
    # Without a sound first node, the usual name and start of such a file will do.
    usual: tuple[str, bytes] | None = None

    def read(self, path: Path) -> Graph:
        return getattr(_reader(self.module), self.function)(path)


FORMATS = (
    Format("onnx", "read", VARINT, 7, _is_onnx_node, ("*.onnx", rb"\x08")),
    Format("mindir", "read", SIZED, 7, _is_onnx_node, ("*.mindir", rb"\n[\x01-\x08]\d")),
    Format("mindspore", "read_model", VARINT, 4, _is_mindspore_node, ("ms_output*.pb", rb"\x08")),
    Format("mindspore", "read_bare", SIZED, None, _is_mindspore_node),
    Format("tensorflow", "read", SIZED, None, _is_tensorflow_node),
)


def format_of(path: Path) -> Format | None:
    """Raises RefusedError if the file cannot be read."""
    with opened(path) as file:
        head = file.read(_BYTES_SEEN)
        whole = Field(0, SIZED, 0, file.seek(0, 2))
        top = _first_fields(file, whole)
        first_type = next((each.wire_type for each in top if each.number == 1), VARINT)
        for each in FORMATS:
            graph = whole if each.graph_field is None else _first(top, each.graph_field)
            if each.starts_with == first_type and graph and _has_node(file, graph, each.is_node):
                return each
    name = Path(path.name.lower())
    usual = (each for each in FORMATS if each.usual and name.match(each.usual[0]))
    return next((each for each in usual if each.usual and re.match(each.usual[1], head)), None)


def read_event(path: Path, offset: int, size: int) -> Graph:
    """The graph in a record of a summary or TensorBoard file."""
    with opened(path) as file:
        graph = _first(_first_fields(file, Field(0, SIZED, offset, offset + size)), _EVENT_GRAPH)
        if graph is None:
            raise RefusedError(path, "changed_since")
        module = "tensorflow" if _has_node(file, graph, _is_tensorflow_node) else "mindspore"
    return _reader(module).read_event(path, offset, size)


def _reader(module: str) -> ModuleType:
    return import_module(f"{__package__}.{module}")


def _has_node(file: BinaryIO, graph: Field, is_node: Callable[[_Values], bool]) -> bool:
    node = _first(_first_fields(file, graph), _NODE)
    if node is None:
        return False
    values: _Values = defaultdict(list)
    # A node may have thousands of inputs before its type.
    for field in _first_fields(file, node, _FIELDS_SEEN**2):
        if field.end > node.end or (field.number <= _NAMING and field.wire_type != SIZED):
            return False
        if field.wire_type == SIZED:
            file.seek(field.start)
            values[field.number].append(file.read(min(field.end - field.start, _BYTES_SEEN)))
    return is_node(values)


def _first_fields(file: BinaryIO, message: Field, most: int = _FIELDS_SEEN) -> list[Field]:
    found: list[Field] = []
    with suppress(WireError):
        found += islice(fields(file, message.start, min(message.end, file.seek(0, 2))), most)
    return found


def _first(among: list[Field], number: int) -> Field | None:
    return next((each for each in among if each[:2] == (number, SIZED)), None)

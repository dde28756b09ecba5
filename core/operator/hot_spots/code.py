"""An operator's source files, their lines' figures and its instructions, as far as it has them."""

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.operator.container import Kind
from lanescope.core.operator.hot_spots.links import Links
from lanescope.core.operator.hot_spots.parsing import Instructions, Lines
from lanescope.core.operator.hot_spots.presence import records_of
from lanescope.core.operator.hot_spots.source_file import SourceFile
from lanescope.core.operator.operator import Operator

_LINKED_BY_ORIGIN = 0
_NOTHING = np.zeros(0, np.int64)


class Code:
    def __init__(
        self, operator: Operator, lines: Lines | None, instructions: Instructions | None
    ) -> None:
        self.lines, self.instructions, self._container = lines, instructions, operator.container
        self.embedded = {each.path: each for each in records_of(operator, Kind.SOURCE)[::-1]}
        self.links: Links | None = None
        if instructions:
            version = records_of(operator, Kind.INSTRUCTIONS)[0].version
            has_origins = version == _LINKED_BY_ORIGIN and len(instructions.origin.texts)
            if lines and len(lines.ranges.owner) and not has_origins:
                self.links = Links.by_address(lines, instructions)
            else:
                self.links = Links.by_origin(instructions)
        named = [path for part in (lines, self.links) if part for path in part.paths]
        self.paths = list(dict.fromkeys([*named, *sorted(self.embedded)]))

    def rows_in(self, path: str | None) -> Array:
        """Of `lines`."""
        if not self.lines or path not in self.lines.paths:
            return _NOTHING
        return np.flatnonzero(self.lines.file == self.lines.paths.index(path))

    def source(self, path: str | None) -> SourceFile:
        """Reads that file alone. Raises RefusedError."""
        record = None if path is None else self.embedded.get(path)
        content = self._container.read(record) if record and self._container else b""
        rows = self.rows_in(path)
        measured = self.lines.number[rows] if self.lines else _NOTHING
        linked = self.links.lines_in(path) if self.links and path is not None else _NOTHING
        return SourceFile.of(content, measured, rows, linked)

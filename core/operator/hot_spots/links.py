"""Which instructions a source line became."""

import re
from typing import NamedTuple

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.operator.hot_spots.parsing import Instructions, Lines

_PLACE = re.compile(r"(.*):(\d{1,15})\s*", re.DOTALL)


class Place(NamedTuple):
    path: str
    line: int


class Links(NamedTuple):
    """Each instruction has a key, and each line has inclusive ranges of keys."""

    keys: Array
    paths: tuple[str, ...]
    # By range.
    file: Array
    line: Array
    first: Array
    last: Array

    @classmethod
    def by_address(cls, lines: Lines, instructions: Instructions) -> "Links":
        owner, first, last = lines.ranges
        file, line = lines.file[owner], lines.number[owner]
        return cls(instructions.address, lines.paths, file, line, first, last)

    @classmethod
    def by_origin(cls, instructions: Instructions) -> "Links":
        codes, texts = instructions.origin
        paths: dict[str, int] = {}
        found = [
            (paths.setdefault(place[1], len(paths)), int(place[2]), code)
            for code in range(len(texts))
            if (place := _PLACE.fullmatch(texts[code]))
        ]
        file, line, code = np.array(found, np.int64).reshape(-1, 3).T
        return cls(codes, tuple(paths), file, line, code, code)

    def lines_in(self, path: str) -> Array:
        return self.line[self._is_in(path)]

    def instructions_of(self, place: Place) -> Array:
        own = self._is_in(place.path) & (self.line == place.line)
        # A key is inside if more ranges have begun than ended.
        begun = np.searchsorted(np.sort(self.first[own]), self.keys, "right")
        return np.flatnonzero(begun > np.searchsorted(np.sort(self.last[own]), self.keys))

    def places_of(self, instruction: int) -> list[Place]:
        """Inlined code belongs to each of its callers too. The narrowest range comes first."""
        key = self.keys[instruction]
        own = np.flatnonzero((self.first <= key) & (key <= self.last))
        own = own[np.argsort(self.last[own] - self.first[own], kind="stable")]
        return [Place(self.paths[self.file[at]], int(self.line[at])) for at in own]

    def _is_in(self, path: str) -> Array:
        return self.file == (self.paths.index(path) if path in self.paths else -1)

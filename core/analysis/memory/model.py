"""The kinds of memory data, and the one form that every source gives them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np

from lanescope.core.analysis.subject import Subject
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING
from lanescope.core.tables.texts import NO_TEXT, Coded

TOTALS = ("allocated", "reserved", "active")
MOMENTS = ("allocation", "release")
NAME, COMPONENT, STREAM, DEVICE = "name", "component", "stream", "device"
TIME, ALLOCATION, RELEASE = "time_ns", "allocation_ns", "release_ns"
ACTIVE_RELEASE, SIZE, LIFETIME = "active_release_ns", "size_bytes", "lifetime_ns"
ACTIVE_LIFETIME = "active_lifetime_ns"
POINTS_IN_TIME = (TIME, ALLOCATION, RELEASE, ACTIVE_RELEASE)
MODEL, GRAPH_NUMBERS = "model", ("graph_id", "first_node", "last_node")
# For an allocation, where the source tells: its operator's slice, and the outermost one's name.
OPERATOR, OUTER_OPERATOR = "operator", "outer_operator"


class Kind(Enum):
    # A component's totals at a moment.
    RECORDS = auto()
    ALLOCATIONS = auto()
    # As records, for the modules of CANN.
    MODULES = auto()
    # What MindSpore planned for the nodes of a compiled graph.
    STATIC = auto()


def total_id(total: str, moment: str = "") -> str:
    return f"{moment}_{total}_bytes" if moment else f"{total}_bytes"


class Notice(NamedTuple):
    """Its text is `memory.notice.<code>`."""

    code: str
    details: Mapping[str, object]


@dataclass(frozen=True)
class Rows:
    """Columns by id. Any may be absent but NAME: the component, module or operator."""

    path: Path
    texts: Mapping[str, Coded]
    numbers: Mapping[str, Array]
    # Whether the times may have lost their last digits.
    is_rounded: bool = False
    # Whether the components are devices, and so need no telling apart.
    names_device: bool = False
    notices: tuple[Notice, ...] = ()

    def __len__(self) -> int:
        return len(self.names.codes)

    def __getitem__(self, column: str) -> Array:
        found = self.numbers.get(column)
        return np.broadcast_to(np.int64(MISSING), len(self)) if found is None else found

    @property
    def names(self) -> Coded:
        return self.texts[NAME]

    def knows(self, *columns: str) -> Array:
        """A flag for each row: whether any of these numbers is there."""
        return np.any([self[column] != MISSING for column in columns], axis=0)

    def text(self, column: str) -> Coded:
        blank = Coded(np.broadcast_to(np.int32(NO_TEXT), len(self)), self.names.texts)
        return self.texts.get(column, blank)

    def at(self, rows: Array) -> "Rows":
        return replace(
            self,
            texts={column: coded.at(rows) for column, coded in self.texts.items()},
            numbers={column: values[rows] for column, values in self.numbers.items()},
        )

    def where(self, is_kept: Array) -> "Rows":
        return self if is_kept.all() else self.at(np.flatnonzero(is_kept))

    def with_numbers(self, more: Mapping[str, Array]) -> "Rows":
        return replace(self, numbers={**self.numbers, **more})


class Source(Protocol):
    def has(self, subject: Subject, kind: Kind) -> bool:
        """It must be quick."""

    def read(self, subject: Subject, kind: Kind) -> Rows:
        """For every device, in any order. DEVICE is a number, MISSING for the host."""


def occurring(values: Array) -> Array:
    """As `np.unique`, and much faster where values come in runs."""
    return np.unique(np.append(values[:1], values[1:][values[1:] != values[:-1]]))


def distinct(values: Array) -> tuple[Array, Array]:
    """The values that occur, and each row's place among them."""
    found = occurring(values)
    return found, found.searchsorted(values)


def distinct_pairs(first: Array, second: Array) -> tuple[list[tuple[int, int]], Array]:
    """The pairs that occur, and each row's place among them."""
    (firsts, of_first), (seconds, of_second) = distinct(first), distinct(second)
    keys, places = distinct(of_first * len(seconds) + of_second)
    left, right = np.divmod(keys, max(len(seconds), 1))
    return list(zip(firsts[left].tolist(), seconds[right].tolist(), strict=True)), places

"""What a query can read: tables whose columns are computed only when it needs them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from lanescope.core.native.compiler import Array
from lanescope.core.tables.texts import Coded
from lanescope.core.trace.model import Trace

# A later one can hold all values of an earlier one.
INTEGER, BIGINT, DOUBLE, VARCHAR = _TYPES = "INTEGER", "BIGINT", "DOUBLE", "VARCHAR"


class Referent(Enum):
    """What the numbers of a column name."""

    RANK = auto()
    TRACE = auto()
    LANE = auto()
    SLICE = auto()


class Kind(NamedTuple):
    type: str
    referent: Referent | None = None


NUMBER, TEXT = Kind(BIGINT), Kind(VARCHAR)
SLICE_ID, LANE_ID = Kind(INTEGER, Referent.SLICE), Kind(INTEGER, Referent.LANE)
OWNER_COLUMNS = {"rank": Kind(BIGINT, Referent.RANK), "trace": Kind(INTEGER, Referent.TRACE)}


@dataclass(frozen=True, eq=False)
class Field:
    kind: Kind
    read: Callable[[], Array | Coded]
    # The number that stands for NULL. NaN and NO_TEXT always do.
    missing: int | None = None
    # For the loader to keep what it has read.
    kept: list[tuple[Array, Mapping[str, Array] | None]] = field(default_factory=list)


class Numbered(NamedTuple):
    """A trace, and its value in the column `trace`."""

    number: int
    trace: Trace


@dataclass(frozen=True)
class Part:
    """The rows that one trace, or one of its devices, has in a table."""

    # None for rows of several traces, or of none.
    owner: Numbered | None
    row_count: int
    fields: Mapping[str, Field]


@dataclass(frozen=True)
class Source:
    parts: Sequence[Part]
    # What was wrong with the input.
    notices: Sequence[str] = ()

    @property
    def columns(self) -> dict[str, Kind]:
        """Those of all parts."""
        found = dict(OWNER_COLUMNS) if all(part.owner for part in self.parts) else {}
        for part in self.parts:
            for name, each in part.fields.items():
                kinds = found.get(name, each.kind), each.kind
                found[name] = max(kinds, key=lambda kind: _TYPES.index(kind.type))
        return found

"""What a table offers to draw beside its rows."""

from dataclasses import dataclass

from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import Unit


@dataclass(frozen=True)
class TopBars:
    """The rows with the largest values, by column id."""

    label: str
    value: str


@dataclass(frozen=True)
class Curve:
    name: str
    # Ascending.
    x: Array
    y: Array


@dataclass(frozen=True)
class Curves:
    curves: tuple[Curve, ...]
    x_title: str
    y_title: str
    y_unit: Unit = Unit.REAL
    # Set if x is the trace's time: where the timeline's 0 is. A value then holds until the next.
    zero: int | None = None

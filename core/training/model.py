"""What a run has logged, whichever framework wrote it. Nothing here changes once it is made."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from numpy.typing import NDArray

from lanescope.core.text import Translate

T = TypeVar("T")
# The fields of Logged that hold series.
KINDS = SCALARS, IMAGES, TEXTS, HISTOGRAMS, TENSORS = (
    *("scalars", "images", "texts", "histograms", "tensors"),
)


class Place(NamedTuple):
    """Where a record's payload lies."""

    path: Path
    offset: int
    size: int


@dataclass(frozen=True, eq=False)
class Series:
    """In the order of its steps, each of which occurs once."""

    steps: NDArray[Any]
    # Unix seconds.
    wall_times: NDArray[Any]


@dataclass(frozen=True, eq=False)
class Scalars(Series):
    values: NDArray[Any]
    # How many points gave way to a restart, or to another value for their step.
    replaced: int = 0


@dataclass(frozen=True, eq=False)
class Payloads(Series, Generic[T]):
    # From a position in the series. It reads the file, and raises RefusedError.
    load: Callable[[int], T]
    # It stays while the logs only grow. Once it differs, the same step may hold another value.
    edition: object = None


class Image(NamedTuple):
    encoded: bytes
    width: int
    height: int


class Histogram(NamedTuple):
    """`total` counts the values that are not finite too; nothing else does."""

    lefts: NDArray[Any]
    widths: NDArray[Any]
    counts: NDArray[Any]
    total: int
    minimum: float
    maximum: float
    sum: float
    nan: int = 0
    positive_infinite: int = 0
    negative_infinite: int = 0


class Tensor(NamedTuple):
    # In its shape.
    values: NDArray[Any]
    # As it was logged, such as `int32`, whatever the type of `values`.
    dtype: str


@dataclass(frozen=True, eq=False)
class Logged:
    """Series by tag, in natural order. Those of any rank but the first name their rank."""

    scalars: Mapping[str, Scalars] = field(default_factory=dict)
    images: Mapping[str, Payloads[Image]] = field(default_factory=dict)
    texts: Mapping[str, Payloads[str]] = field(default_factory=dict)
    histograms: Mapping[str, Payloads[Histogram]] = field(default_factory=dict)
    tensors: Mapping[str, Payloads[Tensor]] = field(default_factory=dict)
    # The latest event that holds a graph.
    graph: Place | None = None
    # TensorBoard's plugins that have values here, which are not read.
    others: Sequence[str] = ()
    # What was wrong with the files.
    notices: Sequence[Callable[[Translate], str]] = ()

"""One registered table of training runs, and what it is asked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from lanescope.core.packages import listed_in
from lanescope.core.tables.table import Table
from lanescope.core.text import Translate, english
from lanescope.core.training import tables

if TYPE_CHECKING:
    from lanescope.core.training.run import Run


@dataclass(frozen=True)
class RunRequest:
    # Only those that have the data.
    runs: Sequence["Run"]
    # Without one, every device that was profiled.
    device: int | None = None
    translate: Translate = english


@dataclass(frozen=True)
class RunAnalysis:
    """Its texts are `analysis.<id>.` and then `title`, `tip` and `needs`."""

    id: str
    place: int
    # One table for all the runs, with a column `run`.
    compute: Callable[[RunRequest], Table]
    has_data: Callable[["Run"], bool]


@cache
def run_tables() -> dict[str, RunAnalysis]:
    return {each.id: each for each in sorted(listed_in(tables), key=lambda each: each.place)}

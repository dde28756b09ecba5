"""What the user puts on a row: a tag, a remark, or that it is hidden."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from lanescope.core.tables.column import Unit
from lanescope.core.tables.table import Table
from lanescope.core.text import Translate
from lanescope.core.training.lineage.listing import named_column
from lanescope.core.training.run import Run

# Keys of a run's notes, and the first two the ids of their columns too.
TAG, REMARK, HIDDEN = "tag", "remark", "hidden_in_lineage"
# By number.
TAGS = (
    *("none", "star", "good", "bad", "flag", "question"),
    *("heart", "bolt", "bookmark", "circle", "triangle"),
)


class Marks(NamedTuple):
    tag: int
    remark: str
    is_hidden: bool

    @classmethod
    def of(cls, run: Run, note: Callable[[Run, str, Any], Any]) -> "Marks":
        tag = note(run, TAG, 0)
        known = int(tag) if tag in range(len(TAGS)) else 0
        return cls(known, note(run, REMARK, ""), note(run, HIDDEN, False))


def tag_title(tag: int, translate: Translate) -> str:
    return translate(f"lineage.tags.{TAGS[tag]}")


def with_marks(table: Table, marks: Sequence[Marks], translate: Translate) -> Table:
    """They follow the run's name."""
    cells = {
        TAG: [tag_title(each.tag, translate) if each.tag else None for each in marks],
        REMARK: [each.remark or None for each in marks],
    }
    own = (named_column(name, logged, Unit.TEXT, translate) for name, logged in cells.items())
    return replace(table, columns=(table.columns[0], *own, *table.columns[1:]))

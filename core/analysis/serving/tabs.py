"""Which tables and curves the databases of a serving profile offer."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from lanescope.core.analysis.subject import Subject, kept
from lanescope.core.trace.database.cells import to_integer, to_text
from lanescope.core.trace.database.file import DAMAGE, DatabaseFile
from lanescope.core.trace.formats import DATABASE

_TIP_COLUMNS = ("value_en", "value_zh")
_SOURCES = "SELECT name, type FROM sqlite_master WHERE type = 'view' OR type = 'table' AND rootpage"


class Tab(NamedTuple):
    # As sqlite_master has it.
    name: str
    label: str
    # Which of the rank's files holds it.
    part: int
    is_view: bool
    # By the column of `translate`.
    tips: dict[str, str]

    @property
    def is_curve(self) -> bool:
        return self.is_view and self.name.lower().endswith("_curve")


class _Contents(NamedTuple):
    # By name in lower case, since SQL ignores case.
    sources: dict[str, Tab]
    # Rows of id, name and label.
    listed: list[tuple[int, str, str]]
    tips: dict[str, dict[str, str]]


@kept
def tabs_of(subject: Subject) -> dict[str, Tab]:
    """By name: those that `data_table` lists, and then the other curves."""
    trace, found = subject.trace, dict[str, Tab]()
    files = trace.entry.events_files() if trace.manifest.format == DATABASE else None
    parts = [_contents(part, path) for part, path in enumerate(files or ())]
    sources = {key: tab for each in reversed(parts) for key, tab in each.sources.items()}
    tips = {key: tip for each in reversed(parts) for key, tip in each.tips.items()}
    rows = [(row, each) for each in parts for row in each.listed]
    for (_, name, label), own in sorted(rows, key=lambda pair: pair[0][0]):
        if tab := own.sources.get(name.lower()) or sources.get(name.lower()):
            found.setdefault(tab.name, tab._replace(label=label or tab.name))
    for tab in sources.values():
        if tab.is_curve:
            found.setdefault(tab.name, tab)
    return {
        name: tab._replace(tips=tips.get(tab.label) or tips.get(name, {}))
        for name, tab in found.items()
    }


def _contents(part: int, path: Path) -> _Contents:
    """Damage costs what was not yet read."""
    contents = _Contents({}, [], {})
    with suppress(*DAMAGE), DatabaseFile(path) as file:
        for cell, kind in file.query(_SOURCES):
            name = to_text(cell)
            contents.sources[name.lower()] = Tab(name, name, part, kind == "view", {})
        for place, name, label in _rows(file, "data_table", "id", "name", "view_name"):
            contents.listed.append((to_integer(place), name, label))
        for key, *values in _rows(file, "translate", "key", *_TIP_COLUMNS):
            contents.tips[key] = dict(zip(_TIP_COLUMNS, values, strict=True))
    return contents


def _rows(file: DatabaseFile, table: str, *columns: str) -> list[list[str]]:
    if not file.has(table):
        return []
    selected = ", ".join(file.selection(table, column) for column in columns)
    return [list(map(to_text, row)) for row in file.query(f"SELECT {selected} FROM {table}")]

"""Queries that help to find why a job is slow."""

import tomllib
from typing import NamedTuple

from lanescope.core.analysis.roles import Role
from lanescope.core.sql.database import Database
from lanescope.resources import FOLDER


class Example(NamedTuple):
    """Its title is the text `sql.example.<id>`."""

    id: str
    query: str


def examples_for(database: Database) -> list[Example]:
    """Those that the ranks have the data for."""
    entries = tomllib.loads((FOLDER / "sql_examples.toml").read_text(encoding="utf-8"))
    names, subjects = set(database.analyses()), database.subjects

    def has_any(roles: list[str]) -> bool:
        return any(each.has(*(Role[role.upper()] for role in roles)) for each in subjects)

    return [
        Example(key, entry["query"].strip())
        for key, entry in entries.items()
        if names.issuperset(entry.get("tables", ()))
        and all(map(has_any, entry.get("roles", ())))
        and len(database.traces) >= entry.get("ranks", 1)
    ]

"""Finds out what a query reads, by letting DuckDB plan it over empty tables."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from lanescope.core.errors import RefusedError
from lanescope.core.sql.cancelling import Cancellation
from lanescope.core.sql.connection import (
    Connection,
    QueryError,
    connect,
    execute_within,
    quoted,
)
from lanescope.core.sql.sources import Referent, Source

_UNKNOWN_TABLE = re.compile(r"Catalog Error: Table with name (.+?) does not exist!", re.DOTALL)
_SAME_OWNER = re.compile(r"(trace|rank) (=|IS NOT DISTINCT FROM) \1")
# Any other optimizer might make use of the tables being empty.
ONLY_PRUNE_COLUMNS = """SET VARIABLE others =
        (SELECT string_agg(name) FROM duckdb_optimizers() WHERE name != 'unused_columns');
    SET disabled_optimizers = getvariable('others')"""
# These joins add no column to a row.
_FILTERING_JOINS = ("SEMI", "ANTI", "MARK", "RIGHT_SEMI", "RIGHT_ANTI")
# A column keeps such a type through aliases, joins and min(), and loses it to any arithmetic.
# No type here holds another, so a union of two has neither.
_MARKS = {referent: f"DECIMAL(9,{referent.value})" for referent in Referent}


@dataclass
class Plan:
    # By the name that the query uses, in lower case. None for a table that is only listed.
    tables: dict[str, Source | None] = field(default_factory=dict)
    # For each table whose rows are read, the columns.
    reads: dict[str, set[str]] = field(default_factory=dict)
    # Whether a row of the result may be made of rows of different traces.
    mixes_traces: bool = False


def declare(connection: Connection, name: str, source: Source | None, marks: bool = False) -> None:
    """As an empty table."""
    columns = (source or Source([])).columns.items()
    typed = (
        f"{quoted(column)} {_MARKS[kind.referent] if marks and kind.referent else kind.type}"
        for column, kind in columns
    )
    connection.execute(f"CREATE OR REPLACE TABLE {quoted(name)} ({', '.join(typed)})")


class Planner:
    def __init__(
        self,
        cancellation: Cancellation,
        source_of: Callable[[str], Source | None],
        names: Callable[[], list[str]],
    ) -> None:
        self._cancellation, self._source_of, self._names = cancellation, source_of, names

    def plan(self, connection: Connection, select: str) -> Plan:
        """On a connection that was set up with ONLY_PRUNE_COLUMNS."""
        plan = Plan()
        nodes = list(_walk(self._explain(connection, select, plan)))
        operators = {name for name, _ in nodes}
        if "DUCKDB_COLUMNS" in operators:
            for name in self._names():
                with suppress(RefusedError):  # naming it says why
                    plan.tables[name] = self._source_of(name)
        elif operators & {"DUCKDB_TABLES", "DUCKDB_VIEWS"}:
            plan.tables = dict.fromkeys(self._names()) | plan.tables
        for operator, about in nodes:
            if "Table" in about:
                name = about["Table"].removeprefix("memory.main.")
                name = name[1:-1].replace('""', '"') if name.startswith('"') else name
                plan.reads.setdefault(name, set()).update(_listed(about["Projections"]))
            plan.mixes_traces |= _may_mix_traces(operator, about)
        return plan

    def referents(self, select: str, plan: Plan, types: list[str]) -> list[Referent | None]:
        """What each column of the result names, if it comes from a table unchanged."""
        by_mark = {mark: referent for referent, mark in _MARKS.items()}
        try:
            with connect(self._cancellation) as connection:
                for name, source in plan.tables.items():
                    declare(connection, name, source, marks=True)
                marked = list(map(str, connection.sql(select).types))
        except QueryError:  # it gives an id to a function that takes only integers
            return [None] * len(types)
        pairs = zip(marked, types, strict=True)
        return [by_mark.get(mark) if mark != plain else None for mark, plain in pairs]

    def _explain(self, connection: Connection, select: str, plan: Plan) -> list[dict[str, Any]]:
        """Declares each table that DuckDB misses, until it misses none."""
        while True:
            try:
                [(_, text)] = execute_within(connection, "EXPLAIN (FORMAT json)", select).fetchall()
                return json.loads(text)
            except QueryError as error:
                unknown = _UNKNOWN_TABLE.match(str(error))
                if not unknown or (name := unknown[1].lower()) in plan.tables:
                    raise
            source = plan.tables[name] = self._source_of(name)
            if source:
                declare(connection, name, source)
                continue
            for known in set(self._names()) - plan.tables.keys():  # for DuckDB to suggest one
                declare(connection, known, None)


def _walk(nodes: list[dict[str, Any]]) -> Iterator[tuple[str, Mapping[str, Any]]]:
    for node in nodes:
        yield node["name"], node["extra_info"]
        yield from _walk(node["children"])


def _listed(value: str | list[str]) -> list[str]:
    return [value] if isinstance(value, str) else value


def _may_mix_traces(operator: str, about: Mapping[str, Any]) -> bool:
    if "JOIN" not in operator and operator not in ("CROSS_PRODUCT", "POSITIONAL_SCAN"):
        return False
    conditions = _listed(about.get("Conditions", []))
    is_filter = about.get("Join Type") in _FILTERING_JOINS
    return not is_filter and not any(map(_SAME_OWNER.fullmatch, conditions))

"""One run of one SELECT."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any

import duckdb

from lanescope.core.sql.cancelling import Cancellation
from lanescope.core.sql.connection import Connection, QueryError, connect
from lanescope.core.sql.database import Database
from lanescope.core.sql.loading import load
from lanescope.core.sql.planning import ONLY_PRUNE_COLUMNS, Planner, declare
from lanescope.core.text import Translate, english

_BATCH = 10_000


class Query:
    """It raises QueryError, RefusedError for a table without its data, or CancelledError."""

    def __init__(
        self,
        database: Database,
        text: str,
        cancellation: Cancellation | None = None,
        translate: Translate = english,
    ) -> None:
        """Computes the tables that it names."""
        self.database, self.cancellation = database, cancellation or Cancellation()
        text = text.encode(errors="replace").decode()
        self.select = _without_semicolons(text)
        source_of = partial(database.source, cancellation=self.cancellation, translate=translate)
        self.planner = Planner(self.cancellation, source_of, database.names)
        with connect(self.cancellation, ONLY_PRUNE_COLUMNS) as connection:
            kinds = [statement.type for statement in connection.extract_statements(text)]
            if kinds != [duckdb.StatementType.SELECT]:
                raise QueryError(translate("error.one_select"))
            self.plan = self.planner.plan(connection, self.select)

    @property
    def notices(self) -> list[str]:
        sources = filter(None, self.plan.tables.values())
        return list(dict.fromkeys(notice for source in sources for notice in source.notices))

    @contextmanager
    def connected(self) -> Iterator[Connection]:
        """To a database that holds what the query reads."""
        with connect(self.cancellation) as connection:
            for name, source in self.plan.tables.items():
                if source and name in self.plan.reads:
                    load(connection, name, source, self.plan.reads[name], self.cancellation.check)
                else:
                    declare(connection, name, source)
            yield connection

    @contextmanager
    def rows(self) -> Iterator[tuple[list[str], Iterator[tuple[Any, ...]]]]:
        """The column names, and the rows as DuckDB finds them."""
        # The thread that calls DuckDB may not notice Ctrl+C until the query has ended.
        with self.connected() as connection, ThreadPoolExecutor(1) as worker:
            # If Ctrl+C came while its thread starts, the query would run on unseen.
            worker.submit(self.cancellation.check).result()
            try:
                described = worker.submit(connection.execute, self.select).result().description
                batches = iter(lambda: worker.submit(connection.fetchmany, _BATCH).result(), [])
                yield [each[0] for each in described], (row for batch in batches for row in batch)
            except KeyboardInterrupt:
                self.cancellation.cancel()
                raise


def _without_semicolons(text: str) -> str:
    """So that it can stand inside another statement."""
    encoded = bytearray(text.encode())
    for offset, kind in duckdb.tokenize(text):
        if kind == duckdb.token_type.operator and encoded[offset : offset + 1] == b";":
            encoded[offset] = ord(" ")
    return encoded.decode()

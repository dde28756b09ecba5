"""Locked connections to DuckDB, which another thread can interrupt."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import duckdb
import psutil

from lanescope.core.sql.cancelling import Cancellation

Connection = duckdb.DuckDBPyConnection
# Of the machine's memory.
MEMORY_SHARE = 0.5
_NO_EXTRAS: dict[str, str | bool | int | float | list[str]] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
}
# With a temp_directory, a large sort would spill into the current folder.
_LOCK = """SET temp_directory = ''; SET enable_progress_bar = false;
    SET enable_external_access = false; SET lock_configuration = true"""
_LINE = re.compile(r"^LINE (\d+):(?=.*\n *\^+\s*\Z)", re.MULTILINE)


class QueryError(Exception):
    """The query is not one SELECT, or DuckDB rejects it."""


def memory_limit() -> int:
    return int(psutil.virtual_memory().total * MEMORY_SHARE)


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def execute_within(connection: Connection, before: str, select: str, after: str = "") -> Connection:
    """Runs the user's text inside a statement of ours. An error counts only the user's lines."""
    try:
        return connection.execute(f"{before}\n{select}\n{after}")
    except duckdb.Error as error:
        # As wide as before, so that the pointer below stays in place.
        text = _LINE.sub(lambda at: f"LINE {int(at[1]) - 1:{len(at[1])}}:", str(error))
        raise QueryError(text) from error


@contextmanager
def connect(cancellation: Cancellation, setup: str = "") -> Iterator[Connection]:
    """To a database of its own, so that no query leaves anything behind for the next.

    DuckDB's errors come out as QueryError, or as CancelledError.
    """
    with duckdb.connect(config=_NO_EXTRAS) as connection:
        try:
            connection.execute(f"{setup}; SET memory_limit = '{memory_limit()}B'; {_LOCK}")
            with cancellation.interrupting(connection.interrupt):
                yield connection
        except (duckdb.Error, QueryError) as error:
            cancellation.check()
            raise QueryError(str(error)) from error
        except RuntimeError as error:
            if str(error) == "Query interrupted":  # how DuckDB passes on Ctrl+C
                raise KeyboardInterrupt from error
            raise
        finally:
            connection.interrupt()  # for a result that was not read to its end

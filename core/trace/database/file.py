"""One SQLite file, opened so that nothing is ever written to it or beside it."""

import shutil
import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

SQLITE_MAGIC = b"SQLite format 3\0"
# A table and one of its columns: any such pair shows that a database is meant to hold a timeline.
_TIMELINE_MARKS = (
    *((table, "startNs") for table in ("TASK", "CANN_API", "PYTORCH_API", "COMMUNICATION_OP")),
    ("MSTX_EVENTS", "startNs"),
    ("STRING_IDS", "value"),
    ("slice", "track_id"),
    ("thread", "track_id"),
    ("counter", "args"),
)
# The sqlite3 module raises the others for a message that quotes damaged text, and for a row whose
# length is damaged.
DAMAGE = (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError)


def quoted(name: str) -> str:
    return "`{}`".format(name.replace("`", "``"))


def pending_log(path: Path) -> Path | None:
    """The write-ahead log, if it has changes that the database itself lacks."""
    log = Path(f"{path.resolve()}-wal")
    with suppress(OSError):
        return log if log.stat().st_size else None
    return None


def copy_with_log(path: Path, log: Path, copy: Path) -> None:
    shutil.copyfile(path, copy)
    shutil.copyfile(log, f"{copy}-wal")
    with closing(sqlite3.connect(copy)) as connection, suppress(*DAMAGE):  # shows on opening
        connection.execute("PRAGMA journal_mode = DELETE")


class DatabaseFile:
    """For several threads. Views are not tables here: they could run for ever."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connections: dict[int, sqlite3.Connection] = {}
        self._columns: dict[str, list[str]] = {}
        try:
            names = self.query("SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage")
            self._tables = {str(name).lower() for (name,) in names}
        except DAMAGE:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        while self._connections:
            self._connections.popitem()[1].close()

    @property
    def is_timeline(self) -> bool:
        return any(self.has(table, column) for table, column in _TIMELINE_MARKS)

    def columns(self, table: str) -> list[str]:
        if table not in self._columns:
            found = self.query(f"PRAGMA table_info({quoted(table)})") if self.has(table) else ()
            self._columns[table] = [name for _, name, *_ in found]
        return self._columns[table]

    def has(self, table: str, column: str | None = None) -> bool:
        if column is None:
            return table.lower() in self._tables
        return column.lower() in map(str.lower, self.columns(table))

    def selection(self, table: str, column: str) -> str:
        """A column as an SQL expression, which is NULL if the table lacks it."""
        return quoted(column) if column == "rowid" or self.has(table, column) else "NULL"

    def query(self, sql: str, *parameters: object) -> sqlite3.Cursor:
        thread = threading.get_ident()
        if thread not in self._connections:
            # Not as_uri(), which makes a host of a Windows share, and SQLite takes no host.
            uri = f"file:{quote(bytes(self.path.absolute()), safe='')}?mode=ro&immutable=1"
            connection = sqlite3.connect(uri, uri=True, check_same_thread=False)
            self._connections[thread] = connection
            connection.text_factory = lambda text: text.decode(errors="replace")
            connection.execute("PRAGMA trusted_schema = OFF")
            # Only so does SQLite read the sound part of a file that was cut short.
            connection.execute("PRAGMA writable_schema = ON")
        return self._connections[thread].execute(sql, parameters)

    def value(self, sql: str, *parameters: object) -> Any:
        """The first cell of the result, or None."""
        row = self.query(sql, *parameters).fetchone()
        return row and row[0]


def may_hold_timeline(path: Path) -> bool:
    """A file that cannot tell counts, so that its fault is shown."""
    try:
        with DatabaseFile(path) as file:
            return file.is_timeline or pending_log(path) is not None
    except DAMAGE:
        return True

"""Repeats the rows of the Ascend profiler's databases."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from benchmarks.growing.template import (
    NO_ID,
    STEP_MARK,
    Period,
    Template,
    has_moving_numbers,
    strides_in,
)

_TIMES = ("startNs", "endNs", "timestampNs", "timestamp")
_LIFE_TIMES = ("allocationTime", "releaseTime", "activeReleaseTime")
# What a column holds, by its name or its table and name. Columns of one kind move alike.
_KINDS = {
    **dict.fromkeys((*_TIMES, *_LIFE_TIMES), "time"),
    **{name: name for name in ("connectionId", "globalTaskId", "opId", "sequenceNumber")},
    **dict.fromkeys(("PYTORCH_API.connectionId", "CONNECTION_IDS.id"), "connection key"),
    **dict.fromkeys(("callchainId", "PYTORCH_CALLCHAINS.id"), "call chain"),
    "STEP_TIME.id": "step",
}
# Keys of the strings that differ in each repeat: the names of steps and communication ops.
_NAME_KEYS = ("PYTORCH_API.name", "COMMUNICATION_OP.opName", "COMMUNICATION_TASK_INFO.name")


@contextmanager
def _copy(source: Path, output: Path) -> Iterator[sqlite3.Connection]:
    """The copy is `main`, and the rows to repeat are in `source`."""
    shutil.copyfile(source, output)
    with closing(sqlite3.connect(output, uri=True)) as connection, connection:
        connection.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        connection.execute("ATTACH ? AS source", [f"{source.resolve().as_uri()}?immutable=1"])
        yield connection


def _tables(connection: sqlite3.Connection) -> dict[str, list[str]]:
    names = connection.execute("SELECT name FROM source.sqlite_master WHERE type = 'table'")
    columns = "SELECT name FROM pragma_table_info(?, 'source')"
    return {
        table: [column for (column,) in connection.execute(columns, [table])]
        for (table,) in names.fetchall()
        if table != "OVERLAP_ANALYSIS"  # another viewer writes it into files that it has opened
    }


def _kind(table: str, column: str) -> str | None:
    return _KINDS.get(f"{table}.{column}", _KINDS.get(column))


def _is_set(column: str) -> str:
    return f"CAST(`{column}` AS INTEGER) >= 0 AND `{column}` != {NO_ID}"


def _ranges(connection: sqlite3.Connection) -> dict[str, tuple[int, int]]:
    ranges: dict[str, tuple[int, int]] = {}
    for table, columns in _tables(connection).items():
        for column in columns:
            if kind := _kind(table, column):
                value = f"CAST(`{column}` AS INTEGER)"
                query = f"SELECT min({value}), max({value}) FROM `{table}` WHERE {_is_set(column)}"
                ends = [*connection.execute(query).fetchone(), *ranges.get(kind, ())]
                if known := [end for end in ends if end is not None]:
                    ranges[kind] = min(known), max(known)
    return ranges


class _Repeater:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        strings = dict(connection.execute("SELECT id, value FROM STRING_IDS"))
        names = {key: text for key, text in strings.items() if has_moving_numbers(text or "")}
        ranges = _ranges(connection)
        first_ns, last_ns = ranges.pop("time")
        self._strides = {kind: high - low + 1 for kind, (low, high) in ranges.items()}
        self.period = Period(first_ns // 1000, last_ns // 1000 + 1, strides_in(names.values()))
        self._strides["time"] = self.period.microseconds * 1000
        self._names = [Template(text, self.period) for text in names.values()]
        self._first_new_key = max(strings) + 1
        connection.execute("CREATE TEMP TABLE renamed (old INTEGER PRIMARY KEY, place)")
        connection.executemany(
            "INSERT INTO renamed VALUES (?, ?)", [(key, place) for place, key in enumerate(names)]
        )

    def add(self, repeats: range) -> None:
        texts = (name.repeat(number).decode() for number in repeats for name in self._names)
        first_key = self._first_new_key + (repeats.start - 1) * len(self._names)
        self._connection.executemany(
            "INSERT INTO STRING_IDS (id, value) VALUES (?, ?)", enumerate(texts, first_key)
        )
        for table, columns in _tables(self._connection).items():
            if any(_kind(table, column) for column in columns):
                self._connection.execute(
                    f"""WITH RECURSIVE repeats(n) AS (
                        SELECT {repeats.start} UNION ALL SELECT n + 1 FROM repeats
                        LIMIT {len(repeats)})
                    INSERT INTO main.`{table}`
                    SELECT {", ".join(self._moved(table, column) for column in columns)}
                    FROM repeats CROSS JOIN source.`{table}`"""
                )

    def _moved(self, table: str, column: str) -> str:
        if f"{table}.{column}" in _NAME_KEYS:
            key = f"{self._first_new_key} + (n - 1) * {len(self._names)} + place"
            return f"coalesce((SELECT {key} FROM renamed WHERE old = `{column}`), `{column}`)"
        if stride := self._strides.get(_kind(table, column) or ""):
            return f"iif({_is_set(column)}, `{column}` + n * {stride}, `{column}`)"
        return f"`{column}`"

    def finish(self, repeats: int) -> None:
        tables, period = _tables(self._connection), self._strides["time"]
        if "SESSION_TIME_INFO" in tables:
            self._connection.execute(
                f"UPDATE SESSION_TIME_INFO SET endTimeNs = endTimeNs + {(repeats - 1) * period}"
            )
        if "OP_MEMORY" in tables:
            # As in the CSV file, an allocation lives within its repeat.
            first, last = self.period.first_us * 1000, self.period.last_us * 1000
            number = f"(coalesce(allocationTime, releaseTime) - {first}) / {period}"
            for change in (
                f"releaseTime = {last} + {number} * {period} "
                f"WHERE releaseTime IS NULL AND {number} < {repeats - 1}",
                f"allocationTime = {first} + {number} * {period} "
                f"WHERE allocationTime IS NULL AND {number} > 0",
                "duration = releaseTime - allocationTime WHERE duration IS NULL",
            ):
                self._connection.execute(f"UPDATE OP_MEMORY SET {change}")


def grow_database(source: Path, output: Path, size: int) -> tuple[Period, int]:
    """Returns the period and the number of repeats."""
    with _copy(source, output) as connection:
        repeater, repeats = _Repeater(connection), 1
        while (missing := size - output.stat().st_size) > 0:
            # A repeat may be larger than the source, since its ids are longer.
            count = max(missing // (2 * source.stat().st_size), 1)
            repeater.add(range(repeats, repeats + count))
            connection.commit()
            repeats += count
        repeater.finish(repeats)
    return repeater.period, repeats


def grow_analysis(source: Path, output: Path, period: Period, repeats: int) -> None:
    """For analysis.db, whose rows belong to steps, with times in microseconds."""

    def moved(column: str, value: str | float | None) -> list[str | float | None]:
        if column == "start_timestamp" and isinstance(value, int | float):
            return [value + number * period.microseconds for number in range(1, repeats)]
        text = STEP_MARK + str(value) if column == "step" and str(value).isdigit() else value
        if not isinstance(text, str) or not has_moving_numbers(text):
            return [value] * (repeats - 1)
        template = Template(text, period)
        return [template.repeat(number).decode() for number in range(1, repeats)]

    with _copy(source, output) as connection:
        for table, columns in _tables(connection).items():
            rows = connection.execute(f"SELECT * FROM source.`{table}`").fetchall()
            copies = [zip(*map(moved, columns, row), strict=True) for row in rows]
            connection.executemany(
                f"INSERT INTO main.`{table}` VALUES ({', '.join('?' * len(columns))})",
                (row for repeat in zip(*copies, strict=True) for row in repeat),
            )

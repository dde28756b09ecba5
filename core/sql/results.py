"""A query's result as a Table, fetched without a Python object for each cell."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.sql.cells import ResultColumn
from lanescope.core.sql.connection import Connection, execute_within
from lanescope.core.sql.links import RowLinks
from lanescope.core.sql.query import Query
from lanescope.core.tables.column import MISSING, Unit
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import NO_TEXT, Texts
from lanescope.core.text import Translate, english

MOST_ROWS, MOST_CELLS = 10_000_000, 200_000_000
# DuckDB holds the GIL while it fills an array.
_BLOCK = 1 << 18
_SIZES = ("tinyint", "smallint", "integer", "bigint", "hugeint")
_WHOLE, _REAL = {*_SIZES, *(f"u{size}" for size in _SIZES)}, {"float", "double"}
_NUMERIC = {*_WHOLE, *_REAL, "decimal", "bignum"}
# A float64 tells all decimals with this many digits apart.
_FLOAT_DIGITS = 15


def result_table(query: Query, translate: Translate = english) -> Table:
    with query.connected() as connection:
        relation = connection.sql(query.select)
        names, types = relation.columns, relation.types
        # A subquery gets distinct names.
        ids = connection.sql(f"FROM ({query.select}\n)").columns
        most = min(MOST_ROWS, MOST_CELLS // len(names))
        stored = ", ".join(
            f"#{n + 1}{'' if kind.id in _NUMERIC else '::VARCHAR'} AS c{n}"
            for n, kind in enumerate(types)
        )
        connection.execute("CREATE SCHEMA own")  # out of the sight of SHOW TABLES
        before = f"CREATE TABLE own._result AS SELECT {stored} FROM ("
        [(count,)] = execute_within(
            connection, before, query.select, f") LIMIT {most + 1}"
        ).fetchall()
        connection.execute("USE own")
        result = _Result(connection, min(count, most), query.cancellation.check)
        columns = [result.column(f"c{n}", kind) for n, kind in enumerate(types)]
    referents = query.planner.referents(query.select, query.plan, list(map(str, types)))
    named = tuple(
        replace(
            column,
            id=column_id,
            heading=name or column_id,
            tip=str(kind),
            unit=Unit.ID if referent else column.unit,
        )
        for column, column_id, name, kind, referent in zip(
            columns, ids, names, types, referents, strict=True
        )
    )
    links = RowLinks(query.database.traces, named, referents, query.plan.mixes_traces)
    cut = [translate("sql.cut", count=f"{most:,}")] * (count > most)
    return Table(named, result.row_count, link=links.link, notices=(*cut, *query.notices))


class _Result:
    """Reads the table `_result`."""

    def __init__(self, connection: Connection, row_count: int, check: Callable[[], None]) -> None:
        self._connection, self.row_count, self._check = connection, row_count, check

    def column(self, name: str, kind: Any) -> ResultColumn:
        """Numbers stay numbers if each fits an int64 or a float64 exactly."""
        if kind.id not in _NUMERIC:
            return self._coded(name, Unit.TEXT)
        if kind.id in _WHOLE and self._all(
            f"ifnull(try_cast({name} AS BIGINT), {MISSING}) != {MISSING} OR {name} IS NULL"
        ):
            values = self._fetch(f"coalesce({name}::BIGINT, {MISSING})::BIGINT", np.int64)
            return ResultColumn(name, Unit.COUNT, values.__getitem__)
        decimals = dict(kind.children)["scale"] if kind.id == "decimal" else None
        if kind.id in _REAL:
            fits = self._all(f"isfinite({name})")
        else:
            fits = decimals is not None and self._all(
                f"abs({name}::DOUBLE) < 1e{_FLOAT_DIGITS - decimals}"
            )
        if not fits:
            return self._coded(name, Unit.COUNT)
        # By way of its text, a FLOAT of 0.1 stays 0.1.
        exact = name if kind.id == "double" else f"{name}::VARCHAR::DOUBLE"
        values = self._fetch(f"coalesce({exact}, 'nan')", np.float64)
        return ResultColumn(name, Unit.REAL, values.__getitem__, decimals=decimals)

    def _all(self, condition: str) -> bool:
        sql = f"SELECT bool_and({condition}) IS NOT FALSE FROM _result"
        return self._connection.execute(sql).fetchall()[0][0]

    def _blocks(self, count: int) -> Iterator[tuple[slice, str]]:
        """Each as an index, and as a condition."""
        for low in range(0, count, _BLOCK):
            self._check()
            end = min(low + _BLOCK, count)
            yield np.s_[low:end], f"rowid >= {low} AND rowid < {end}"

    def _fetch(self, value: str, dtype: type, table: str = "_result", count: int = -1) -> Array:
        values: Array = np.empty(self.row_count if count < 0 else count, dtype)
        for block, is_in_block in self._blocks(len(values)):
            sql = f"SELECT {value} AS value FROM {table} WHERE {is_in_block}"
            values[block] = self._connection.execute(sql).fetchnumpy()["value"]
        return values

    def _coded(self, name: str, unit: Unit) -> ResultColumn:
        execute = self._connection.execute
        [(distinct,)] = execute(
            f"""CREATE OR REPLACE TEMP TABLE _words AS SELECT DISTINCT {name} AS word FROM _result
            WHERE {name} IS NOT NULL {"" if unit == Unit.TEXT else "ORDER BY word"}"""
        ).fetchall()
        [(known,)] = execute(
            f"""CREATE OR REPLACE TEMP TABLE _codes AS SELECT r.rowid AS place, w.rowid AS code
            FROM _result r JOIN _words w ON {name} = word WHERE r.rowid < {self.row_count}"""
        ).fetchall()
        codes = np.full(self.row_count, NO_TEXT, np.int32)
        places = self._fetch("place", np.int32, "_codes", known)
        codes[places] = self._fetch("code", np.int32, "_codes", known)
        lengths = self._fetch("strlen(word::VARCHAR)", np.int64, "_words", distinct)
        starts = np.append(0, np.cumsum(lengths))
        text = np.empty(starts[-1], np.uint8)
        for block, is_in_block in self._blocks(distinct):
            joined = "encode(string_agg(word::VARCHAR, '' ORDER BY rowid))"
            [(some,)] = execute(f"SELECT {joined} FROM _words WHERE {is_in_block}").fetchall()
            text[starts[block.start] : starts[block.stop]] = np.frombuffer(some, np.uint8)
        texts = Texts(text, starts)
        if unit != Unit.TEXT:
            texts.keep_order()
        return ResultColumn(name, unit, codes.__getitem__, texts)

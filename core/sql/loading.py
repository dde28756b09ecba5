"""Hands DuckDB the columns that a query reads."""

from collections.abc import Callable, Collection, Mapping

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.sql.connection import Connection, QueryError, memory_limit, quoted
from lanescope.core.sql.sources import Field, Kind, Part, Source
from lanescope.core.tables.texts import NO_TEXT, Coded
from lanescope.core.text import english
from lanescope.core.units import byte_size

# Up to here, each row points at its text, and rows keep their order. Beyond, texts are joined in.
MOST_SPELLED_ROWS = 2_000_000
# Copying objects holds the GIL.
_BLOCK = 1 << 16


def load(
    connection: Connection,
    name: str,
    source: Source,
    wanted: Collection[str],
    check: Callable[[], None],
) -> None:
    """As a view whose other columns are NULL. `check` is called between columns, and may raise."""
    selects, columns = [], source.columns
    for number, part in enumerate(source.parts):
        fields = {key: each for key, each in part.fields.items() if key in wanted}
        for each in fields.values():
            check()
            if not each.kept:
                each.kept.append(_prepared(each.read()))
        selects.append(_select(connection, f"_{number}_{name}", part, columns, fields))
    connection.execute(f"CREATE VIEW {quoted(name)} AS {' UNION ALL '.join(selects)}")


def _select(
    connection: Connection,
    name: str,
    part: Part,
    columns: Mapping[str, Kind],
    fields: Mapping[str, Field],
) -> str:
    values = {}
    if owner := part.owner:
        rank = owner.trace.rank
        values = {"rank": "NULL" if rank is None else f"{rank}", "trace": f"{owner.number}"}
    # Gives the number of rows even if no column is read. Its memory is never touched.
    arrays: dict[str, Array] = {"blank": np.zeros(part.row_count, np.int8)}
    joins = ""
    for number, (column, field) in enumerate(fields.items()):
        own = f"c{number}"
        arrays[own], words = field.kept[0]
        values[column] = own if field.missing is None else f"nullif({own}, {field.missing})"
        if words:
            connection.register(f"_{own}{name}", words)
            joins += f" JOIN {quoted(f'_{own}{name}')} t{number} ON t{number}.code = {own}"
            values[column] = f"t{number}.text"
    connection.register(name, arrays)
    listing = (
        f"({values.get(column, 'NULL')})::{kind.type} AS {quoted(column)}"
        for column, kind in columns.items()
    )
    return f"SELECT {', '.join(listing)} FROM {quoted(name)}{joins}"


def _prepared(values: Array | Coded) -> tuple[Array, Mapping[str, Array] | None]:
    """What to register as the column and, if that is codes, as the table of their texts."""
    if not isinstance(values, Coded):
        return values, None
    codes, texts = values
    blocks = [np.s_[low : low + _BLOCK] for low in range(0, len(codes), _BLOCK)]
    # Only these are decoded: a million names may share their string table with ten categories.
    is_used = np.zeros(len(texts) + 1, np.bool_)
    for block in blocks:
        is_used[codes[block]] = True
    used = np.flatnonzero(is_used[:-1]).astype(np.int32)
    if (size := int(np.diff(texts.starts)[used].sum())) > memory_limit():
        raise QueryError(english("sql.too_much_text", size=byte_size(size)))
    strings = np.empty(len(texts) + 1, object)
    for low in range(0, len(used), _BLOCK):
        some = used[low : low + _BLOCK]
        strings[some] = texts.decoded(some)
    if len(codes) > MOST_SPELLED_ROWS:
        used = np.append(used, np.int32(NO_TEXT))
        return codes, {"code": used, "text": strings[used]}
    spelled = np.empty(len(codes), object)
    for block in blocks:
        spelled[block] = strings[codes[block]]
    return spelled, None

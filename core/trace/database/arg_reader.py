"""Reads some args of many rows. SQLite joins them into JSON text, so no row becomes an object."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.trace.arg_values import THREADS, ArgValues
from lanescope.core.trace.database.arg_fields import CALL_STACK, DIMS, GROUPS, TYPES
from lanescope.core.trace.database.args import joined, read_args, selections
from lanescope.core.trace.database.cells import split_integers
from lanescope.core.trace.database.file import DAMAGE, DatabaseFile
from lanescope.core.trace.database.rows import Origin
from lanescope.core.trace.trace_event.tokens import SENTINEL

_BLOCK = 1 << 15
# For each query, SQLite may have to index the whole table that is joined.
_JOINED_BLOCK = 1 << 20
_SEPARATOR = 0x1F
# More than SQL goes into these.
_COMPUTED = {DIMS, TYPES, CALL_STACK}


def fill_rows(
    file: DatabaseFile, origin: Origin, rowids: Array, rows: Array, values: ArgValues
) -> None:
    """The rowids ascend."""
    if origin == Origin.PYTORCH_API and _COMPUTED.intersection(values.keys):
        _fill_slowly(file, origin, rowids, rows, values)
        return
    try:
        for json, join in _queries(file, origin, values.keys):
            size = _JOINED_BLOCK if join else _BLOCK
            cuts = range(size, len(rows), size)
            read = partial(_read_block, file, origin, json, join, values)
            with ThreadPoolExecutor(THREADS) as pool:
                list(pool.map(read, np.split(rowids, cuts), np.split(rows, cuts)))
    except DAMAGE:
        _fill_slowly(file, origin, rowids, rows, values)


def _queries(file: DatabaseFile, origin: Origin, keys: list[str]) -> list[tuple[str, str]]:
    """SQL for an object of args, and the join that it needs."""
    if origin == Origin.SLICE:
        escaped = f"replace(own.args, char({_SEPARATOR}), '\\u{_SEPARATOR:04x}')"
        return [(f"ifnull(nullif({escaped}, ''), '{{}}')", "")] * file.has("slice", "args")
    queries = []
    for group in GROUPS.get(origin, ()):
        members = [
            f"'{field.label}', nullif(nullif({value}, ''), 'N/A')"
            for field, value in selections(file, origin.table, group)
            if field.label in keys
        ]
        if members:
            queries.append((f"json_object({', '.join(members)})", joined(group)))
    return queries


def _read_block(
    file: DatabaseFile,
    origin: Origin,
    json: str,
    join: str,
    values: ArgValues,
    rowids: Array,
    rows: Array,
) -> None:
    blocks = np.split(rowids, range(_BLOCK, len(rowids), _BLOCK))
    wanted = ",".join([str(block.tolist())[1:-1] for block in blocks])
    count, keys, objects = file.query(
        f"SELECT count(*), group_concat(wanted.key, char({_SEPARATOR})), "
        f"group_concat({json}, char({_SEPARATOR})) FROM json_each(?) wanted "
        f"CROSS JOIN {origin.table} own ON own.rowid = wanted.value {join}",
        f"[{wanted}]",
    ).fetchone()
    places = split_integers(keys.encode(), count) if count else None
    if places is None:
        return
    text = np.frombuffer(f"{objects}{chr(_SEPARATOR)}".encode() + SENTINEL, np.uint8)
    limits = np.flatnonzero(text == _SEPARATOR)
    starts = np.append(0, limits[:-1] + 1)
    is_first = np.diff(places, prepend=-1) != 0  # as in the index, the first match counts
    places = places[is_first]
    is_unread = values.put_json(rows[places], text, starts[is_first], limits[is_first])
    for place in places[is_unread].tolist():
        for _, args in read_args(file, origin, int(rowids[place])):
            values.put(int(rows[place]), args)


def _fill_slowly(
    file: DatabaseFile, origin: Origin, rowids: Array, rows: Array, values: ArgValues
) -> None:
    for rowid, args in read_args(file, origin):
        for row in rows[rowids.searchsorted(rowid) : rowids.searchsorted(rowid, "right")].tolist():
            values.put(row, args)

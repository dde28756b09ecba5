"""Reads the args of one row, or of all rows of a kind, back from a database."""

import heapq
import re
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from typing import Any

from lanescope.core.trace.database.arg_fields import (
    CALL_STACK,
    DIMS,
    GROUPS,
    STRINGS,
    TYPES,
    Field,
    Group,
)
from lanescope.core.trace.database.cells import to_integer, to_text
from lanescope.core.trace.database.file import DAMAGE, DatabaseFile
from lanescope.core.trace.database.rows import Origin
from lanescope.core.trace.trace_event.event import as_args
from lanescope.core.trace.trace_event.repair import decode_value

# Rowids, ascending, with some of their args.
Found = Iterator[tuple[int, dict[str, Any]]]
_COLUMN = re.compile(r"\b(own|other)\.(\w+)")
_has_letter = re.compile("[A-Za-z]").search
_SWAPPED = {DIMS: TYPES, TYPES: DIMS}
_NO_VALUE = {None, "", "N/A"}
STACKS = "PYTORCH_CALLCHAINS"


def read_args(
    file: DatabaseFile, origin: Origin, rowid: int | None = None, among: list[int] | None = None
) -> Found:
    """All rows that have args, some or one, as SQLite gives them. Damage costs one table's args."""
    among = among if rowid is None else [rowid]
    only = "1" if among is None else f"own.rowid IN ({','.join(map(str, among))})"
    pieces = [_fields(file, origin.table, group, only) for group in GROUPS.get(origin, ())]
    if origin == Origin.PYTORCH_API:
        pieces.append(_call_stacks(file, rowid, only))
    elif origin == Origin.SLICE:
        pieces.append(_json_args(file, only))
    merged = heapq.merge(*map(_until_damage, pieces), key=itemgetter(0))
    for row, found in groupby(merged, itemgetter(0)):
        args: dict[str, Any] = {}
        for _, piece in found:
            args |= piece
        yield row, _unswapped(args)


def _unswapped(args: dict[str, Any]) -> dict[str, Any]:
    """Some versions of torch_npu fill an op's shapes and types into each other's column."""
    if DIMS in args and _has_letter(f"{args[DIMS]}") and not _has_letter(f"{args.get(TYPES, 0)}"):
        return {_SWAPPED.get(label, label): value for label, value in args.items()}
    return args


def _until_damage(found: Found) -> Found:
    with suppress(*DAMAGE):
        yield from found


def _name_of(file: DatabaseFile, key: str, table: str | None) -> str:
    column = "value" if table == STRINGS else "name"
    if table is None or not (file.has(table, "id") and file.has(table, column)):
        return key
    return f"ifnull((SELECT {column} FROM {table} WHERE id = {key}), {key})"


def selections(file: DatabaseFile, table: str, group: Group) -> list[tuple[Field, str]]:
    """The fields that the file has, each with the SQL for what is shown."""
    tables = {"own": table, "other": group.other or ""}

    def is_there(field: Field) -> bool:
        return all(file.has(tables[side], name) for side, name in _COLUMN.findall(field.value))

    return [
        (field, field.shown.format(_name_of(file, field.value, field.names)))
        for field in filter(is_there, group.fields)
    ]


def joined(group: Group) -> str:
    # CROSS keeps the slices' table as the outer loop, and so their order without a sort.
    return f"CROSS JOIN {group.other} other USING (globalTaskId)" if group.other else ""


def _fields(file: DatabaseFile, table: str, group: Group, only: str) -> Found:
    if not (selected := selections(file, table, group)):
        return
    fields, values = zip(*selected, strict=True)
    labels = [field.label for field in fields]
    any_value = " OR ".join(f"{field.value} IS NOT NULL" for field in fields)
    previous = None
    for row, *cells in file.query(
        f"SELECT own.rowid, {', '.join(values)} FROM {table} own {joined(group)} "
        f"WHERE {only} AND ({any_value}) ORDER BY 1"
    ):
        if row != previous:  # as in the index, the first match counts
            pairs = zip(labels, cells, strict=True)
            yield row, {label: cell for label, cell in pairs if cell not in _NO_VALUE}
        previous = row


def _json_args(file: DatabaseFile, only: str) -> Found:
    for row, cell in file.query(f"SELECT rowid, args FROM slice own WHERE {only} ORDER BY 1"):
        if text := to_text(cell):
            try:
                yield row, as_args(decode_value(text.encode()))
            except (ValueError, RecursionError):
                yield row, as_args(text)


def _call_stacks(file: DatabaseFile, rowid: int | None, only: str) -> Found:
    frames = "1" if only == "1" else f"id IN (SELECT callchainId FROM PYTORCH_API own WHERE {only})"
    if rowid is not None:
        chain = file.value(f"SELECT callchainId FROM PYTORCH_API own WHERE {only}")
        if chain is None:
            return
        frames = _frames_of(file, to_integer(chain))
    found = file.query(
        f"""SELECT own.rowid, chains.stack FROM PYTORCH_API own CROSS JOIN (
            SELECT id, group_concat(frame, ';\r\n') AS stack FROM (
                SELECT id, {_name_of(file, "frames.stack", STRINGS)} AS frame
                FROM {STACKS} frames WHERE {frames} ORDER BY id, stackDepth
            ) GROUP BY id
        ) chains ON chains.id = own.callchainId WHERE {only} ORDER BY 1"""
    )
    for row, stack in found:
        yield row, {CALL_STACK: to_text(stack)}


def _frames_of(file: DatabaseFile, chain: int) -> str:
    """A condition. The table has no index, but is written in order: search it if that works."""

    def chain_at(row: int) -> int:
        return to_integer(file.value(f"SELECT id FROM {STACKS} WHERE rowid = ?", row))

    rows = range((file.value(f"SELECT max(rowid) FROM {STACKS}") or 0) + 1)
    low, high = (bisect_left(rows, wanted, key=chain_at) for wanted in (chain, chain + 1))
    near = f"rowid >= {low} AND rowid < {high} AND id = {chain}"
    is_whole = file.value(
        f"SELECT count(*) = {high - low} AND max(stackDepth) = count(*) - 1 "
        f"FROM {STACKS} WHERE {near}"
    )
    return near if is_whole else f"id = {chain}"

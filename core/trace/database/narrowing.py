"""Finds the few rows whose args may hold a text, so that a search need not spell out all."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.trace.database.arg_fields import CALL_STACK, GROUPS, STRINGS
from lanescope.core.trace.database.args import STACKS, joined, selections
from lanescope.core.trace.database.file import DAMAGE, DatabaseFile
from lanescope.core.trace.database.rows import Origin

# What stands between a label and its value, and between frames.
_GAP = re.compile(r"[\s:;]+")
_NUMERIC = re.compile(r"[-+.0-9e]+|-?i?n?f?")
_FIELDS = [field for groups in GROUPS.values() for group in groups for field in group.fields]
_LABELS = [CALL_STACK, "correlation_id", "connection_id", *(field.label for field in _FIELDS)]


def telling_word(text: str) -> str:
    """A part of the text that can only lie within one cell, or nothing."""
    labels = " ".join(_LABELS).casefold()
    words = (word for word in _GAP.split(text.casefold()) if word not in labels)
    return max(words, key=len, default="")


def rows_with(file: DatabaseFile, origin: Origin, word: str) -> Array | None:
    """Rowids, among them all that have the word. None if any row may."""
    with suppress(*DAMAGE):
        if word and origin != Origin.SLICE:
            found = [row for sql in _queries(file, origin, word) for (row,) in file.query(sql)]
            return np.array(found, np.int64)
    return None


def _queries(file: DatabaseFile, origin: Origin, word: str) -> Iterator[str]:
    @cache
    def keys_in(table: str) -> str:
        column = "value" if table == STRINGS else "name"
        names = file.query(f"SELECT rowid, {column} FROM {table}")
        rows = ",".join(str(row) for row, name in names if word in str(name).casefold())
        return f"(SELECT id FROM {table} WHERE rowid IN ({rows}))"

    def may_hold(cell: str, names: str | None) -> str:
        tests = [f"({cell}) >= ''"]  # any text or blob
        if _NUMERIC.fullmatch(word):
            tests += [f"instr({cell}, '{word}')", f"typeof({cell}) = 'real'"]
        if names and file.has(names):
            tests.append(f"({cell}) IN {keys_in(names)}")
        return " OR ".join(tests)

    rows = f"SELECT own.rowid FROM {origin.table} own"
    for group in GROUPS.get(origin, ()):
        if fields := [field for field, _ in selections(file, origin.table, group)]:
            tests = " OR ".join(may_hold(field.value, field.names) for field in fields)
            yield f"{rows} {joined(group)} WHERE {tests}"
    if origin == Origin.PYTORCH_API and file.has(STACKS):
        chains = f"SELECT id FROM {STACKS} WHERE {may_hold('stack', STRINGS)}"
        yield f"{rows} WHERE callchainId IN ({chains})"

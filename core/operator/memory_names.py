"""The names in memory tables: their spellings across releases, and their translations."""

import re
from collections.abc import Sequence
from functools import cache

from lanescope.core.operator.model import BlockTables, MemoryTable
from lanescope.core.text import Translate

_NEWER_WORDS = {"hbm": "gm", "vec": "vector"}
# Early files leave this unit out.
_IMPLIED_UNIT = "(gb/s)"
_HEADER_TEXTS = {
    "hit": "hit",
    "miss": "miss",
    "total": "total",
    "hit rate(%)": "hit_rate",
    "requests": "requests",
    "throughput": "bare_throughput",
    "throughput(gb/s)": "throughput",
    "peak(%)": "peak",
    "instructions": "instructions",
    "cycle": "cycles",
    "cycles": "cycles",
    "total cycles": "total_cycles",
    "wait cycles": "wait_cycles",
    "active rate(%)": "active_rate",
    "active bw(gb/s)": "active_bandwidth",
    "time(us)": "time",
    "data volume(kb)": "data_volume",
}


def header_title(header: str, translate: Translate) -> str:
    known = _HEADER_TEXTS.get(header.casefold().replace(" (", "("))
    return (
        translate(f"memory_workload.header.{known}") if known else header[:1].upper() + header[1:]
    )


def headers_of(table: MemoryTable) -> list[str]:
    """A value without a header goes by its place in the row."""
    return [header or f"#{place}" for place, header in enumerate(table.headers, 1)]


def _key(name: str) -> tuple[str, ...]:
    words = re.findall(r"\w+|\S", name.casefold().removesuffix(_IMPLIED_UNIT))
    return tuple(_NEWER_WORDS.get(word, word) for word in words)


def respelt(baseline: Sequence[BlockTables], like: Sequence[BlockTables]) -> list[BlockTables]:
    """The baseline's tables, with the other side's spelling of each name that both have."""
    key = cache(_key)
    tables = [table for block in like for table in block.tables]
    titles = {key(table.name): table.name for table in tables}
    headers = {(key(table.name), key(name)): name for table in tables for name in table.headers}
    rows = {(key(table.name), key(name)): name for table in tables for name, _ in table.rows}

    def respell(table: MemoryTable) -> MemoryTable:
        title = key(table.name)
        return MemoryTable(
            titles.get(title, table.name),
            tuple(headers.get((title, key(name)), name) for name in table.headers),
            tuple((rows.get((title, key(name)), name), values) for name, values in table.rows),
        )

    return [block._replace(tables=tuple(map(respell, block.tables))) for block in baseline]

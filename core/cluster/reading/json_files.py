"""Reads communication.json, communication_matrix.json, and their forms for a whole cluster."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from lanescope.core.cluster.reading.entries import (
    TOTAL,
    Entries,
    GroupId,
    OpEntry,
    Transfer,
    millionths,
    optional_millionths,
    rank_number,
    rank_set,
    start_ns,
    step_number,
    whole_number,
)
from lanescope.core.errors import RefusedError
from lanescope.core.plain_file import opened

_TIMES = ("Transit Time(ms)", "Wait Time(ms)", "Synchronization Time(ms)", "Idle Time(ms)")
_SIZE, _TIME = "Transit Size(MB)", "Transit Time(ms)"
_MISSHAPEN = (ValueError, TypeError, KeyError, AttributeError, OverflowError)

# Is given the group, the op's name, the step, and the key and value of one entry.
_Adder = Callable[[GroupId, str, str, str | None, Any], None]


def read_times(path: Path, entries: Entries, of_cluster: bool = False) -> None:
    def add(group: GroupId, name: str, step: str, rank: str | None, entry: Any) -> None:
        times = entry["Communication Time Info"]
        transports = (entry.get("Communication Bandwidth Info") or {}).items()
        entries.ops.append(
            OpEntry(
                None if rank is None else rank_number(rank),
                group,
                name,
                step_number(step),
                start_ns(times.get("Start Timestamp(us)")),
                millionths(times["Elapse Time(ms)"]),
                tuple(optional_millionths(times.get(key)) for key in _TIMES),
                {key: _transfer(x) for key, x in transports if float(x.get(_SIZE) or 0)},
            )
        )

    _read(path, entries, add, of_cluster, is_keyed=of_cluster)


def read_matrix(path: Path, entries: Entries, of_cluster: bool = False) -> None:
    def add(group: GroupId, name: str, step: str, ends: str | None, entry: Any) -> None:
        cells = entry.get("Transport Type"), entry[_SIZE], entry[_TIME]
        entries.add_link(group, name, step, tuple(f"{ends}".split("-")), *cells)

    _read(path, entries, add, of_cluster, is_keyed=True)


def json_content(path: Path) -> dict[str, Any]:
    """Raises RefusedError."""
    with opened(path) as file:
        try:
            # The hook lets other threads run, which the parser alone does not.
            content = json.load(file, object_hook=lambda each: each)
        except (ValueError, RecursionError) as error:
            raise RefusedError(path, "unreadable", cause=str(error)) from error
    if not isinstance(content, dict):
        raise RefusedError(path, "bad_entries", count=1)
    return content


def _transfer(entry: Any) -> Transfer:
    sizes = (entry.get("Size Distribution") or {}).items()
    return Transfer(
        millionths(entry[_SIZE]),
        millionths(entry[_TIME]),
        optional_millionths(entry.get("Large Packet Ratio")),
        [(millionths(size), whole_number(count), millionths(ms)) for size, (count, ms) in sizes],
    )


def _read(path: Path, entries: Entries, add: _Adder, of_cluster: bool, is_keyed: bool) -> None:
    """A rank's file nests step, section and op; a cluster's nests group, step and op."""
    bad = 0

    def items(value: object) -> Iterator[tuple[str, Any]]:
        nonlocal bad
        if isinstance(value, dict):
            yield from value.items()
        else:
            bad += 1

    for outer, sections in json_content(path).items():
        group = GroupId(ranks=rank_set(outer), role=outer * (outer == "p2p"))
        for inner, ops in items(sections):
            for key, value in items(ops):
                name, _, hashed = key.partition("@")
                if name == TOTAL:
                    continue
                for entry in items(value) if is_keyed else [(None, value)]:
                    try:
                        step = inner if of_cluster else outer
                        add(group._replace(hash=hashed), name, step, *entry)
                    except _MISSHAPEN:
                        bad += 1
    entries.count_bad(path, bad)

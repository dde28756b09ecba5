"""What the profiler's communication files say, in whichever form they come."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from lanescope.core.errors import RefusedError
from lanescope.core.tables.column import MISSING
from lanescope.core.trace.rank_numbers import real_id
from lanescope.core.trace.schema import TIME_LIMIT

TOTAL = "Total Op Info"
# Beside each sum `<type>-total`, a matrix has some of its ops again.
_EXAMPLE = re.compile(r".*-(top\d+|middle|bottom\d+)")
_RANK = re.compile(r"\d{1,9}")
_LARGEST_AMOUNT = 2**53
MILLION = 10**6


class GroupId(NamedTuple):
    hash: str = ""
    ranks: tuple[int, ...] = ()
    role: str = ""


class Transfer(NamedTuple):
    bytes: int
    transit_ns: int
    large_ppm: int
    # Their size, their count and their time.
    packets: list[tuple[int, int, int]]


class OpEntry(NamedTuple):
    # None in a rank's own files.
    rank: int | None
    group: GroupId
    name: str
    step: int
    start: int
    elapsed: int
    # As TIMES.
    times: tuple[int, ...]
    by_transport: dict[str, Transfer]


class LinkEntry(NamedTuple):
    group: GroupId
    # An op, or a type of op.
    name: str
    step: int
    source: int
    target: int
    transport: str
    bytes: int
    transit_ns: int


@dataclass
class Entries:
    ops: list[OpEntry] = field(default_factory=list)
    links: list[LinkEntry] = field(default_factory=list)
    faults: list[RefusedError] = field(default_factory=list)

    def count_bad(self, path: Path, count: int) -> None:
        if count:
            self.faults.append(RefusedError(path, "bad_entries", count=count))

    def add_link(
        self, group: GroupId, name: str, step: object, ends: tuple[object, ...], *cells: object
    ) -> None:
        """`cells` are the transport, MB and ms. Raises ValueError."""
        if name not in (TOTAL, "total") and not _EXAMPLE.fullmatch(name):
            (source, target), (transport, size, time) = map(rank_number, ends), cells
            self.links.append(
                LinkEntry(
                    group,
                    name.removesuffix("-total"),
                    step_number(step),
                    source,
                    target,
                    f"{transport or ''}",
                    millionths(size),
                    millionths(time),
                )
            )


def millionths(value: object) -> int:
    """Makes ns of ms, and bytes of MB. Raises ValueError."""
    return _scaled(value, MILLION, _LARGEST_AMOUNT)


def optional_millionths(value: object) -> int:
    return MISSING if value is None else millionths(value)


def whole_number(value: object) -> int:
    return _scaled(value, 1, _LARGEST_AMOUNT)


def start_ns(microseconds: object) -> int:
    return MISSING if microseconds is None else _scaled(microseconds, 1000, TIME_LIMIT)


def _scaled(value: object, factor: int, limit: int) -> int:
    if not isinstance(value, int | float | str):
        raise ValueError(value)
    number = float(value)
    if not abs(number) * factor < limit:
        raise ValueError(value)
    # An epoch time has no digits to spare for the product.
    fraction, whole = math.modf(number)
    return int(whole) * factor + round(fraction * factor)


def step_number(value: object) -> int:
    """MISSING if it has no digits, as in a profile without steps. Raises ValueError."""
    text = f"{value}".strip().lower().removeprefix("step").lstrip("_")
    number = whole_number(text) if any(map(str.isdigit, text)) else MISSING
    return number if number >= 0 else MISSING


def rank_number(value: object) -> int:
    rank = real_id(f"{value}".strip().removesuffix(".0"))
    if rank is None or rank >= 2**31:
        raise ValueError(value)
    return rank


def rank_set(value: object) -> tuple[int, ...]:
    """From a list, or from text such as `(0, 1, 2)`."""
    text = f"{value}".strip()
    return tuple(sorted(set(map(int, _RANK.findall(text))))) if text[:1] in "([{" else ()


def mapping(value: object) -> Mapping[str, object]:
    return value if isinstance(value, dict) else {}


def listed(value: object) -> list[object]:
    return value if isinstance(value, list) else []

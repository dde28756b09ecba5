"""Text with numbers that move from one repeat to the next."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

NO_ID = 2**32 - 1
_PAUSE_US = 1000
_LINK_KEYS = (
    "id|correlation|correlation_id|connection_id|External id|Python id|Python parent id|Ev Idx"
    "|Sequence number"
)
# Marks a number in a CSV cell, where no key says what it is.
TIME_MARK, STEP_MARK = "\x01", "\x02"
_MOVING = re.compile(
    rf'(?:"(?:ts|Start Timestamp\(us\))": ?"?|{TIME_MARK})(?P<time>\d+)'
    rf'|(?:ProfilerStep#|"step(?=\d+":)|^step|{STEP_MARK})(?P<step>\d+)'
    r"|hcom_[A-Za-z]+__\d+_(?P<collective>\d+)"
    rf'|(?:"HostToDevice|"(?:{_LINK_KEYS})": ?"?)(?!{NO_ID}\b)(?P<link>\d+)(?![\w.])'
)


@dataclass(frozen=True)
class Period:
    """What the source covers, and how far each kind of number moves in one repeat."""

    first_us: int
    last_us: int
    strides: dict[str, int]

    @property
    def microseconds(self) -> int:
        return self.last_us - self.first_us + _PAUSE_US

    def stride(self, kind: str) -> int:
        return self.microseconds if kind == "time" else self.strides.get(kind, 1)


def _kind_and_value(found: re.Match[str]) -> tuple[str, int]:
    kind = str(found.lastgroup)
    value = int(found[kind])
    # Wide ids are made of times or hashes. Their stride would push the small ones out of range.
    return (f"{kind}{len(str(value))}" if kind == "link" and value > NO_ID else kind), value


def strides_in(texts: Iterable[str]) -> dict[str, int]:
    """For each kind of number, the least stride at which no two repeats share one."""
    values = defaultdict(list)
    for text in texts:
        for kind, value in map(_kind_and_value, _MOVING.finditer(text)):
            values[kind].append(value)
    return {kind: max(found) - min(found) + 1 for kind, found in values.items()}


def has_moving_numbers(text: str) -> bool:
    return bool(_MOVING.search(text))


class Template:
    def __init__(self, text: str, period: Period) -> None:
        values, strides = [], []

        def blank(found: re.Match[str]) -> str:
            kind, value = _kind_and_value(found)
            values.append(value)
            strides.append(period.stride(kind))
            return found[0].rstrip("0123456789").rstrip(TIME_MARK + STEP_MARK) + "%d"

        self._format = _MOVING.sub(blank, text.replace("%", "%%")).encode()
        self._values, self._strides = np.array(values, object), np.array(strides, object)

    def repeat(self, number: int) -> bytes:
        """Repeat 0 is the text itself."""
        return self._format % tuple(self._values + self._strides * number)

"""The columns of source lines and instructions, from rows whose values may be one for each core."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.operator.shapes import ShapeError
from lanescope.core.operator.values import LARGEST, is_missing, number, text
from lanescope.core.tables.texts import Coded

Row = dict[str, Any]
_HIDDEN, _INT, _FLOAT, _STRING, _PERCENT, _NESTED, _BREAKDOWN = 0, 1, 2, 3, 4, 5, 100
_SHARE = re.compile(r"(\b|_)(rate|ratio|percent|percentage)(\b|_)|%", re.IGNORECASE)
_PLAIN = frozenset((int, float, type(None)))
# A damaged list of cores must not make a small record fill the memory.
_MOST_BLANKS = 1 << 27
_REGISTERS = "GPR Count"


class Overall(Enum):
    """How the figures of several cores become one."""

    SUM = "sum"
    MEAN = "mean"
    MAX = "max"


class Field(NamedTuple):
    """Its arrays have a column for each core and a last for all of them; or only that last."""

    name: str
    numbers: Array | None = None
    # Beside numbers, what they break down into.
    texts: Coded | None = None
    is_percent: bool = False
    is_whole: bool = False
    overall: Overall = Overall.SUM


def of_core(cells: Array, cores: Sequence[str], core: str | None, missing: float) -> Array:
    """One column of a field's array. `core` is None for all cores."""
    if core is None or not cores or (core in cores and cells.shape[1] == 1):
        return cells[:, -1]
    if core in cores:
        return cells[:, cores.index(core)]
    return np.full(len(cells), missing, cells.dtype)


def read_fields(
    rows: Sequence[Row], codes: object, cores: int, skipped: Sequence[str]
) -> tuple[Field, ...]:
    """`codes` gives the type of each column, where the file has them. Raises ShapeError."""
    codes = codes if isinstance(codes, dict) else {}
    fields = []
    for name in dict.fromkeys(chain.from_iterable(rows)):
        code = number(codes.get(name))
        if name not in skipped and code != _HIDDEN:
            fields.append(_field(text(name) or name, code, [row.get(name) for row in rows], cores))
    return tuple(fields)


def reals(values: Sequence[Any]) -> Array:
    """NaN for what is missing."""
    found = _plain(values, (len(values),))
    return _plain([*map(_real, values)], (len(values),)) if found is None else found


def _plain(values: Sequence[Any], shape: tuple[int, ...]) -> Any:
    """None unless they are all numbers or null, in that shape. The profiler's -1 is missing."""
    try:
        found = np.array(values, np.float64)
    except (ValueError, TypeError, OverflowError):
        return None
    found[~(abs(found) < LARGEST) | (found == -1)] = np.nan
    return found if found.shape == shape else None


def text_of(value: object) -> str | None:
    if value is None or isinstance(value, str):
        return value
    return json.dumps(value, ensure_ascii=False)


def _real(value: object) -> float | None:
    return number(value.removesuffix("%") if isinstance(value, str) else value)


def _field(name: str, code: float | None, values: list[Any], cores: int) -> Field:
    is_share = code == _PERCENT or bool(_SHARE.search(name))
    overall = Overall.MEAN if is_share else Overall.MAX if name == _REGISTERS else Overall.SUM

    def numeric(cells: Array) -> Field:
        numbers = _merged(cells, overall)
        is_whole = not is_share and not (numbers > np.floor(numbers)).any()
        return Field(name, numbers, None, is_share, is_whole, overall)

    # Nearly always, each row has a number for each core.
    if code not in (_STRING, _NESTED, _BREAKDOWN):
        each = _plain(values, (len(values), cores))
        if each is not None:
            return numeric(np.pad(each, ((0, 0), (0, 1)), constant_values=np.nan))
    if code not in (_INT, _FLOAT, _PERCENT, _NESTED, _BREAKDOWN):
        guess = _guess(values)
        # Older files call a hit rate a string.
        code = _STRING if code == _STRING and not (is_share and guess == _FLOAT) else guess
    if code == _NESTED:
        return Field(name, texts=_coded([text_of(value) for value in values], len(values)))
    width = cores if any(isinstance(value, list) for value in values) else 0
    if len(values) * width - sum(len(v) for v in values if isinstance(v, list)) > _MOST_BLANKS:
        raise ShapeError
    cells = [cell for value in values for cell in _spread(value, width)]
    if code == _STRING:
        return Field(name, texts=_coded(_texts(cells, width), len(values)))
    if code == _BREAKDOWN:
        parts = [cell if isinstance(cell, dict) else {} for cell in cells]
        shares = reals([part.get("Percent") for part in parts]).reshape(-1, width + 1)
        reasons = _coded(_reasons(parts, width), len(values))
        return Field(name, _merged(shares, Overall.MEAN), reasons, True, overall=Overall.MEAN)
    return numeric(reals(cells).reshape(-1, width + 1))


def _guess(values: list[Any]) -> int:
    for value in values:
        cells = value if isinstance(value, list) else (value,)
        if _PLAIN.issuperset(map(type, cells)):  # spares millions of the tests below
            continue
        for cell in cells:
            if isinstance(cell, dict | list):
                return _BREAKDOWN if isinstance(cell, dict) and "Percent" in cell else _NESTED
            if isinstance(cell, str) and not is_missing(cell) and _real(cell) is None:
                return _STRING
    return _FLOAT


def _spread(value: Any, cores: int) -> list[Any]:
    """A cell for each core, then one for all that is None until worked out. A scalar fills all."""
    if isinstance(value, list):
        return value[:cores] + [None] * (max(cores - len(value), 0) + 1)
    return [value] * (cores + 1)


def _merged(numbers: Array, overall: Overall) -> Array:
    """Fills in the last column."""
    each = numbers[:, :-1]
    known = np.count_nonzero(~np.isnan(each), axis=1)
    if overall == Overall.MAX:
        whole = np.fmax.reduce(each, axis=1, initial=-np.inf)
    else:
        whole = np.nansum(each, axis=1) / (known.clip(1) if overall == Overall.MEAN else 1)
    is_open = np.isnan(numbers[:, -1]) & (known > 0)
    numbers[is_open, -1] = whole[is_open].round(6)
    return numbers


def _texts(cells: list[Any], cores: int) -> list[str | None]:
    texts = [text_of(cell) for cell in cells]
    for last in range(cores, len(texts), cores + 1) if cores else ():
        texts[last] = ", ".join(dict.fromkeys(filter(None, texts[last - cores : last]))) or None
    return texts


def _reasons(parts: list[Row], cores: int) -> list[str | None]:
    texts: list[str | None] = []
    total: Counter[str] = Counter()
    for place, part in enumerate(parts):
        details = part.get("Details")
        pairs = details.items() if isinstance(details, dict) else ()
        counts = Counter({reason: round(number(count) or 0) for reason, count in pairs})
        if place % (cores + 1) == cores:
            counts, total = counts or total, Counter()
        else:
            total += counts
        texts.append(", ".join(f"{name}: {n}" for name, n in (+counts).most_common()) or None)
    return texts


def _coded(texts: list[str | None], rows: int) -> Coded:
    codes, table = Coded.of(texts)
    return Coded(codes.reshape(rows, -1), table)

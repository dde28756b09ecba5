"""Single values of an operator's files, from their mixed spellings."""

import re

from lanescope.core.operator.model import CUBE, MIX, VECTOR, Number

_MISSING = {"", "na", "n/a"}
_OP_TYPES = {"aic": CUBE, "aiv": VECTOR, CUBE: CUBE, VECTOR: VECTOR, MIX: MIX}
_ADVICE_NUMBER = re.compile(r"^\d+[).]\s+")
# What a JSON escape can spell, but no encoding can write.
_SURROGATE = re.compile("[\ud800-\udfff]")
_LARGEST_WHOLE = 2**53
# No counter lies beyond these. Within them, no sum or quotient of figures can overflow.
_SMALLEST, LARGEST = 1e-30, 1e30


def number(value: object) -> Number:
    """A JSON number of a believable size, or a text that spells one."""
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        return None
    try:
        found = float(value)
    except (ValueError, OverflowError):
        return None
    return found if _SMALLEST < abs(found) < LARGEST or not found else None


def ratio(value: object, scale: float = 1) -> Number:
    """In a ratio, -1 stands for missing."""
    found = number(value)
    if found is None or found < 0:
        return None
    # Rounded, so that a fraction's digits only move.
    return found if scale == 1 else number(round(found * scale, 12))


def whole(value: object) -> int | None:
    """An id or a count. -1 stands for missing."""
    found = ratio(value)
    return int(found) if found is not None and found % 1 == 0 and found < _LARGEST_WHOLE else None


def is_missing(value: object) -> bool:
    return value is None or (isinstance(value, str) and value.strip().lower() in _MISSING)


def text(value: object) -> str | None:
    if is_missing(value) or not isinstance(value, str | int | float):
        return None
    return _SURROGATE.sub("\ufffd", str(value).strip())


def op_type(value: object) -> str | None:
    name = text(value)
    return name and _OP_TYPES.get(name.lower(), name)


def unit_name(value: object) -> str:
    return (text(value) or "").lower()


def family(value: object) -> str | None:
    """A chip's name stands for its family too."""
    name = text(value)
    for mark, found in (("910A5|950", "910A5"), ("910B|910_93", "910B"), ("310P", "310P")):
        if name and re.search(mark, name, re.IGNORECASE):
            return found
    return name


def advice(value: object) -> tuple[str, ...]:
    """From a list of texts, or from one text of numbered lines. Each line comes once."""
    texts = map(text, value if isinstance(value, list) else [value])
    lines = (line.strip() for each in texts if each for line in each.splitlines())
    return tuple(dict.fromkeys(_ADVICE_NUMBER.sub("", line) for line in lines if line))

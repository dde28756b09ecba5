"""How much an op sends, from the args of its slice."""

import re

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING
from lanescope.core.trace.arg_columns import arg_columns
from lanescope.core.trace.model import Trace

_BITS = re.compile(r"\d{1,3}")
_BYTES = {"byte": 1, "char": 1, "bool": 1, "half": 2, "short": 2, "float": 4, "int": 4}
_BYTES |= {"double": 8, "long": 8}
_MOST_ELEMENTS = 2**48


def message_bytes(trace: Trace, ids: Array, count_key: str, type_key: str) -> Array:
    args = arg_columns(trace, ids, integers=[count_key], texts=[type_key])
    counts, types = args.integers[count_key], args.texts[type_key]
    widths = np.array([*(_width(types.texts[n]) for n in range(len(types.texts))), 0])[types.codes]
    is_known = (widths > 0) & (counts >= 0) & (counts < _MOST_ELEMENTS)
    return np.where(is_known, counts * widths, MISSING)


def _width(data_type: str) -> int:
    """0 if it is unknown."""
    bits = _BITS.search(data_type)
    return int(bits[0]) // 8 if bits else _BYTES.get(data_type.lower(), 0)

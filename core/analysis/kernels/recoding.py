"""Brings texts from several string tables into one, so that their codes compare."""

from collections.abc import Callable

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.native.interning import SLACK, Pool
from lanescope.core.tables.texts import NO_TEXT, Coded


def recoded(
    coded: Coded, pool: Pool, narrow: Callable[[Array, Array, Array], None] | None = None
) -> Array:
    """The pool's code for each row. `narrow` may move the texts' starts and ends inwards."""
    is_used = coded.used()
    used, text = np.flatnonzero(is_used[:-1]), np.append(coded.texts.text, np.zeros(SLACK, "u1"))
    starts, ends = coded.texts.starts[used], coded.texts.starts[used + 1]
    if narrow:
        narrow(text, starts, ends)
    codes = np.full(len(is_used), NO_TEXT, np.int32)
    codes[used] = pool.add_spans(text, starts, ends - starts)
    return codes[coded.codes]

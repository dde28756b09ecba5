"""New codes for texts: from one string table for several, or for several columns together."""

from collections.abc import Callable, Sequence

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


def distinct_rows(keys: Sequence[Array]) -> tuple[Array, Array]:
    """A number for each row, equal where all keys are; and a row of each number."""
    count, width = len(keys[0]), 4 * len(keys)
    rows = np.zeros((count + SLACK, len(keys)), np.int32)
    for place, key in enumerate(keys):
        rows[:count, place] = key
    numbers = Pool().add_spans(
        rows.ravel().view(np.uint8), np.arange(count) * width, np.full(count, width)
    )
    samples = np.zeros(numbers.max(initial=-1) + 1, np.int64)
    samples[numbers] = np.arange(count)
    return numbers, samples

"""Names without the parts that differ from step to step, or from process to process."""

from collections.abc import Sequence

import numpy as np

from lanescope.core.native.compiler import I64, U8, Array, OutI64, OutU8, kernel
from lanescope.core.native.interning import SLACK, Pool
from lanescope.core.tables.texts import NO_TEXT, Coded, Texts

# A counter follows these: `ProfilerStep#12`, `hcom_allReduce__503_17_1`.
_COUNTED = ("ProfilerStep#", "Iteration ", "hcom_")
_BEFORE_ADDRESS = b" at 0x"


def lasting_codes(texts: Texts, pool: Pool, chosen: Array | slice = slice(None)) -> Array:
    """As `Texts.added_to`, for the lasting parts."""
    is_counted = np.logical_or.reduce([texts.starting_with(each) for each in _COUNTED])
    text = np.append(texts.text, np.zeros(SLACK, np.uint8))
    starts, lengths = texts.starts[:-1][chosen].copy(), np.diff(texts.starts)[chosen]
    _shorten(
        *(text, starts, lengths, is_counted[:-1][chosen].view(np.uint8)),
        *(_flags(b"0123456789_# "), _flags(b"0123456789abcdefABCDEF")),
        np.frombuffer(_BEFORE_ADDRESS, np.uint8),
    )
    return pool.add_spans(text, starts, lengths)


def joined(sides: Sequence[Coded], are_names: bool = True) -> Coded:
    """One after the other, with one table of texts."""
    pool, codes = Pool(), []
    for side in sides:
        used, shared = np.flatnonzero(side.used()[:-1]), np.full(len(side.texts) + 1, NO_TEXT)
        add = lasting_codes if are_names else Texts.added_to
        shared[used] = add(side.texts, pool, used)
        codes.append(shared.astype(np.int32)[side.codes])
    return Coded(np.concatenate(codes), Texts.pooled(pool))


def _flags(characters: bytes) -> Array:
    return np.bincount(np.frombuffer(characters, np.uint8), minlength=256).astype(np.uint8)


@kernel
def _shorten(
    text: OutU8, starts: I64, lengths: OutI64, is_counted: U8, counter: U8, digit: U8, before: U8
) -> None:
    """`<method of type object at 0x7f3a>` keeps its closing bracket."""
    for index in range(len(starts)):
        start, end = starts[index], starts[index] + lengths[index]
        if is_counted[index]:
            while counter[text[end - 1]]:
                end -= 1
        elif end > start and text[end - 1] == 0x3E:
            address = end - 1
            while address > start and digit[text[address - 1]]:
                address -= 1
            cut = address - len(before)
            is_address = cut > start
            for at in range(len(before)):
                is_address = is_address and text[cut + at] == before[at]
            if is_address:
                text[cut], end = text[end - 1], cut + 1
        lengths[index] = end - start

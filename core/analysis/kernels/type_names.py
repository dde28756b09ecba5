"""A kernel's type, where only its name tells it."""

from functools import partial

import numpy as np

from lanescope.core.analysis.kernels.recoding import recoded
from lanescope.core.native.bits import byte_at
from lanescope.core.native.compiler import U8, Array, OutI64, inlined, kernel
from lanescope.core.native.interning import Pool
from lanescope.core.tables.texts import NO_TEXT, Coded, Texts

_SPACE, _COLON, _UNDERSCORE, _ZERO, _NINE, _Z, _N, _L = b" :_09ZNL"
_ANGLE, _ANGLE_END, _ROUND, _ROUND_END, _SQUARE, _SQUARE_END = b"<>()[]"


def function_names(names: Coded) -> Coded:
    """`void at::native::add<float>(int)` gives `add`."""
    return _parts(names, is_function=True)


def with_op_types(types: Coded, names: Coded, communicates: Array) -> Coded:
    """Fills the gaps of ops as the profiler does: `hcom_send__271_0_1` gives `hcom_send_`."""
    rows = np.flatnonzero(communicates & (types.codes == NO_TEXT))
    if not len(rows):
        return types
    pool = Pool()
    codes = recoded(types, pool)
    codes[rows] = recoded(_parts(names.at(rows), is_function=False), pool)
    return Coded(codes, Texts.pooled(pool))


def _parts(names: Coded, is_function: bool) -> Coded:
    pool = Pool()
    return Coded(recoded(names, pool, partial(_narrow, is_function)), Texts.pooled(pool))


@inlined
def _is_digit(text: Array, at: int) -> bool:
    return _ZERO <= byte_at(text, at) <= _NINE


@inlined
def _without_numbers(text: Array, start: int, end: int) -> tuple[int, int]:
    """Drops the group, the op's number and its repeat."""
    for _ in range(3):
        at = end - 1
        while at > start and _is_digit(text, at):
            at -= 1
        if start < at < end - 1 and byte_at(text, at) == _UNDERSCORE:
            end = at
    return start, end


@inlined
def _mangled_name(text: Array, start: int, end: int) -> tuple[int, int]:
    """In `_ZN2at6native3addIfEEvi`, the last of the leading parts, each after its length."""
    at, is_nested = start + 2, byte_at(text, start + 2) == _N
    at += is_nested
    at += byte_at(text, at) == _L
    first, last = start, end
    while at < end and _is_digit(text, at):
        length = 0
        while at < end and _is_digit(text, at) and length < end:
            length, at = 10 * length + byte_at(text, at) - _ZERO, at + 1
        if not 0 < length <= end - at:
            break
        first, last = at, at + length
        at = last if is_nested else end
    return first, last


@inlined
def _function_name(text: Array, start: int, end: int) -> tuple[int, int]:
    """The last word outside brackets, up to the parameters. A name without any stays whole."""
    first, last, depth, in_word, is_code = start, end, 0, False, False
    for at in range(start, end):
        byte = byte_at(text, at)
        if byte in (_ANGLE, _ROUND, _SQUARE):
            depth, in_word, is_code = depth + 1, False, True
        elif byte in (_ANGLE_END, _ROUND_END, _SQUARE_END):
            depth = max(depth - 1, 0)
            if not depth and byte == _ROUND_END and byte_at(text, at + 1) != _COLON:
                break
        elif byte in (_SPACE, _COLON):
            in_word, is_code = False, is_code or byte == _COLON
        elif not depth:
            first, last, in_word = first if in_word else at, at + 1, True
    return (first, last) if is_code else (start, end)


@kernel
def _narrow(is_function: bool, text: U8, starts: OutI64, ends: OutI64) -> None:
    for index in range(len(starts)):
        start, end = starts[index], ends[index]
        if not is_function:
            starts[index], ends[index] = _without_numbers(text, start, end)
        elif byte_at(text, start) == _UNDERSCORE and byte_at(text, start + 1) == _Z:
            starts[index], ends[index] = _mangled_name(text, start, end)
        else:
            starts[index], ends[index] = _function_name(text, start, end)

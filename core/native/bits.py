"""Machine operations that numba lacks. Portable: LLVM picks the instructions.

Reads from a byte buffer take no negative index, and are bounds-checked like any other when
checking is on.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import float64, int64
from numba.core import cgutils
from numba.extending import intrinsic

from lanescope.core.native.compiler import CHECKED, Array, inlined

BLOCK = 32
_BYTE, _WORD = ir.IntType(8), ir.IntType(64)
_VECTOR = ir.VectorType(_BYTE, BLOCK)


def _address(context: Any, builder: Any, signature: Any, args: Any, kind: Any, size: int) -> Any:
    buffer = context.make_array(signature.args[0])(context, builder, args[0])
    if CHECKED:
        for edge in (args[1], builder.add(args[1], _WORD(size - 1))):
            cgutils.do_boundscheck(context, builder, edge, buffer.nitems)
    return builder.bitcast(builder.gep(buffer.data, [args[1]]), kind.as_pointer())


def _byte_at(_: Any, buffer: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = _address(context, builder, signature, args, _BYTE, 1)
        return builder.zext(builder.load(address), _WORD)

    return int64(buffer, int64), emit


def _word_at(_: Any, buffer: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, signature, args, _WORD, 8), align=1)

    return int64(buffer, int64), emit


def _put_word(_: Any, buffer: Any, index: Any, word: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[2], _address(context, builder, signature, args, _WORD, 8), align=1)
        return args[2]

    return int64(buffer, int64, int64), emit


def _bytes_between(_: Any, buffer: Any, index: Any, low: Any, high: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        def repeated(value: Any) -> Any:
            lanes = ir.VectorType(ir.IntType(32), BLOCK)
            one = builder.insert_element(_VECTOR(None), builder.trunc(value, _BYTE), _WORD(0))
            return builder.shuffle_vector(one, one, lanes(None))

        block = builder.load(_address(context, builder, signature, args, _VECTOR, BLOCK), align=1)
        above_low = builder.sub(block, repeated(args[2]))
        inside = builder.icmp_unsigned("<=", above_low, repeated(builder.sub(args[3], args[2])))
        return builder.zext(builder.bitcast(inside, ir.IntType(BLOCK)), _WORD)

    return int64(buffer, int64, int64, int64), emit


def _trailing_zeros(_: Any, word: Any) -> Any:
    return int64(int64), lambda _, builder, __, args: builder.cttz(args[0], ir.IntType(1)(0))


def _leading_zeros(_: Any, word: Any) -> Any:
    return int64(int64), lambda _, builder, __, args: builder.ctlz(args[0], ir.IntType(1)(0))


def _wrapping_product(_: Any, left: Any, right: Any) -> Any:
    return int64(int64, int64), lambda _, builder, __, args: builder.mul(*args)


def _multiply_add(_: Any, left: Any, right: Any, added: Any) -> Any:
    return float64(float64, float64, float64), lambda _, builder, __, args: builder.fma(*args)


byte_at: Callable[[Array, int], int] = intrinsic(_byte_at)
word_at: Callable[[Array, int], int] = intrinsic(_word_at)
put_word: Callable[[Array, int, int], int] = intrinsic(_put_word)
# Bit k is set where low <= buffer[index + k] <= high, for the next BLOCK bytes.
bytes_between: Callable[[Array, int, int, int], int] = intrinsic(_bytes_between)
trailing_zeros: Callable[[int], int] = intrinsic(_trailing_zeros)
leading_zeros: Callable[[int], int] = intrinsic(_leading_zeros)
wrapping_product: Callable[[int, int], int] = intrinsic(_wrapping_product)
# Rounded once.
multiply_add: Callable[[float, float, float], float] = intrinsic(_multiply_add)


def word_of(text: bytes) -> int:
    """What `short_word` gives for this text of up to 8 ASCII characters."""
    return int.from_bytes(text, "little")


@inlined
def short_word(buffer: Array, start: int, length: int) -> int:
    """The first `length` bytes, at most 8, as one number."""
    word = word_at(buffer, start)
    return word if length >= 8 else word & ((1 << (8 * length)) - 1)


@inlined
def mix(state: int, word: int) -> int:
    """One step of a 64-bit hash. For a given state, no two words give the same result."""
    state = wrapping_product(state ^ word, 0x2545F4914F6CDD1D)
    state ^= (state >> 32) & 0xFFFFFFFF
    state = wrapping_product(state, 0x5851F42D4C957F2D)
    return state ^ ((state >> 29) & 0x7FFFFFFFF)


@inlined
def hash_bytes(state: int, buffer: Array, start: int, length: int) -> int:
    state = mix(state, length)
    while length > 8:
        state = mix(state, word_at(buffer, start))
        start += 8
        length -= 8
    return mix(state, short_word(buffer, start, length))

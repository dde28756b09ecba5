"""Machine operations that numba lacks.

Reads from a byte buffer take no negative index, and are bounds-checked like any other when
checking is on.
"""

from collections.abc import Callable

from lanescope.core.native.compiler import Array, inlined, intrinsic

BLOCK = 32

byte_at: Callable[[Array, int], int] = intrinsic("byte_at")
word_at: Callable[[Array, int], int] = intrinsic("word_at")
put_word: Callable[[Array, int, int], int] = intrinsic("put_word")
# Bit k is set where low <= buffer[index + k] <= high, for the next BLOCK bytes.
bytes_between: Callable[[Array, int, int, int], int] = intrinsic("bytes_between")
trailing_zeros: Callable[[int], int] = intrinsic("trailing_zeros")
leading_zeros: Callable[[int], int] = intrinsic("leading_zeros")
wrapping_product: Callable[[int, int], int] = intrinsic("wrapping_product")
# Rounded once.
multiply_add: Callable[[float, float, float], float] = intrinsic("multiply_add")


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

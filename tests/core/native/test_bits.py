import numpy as np
import pytest

from lanescope.core.native.bits import BLOCK, bytes_between, short_word, word_of
from lanescope.core.native.compiler import U8, kernel

TEXT = np.frombuffer(b'x12"/:9\xb1' + bytes(BLOCK - 8) + b"0", np.uint8)


@kernel
def digits_and_word(text: U8, at: int, length: int) -> tuple[int, int]:
    return bytes_between(text, at, ord("0"), ord("9")), short_word(text, at, length)


def test_a_block_is_compared_at_once():
    assert digits_and_word(TEXT, 0, 0) == (0b1000110, 0)
    assert digits_and_word(TEXT, 1, 3) == (0b100011 | 1 << BLOCK - 1, word_of(b'12"'))


@pytest.mark.parametrize("at", [-1, 2])
def test_the_suite_runs_with_bounds_checking(at):
    with pytest.raises(IndexError):
        digits_and_word(TEXT, at, 1)

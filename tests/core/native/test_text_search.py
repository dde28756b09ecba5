import random

import numpy as np
import pytest

from lanescope.core.native.text_search import containing, text_order


def table_of(strings):
    encoded = [each.encode() for each in strings]
    starts = np.cumsum([0, *map(len, encoded)], dtype=np.int64)
    return np.frombuffer(b"".join(encoded), np.uint8), starts


def word(rng, letters, longest):
    return "".join(rng.choices(letters, k=rng.randint(0, longest)))


@pytest.mark.parametrize("seed", range(4))
def test_containing_agrees_with_python(seed):
    rng, letters = random.Random(seed), ["aAb", "aAzZ@[`{", "aB算子", "aéÉ"][seed]
    for _ in range(300):
        strings = [word(rng, letters, rng.choice([3, 90])) for _ in range(rng.randint(0, 12))]
        wanted = rng.choice([word(rng, letters, 3), *strings[:1]])
        for fold in (str, str.lower):
            table, match_case = table_of(strings), fold is str
            assert containing(*table, wanted, match_case).tolist() == [
                fold(wanted) in fold(each) for each in strings
            ]
            assert containing(*table, wanted, match_case, whole=True).tolist() == [
                fold(wanted) == fold(each) for each in strings
            ]


def test_the_order_agrees_with_python_however_long_the_common_start():
    rng = random.Random(0)
    for _ in range(200):
        prefix = word(rng, "xX", 30)
        strings = [prefix + word(rng, "aAb_算", 10) for _ in range(rng.randint(0, 40))]
        assert [strings[n] for n in text_order(*table_of(strings))] == sorted(
            strings, key=str.lower
        )

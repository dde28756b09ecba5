import random

import numpy as np
import pytest

from lanescope.core.tables.export import export_table
from lanescope.core.text import english
from lanescope.core.training.media.slicing import SliceError, default_slice, part_of, part_table

VALUES = np.arange(120).reshape(2, 3, 4, 5)


def test_any_slice_is_what_numpy_gives():
    rng = random.Random(1)
    for _ in range(500):
        ranges, entries, words = rng.sample(range(4), rng.randint(0, 2)), [], []
        for dimension, size in enumerate(VALUES.shape):
            ends = [rng.choice([None, rng.randint(-7, 7)]) for _ in range(2)]
            parts = [*ends, rng.choice([None, -2, -1, 1, 3])][: rng.randint(2, 3)]
            index, span = rng.randrange(-size, size), " :".join(str(p).strip("None") for p in parts)
            entries.append(slice(*parts) if dimension in ranges else index)
            words.append(span if dimension in ranges else str(index))
        part = part_of(VALUES, f" [{' , '.join(words)}] ")
        assert part.values.ravel().tolist() == VALUES[tuple(entries)].ravel().tolist()
        indices = [list(np.arange(VALUES.shape[d])[entries[d]]) for d in sorted(ranges)]
        assert [list(each) for each in part[1:] if each is not None] == indices


@pytest.mark.parametrize(
    ("shape", "text", "table"),
    [
        ((), "[]", (1, 1)),
        ((3,), "[:]", (3, 1)),
        ((3, 4), "[:, :]", (3, 4)),
        ((2, 2, 3, 4), "[0, 0, :, :]", (3, 4)),
    ],
)
def test_the_default_shows_the_last_two_dimensions(shape, text, table):
    assert default_slice(shape) == text
    assert part_of(np.zeros(shape), text).values.shape == table


def test_brackets_are_optional_and_may_be_chinese():
    for text in ("1,2,:,0", "【1，2，：，0】"):
        assert part_of(VALUES, text).values.ravel().tolist() == VALUES[1, 2, :, 0].tolist()


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("[0, :, :]", "count"),
        ("[]", "count"),
        ("[2, 0, :, :]", "range"),
        ("[0, -4, :, :]", "range"),
        ("[0, :, :, :]", "slices"),
        ("[0, 0, ::0, :]", "step"),
        ("[0, 0, :, :,]", "entry"),
        ("[0, 0.5, :, :]", "entry"),
        ("[0, 1_0, :, :]", "entry"),
        ("[0, 1+1, :, :]", "entry"),
        ("[0, ..., :, :]", "entry"),
        ("[0, 0, 1:2:3:4, :]", "entry"),
        ("[0, 0, :, len('a')]", "entry"),
        (f"[0, 0, :, {'9' * 5000}]", "entry"),
    ],
)
def test_invalid_input_says_why(text, code):
    with pytest.raises(SliceError) as raised:
        part_of(VALUES, text)
    assert raised.value.code == code
    assert raised.value.text(english)


def test_an_export_has_the_tensors_own_indices(tmp_path):
    part = part_of(VALUES.astype(np.float32), "[0, 0, 3:1:-1, 4:]")
    export_table(part_table(part, "int32"), None, tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text(
        "utf-8-sig"
    ) == "row,column,value,not_finite\n3,4,19,\n2,4,14,\n"
    for value in (1.5, True, 2**64 - 1):
        table = part_table(part_of(np.array(value), "[]"), str(np.array(value).dtype))
        assert list(table.cells()) == [(None, None, value, None)]

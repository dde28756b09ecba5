"""The distinct texts of a column. Its cells are numbers, so sorting makes no Python strings."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.native.interning import Pool
from lanescope.core.native.text_search import containing, text_order


class Texts:
    def __init__(self) -> None:
        self._pool = Pool()

    @classmethod
    def of(cls, strings: Sequence[str]) -> tuple["Texts", Array]:
        """The texts, and each string's code."""
        texts = cls()
        return texts, texts._pool.add_all([each.encode(errors="replace") for each in strings])

    def __len__(self) -> int:
        return len(self._pool)

    def __getitem__(self, code: int) -> str:
        return self._pool.get(code).decode(errors="replace")

    def add_from(self, text: Array, starts: Array, wanted: Array) -> Array:
        """Takes chosen entries of a string table, and returns their codes."""
        padded = np.concatenate([text, np.zeros(8, np.uint8)])
        return self._pool.add_spans(padded, starts[wanted], starts[wanted + 1] - starts[wanted])

    @cached_property
    def _starts(self) -> Array:
        return np.append(self._pool.entries["start"], len(self._pool.text))

    @cached_property
    def ranks(self) -> Array:
        """Each code's place in alphabetical order."""
        ranks = np.empty(len(self), np.int32)
        ranks[text_order(self._pool.text, self._starts)] = np.arange(len(self))
        return ranks

    def keep_order(self) -> None:
        """Sorts as the texts were added, and not by the alphabet."""
        self.ranks = np.arange(len(self), dtype=np.int32)

    def containing(self, text: str) -> Array:
        return containing(self._pool.text, self._starts, text).view(np.bool_)

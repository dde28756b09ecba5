"""The distinct texts of a column. Its cells are numbers, so sorting makes no Python strings."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.native.interning import SLACK, Pool
from lanescope.core.native.text_search import containing, text_order

# The code of a cell without a value. Arrays by code have a last entry for it.
NO_TEXT = -1


class Texts:
    """A string table: UTF-8 strings back to back, where each starts, and where the last ends."""

    def __init__(self, text: Array, starts: Array) -> None:
        self.text, self.starts = text, starts if len(starts) else np.zeros(1, np.int64)

    @classmethod
    def pooled(cls, pool: Pool) -> "Texts":
        return cls(pool.text, np.append(pool.entries["start"], len(pool.text)))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, code: int) -> str:
        start, end = self.starts[code : code + 2]
        return self.text[start:end].tobytes().decode(errors="replace")

    def strings(self, codes: Array) -> Array:
        """An array of objects, with None for NO_TEXT. Each distinct text is decoded once."""
        distinct, places = np.unique(codes, return_inverse=True)
        found, is_known = np.empty(len(distinct), object), distinct != NO_TEXT
        found[is_known] = self.decoded(distinct[is_known])
        return found[places]

    def decoded(self, codes: Array) -> list[str]:
        spans = zip(self.starts[codes].tolist(), self.starts[codes + 1].tolist(), strict=True)
        text = self.text.data
        return [str(text[start:end], "utf-8", "replace") for start, end in spans]

    def added_to(self, pool: Pool, chosen: Array | slice = slice(None)) -> Array:
        """The pool's codes for the chosen texts."""
        padded = np.append(self.text, np.zeros(SLACK, np.uint8))
        return pool.add_spans(padded, self.starts[:-1][chosen], np.diff(self.starts)[chosen])

    @cached_property
    def ranks(self) -> Array:
        """Each code's place in alphabetical order."""
        ranks = np.full(len(self) + 1, NO_TEXT, np.int32)
        ranks[text_order(self.text, self.starts)] = np.arange(len(self))
        return ranks

    def keep_order(self) -> None:
        """Sorts as the texts were added, and not by the alphabet."""
        self.ranks = np.append(np.arange(len(self), dtype=np.int32), np.int32(NO_TEXT))

    def containing(self, text: str, match_case: bool = False) -> Array:
        return _by_code(containing(self.text, self.starts, text, match_case))

    def equal_to(self, text: str, match_case: bool = True) -> Array:
        return _by_code(containing(self.text, self.starts, text, match_case, whole=True))

    def starting_with(self, text: str, match_case: bool = True) -> Array:
        return self._matching_at(text, self.starts[:-1], match_case)

    def ending_with(self, text: str, match_case: bool = True) -> Array:
        return self._matching_at(text, self.starts[1:] - len(text.encode()), match_case)

    def _matching_at(self, text: str, places: Array, match_case: bool) -> Array:
        wanted = text.encode()
        codes = np.flatnonzero(np.diff(self.starts) >= len(wanted))
        cases = (wanted, wanted) if match_case else (wanted.lower(), wanted.upper())
        for offset, (one, other) in enumerate(zip(*cases, strict=True)):
            found = self.text[places[codes] + offset]
            codes = codes[(found == one) | (found == other)]
        matches = np.zeros(len(self) + 1, np.bool_)
        matches[codes] = True
        return matches


def _by_code(found: Array) -> Array:
    return np.append(found.view(np.bool_), False)


class Coded(NamedTuple):
    """A text for each row."""

    codes: Array
    texts: Texts

    @classmethod
    def of(cls, strings: Sequence[str | None]) -> "Coded":
        """Without a kernel: loading the first takes longer than a small table does."""
        known: dict[str, int] = {}
        codes = [
            NO_TEXT if each is None else known.setdefault(each, len(known)) for each in strings
        ]
        encoded = [each.encode(errors="replace") for each in known]
        text = np.frombuffer(b"".join([*encoded, bytes(SLACK)]), np.uint8)[:-SLACK]
        return cls(np.array(codes, np.int32), Texts(text, np.cumsum([0, *map(len, encoded)])))

    def used(self) -> Array:
        """A flag for each code."""
        flags = np.zeros(len(self.texts) + 1, np.bool_)
        flags[self.codes] = True
        return flags

    def at(self, rows: Array) -> "Coded":
        return Coded(self.codes[rows], self.texts)

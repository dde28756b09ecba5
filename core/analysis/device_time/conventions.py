"""What differs between platforms, as resources/device_time.toml has it."""

import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from lanescope.core.analysis.roles import Platform
from lanescope.core.native.compiler import Array
from lanescope.core.tables.texts import Coded, Texts
from lanescope.resources import FOLDER

_TESTS = {"contains": Texts.containing, "starts": Texts.starting_with}


@dataclass(frozen=True)
class Conventions:
    copies_are_work: bool
    hidden_receives_are_bubble: bool
    # Names of sets.
    ops: list[str]
    receive_names: list[str]
    receive_ops: list[str]
    order: list[str]
    rules: list[dict[str, Any]]


@cache
def _file() -> dict[str, Any]:
    return tomllib.loads((FOLDER / "device_time.toml").read_text("utf-8"))


def conventions_of(platform: Platform) -> Conventions:
    return Conventions(**_file()[platform.name.lower()])


class Matcher:
    """Tests some of the texts of a table, which may hold a million others."""

    def __init__(self, coded: Coded) -> None:
        texts, is_used = coded.texts, coded.used()
        self._size, self._used = len(is_used), np.flatnonzero(is_used[:-1])
        lengths = np.diff(texts.starts)
        text = texts.text[: texts.starts[-1]][np.repeat(is_used[:-1], lengths)]
        self._texts = Texts(text, np.append(0, np.cumsum(lengths[self._used])))

    def in_any(self, *sets: str) -> Array:
        """A flag for each code of the table."""
        found = np.zeros(len(self._texts) + 1, np.bool_)
        for name in sets:
            for test, words in _file()["sets"][name].items():
                for word in words:
                    found |= _TESTS[test](self._texts, word, False)
        flags = np.zeros(self._size, np.bool_)
        flags[self._used] = found[:-1]
        return flags

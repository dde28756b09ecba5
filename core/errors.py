"""Failures that are explained to the user."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from lanescope.core.text import Translate, english

T = TypeVar("T")


class RefusedError(Exception):
    """An input that cannot be used. `code` picks the text `refused.<code>`."""

    def __init__(self, path: Path | str, code: str, **details: object) -> None:
        super().__init__(path, code)
        self.path = Path(path)
        self.code = code
        self.details = details

    @classmethod
    def unreadable(cls, path: Path, error: OSError) -> "RefusedError":
        if isinstance(error, FileNotFoundError):
            return cls(path, "missing")
        return cls(path, "unreadable", cause=error.strerror or str(error))

    def cause(self, translate: Translate = english) -> str:
        return translate(f"refused.{self.code}", **self.details)

    def text(self, translate: Translate = english) -> str:
        return f"{self.path}: {self.cause(translate)}"

    def __str__(self) -> str:
        return self.text()


class CancelledError(Exception):
    """The user stopped the work."""


def attempt(work: Callable[[], T]) -> T | RefusedError:
    """For work on another thread, whose refusal is a result like any other."""
    try:
        return work()
    except RefusedError as refusal:
        return refusal

"""Failures that are explained to the user."""

import errno
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from lanescope.core.text import Translate, english

T = TypeVar("T")
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def reason(error: OSError) -> str:
    return error.strerror or str(error)


class RefusedError(Exception):
    """An input that cannot be used. `code` picks the text `refused.<code>`.

    A detail that is itself a text is a function of `Translate`, so that it has the same language.
    """

    def __init__(self, path: Path | str, code: str, **details: object) -> None:
        super().__init__(path, code)
        self.path = Path(path)
        self.code = code
        self.details = details

    @classmethod
    def unreadable(cls, path: Path, error: OSError) -> "RefusedError":
        if isinstance(error, FileNotFoundError):
            return cls(path, "missing")
        return cls(path, "unreadable", cause=reason(error))

    @classmethod
    def no_data(
        cls, path: Path, table: str, needs: Callable[[Translate], str] | None = None
    ) -> "RefusedError":
        """`needs` tells how to collect the data, in place of the text `analysis.<table>.needs`."""
        needs = needs or (lambda translate: translate(f"analysis.{table}.needs"))
        return cls(path, "no_data", table=table, needs=needs)

    def worded_details(self, translate: Translate = english) -> dict[str, object]:
        return {key: x(translate) if callable(x) else x for key, x in self.details.items()}

    @classmethod
    def unwritable(cls, path: Path, error: OSError) -> "RefusedError":
        return cls(path, "unwritable", cause=reason(error))

    def detached(self) -> "RefusedError":
        """For keeping: its tracebacks would keep all that its callers held."""
        self.__traceback__ = self.__cause__ = self.__context__ = None
        return self

    def cause(self, translate: Translate = english) -> str:
        return translate(f"refused.{self.code}", **self.worded_details(translate))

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
        return refusal.detached()

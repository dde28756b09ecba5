"""The formats that a timeline comes in. Each is a module that fits `Format`, and an entry here."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from lanescope.core.operator.container import is_container
from lanescope.core.trace.database.file import SQLITE_MAGIC
from lanescope.core.trace.ftrace.recognising import is_ftrace_text

if TYPE_CHECKING:
    from lanescope.core.native.compiler import Array
    from lanescope.core.trace.arg_values import ArgValues
    from lanescope.core.trace.indexer.builder import IndexBuilder
    from lanescope.core.trace.indexer.inputs import Inputs
    from lanescope.core.trace.model import Trace

TRACE_EVENT, DATABASE, FTRACE_TEXT = "trace_event", "database", "ftrace_text"
EMBEDDED = "embedded"


class Format(Protocol):
    # The room that index and working files take, as a share of a typical input.
    DISK_SHARE: float

    def read(
        self, inputs: "Inputs", builder: "IndexBuilder", progress: Callable[[float], None]
    ) -> str:
        """Fills the builder. Returns the refusal to give if nothing in it can be drawn."""

    def slice_args(self, trace: "Trace", index: int, files: list[Path]) -> dict[str, Any]:
        """Raises OSError or ValueError if the files no longer hold the slice."""

    def all_args(
        self, trace: "Trace", files: list[Path], text: str, /
    ) -> Iterator[tuple[int, dict[str, Any] | str]]:
        """Each slice's args, as they are or already as the text of `details.args_texts`.

        Slices whose args cannot hold `text`, in any case, may be left out.
        """

    def fill_args(
        self, trace: "Trace", ids: "Array", files: list[Path], values: "ArgValues"
    ) -> None:
        """Puts in the args of each slice, under its place in `ids`. Raises as `slice_args` does."""


def _trace_event() -> Format:
    from lanescope.core.trace.trace_event import format

    return format


def _database() -> Format:
    from lanescope.core.trace.database import format

    return format


def _ftrace_text() -> Format:
    from lanescope.core.trace.ftrace import format

    return format


def _embedded() -> Format:
    from lanescope.core.trace import embedded

    return embedded


class _Entry(NamedTuple):
    fits: Callable[[bytes], bool]
    # Late, since readers need numpy.
    load: Callable[[], Format]


# The first that fits the start of a file's content reads it.
_FORMATS = {
    DATABASE: _Entry(lambda head: head.startswith(SQLITE_MAGIC), _database),
    EMBEDDED: _Entry(is_container, _embedded),
    FTRACE_TEXT: _Entry(is_ftrace_text, _ftrace_text),
    TRACE_EVENT: _Entry(lambda _: True, _trace_event),
}


def format_of(head: bytes) -> str:
    return next(name for name, entry in _FORMATS.items() if entry.fits(head))


def load_format(name: str) -> Format:
    return _FORMATS[name].load()

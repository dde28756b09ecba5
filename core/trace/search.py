"""Finds slices: first the names that match, then the slices that bear them."""

import os
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass

import numpy as np

from lanescope.core.children import Child
from lanescope.core.native.compiler import I32, U8, Array, OutI32, kernel
from lanescope.core.native.text_search import containing
from lanescope.core.trace.model import Trace

# The child's exit status.
SOURCE_CHANGED = 3


@dataclass(frozen=True)
class Query:
    text: str
    match_case: bool = False
    whole_name: bool = False
    is_regex: bool = False
    in_args: bool = False

    @property
    def pattern(self) -> re.Pattern[str]:
        """Raises re.error."""
        text = self.text if self.is_regex else re.escape(self.text)
        return re.compile(text, re.MULTILINE | (0 if self.match_case else re.IGNORECASE))


class SearchError(Exception):
    """`args[0]` is the text key of the cause."""


class Search:
    """Regular expressions and args can take any time, so they run in a child that can be killed."""

    def __init__(self, query: Query) -> None:
        self.query = query
        self._child = Child("lanescope.core.trace.search_worker", hears_errors=False)

    def cancel(self) -> None:
        self._child.cancel()

    def run(self, traces: Sequence[Trace]) -> list[Array]:
        """For each trace the ids of its matches, ascending."""
        query = self.query
        if query.is_regex or query.in_args:
            return self._run_in_child(traces)
        return [with_names(trace, matching_names(trace, query)) for trace in traces]

    def _run_in_child(self, traces: Sequence[Trace]) -> list[Array]:
        places = [
            {
                "files": list(map(str, (each.entry.source, *each.entry.parts))),
                "folder": str(each.entry.folder),
            }
            for each in traces
        ]
        request = {"query": asdict(self.query), "traces": places, "parent": os.getpid()}
        output = self._child.ask(request).read()
        if status := self._child.wait():
            raise SearchError(
                "search.source_changed" if status == SOURCE_CHANGED else "search.failed"
            )
        numbers, found = np.frombuffer(output, np.int32), []
        for _ in traces:
            found.append(numbers[1 : 1 + numbers[0]])
            numbers = numbers[1 + numbers[0] :]
        return found


def matching_names(trace: Trace, query: Query) -> Array:
    """A 1 for each entry of the string table that matches."""
    if query.is_regex:
        test = query.pattern.fullmatch if query.whole_name else query.pattern.search
        return np.array([bool(test(text)) for text in trace.all_text()], np.uint8)
    table = trace.columns.text, trace.columns.text_starts
    return containing(*table, query.text, query.match_case, query.whole_name)


def with_names(trace: Trace, names: Array) -> Array:
    if not names.any():
        return np.empty(0, np.int32)
    ids = np.empty(len(trace.columns.name) + 1, np.int32)  # only what is filled costs memory
    return ids[: _collect(trace.columns.name, names, ids)]


@kernel
def _collect(name: I32, wanted: U8, ids: OutI32) -> int:
    count, last = 0, np.uint32(len(wanted) - 1)
    for index in range(len(name)):
        ids[np.uint64(count)] = index
        count += wanted[min(np.uint32(name[index]), last)]
    return count

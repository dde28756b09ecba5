"""The time span of a trace, without events at time 0 that plainly lost their clock."""

from collections import Counter

from lanescope.core.trace.manifest import Manifest
from lanescope.core.trace.schema import TIME_LIMIT

_NS_PER_MINUTE = 60 * 10**9


class Extent:
    def __init__(self) -> None:
        self._first_ns, self._last_ns = TIME_LIMIT, -TIME_LIMIT
        self._zeros = self._last_zero_end = 0

    def add(self, first_ns: int, last_ns: int, zeros: int, last_zero_end: int) -> None:
        """The span of events that do not start at 0, then the count and end of those that do."""
        self._first_ns, self._last_ns = min(self._first_ns, first_ns), max(self._last_ns, last_ns)
        self._zeros += zeros
        self._last_zero_end = max(self._last_zero_end, last_zero_end)

    def report(self, manifest: Manifest, notices: Counter[str]) -> None:
        first_ns, last_ns = self._first_ns, self._last_ns
        if first_ns <= last_ns and first_ns > max(_NS_PER_MINUTE, 100 * (last_ns - first_ns)):
            notices["zero_ts"] = self._zeros
        elif self._zeros:
            first_ns, last_ns = min(first_ns, 0), max(last_ns, self._last_zero_end)
        manifest.first_ns, manifest.last_ns = first_ns, last_ns

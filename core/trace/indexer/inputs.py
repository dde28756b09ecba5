"""The files of one rank, as a reader meets them."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from lanescope.core.errors import RefusedError
from lanescope.core.trace.cache import unpacked_file
from lanescope.core.trace.source import TYPICAL_PACKING, GzipSource, Source, is_gzip

# Faults of the machine or of the whole rank, which leaving out one file does not cure.
_FATAL = {"too_large"}


class Inputs:
    def __init__(self, paths: Sequence[Path], folder: Path) -> None:
        self.paths, self.folder = paths, folder
        self._packed = [is_gzip(path) for path in paths]
        stored = [path.stat().st_size for path in paths]
        self._sizes = [
            size * (TYPICAL_PACKING if packed else 1)
            for size, packed in zip(stored, self._packed, strict=True)
        ]
        self.stored_bytes, self.expected_bytes = sum(stored), sum(self._sizes)
        self.unpacked_bytes = sum(map(int.__mul__, self._sizes, self._packed))

    def fraction(self, part: int, done: float) -> float:
        """Of all the files, when this share of one is done."""
        return (sum(self._sizes[:part]) + done * self._sizes[part]) / max(self.expected_bytes, 1)

    def read_each(self, read: Callable[[int, Source], None], notices: Counter[str]) -> None:
        """A file that `read` refuses costs that file only, unless all are refused."""
        refusals = []
        for part, path in enumerate(self.paths):
            unpacked = unpacked_file(self.folder, part)
            try:
                with GzipSource(path, unpacked) if self._packed[part] else Source(path) as source:
                    read(part, source)
                    if source.fault:
                        notices[source.fault] = 1
            except RefusedError as refusal:
                if refusal.code in _FATAL:
                    raise
                refusals.append(refusal)
        if len(refusals) == len(self.paths):
            raise refusals[0]
        notices["skipped_file"] += len(refusals)

"""Recognises a rank by its content, so that what the user made follows a moved profile."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from lanescope.core.trace.discovery import RankSource

_SAMPLES, _SAMPLE_BYTES = 8, 1 << 14


def fingerprint(source: RankSource) -> str:
    """Saved views are filed under it: changing it needs a migration."""
    digest = hashlib.sha256()
    for path in source.files():
        with suppress(OSError), path.open("rb") as file:
            size = file.seek(0, 2)
            digest.update(str(size).encode())
            for sample in range(_SAMPLES):
                file.seek(max(size - _SAMPLE_BYTES, 0) * sample // (_SAMPLES - 1))
                digest.update(file.read(_SAMPLE_BYTES))
    return digest.hexdigest()[:32]


def of_copy(original: str, number: int) -> str:
    """The fingerprint of a rank that has `number` copies of itself before it in its profile."""
    return hashlib.sha256(f"{original} {number}".encode()).hexdigest()[:32] if number else original


def number_copies(sources: Sequence[RankSource]) -> dict[Path, int]:
    """That number for each, so that it does not depend on which is indexed first."""
    sizes = [source.size() for source in sources]
    counts, seen, numbers = Counter(sizes), Counter[str](), {}
    for source, size in zip(sources, sizes, strict=True):
        if counts[size] > 1:
            content = fingerprint(source)
            numbers[source.path] = seen[content]
            seen[content] += 1
    return numbers

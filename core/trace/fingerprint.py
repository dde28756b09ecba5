"""Recognises a rank by its content, so that what the user made follows a moved profile."""

import hashlib
from contextlib import suppress

from lanescope.core.trace.discovery import RankSource

_SAMPLES, _SAMPLE_BYTES = 8, 1 << 14


def fingerprint(source: RankSource) -> str:
    """Saved views are filed under it: changing it needs a migration."""
    digest = hashlib.sha256()
    files = sorted(source.path.rglob("*.csv")) if source.path.is_dir() else [source.path]
    for path in (*files, *source.parts):
        with suppress(OSError), path.open("rb") as file:
            size = file.seek(0, 2)
            digest.update(str(size).encode())
            for sample in range(_SAMPLES):
                file.seek(max(size - _SAMPLE_BYTES, 0) * sample // (_SAMPLES - 1))
                digest.update(file.read(_SAMPLE_BYTES))
    return digest.hexdigest()[:32]

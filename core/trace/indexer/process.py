"""Drives an indexing child: cancel is immediate, memory comes back, a crash costs one trace."""

import json
import logging
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path

from lanescope.core.children import Child
from lanescope.core.errors import RefusedError
from lanescope.core.trace.indexer.tuning import Tuning

log = logging.getLogger(__name__)

# The share that is done, or None while kernels compile.
Progress = Callable[[float | None], None]


class IndexerProcess(Child):
    """Starts on first use and serves one trace after another."""

    def __init__(self) -> None:
        super().__init__("lanescope.core.trace.indexer.worker", hears_errors=True)

    def build(
        self,
        path: Path,
        folder: Path,
        tuning: Tuning,
        progress: Progress,
        parts: Sequence[Path] = (),
    ) -> None:
        files = [str(file) for file in (path, *parts)]
        request = {"files": files, "folder": str(folder), "tuning": asdict(tuning)}
        for line in self.ask(request):
            match json.loads(line) if line.startswith(b'{"') and line.endswith(b"\n") else line:
                case {"progress": done}:
                    progress(done)
                case {"compiling": _}:
                    progress(None)
                case {"finished": _}:
                    return
                case {"refused": code, "details": details}:
                    raise RefusedError(path, code, **details)
                case {"failed": cause, "traceback": traceback}:
                    log.error("Indexing %s failed\n%s", path, traceback)
                    raise RefusedError(path, "indexer_failed", cause=cause)
                case other:
                    log.warning("Indexer: %r", other)
        raise RefusedError(path, "indexer_died", status=self.wait())

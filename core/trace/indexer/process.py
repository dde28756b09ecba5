"""Drives an indexing child: cancel is immediate, memory comes back, a crash costs one trace."""

import json
import logging
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from lanescope.core.errors import CancelledError, RefusedError
from lanescope.core.trace.indexer.tuning import Tuning

log = logging.getLogger(__name__)

# The share that is done, or None while kernels compile.
Progress = Callable[[float | None], None]


class IndexerProcess:
    """Starts on first use and serves one trace after another."""

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None
        self._cancelled = False
        self._lock = threading.Lock()

    def build(
        self,
        path: Path,
        folder: Path,
        tuning: Tuning,
        progress: Progress,
        parts: Sequence[Path] = (),
    ) -> None:
        child = self._start()
        assert child.stdin and child.stdout
        files = [str(file) for file in (path, *parts)]
        request = {"files": files, "folder": str(folder), "tuning": asdict(tuning)}
        with suppress(OSError):  # a dead child shows below
            child.stdin.write(json.dumps(request).encode() + b"\n")
            child.stdin.flush()
        for line in child.stdout:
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
        status = child.wait()
        self.close()
        if self._cancelled:
            raise CancelledError
        raise RefusedError(path, "indexer_died", status=status)

    def cancel(self) -> None:
        """From any thread."""
        with self._lock:
            self._cancelled = True
            if self._child:
                self._child.kill()

    def close(self) -> None:
        with self._lock:
            child, self._child = self._child, None
        if child:
            with suppress(OSError), child:
                child.kill()

    def _start(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._cancelled:
                raise CancelledError
            self._child = self._child or subprocess.Popen(
                # -P: modules in the current folder, which may be the input's, are not ours.
                [sys.executable, "-P", "-m", "lanescope.core.trace.indexer.worker"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
            return self._child

"""One of our modules running in a child process, which any thread can kill."""

import json
import os
import subprocess
import sys
import threading
from contextlib import suppress
from typing import IO

from lanescope.core.errors import CancelledError


class Child:
    def __init__(self, module: str, hears_errors: bool) -> None:
        """With `hears_errors`, what the child writes to standard error is among its replies."""
        self._module, self._hears_errors = module, hears_errors
        self._process: subprocess.Popen[bytes] | None = None
        self._cancelled = False
        self._lock = threading.Lock()

    def ask(self, request: object) -> IO[bytes]:
        """Sends a line of JSON, starting the child if need be. Returns its replies."""
        with self._lock:
            if self._cancelled:
                raise CancelledError
            process = self._process = self._process or subprocess.Popen(
                # -P: modules in the current folder, which may be the input's, are not ours.
                [sys.executable, "-P", "-m", self._module],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT if self._hears_errors else subprocess.DEVNULL,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        assert process.stdin and process.stdout
        with suppress(OSError):  # a dead child shows as the end of its replies
            process.stdin.write(json.dumps(request).encode() + b"\n")
            process.stdin.flush()
        return process.stdout

    def wait(self) -> int:
        """After the replies have ended: the exit status. Raises CancelledError."""
        status = self._process.wait() if self._process else 0
        self.close()
        if self._cancelled:
            raise CancelledError
        return status

    def cancel(self) -> None:
        with self._lock:
            self._cancelled = True
            if self._process:
                self._process.kill()

    def close(self) -> None:
        with self._lock:
            process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()

"""Asks the Ascend driver, always through a child process: its calls can hang or crash."""

import os
import re
import shutil
import subprocess
import sys
import threading
from contextlib import suppress

import psutil

from lanescope.core.children import Child
from lanescope.core.errors import CancelledError
from lanescope.core.hardware.npu_smi import ChipKey

TIMEOUT_S = 10
# Where the driver installs npu-smi. Often only root has it on the PATH.
_DRIVER_PROGRAMS = "/usr/local/sbin"
_ADDRESS = re.compile(rb"^address (\d+) (\d+) ([\da-f.:]+)\r?$", re.MULTILINE)


class QueryError(Exception):
    """`code` picks the text `hardware.failure.<code>`."""

    def __init__(self, code: str, **details: object) -> None:
        super().__init__(code)
        self.code, self.details = code, details


class Queries:
    """Each blocks its caller. Any thread may cancel, which is final."""

    def __init__(self) -> None:
        self._dcmi = Child("lanescope.core.hardware.dcmi", hears_errors=False)
        self._npu_smi: subprocess.Popen[bytes] | None = None
        self._lock, self._is_cancelled = threading.Lock(), False

    def npu_smi(self) -> str | None:
        """Its output, or None where it is not installed. Raises QueryError."""
        program = shutil.which(
            "npu-smi", path=os.pathsep.join([*os.get_exec_path(), _DRIVER_PROGRAMS])
        )
        if not program:
            return None
        process = self._start(program)
        try:
            output = process.communicate(timeout=TIMEOUT_S)[0].decode(errors="replace")
        except subprocess.TimeoutExpired:
            _end(process)
            with suppress(subprocess.TimeoutExpired):
                process.communicate(timeout=1)
            raise QueryError("timeout", seconds=TIMEOUT_S) from None
        if process.returncode:
            said = output.strip().rpartition("\n")[2]
            raise QueryError("status", status=process.returncode, said=said[:200])
        return output

    def addresses(self) -> dict[ChipKey, str]:
        """Those that the library gave before it ended, in whatever way."""
        try:
            output = self._dcmi.ask(TIMEOUT_S).read()
        except (CancelledError, OSError):
            return {}
        finally:
            self._dcmi.close()
        return {(int(npu), int(chip)): ip.decode() for npu, chip, ip in _ADDRESS.findall(output)}

    def cancel(self) -> None:
        self._dcmi.cancel()
        with self._lock:
            self._is_cancelled = True
            if self._npu_smi and self._npu_smi.poll() is None:
                _end(self._npu_smi)

    def _start(self, program: str) -> subprocess.Popen[bytes]:
        with self._lock:
            # One that is stuck in the driver cannot even be killed. More would only pile up.
            if self._is_cancelled or (self._npu_smi and self._npu_smi.poll() is None):
                raise QueryError("timeout", seconds=TIMEOUT_S)
            try:
                self._npu_smi = subprocess.Popen(
                    [program, "info"],
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    env=_users_environment(),
                    creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
                )
            except OSError as error:
                raise QueryError("start", cause=error.strerror) from error
            return self._npu_smi


def _users_environment() -> dict[str, str]:
    """A frozen build puts its own libraries first, and they may not suit the system's programs."""
    environment = dict(os.environ)
    if getattr(sys, "frozen", False):
        environment["LD_LIBRARY_PATH"] = environment.pop("LD_LIBRARY_PATH_ORIG", "")
    return environment


def _end(process: subprocess.Popen[bytes]) -> None:
    """With all that it started, since npu-smi may be a script around the real one."""
    started: list[psutil.Process] = []
    with suppress(psutil.Error):
        started = psutil.Process(process.pid).children(recursive=True)
    for kill in (process.kill, *(each.kill for each in started)):
        with suppress(psutil.Error, OSError):
            kill()

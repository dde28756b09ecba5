"""The log file, which has the tracebacks that users are spared."""

import logging
from pathlib import Path

from lanescope.core.folders import data_folder

_MOST_BYTES = 1 << 20


def log_file() -> Path:
    return data_folder() / "lanescope.log"


class _Handler(logging.Handler):
    """Touches the disk only when there is something to say, and never fails."""

    def emit(self, record: logging.LogRecord) -> None:
        path = log_file()
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if path.exists() and path.stat().st_size > _MOST_BYTES:
                path.replace(path.with_suffix(".old.log"))
            with path.open("a", encoding="utf-8", errors="backslashreplace") as file:
                file.write(self.format(record) + "\n")
        except OSError:
            pass


def start_log() -> Path:
    logging.basicConfig(format="%(asctime)s %(name)s: %(message)s", handlers=[_Handler()])
    logging.captureWarnings(True)
    return log_file()

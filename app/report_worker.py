"""The child that writes a report for the window. It answers with why it could not, or nothing."""

import json
import logging
import os
import sys
import threading
from functools import partial
from pathlib import Path

from lanescope.app.commands import load_qt
from lanescope.app.logs import start_log
from lanescope.app.report_command import write_report
from lanescope.core.errors import RefusedError
from lanescope.core.text import catalog, fill


def _end_with_window() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def _translated(language: str, key: str, /, **values: object) -> str:
    """Without Qt, since a refusal may come before it has started."""
    return fill(catalog(language)[key], values)


def main() -> None:
    start_log()
    paths, baseline, output, language = json.loads(sys.stdin.buffer.readline())
    threading.Thread(target=_end_with_window, daemon=True).start()
    try:
        load_qt()
        write_report(list(map(Path, paths)), list(map(Path, baseline)), Path(output), language)
        print(json.dumps([]))
    except RefusedError as refusal:
        details = refusal.worded_details(partial(_translated, language))
        print(json.dumps([f"{refusal.path}", refusal.code, details], default=str))
    except Exception:
        logging.exception("Writing the report failed")
        sys.exit(1)


if __name__ == "__main__":
    main()

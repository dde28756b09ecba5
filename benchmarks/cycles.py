"""python -m benchmarks.cycles PATH... [--cycles N]

Opens each path in the window, looks at every dock and closes it, again and again.
"""

import argparse
import gc
import threading
from pathlib import Path
from typing import TYPE_CHECKING

import psutil

from benchmarks.window import longest_stall_until, window_on

if TYPE_CHECKING:
    from lanescope.app.window import MainWindow

_REPORTS = 4
# Imports, caches and the allocator's pools fill during these.
_WARM_CYCLES = 20


def _settle(window: "MainWindow") -> None:
    longest_stall_until(lambda: window.is_idle)


def _look_and_close(window: "MainWindow", cycle: int) -> None:
    """One dock each time, so that all have their turn."""
    _settle(window)
    names = list(filter(window.docks.can_show, window.docks.by_name))
    window.docks.bring_back(names[cycle % len(names)])
    _settle(window)
    window.close_profile()
    _settle(window)


def _held(window: "MainWindow") -> str:
    from PySide6.QtCore import QObject

    gc.collect()
    process = psutil.Process()
    memory = process.memory_info()
    counts = {
        "MiB": (memory.rss - memory.shared) >> 20,
        "objects": len(gc.get_objects()),
        "Qt objects": len(window.findChildren(QObject)),
        "descriptors": process.num_fds(),
        "threads": threading.active_count(),
        "children": len(process.children(recursive=True)),
    }
    return ", ".join(f"{count:,} {name}" for name, count in counts.items())


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--cycles", type=int, default=200)
    options = parser.parse_args()
    with window_on(options.paths[0]) as window:
        _look_and_close(window, 0)
        for path in options.paths:
            for cycle in range(-_WARM_CYCLES, options.cycles + 1):
                window.open([path])
                _look_and_close(window, cycle)
                if cycle >= 0 and cycle % max(options.cycles // _REPORTS, 1) == 0:
                    print(f"{path.name}, after {cycle}: {_held(window)}", flush=True)


if __name__ == "__main__":
    main()

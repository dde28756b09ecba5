"""Opens an operator as the command does, and prints the times that `benchmarks.operator` lists.

Its arguments are the file, and the time at which this process was started.
"""

import json
import sys
import time
from pathlib import Path

from benchmarks.timing import usual_seconds
from benchmarks.window import longest_stall_until, window_on


def main() -> None:
    with window_on(Path(sys.argv[1])) as window:
        panels = window.operator_docks.panels

        def is_drawn() -> bool:
            in_sight = [panel for panel in panels.values() if panel.is_in_sight]
            return len(in_sight) > 1 and not any(panel.hint.isVisible() for panel in in_sight)

        longest_stall_until(is_drawn)
        first = time.time() - float(sys.argv[2])
        longest_stall_until(lambda: window.is_idle)
        started = time.perf_counter()
        window.docks.bring_back("source")
        stall = longest_stall_until(lambda: bool(panels["source"].view))
        source = time.perf_counter() - started
        grid = panels["source"].instructions.grid
        bar = grid.verticalScrollBar()

        def turn_page() -> None:
            bar.setValue((bar.value() + bar.maximum() // 7) % (bar.maximum() + 1))
            grid.viewport().grab()

        print(json.dumps([first, source, stall, usual_seconds(turn_page)]))


if __name__ == "__main__":
    main()

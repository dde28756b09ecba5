"""Opens a cluster as the command does, and prints the times that `benchmarks.cluster` lists.

Its arguments are the profile, and the time at which this process was started.
"""

import json
import sys
import time
from pathlib import Path

from benchmarks.window import longest_stall_until, window_on


def main() -> None:
    with window_on(Path(sys.argv[1])) as window:
        from lanescope.widgets.cluster.state import cluster_state

        page = window.lazy_panels["cluster_summary"]
        window.resize(1920, 1080)
        stalls = [longest_stall_until(lambda: page.state is not None)]
        window.docks.bring_back("cluster_summary")
        state = cluster_state(page.state)
        stalls.append(longest_stall_until(lambda: bool(state.cluster) or state.is_stopped))
        if not state.cluster or state.cluster.refusals:
            raise SystemExit("Not every rank was gathered.")
        stalls.append(longest_stall_until(page.panel.content.isVisible))
        print(json.dumps({"seconds": time.time() - float(sys.argv[2]), "stall": max(stalls)}))


if __name__ == "__main__":
    main()

"""The child process that indexes. Requests and replies are JSON lines."""

import gc
import json
import os
import queue
import sys
import threading
import traceback
from pathlib import Path
from typing import Any

from lanescope.core.errors import RefusedError
from lanescope.core.trace.indexer.tuning import Tuning


def _send(**reply: object) -> None:
    sys.stdout.write(json.dumps(reply) + "\n")
    sys.stdout.flush()


def _listen(requests: queue.SimpleQueue[dict[str, Any]]) -> None:
    """Ends the process, even in mid-job, as soon as the parent is gone."""
    for line in sys.stdin:
        requests.put(json.loads(line))
    os._exit(0)


def main() -> None:
    # Collecting while numba loads costs a fifth of the start-up and frees nothing.
    gc.disable()
    from lanescope.core.native.compiler import on_compile
    from lanescope.core.trace.indexer.build import build_index

    requests: queue.SimpleQueue[dict[str, Any]] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    while True:
        request = requests.get()
        path, *parts = map(Path, request["files"])
        folder, tuning = Path(request["folder"]), Tuning(**request["tuning"])
        try:
            with on_compile(lambda: _send(compiling=True)):
                build_index(path, folder, tuning, lambda done: _send(progress=done), parts)
            if sys.platform == "win32":  # it will not rename a folder that has a mapped file
                gc.collect()
            _send(finished=True)
        except RefusedError as refusal:
            _send(refused=refusal.code, details=refusal.details)
        except Exception as error:
            _send(failed=repr(error), traceback=traceback.format_exc())
        gc.collect()
        gc.freeze()


if __name__ == "__main__":
    main()

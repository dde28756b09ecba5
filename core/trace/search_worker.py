"""The child process that searches by regular expression, and in args.

It reads one request, and writes for each trace a count and that many slice ids, as int32.
"""

import atexit
import json
import os
import signal
import sys
from pathlib import Path

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.trace.cache import CacheEntry
from lanescope.core.trace.details import SourceChangedError, args_texts
from lanescope.core.trace.manifest import Manifest
from lanescope.core.trace.model import Trace
from lanescope.core.trace.search import SOURCE_CHANGED, Query, matching_names, with_names


def find(trace: Trace, query: Query) -> Array:
    ids = with_names(trace, matching_names(trace, query))
    if not query.in_args or not len(trace.columns.name):
        return ids
    texts = args_texts(trace, "" if query.is_regex else query.text)
    if query.is_regex:
        search = query.pattern.search
        found = (index for index, text in texts if search(text))
    elif query.match_case:
        found = (index for index, text in texts if query.text in text)
    else:
        wanted = query.text.casefold()
        found = (index for index, text in texts if wanted in text.casefold())
    is_match = np.zeros(len(trace.columns.name), np.bool_)
    is_match[ids] = is_match[np.fromiter(found, np.int32)] = True
    return np.flatnonzero(is_match).astype(np.int32)


def _end_with(parent: int) -> None:
    """A regular expression may never end. It keeps other threads waiting, but lets signals in."""
    if sys.platform != "win32":
        signal.signal(signal.SIGALRM, lambda *_: os.getppid() == parent or os._exit(1))
        signal.setitimer(signal.ITIMER_REAL, 0.2, 0.2)
        # While Python shuts down there is no handler, and the signal would spoil the exit status.
        atexit.register(signal.setitimer, signal.ITIMER_REAL, 0)


def main() -> int:
    request = json.loads(sys.stdin.readline())
    # Not asked of the system: the window may have died while this process was starting.
    _end_with(request["parent"])
    for place in request["traces"]:
        source, *parts = map(Path, place["files"])
        entry = CacheEntry(source, parts, Path(place["folder"]))
        manifest = Manifest() if source.is_dir() else Manifest.read(entry.folder)
        if manifest is None:
            return 1
        try:
            ids = find(Trace(entry, manifest, None), Query(**request["query"]))
        except SourceChangedError:
            return SOURCE_CHANGED
        sys.stdout.buffer.write(np.int32(len(ids)).tobytes() + ids.tobytes())
    return 0


if __name__ == "__main__":
    sys.exit(main())

"""Small traces for tests."""

import json
import tempfile
from pathlib import Path

from lanescope.core.trace.cache import CacheEntry
from lanescope.core.trace.indexer.build import build_index
from lanescope.core.trace.indexer.tuning import Tuning
from lanescope.core.trace.manifest import Manifest
from lanescope.core.trace.model import Trace


def event(ph, name, ts, pid=1, tid=1, **more):
    return {"ph": ph, "name": name, "ts": ts, "pid": pid, "tid": tid, **more}


def complete(name, ts, dur, **more):
    return event("X", name, ts, dur=dur, **more)


def flow(flow_id, start, end, from_tid=1, to_tid=2, cat="launch"):
    return [
        event("s", cat, start, tid=from_tid, id=flow_id, cat=cat),
        event("f", cat, end, tid=to_tid, id=flow_id, cat=cat, bp="e"),
    ]


def write_trace(folder, content, name=None):
    """`content` is bytes, or anything that json can write."""
    path = Path(folder, name) if name else Path(tempfile.mkdtemp(dir=folder), "trace.json")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return path


def index_here(path, *parts, **tuning):
    """Indexes in this process, which spares the start of a child."""
    entry = CacheEntry(path, parts)
    with entry.building() as folder:
        build_index(path, folder, Tuning(**tuning), parts=parts)
    manifest = Manifest.read(entry.folder)
    return Trace(entry, manifest, manifest.rank)

"""The settings, and the manifest of an index."""

import gzip
import json
import os
from functools import partial
from pathlib import Path
from unittest.mock import patch

from lanescope.app.recent import add_recent, recent_items
from lanescope.core import stored
from lanescope.core.settings import Settings
from lanescope.core.trace.manifest import FILE_NAME, Manifest
from tests.fuzzing.mutating import damaged_bytes, damaged_text, damaged_value

SETTINGS = {
    "version": 1,
    "theme": "dark",
    "cache_limit_gb": 7,
    "colours": {"a": "#123456"},
    "recent": [["runs/one", "runs/two"], ["/a.json"]],
}


def fuzz_settings(rng, folder):
    if rng.random() < 0.6:
        content = json.dumps(damaged_value(SETTINGS, rng)).encode()
    else:
        content = damaged_text(json.dumps(SETTINGS).encode(), rng)
    (folder / "settings.json").write_bytes(content)
    os.environ["LANESCOPE_DATA_DIR"] = str(folder)
    with patch.object(os, "fsync", bool), patch.object(stored.log, "disabled", True):
        settings = Settings()
        assert settings.cache_limit_gb >= 1
        assert all(recent_items(settings.get("recent", [])))
        settings.file.update(partial(add_recent, [Path("new")]))
    saved = settings.file.read()
    assert recent_items(saved["recent"])[0] == [Path("new")]
    if settings.file.set_aside:
        assert settings.file.set_aside.read_bytes() == content
    else:
        assert saved.keys() >= json.loads(content).keys() - {"version"}


def fuzz_manifest(rng, folder):
    """Whatever is damaged, an index is either taken as it was written or not at all."""
    (folder / "start").write_bytes(b"12345678")
    written = Manifest("trace_event", slices=12, rank=3, notices={"overlap": 2})
    written.write(folder)
    file, kind = folder / FILE_NAME, rng.random()
    if kind < 0.5:
        file = rng.choice((file, folder / "start"))
        file.write_bytes(damaged_bytes(file.read_bytes(), rng))
        assert Manifest.read(folder) in (None, written)
    else:  # with a sound checksum, as from another version
        text = gzip.decompress(file.read_bytes())
        other = json.dumps(damaged_value(json.loads(text), rng)).encode()
        file.write_bytes(gzip.compress(other if kind < 0.8 else damaged_text(text, rng)))
        Manifest.read(folder)

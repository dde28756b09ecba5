"""Keeps the demo in the user's data folder."""

import hashlib
from pathlib import Path

from lanescope.core.errors import RefusedError
from lanescope.core.folders import data_folder


def prepare_demo() -> Path:
    """Writes the demo once for each version of its generator, so that its index is reused."""
    from lanescope.core.demo import writer

    folder = data_folder() / "demo"
    stamp = folder / ".complete"
    try:
        sources = sorted(Path(writer.__file__).parent.rglob("*.py"))
        version = hashlib.sha256(b"".join(map(Path.read_bytes, sources))).digest()
        if not (stamp.exists() and stamp.read_bytes() == version and any(folder.glob("rank*"))):
            stamp.unlink(missing_ok=True)
            writer.write_demo(folder)
            stamp.write_bytes(version)
    except OSError as error:
        raise RefusedError.unwritable(folder, error) from error
    return folder

"""What an index says about itself. Reading it needs no numpy, so `info` starts fast."""

import gzip
import json
import zlib
from dataclasses import asdict, dataclass, field
from pathlib import Path

# Packed for the sake of gzip's checksum: a changed digit would still be JSON.
FILE_NAME = "manifest.json.gz"
_SAMPLED_BYTES = 1 << 17


@dataclass
class Manifest:
    # One of `formats`.
    format: str = ""
    slices: int = 0
    instants: int = 0
    flows: int = 0
    counter_samples: int = 0
    first_ns: int = 0
    last_ns: int = 0
    rank: int | None = None
    host: str | None = None
    # Tells hosts of the same name apart.
    host_uid: str | None = None
    base_time_ns: int | None = None
    notices: dict[str, int] = field(default_factory=dict)
    # Byte offsets of the first few events behind a notice.
    notice_offsets: dict[str, list[int]] = field(default_factory=dict)
    hints: list[str] = field(default_factory=list)
    undrawn_phases: dict[str, int] = field(default_factory=dict)
    # The file's other top-level keys, or a database's small tables, as JSON text.
    file_info: dict[str, str] = field(default_factory=dict)
    # Rows of (metadata name, pid, tid, value).
    metadata: list[list[str]] = field(default_factory=list)
    checksums: dict[str, list[int]] = field(default_factory=dict)

    def write(self, folder: Path) -> None:
        self.checksums = {path.name: _checksum(path) for path in folder.iterdir() if path.is_file()}
        (folder / FILE_NAME).write_bytes(gzip.compress(json.dumps(vars(self)).encode(), 1))

    @classmethod
    def read(cls, folder: Path) -> "Manifest | None":
        """None if the index is absent or damaged."""
        try:
            stored = json.loads(gzip.decompress((folder / FILE_NAME).read_bytes()))
            manifest = cls(**stored)
            whole = stored.keys() == asdict(cls()).keys() and all(
                _checksum(folder / name) == value for name, value in manifest.checksums.items()
            )
        except (OSError, EOFError, zlib.error, ValueError, TypeError, AttributeError):
            return None
        return manifest if whole else None


def _checksum(path: Path) -> list[int]:
    """Size, time and both ends only: reading gigabytes would defeat the cache."""
    status = path.stat()
    with path.open("rb") as file:
        head = file.read(_SAMPLED_BYTES)
        file.seek(max(status.st_size - _SAMPLED_BYTES, len(head)))
        return [status.st_size, status.st_mtime_ns, zlib.crc32(head + file.read())]

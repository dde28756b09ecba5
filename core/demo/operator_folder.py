"""The `visualize_data.bin` of one version of the demo operator, and whether it is ours."""

import errno
import json
import struct
from contextlib import suppress
from pathlib import Path

from lanescope.core.demo import operator_workload as workload
from lanescope.core.demo.operator_hot_spots import cache_lines, hot_spots
from lanescope.core.demo.operator_roofline import roofline
from lanescope.core.demo.operator_run import Run, Version
from lanescope.core.demo.operator_source import sources
from lanescope.core.operator.container import Kind

_HEADER, _FILLER, _PATH_BYTES = struct.Struct("<QBBBB"), 0x5A, 4096
_MARK = b'{"synthetic":true,'


def record(kind: Kind, content: object, path: str = "") -> bytes:
    """`content` is bytes, or becomes JSON. Only a source file has a path."""
    payload = content if isinstance(content, bytes) else _compact(content)
    pad, version = -len(payload) % 4, 0 if kind == Kind.INSTRUCTIONS else _FILLER
    header = _HEADER.pack(len(payload) + pad, kind, pad, version, _FILLER)
    name = path.encode().ljust(_PATH_BYTES, b"\0") if kind == Kind.SOURCE else b""
    return b"".join((header, name, payload, bytes(pad)))


def workload_records(run: Run) -> list[bytes]:
    """All but the code. There are no stall reasons, since a 910B records none."""
    return [
        record(Kind.INFO, {"synthetic": True, **workload.base_info(run)}),
        record(Kind.PIPES, workload.compute_chart(run)),
        record(Kind.FIGURES, workload.compute_table(run)),
        record(Kind.PATHS, workload.memory_paths(run)),
        record(Kind.TABLES, workload.memory_tables(run)),
        record(Kind.OCCUPANCY, workload.occupancy(run)),
        record(Kind.ROOFLINE, roofline(run)),
        record(Kind.CACHE_LINES, cache_lines(run)),
    ]


def _compact(content: object) -> bytes:
    return json.dumps(content, separators=(",", ":")).encode()


class OperatorFolder:
    def __init__(self, parent: Path, version: Version) -> None:
        self.path = parent / f"OPPROF_synthetic_{version.name}"
        self.file, self._version = self.path / "visualize_data.bin", version

    def require_ours(self) -> None:
        """Raises FileExistsError if writing would change anything but an earlier demo."""
        is_linked = self.path.is_symlink() or self.file.is_symlink()
        if is_linked or (self.path.exists() and not self._can_be_written()):
            raise FileExistsError(errno.EEXIST, "Not part of a demo", str(self.path))

    def write(self) -> None:
        """It holds no trace, which would be one more rank on the demo's timeline."""
        run, texts = Run(self._version), sources(self._version)
        records = workload_records(run)
        records += [record(Kind.SOURCE, text.encode(), path) for path, text in texts.items()]
        records += map(record, (Kind.LINES, Kind.INSTRUCTIONS), hot_spots(run))
        self.path.mkdir(exist_ok=True)
        self.file.write_bytes(b"".join(records))

    def remove(self) -> None:
        """Anything that the user added stays, and so does the folder that holds it."""
        self.file.unlink(missing_ok=True)
        with suppress(OSError):
            self.path.rmdir()

    def _can_be_written(self) -> bool:
        if not self.file.is_file():
            return self.path.is_dir() and not self.file.exists()
        with self.file.open("rb") as file:
            head = file.read(_HEADER.size + len(_MARK))
        # A run that was killed may have left it empty.
        return not head or head[_HEADER.size :] == _MARK

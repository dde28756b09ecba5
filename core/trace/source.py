"""The bytes of an input, for several threads. Read, never mapped: a file may shrink."""

import threading
from io import FileIO
from pathlib import Path
from typing import Self

from lanescope.core.errors import RefusedError

GZIP_MAGIC = b"\x1f\x8b"
MAX_TRACE_GB = 100
_PACKED_BLOCK, _UNPACKED_BLOCK = 1 << 16, 4 << 20
GZIP_TRAILER = 8
TYPICAL_PACKING, _TIGHTEST_TRACE = 12, 200
# After this much, a real trace is at least that share of the size that is expected.
_TELLING_SIZE, _LEAST_SHARE = 500_000_000, 0.7


def is_gzip(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(GZIP_MAGIC)) == GZIP_MAGIC


class Source:
    def __init__(self, path: Path, data: Path | None = None) -> None:
        self.path = path
        # The notice for a fault of the container.
        self.fault: str | None = None
        self._data = data or path
        self.size = self.expected_size = self._data.stat().st_size
        self._files: dict[int, FileIO] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for file in self._files.values():
            file.close()

    def reaches(self, offset: int, wait: bool = True) -> bool:
        return offset < self.size

    def fraction(self, offset: int) -> float:
        return min(offset / max(self.expected_size, 1), 1.0)

    def read(self, offset: int, length: int) -> bytes:
        self.reaches(offset + length - 1)
        buffer = memoryview(bytearray(max(min(length, self.size - offset), 0)))
        return bytes(buffer[: self.read_into(buffer, offset)])

    def read_into(self, buffer: memoryview, offset: int) -> int:
        """Fills the buffer, unless the data ends first."""
        self.reaches(offset + len(buffer) - 1)
        buffer = buffer[: max(self.size - offset, 0)]
        thread = threading.get_ident()
        if thread not in self._files:
            self._files[thread] = FileIO(self._data)
        file, filled = self._files[thread], 0
        file.seek(offset)
        while filled < len(buffer) and (count := file.readinto(buffer[filled:])):
            filled += count
        return filled


class GzipSource(Source):
    """Unpacks into a file on a thread of its own; readers wait for the part that they need."""

    def __init__(self, path: Path, unpacked: Path) -> None:
        unpacked.touch()
        super().__init__(path, unpacked)
        self._packed_size = path.stat().st_size
        self.expected_size = TYPICAL_PACKING * self._packed_size
        self._changed = threading.Condition()
        self._finished = self._abandoned = False
        self._error: Exception | None = None
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def __exit__(self, *_: object) -> None:
        self._abandoned = True
        self._thread.join()
        super().__exit__()

    def reaches(self, offset: int, wait: bool = True) -> bool:
        with self._changed:
            self._changed.wait_for(lambda: not wait or offset < self.size or self._finished)
        if self._error:
            raise self._error
        return offset < self.size

    def _run(self) -> None:
        try:
            self._unpack()
        except Exception as error:  # raised again in the readers
            self._error = error
        with self._changed:
            self._finished = True
            self._changed.notify_all()

    def _unpack(self) -> None:
        from isal import isal_zlib

        member, rest = None, b""
        with self.path.open("rb") as packed, self._data.open("wb") as out:
            while not self._abandoned:
                # The checksum comes alone: if it is wrong, all output of that step is lost.
                ahead = self._packed_size - GZIP_TRAILER - packed.tell()
                block = rest or packed.read(ahead if 0 < ahead < _PACKED_BLOCK else _PACKED_BLOCK)
                if member is None:
                    if not block:
                        return
                    if not (block := block.lstrip(b"\0")):  # padding between or after members
                        rest = b""
                        continue
                    member = isal_zlib.decompressobj(16 + isal_zlib.MAX_WBITS)
                try:
                    data = member.decompress(block, _UNPACKED_BLOCK)
                except isal_zlib.error:  # type: ignore[misc]
                    self.fault = "damaged_gzip"
                    return
                out.write(data)
                out.flush()
                self._advance(len(data), packed.tell())
                rest = member.unused_data if member.eof else member.unconsumed_tail
                if member.eof:
                    member = None
                elif not block and not data:
                    self.fault = "truncated"
                    return

    def _advance(self, length: int, packed_offset: int) -> None:
        with self._changed:
            self.size += length
            self.expected_size = self.size * self._packed_size // max(packed_offset, 1)
            self._changed.notify_all()
        if self._least_size() > MAX_TRACE_GB * 10**9:
            raise RefusedError(self.path, "too_large", limit=MAX_TRACE_GB)

    def _least_size(self) -> float:
        """Gzip does not state it, but the start of a file tells how tightly it is packed."""
        if self.size < _TELLING_SIZE:
            return self.size
        is_filler = self.expected_size > _TIGHTEST_TRACE * self._packed_size
        return max(self.size, self.expected_size * (1 if is_filler else _LEAST_SHARE))

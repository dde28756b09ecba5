"""The records of a `visualize_data.bin`. Only their headers are read until one is asked for."""

import json
import os
import re
import struct
from collections.abc import Iterator
from enum import IntEnum
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from lanescope.core.errors import RefusedError
from lanescope.core.plain_file import opened

_HEADER = struct.Struct("<QBBBx")
_PATH_BYTES = 4096
_ALIGNMENT = 4
_BEYOND_ANY_FILE = 1 << 40
_MARK = b"ZZ"
# From the upper bytes of its size on.
_MARKED_HEADER, _LOW_BYTES = re.compile(rb"\0\0\0[\x01-\x0f][\0-\x03][Z\0]Z"), 5
_SEARCHED_BYTES, _SEARCH_STEP = 1 << 24, 1 << 16
_JSON_START = re.compile(rb'\s*[\[{]\s*["{}\]]')
_SOURCE_PATH = re.compile(rb"[^\0-\x1f]{3,}\0+")


class Kind(IntEnum):
    SOURCE = 1
    TRACE = 2
    LINES = 3
    INSTRUCTIONS = 4
    INFO = 5
    PIPES = 6
    FIGURES = 7
    PATHS = 8
    TABLES = 9
    OCCUPANCY = 12
    ROOFLINE = 13
    CACHE_LINES = 14
    STALLS = 15


_KNOWN_KINDS = frozenset(Kind)


class Record(NamedTuple):
    kind: int
    # Of the header.
    offset: int
    # With the padding.
    size: int
    pad: int
    version: int
    # Of a source file.
    path: str = ""

    @property
    def start(self) -> int:
        """Of the payload."""
        return self.offset + _HEADER.size + _PATH_BYTES * (self.kind == Kind.SOURCE)

    @property
    def length(self) -> int:
        return self.size - self.pad


def _record(header: bytes, offset: int) -> Record | None:
    """None for what cannot be a header."""
    if len(header) < _HEADER.size:
        return None
    size, kind, pad, version = _HEADER.unpack_from(header)
    is_sound = (size or kind) and pad < _ALIGNMENT and pad <= size < _BEYOND_ANY_FILE
    return Record(kind, offset, size, pad, version) if is_sound else None


def is_container(head: bytes) -> bool:
    """No magic number is dependable: a record needs the usual mark, or a fitting start."""
    offset = 0
    while record := _record(head[offset : offset + _HEADER.size], offset):
        body = offset + _HEADER.size
        if head[body - len(_MARK) : body] == _MARK and record.size % _ALIGNMENT == 0:
            return True
        if record.kind == Kind.SOURCE:
            return bool(_SOURCE_PATH.fullmatch(head, body, record.start))
        if record.kind in _KNOWN_KINDS and _JSON_START.match(head, body):
            return True
        offset = record.start + record.size
    return False


class Container:
    """Raises RefusedError if the file cannot be read."""

    def __init__(self, path: Path) -> None:
        self.path = path
        # The whole ones, of any type.
        self.records: list[Record] = []
        # The record that runs past the end of the file.
        self.cut: Record | None = None
        # The bytes that belong to no record.
        self.gaps: list[range] = []
        with opened(self.path) as file:
            self._stamp = _stamp(file)
            self._index(file)

    def of_kind(self, kind: int) -> list[Record]:
        return [record for record in self.records if record.kind == kind]

    def started(self, kind: int) -> Record | None:
        """The first of this type, even if it is cut."""
        return next(
            (each for each in (*self.records, self.cut) if each and each.kind == kind), None
        )

    def read(self, record: Record) -> bytes:
        """The payload, without its padding."""
        return b"".join(self.pieces(record, record.length))

    def pieces(self, record: Record, size: int) -> Iterator[bytes]:
        """As much of the payload as the file has."""
        with opened(self.path) as file:
            file.seek(record.start)
            left = min(record.length, self._stamp[0] - record.start)
            while left > 0:
                piece = file.read(min(size, left))
                if _stamp(file) != self._stamp:
                    raise RefusedError(self.path, "changed_since")
                left -= size
                yield piece

    def json(self, record: Record) -> Any:
        try:
            return json.loads(self.read(record).decode(errors="replace").rstrip("\0"), strict=False)
        except (ValueError, RecursionError) as error:
            raise RefusedError(self.path, "damaged_record", offset=record.offset) from error

    def _index(self, file: BinaryIO) -> None:
        offset, end = 0, file.seek(0, os.SEEK_END)
        while offset < end:
            file.seek(offset)
            record = _record(file.read(_HEADER.size), offset)
            if record is None or record.start + record.length > end:
                resumed = _next_header(file, offset + 1)
                if resumed is None and record:
                    self.cut = record
                else:
                    self.gaps.append(range(offset, resumed or end))
                offset = resumed or end
                continue
            if record.kind == Kind.SOURCE:
                path = file.read(_PATH_BYTES).partition(b"\0")[0]
                record = record._replace(path=path.decode(errors="replace"))
            self.records.append(record)
            offset = record.start + record.size


def _next_header(file: BinaryIO, start: int) -> int | None:
    """Looks for a sound record after damage. No text can pass for one, since it has no NUL."""
    for offset in range(start, start + _SEARCHED_BYTES, _SEARCH_STEP):
        file.seek(offset)
        if found := _MARKED_HEADER.search(file.read(_SEARCH_STEP + _HEADER.size), _LOW_BYTES):
            return offset + found.start() - _LOW_BYTES
    return None


def _stamp(file: BinaryIO) -> tuple[int, int]:
    status = os.fstat(file.fileno())
    return status.st_size, status.st_mtime_ns

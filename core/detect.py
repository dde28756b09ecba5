"""Tells what a file is from its first bytes, whatever it is called."""

import zlib
from pathlib import Path

from lanescope.core.errors import RefusedError
from lanescope.core.operator.container import is_container
from lanescope.core.plain_file import opened
from lanescope.core.trace.database.file import may_hold_timeline
from lanescope.core.trace.formats import DATABASE, EMBEDDED, FTRACE_TEXT, TRACE_EVENT, format_of
from lanescope.core.trace.source import GZIP_MAGIC, GZIP_TRAILER, is_gzip

_HEAD_BYTES, _STEP = 1 << 18, 512
# Kineto's list of process groups can push the events past the head.
_TRACE_KEYS = (b'"traceEvents"', b'"ph"', b'"distributedInfo"')
_BOM = b"\xef\xbb\xbf"
_PROTOBUF_ENDINGS = (".xplane.pb", ".pftrace", ".perfetto-trace")
_ARCHIVE_MAGIC = (b"PK\x03\x04", b"\x28\xb5\x2f\xfd", b"\xfd7zXZ", b"BZh", b"7z\xbc\xaf")


def head_of(path: Path) -> bytes:
    """The start of a file's content, unpacked if it is gzip."""
    with opened(path) as file:
        head = file.read(_HEAD_BYTES)
    if not head.startswith(GZIP_MAGIC):
        return head
    unpacker, content = zlib.decompressobj(16 + zlib.MAX_WBITS), b""
    try:
        # In small steps, so that later damage or a wrong checksum does not hide a sound start.
        while head and len(content) < _HEAD_BYTES:
            step = min(_STEP, max(len(head) - GZIP_TRAILER, 0) or _STEP)
            content += unpacker.decompress(head[:step])
            head = unpacker.unused_data + head[step:]
            if unpacker.eof:
                unpacker = zlib.decompressobj(16 + zlib.MAX_WBITS)
    except zlib.error as error:
        if not content:
            raise RefusedError(path, "damaged_gzip") from error
    return content


def format_of_files(*paths: Path) -> str:
    """The format of the first that may be a trace. If none may, the first's refusal is raised."""
    refusals = []
    for path in paths:
        try:
            head = head_of(path)
            name = format_of(head)
            if name == TRACE_EVENT:
                _require_json(path, head)
            if name == EMBEDDED and not is_operator_file(path):
                raise RefusedError(path, "archive")
            return name
        except RefusedError as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _require_json(path: Path, head: bytes) -> None:
    """Refuses, with the best reason, a file that cannot be a JSON trace."""
    text = head.removeprefix(_BOM).lstrip()
    # A protobuf starts with a line feed and a length, which may read as a bracket.
    named_protobuf = path.name.lower().endswith(_PROTOBUF_ENDINGS)
    first = (head if named_protobuf else text)[:1]
    if first in (b"[", b"{") and b"\0" not in text[:16]:
        return
    if not text:
        if len(head) < _HEAD_BYTES:
            raise RefusedError(path, "empty")
        return
    if named_protobuf:
        raise RefusedError(path, "protobuf")
    if head.startswith(_ARCHIVE_MAGIC) or head[257:262] == b"ustar":
        raise RefusedError(path, "archive")
    if head.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise RefusedError(path, "not_utf8")
    raise RefusedError(path, "binary" if b"\0" in head else "not_a_trace")


def looks_like_raw_ftrace(path: Path) -> bool:
    """For files met in a folder. The kernel's own have no size, and reading them may block."""
    try:
        return path.stat().st_size > 0 and format_of(head_of(path)) == FTRACE_TEXT
    except (OSError, RefusedError):
        return False


def looks_like_trace(path: Path) -> bool:
    """For files met in a folder. One that cannot be read counts, so that its fault is shown."""
    try:
        text = head_of(path).removeprefix(_BOM).lstrip()
    except RefusedError:
        return True
    if format_of(text) == DATABASE:
        return may_hold_timeline(path)
    return text[:1] in (b"[", b"{") and any(key in text for key in _TRACE_KEYS)


def is_operator_file(path: Path) -> bool:
    """A packed one is not, since its records are read in place."""
    try:
        return path.stat().st_size > 0 and is_container(head_of(path)) and not is_gzip(path)
    except (OSError, RefusedError):
        return False

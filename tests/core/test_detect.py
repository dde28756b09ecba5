import gzip
import os

import pytest

from lanescope.core.detect import format_of_files, head_of, looks_like_trace
from lanescope.core.errors import RefusedError
from tests.traces import write_trace

TRACE = b'[{"ph": "i", "ts": 1}]'


@pytest.mark.parametrize(
    "content", [TRACE, b"\xef\xbb\xbf\r\n" + TRACE, gzip.compress(TRACE, mtime=0)]
)
def test_a_trace_is_known_under_any_name(tmp_path, content):
    path = write_trace(tmp_path, content, "holiday.png")
    format_of_files(path)
    assert looks_like_trace(path)


def test_the_head_spans_gzip_members(tmp_path):
    path = write_trace(tmp_path, gzip.compress(TRACE[:3]) + gzip.compress(TRACE[3:]))
    assert head_of(path) == TRACE


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("a.json", b"", "empty"),
        ("a.json", b" \n", "empty"),
        ("a.json.gz", gzip.compress(b""), "empty"),
        ("a.json.gz", b"\x1f\x8b" + b"\xff" * 20, "damaged_gzip"),
        ("a.json", b"\x7fELF\0\0", "binary"),
        ("a.json", b"step,loss\n1,0.5\n", "not_a_trace"),
        ("a.json", TRACE.decode().encode("utf-16"), "not_utf8"),
        ("a.json", b"PK\x03\x04\0", "archive"),
        ("a.tgz", gzip.compress(b"trace.json".ljust(257, b"\0") + b"ustar"), "archive"),
        ("host.xplane.pb", b"\n\x8c\x01\x12", "protobuf"),
        ("host.xplane.pb", b"\n{\x12\x09/host:CPU\x1a\x10\x08\x01\x12", "protobuf"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(tmp_path, name, content, code):
    with pytest.raises(RefusedError) as refusal:
        format_of_files(write_trace(tmp_path, content, name))
    assert refusal.value.code == code


def test_a_pipe_is_refused_without_waiting_for_it(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(RefusedError, match="a pipe or a device"):
        format_of_files(tmp_path / "pipe")


def test_other_json_does_not_look_like_a_trace(tmp_path):
    assert not looks_like_trace(write_trace(tmp_path, {"rank_id": 0, "graph": []}))

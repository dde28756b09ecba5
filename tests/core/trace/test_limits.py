import gzip
import json
import os
import shutil
import sys
from types import SimpleNamespace

import pytest

from lanescope.core.errors import RefusedError
from lanescope.core.folders import cache_folder
from lanescope.core.trace import source
from lanescope.core.trace.details import slice_args
from tests.core.trace.contents import names_of
from tests.traces import complete, index_here, write_trace

SOUND = json.dumps(complete("sound", 5, 1)).encode()


def with_args(args):
    return b'{"ph": "X", "name": "limit", "ts": 1, "dur": 1, "args": %b}' % args


def nested(depth):
    return with_args(b"[" * (depth - 1) + b"]" * (depth - 1))


def of_size(size):
    return with_args(b'"%b"' % (b"x" * (size - len(with_args(b'""')))))


@pytest.mark.parametrize(
    ("make", "limit", "notice"),
    [(nested, 200, "too_deep"), (of_size, 64 * 10**6, "oversized_event")],
)
def test_an_event_over_a_limit_is_skipped(index, refusal, make, limit, notice):
    at_limit = index(b"[%b,%b]" % (make(limit), SOUND))
    assert (names_of(at_limit), at_limit.manifest.notices) == (["limit", "sound"], {})
    over = index(b"[%b,%b]" % (make(limit + 1), SOUND))
    assert (names_of(over), over.manifest.notices) == (["sound"], {notice: 1})
    assert refusal(b"[%b]" % make(limit + 1)) == notice


def test_an_event_far_larger_than_a_chunk_keeps_its_args(index):
    trace = index(b"[%b]" % with_args(b'{"text": "%b"}' % (b"},{" * 100_000)), chunk_bytes=4096)
    assert slice_args(trace, 0) == {"text": "},{" * 100_000}


@pytest.mark.skipif(sys.platform == "win32", reason="there, truncate would write all 100 GB")
def test_a_trace_over_100_gb_is_refused_at_once(tmp_path):
    path = write_trace(tmp_path, b"[" + SOUND)
    os.truncate(path, 100 * 10**9 + 1)  # sparse
    try:
        with pytest.raises(RefusedError, match="limit of 100 GB"):
            index_here(path)
    finally:
        path.unlink()


def test_the_size_limit_is_on_the_unpacked_trace(refusal, monkeypatch):
    monkeypatch.setattr(source, "MAX_TRACE_GB", 1e-5)
    assert refusal(gzip.compress(b"[" + b",".join([SOUND] * 1000))) == "too_large"


def test_gzip_far_over_the_limit_is_refused_from_its_start(refusal, monkeypatch):
    sizes, advance = [], source.GzipSource._advance
    monkeypatch.setattr(source, "_TELLING_SIZE", 10**7)
    monkeypatch.setattr(
        source.GzipSource, "_advance", lambda *each: sizes.append(each[1]) or advance(*each)
    )
    assert (
        refusal(gzip.compress(b"[" + SOUND) + gzip.compress(b" " * 10**7) * 11_000) == "too_large"
    )
    assert sum(sizes) < 10**9


def test_an_index_that_the_disk_cannot_hold_is_refused(refusal, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1))
    assert refusal(b"[" + SOUND) == "disk_full"
    assert list(cache_folder().iterdir()) == []

"""What surrounds the events: brackets, gzip, cuts and damage."""

import gzip
import json

import pytest

from tests.core.trace.contents import names_of
from tests.traces import complete, event

A, B, C = (json.dumps(complete(name, ts, 1)).encode() for ts, name in enumerate("abc", 1))
BROKEN = b'{"ph": "X", "name": "lost", "ts": 1 "dur": 1}'


@pytest.mark.parametrize(
    "layout",
    [
        b"[%b,%b",
        b"[%b,\n%b,\n",
        b"[,%b,,{},%b,]",
        b"%b\n%b\n",
        b"{}\n%b\n%b\n",
        b"\xef\xbb\xbf [%b,%b]\r\n",
        b'{"a": {"traceEvents": []}, "traceEvents" : [%b,%b], "z": [1]}',
    ],
)
def test_legal_layouts_have_no_notice(index, layout):
    trace = index(layout % (A, B))
    assert (names_of(trace), trace.manifest.notices) == (["a", "b"], {})


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"[", "no_events"),
        (b"[]", "no_events"),
        (b'{"traceEvents": []}', "no_events"),
        ([event("M", "process_name", 0, args={"name": "alone"})], "no_events"),
        ([event("X", "no dur", 1)], "no_events"),
        (b"{}", "not_a_trace"),
        (b"[1, 2]", "not_a_trace"),
        ([{"step": 1, "loss": 0.5}], "not_a_trace"),
        ({"traceEvents": "none"}, "not_a_trace"),
        ({"nested": {"traceEvents": [complete("a", 1, 1)]}}, "not_a_trace"),
        (b"\x1f\x8b" + b"\xff" * 40, "damaged_gzip"),
    ],
)
def test_refusals(refusal, content, code):
    assert refusal(content) == code


@pytest.mark.parametrize(
    "content",
    [
        b"[%b,%b," % (A, B) + C[:-1],
        b"%b\n%b\n" % (A, B) + C[:9],
        b'{"traceEvents": [%b,%b' % (A, B),
        b'{"traceEvents": [%b,%b]' % (A, B),
        b'{"traceEvents": [%b,%b], "distributedInfo": {"ra' % (A, B),
        b'[%b,%b,{"ph": "X", "args": {"inner": %b, "more": [1, 2]' % (A, B, C),
    ],
)
def test_a_cut_keeps_whole_events(index, content):
    trace = index(content)
    assert (names_of(trace), trace.manifest.notices) == (["a", "b"], {"truncated": 1})


@pytest.mark.parametrize("chunk_bytes", [16, 1 << 16])
@pytest.mark.parametrize(
    "damage",
    [
        BROKEN + b",",
        BROKEN + b"," + BROKEN + b",",
        b'{"ph": "X", "name": "cut in its na',
        b'{"ph": "X", "args": {"dims": [1, ',
        b'{"ph": "X", "args": {"dims": [[',
        b'{"ph": "X", "args": ',
        b"\0" * 300,
        b"Traceback (most recent call last):\n",
    ],
)
@pytest.mark.parametrize("layout", [b"[%b]", b"[%b,", b'{"traceEvents": [%b]}'])
def test_reading_resumes_after_damage(index, layout, damage, chunk_bytes):
    content = layout % (A + b"," + damage + B + b"," + C)
    trace = index(content, chunk_bytes=chunk_bytes)
    assert (names_of(trace), trace.manifest.notices) == (["a", "b", "c"], {"skipped_event": 1})
    assert trace.manifest.notice_offsets == {"skipped_event": [content.index(A) + len(A) + 1]}


def test_an_event_cut_in_a_list_does_not_swallow_a_long_trace(index):
    trace = index(b'[{"ph": "X", "args": {"dims": [' + b",".join([A] * 3000) + b"]}}]")
    assert trace.manifest.slices == 3000


def test_a_broken_last_event_does_not_cost_the_keys_after_it(index):
    manifest = index(
        b'{"traceEvents": [%b,%b], "distributedInfo": {"rank": 6}}' % (A, BROKEN)
    ).manifest
    assert (manifest.slices, manifest.rank, manifest.notices) == (1, 6, {"skipped_event": 1})


def test_a_broken_header_does_not_cost_the_events(index):
    trace = index(b'{"host": oops!, "traceEvents": [%b,%b]}' % (A, B))
    assert (names_of(trace), trace.manifest.notices) == (["a", "b"], {"skipped_event": 1})


@pytest.mark.parametrize("layout", [b"[%b]\n[%b]", b'{"traceEvents": [%b]}{"traceEvents": [%b]}'])
def test_ranks_that_shared_a_file(index, layout):
    trace = index(layout % (A, B))
    assert (names_of(trace), trace.manifest.notices) == (["a", "b"], {"skipped_event": 1})


def test_header_keys_are_kept(index):
    header = {"beginningOfTime": 1700000000000001, "distributedInfo": {"rank": "12"}, "new": [None]}
    manifest = index({"traceEvents": [complete("a", 1, 1)], **header}).manifest
    assert (manifest.base_time_ns, manifest.rank) == (1700000000000001000, 12)
    assert {key: json.loads(text) for key, text in manifest.file_info.items()} == header


def test_every_gzip_member_is_read(index):
    trace = index(b"\0\0".join(map(gzip.compress, [b"[" + A[:7], b"", A[7:] + b",", B + b"]"])))
    assert (names_of(trace), trace.manifest.notices) == (["a", "b"], {})


@pytest.mark.parametrize(
    ("second_member", "notice"),
    [(gzip.compress(B)[:12], "truncated"), (b"this is not gzip", "damaged_gzip")],
    ids=["cut", "garbage"],
)
def test_a_gzip_stream_that_ends_badly(index, second_member, notice):
    trace = index(gzip.compress(b"[" + A + b",") + second_member)
    assert (names_of(trace), trace.manifest.notices) == (["a"], {notice: 1})


def test_a_wrong_gzip_checksum_costs_no_event(index):
    trace = index(gzip.compress(b"[%b,%b]" % (A, B))[:-8] + bytes(8))
    assert (names_of(trace), trace.manifest.notices) == (["a", "b"], {"damaged_gzip": 1})

"""Several JSON files as one rank."""

import gzip
import json

import pytest

from lanescope.core.errors import RefusedError
from lanescope.core.trace.cache import CacheEntry
from lanescope.core.trace.details import SourceChangedError, args_texts, slice_args
from lanescope.core.trace.discovery import RankSource
from lanescope.core.trace.loading import Loading
from lanescope.core.trace.outline import outline
from tests.core.trace.contents import links_of, names_of, slices_of
from tests.traces import complete, event, flow, index_here, write_trace


def test_events_join_across_files(tmp_path):
    start, end = flow(7, 1, 5)
    contents = (
        [complete("a", 1, 1, args={"in": 0}), start, event("B", "long", 3, args={"from": 0})],
        gzip.compress(json.dumps([complete("b", 5, 1, tid=2, args={"in": 1}), end]).encode()),
        [event("E", "long", 9, args={"to": 2}), event("M", "process_name", 0, args={"name": "p"})],
    )
    first, *parts = (write_trace(tmp_path, content) for content in contents)
    [future] = Loading([RankSource(first, parts=tuple(parts))], 1).futures
    trace = future.result().open()
    assert [(each.name, each.dur_ns, slice_args(trace, each.id)) for each in slices_of(trace)] == [
        ("a", 1000, {"in": 0}),
        ("long", 6000, {"from": 0, "to": 2}),
        ("b", 1000, {"in": 1}),
    ]
    assert (links_of(trace), trace.manifest.notices) == ([("a", "b")], {})
    assert [top.name for top in outline(trace)] == ["p"]
    assert [text for _, text in args_texts(trace)] == ["in: 0", "from: 0", "in: 1", "to: 2"]

    parts[1].write_text("[]")
    folders = CacheEntry(first).folder, CacheEntry(first, parts).folder, trace.entry.folder
    assert len(set(folders)) == 3
    with pytest.raises(SourceChangedError):
        slice_args(trace, 0)


def test_a_bad_file_costs_that_file(tmp_path):
    contents = b"", b'[{"ph": "X", "name": "a", "ts": 1, "dur": 1}, {"ph', b"\0\0", b"[]"
    paths = [write_trace(tmp_path, content) for content in contents]
    trace = index_here(*paths)
    assert (names_of(trace), trace.manifest.notices) == (["a"], {"skipped_file": 2, "truncated": 1})
    with pytest.raises(RefusedError, match="it is not a trace"):
        index_here(paths[0], paths[2])

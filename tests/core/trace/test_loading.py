"""Indexing in a child process."""

import psutil
import pytest

from lanescope.core.errors import CancelledError, RefusedError
from lanescope.core.folders import cache_folder
from lanescope.core.trace import cache
from lanescope.core.trace.discovery import RankSource
from lanescope.core.trace.indexer.process import IndexerProcess
from lanescope.core.trace.indexer.tuning import Tuning
from lanescope.core.trace.loading import Loading
from lanescope.core.trace.manifest import Manifest
from tests.core.trace.contents import names_of
from tests.traces import complete, index_here, write_trace

# With such chunks the child sends more progress than a pipe holds, so it cannot finish unheard.
CRAWLING = Tuning(chunk_bytes=8)


@pytest.fixture
def new_children():
    before = set(psutil.Process().children())
    return lambda: [child for child in psutil.Process().children() if child not in before]


@pytest.fixture
def process():
    process = IndexerProcess()
    yield process
    process.close()


@pytest.fixture
def build(process, tmp_path):
    path = write_trace(tmp_path, [complete("a", ts, 1) for ts in range(2000)])

    def run(progress, tuning=CRAWLING):
        entry = cache.CacheEntry(path)
        with entry.building() as folder:
            process.build(path, folder, tuning, progress)
        return Manifest.read(entry.folder)

    return run


def load(*paths, limit_gb=1):
    loading = Loading(list(map(RankSource, paths)), limit_gb)
    results = [future.exception() or future.result() for future in loading.futures]
    assert loading.fraction == 1
    return results


def test_progress_rises_to_the_end(build):
    reports = []
    assert build(reports.append, Tuning(chunk_bytes=4096)).slices == 2000
    shares = [share for share in reports if share is not None]
    assert shares == sorted(shares)
    assert (len(shares) > 20, shares[0] < 0.1, shares[-1]) == (True, True, 1)


def test_cancel_ends_the_child_and_leaves_nothing(build, process, new_children):
    with pytest.raises(CancelledError):
        build(lambda _: process.cancel())
    assert (new_children(), list(cache_folder().iterdir())) == ([], [])


def test_a_killed_child_costs_one_trace(build, new_children):
    with pytest.raises(RefusedError, match="stopped unexpectedly"):
        build(lambda _: [child.kill() for child in new_children()])
    assert build(lambda _: None, Tuning()).slices == 2000


def test_a_cancelled_loading_gives_no_rank(tmp_path, new_children):
    sources = [RankSource(write_trace(tmp_path, [complete("a", 1, 1)])) for _ in range(2)]
    loading = Loading(sources, 1)
    loading.cancel()
    assert [type(future.exception()) for future in loading.futures] == [CancelledError] * 2
    assert (new_children(), cache.usage()) == ([], [])


def test_an_index_is_reused_without_a_child(tmp_path, monkeypatch):
    path = write_trace(tmp_path, [complete("a", 1, 1)])
    index_here(path)
    monkeypatch.delattr(IndexerProcess, "build")
    assert names_of(load(path)[0].open()) == ["a"]


def test_stale_and_damaged_indexes_are_rebuilt_past_a_bad_rank(tmp_path, new_children):
    stale, damaged = (write_trace(tmp_path, [complete("old", 1, 1)]) for _ in range(2))
    index_here(stale)
    write_trace(stale.parent, [complete("newer", 1, 1)], stale.name)
    (index_here(damaged).entry.folder / "name").write_bytes(b"")
    first, bad, last = load(stale, write_trace(tmp_path, b"[]"), damaged, limit_gb=0)
    assert (names_of(first.open()), bad.code, names_of(last.open())) == (
        ["newer"],
        "no_events",
        ["old"],
    )
    assert {each.folder for each in cache.usage()} == {first.entry.folder, last.entry.folder}
    assert new_children() == []


def test_an_unusable_cache_folder_is_named(tmp_path, monkeypatch):
    path = write_trace(tmp_path, [complete("a", 1, 1)])
    monkeypatch.setenv("LANESCOPE_CACHE_DIR", str(path / "cache"))
    [refusal] = load(path)
    assert (refusal.code, refusal.details["folder"]) == ("cache_unusable", str(path / "cache"))

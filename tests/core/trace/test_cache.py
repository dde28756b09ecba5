import os
import stat
import subprocess
import sys

import pytest

from lanescope.core.folders import cache_folder
from lanescope.core.trace import cache
from lanescope.core.trace.manifest import FILE_NAME, Manifest
from tests.traces import complete, index_here, write_trace

EVENTS = [complete("a", 1, 1)]


@pytest.fixture
def entries(index):
    """Three indexes, least recently used first."""
    made = [index(EVENTS).entry for _ in range(3)]
    for used_at, entry in enumerate(made):
        os.utime(entry.folder, (used_at, used_at))
    return made


def kept(entries):
    return [entry.folder.exists() for entry in entries]


def ended_process():
    with subprocess.Popen([sys.executable, "-c", ""]) as process:
        return process.pid


def test_the_key_is_path_size_time_and_version(tmp_path, monkeypatch):
    path = write_trace(tmp_path, b"[1]")
    os.utime(path, ns=(1, 10**9))
    folders = [cache.CacheEntry(path).folder]
    (tmp_path / "link").symlink_to(path)
    assert cache.CacheEntry(tmp_path / "link").folder == folders[0]
    for content, time in [(b"[1]", 2 * 10**9), (b"[12]", 10**9)]:
        path.write_bytes(content)
        os.utime(path, ns=(1, time))
        folders.append(cache.CacheEntry(path).folder)
    path = path.rename(tmp_path / "moved")
    folders.append(cache.CacheEntry(path).folder)
    monkeypatch.setattr(cache, "FORMAT_VERSION", -1)
    assert len({*folders, cache.CacheEntry(path).folder}) == 5


def test_only_the_owner_can_read_an_index_and_the_input_is_untouched(tmp_path):
    path = write_trace(tmp_path, EVENTS)
    folder = index_here(path).entry.folder
    assert [stat.S_IMODE(each.stat().st_mode) for each in (folder, folder.parent)] == [0o700] * 2
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    ("name", "content"),
    [("start", b""), ("start", b"8 others"), ("dur", None), (FILE_NAME, b"{}"), (FILE_NAME, b"[")],
)
def test_damage_is_noticed(index, name, content):
    folder = index(EVENTS).entry.folder
    assert Manifest.read(folder).slices == 1
    (folder / name).unlink()
    if content is not None:
        (folder / name).write_bytes(content)
    assert Manifest.read(folder) is None


def test_a_change_in_the_middle_of_a_large_column_is_noticed(index):
    column = index([complete("a", ts, 1) for ts in range(40_000)]).entry.folder / "dur"
    with column.open("r+b") as file:
        file.seek(160_000)
        file.write(bytes(8))
    assert Manifest.read(column.parent) is None


def test_the_least_recently_used_goes_first(entries):
    sizes = [each.size for each in cache.usage()]
    cache.CacheEntry(entries[0].source).hold()
    assert cache.trim(sum(sizes)) == 0
    assert (cache.trim(sum(sizes) - 1), kept(entries)) == (sizes[1], [True, False, True])


def test_an_open_index_is_never_evicted(entries):
    holder = cache.CacheEntry(entries[0].source)
    holder.hold()
    cache.trim(1)
    assert kept(entries) == [True, False, False]
    del holder
    cache.trim(1)
    assert kept(entries) == [False] * 3


def test_only_running_processes_hold_an_index_or_a_draft(entries):
    owners = os.getppid(), ended_process()
    drafts = [cache_folder() / f"index-unfinished-{pid}-x" for pid in owners]
    for entry, pid, draft in zip(entries, owners, drafts, strict=False):
        write_trace(entry.folder, b"", f"leases/{pid}-x")
        draft.mkdir()
    cache.trim(0)
    assert set(cache_folder().iterdir()) == {entries[0].folder, drafts[0]}


def test_clearing_leaves_foreign_files(entries):
    names = ["notes.txt", "index-of-books/a", "index-unfinished-thesis/a", "index-" + "0" * 32]
    foreign = [write_trace(cache_folder(), b"mine", name) for name in names]
    cache.trim(0)
    assert kept(entries) == [False] * 3
    assert [path.read_bytes() for path in foreign] == [b"mine"] * 4


def test_the_first_of_two_instances_wins(tmp_path):
    path = write_trace(tmp_path, EVENTS)
    with cache.CacheEntry(path).building() as draft:
        (draft / "late").touch()
        folder = index_here(path).entry.folder
    assert (list(cache_folder().iterdir()), Manifest.read(folder).slices) == ([folder], 1)

"""When the machine lets us down: nothing hangs, nothing is lost, and no half index is used."""

import json
import shutil
import sys
import threading
from contextlib import contextmanager
from queue import SimpleQueue

import psutil
import pytest

from lanescope.app.opening import Opening
from lanescope.core.errors import RefusedError
from lanescope.core.folders import cache_folder, data_folder
from lanescope.core.settings import Settings
from lanescope.core.trace import cache
from lanescope.core.trace.discovery import RankSource
from lanescope.core.trace.indexer.process import IndexerProcess
from lanescope.core.trace.loading import Loading
from lanescope.core.trace.manifest import Manifest
from lanescope.core.trace.profile_folder import Listing
from tests.profiles import choose_file
from tests.traces import complete, index_here, write_trace

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it has no limit on a file's size")
STEP = [complete("step", 0, 100), complete("matmul", 10, 40, args={"shape": "3x4"})]


@contextmanager
def full_disk():
    """No file can grow, in this process or in the children that it starts."""
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.fixture
def indexers(monkeypatch):
    """A queue of the indexing children, each frozen once it has been given a trace."""
    frozen, ask = SimpleQueue(), IndexerProcess.ask

    def ask_and_freeze(child, request):
        replies = ask(child, request)
        process = psutil.Process(child._process.pid)
        process.suspend()
        frozen.put(process)
        return replies

    monkeypatch.setattr(IndexerProcess, "ask", ask_and_freeze)
    return frozen


def next_indexer(user, indexers):
    user.qtbot.waitUntil(lambda: not indexers.empty(), timeout=60_000)
    return indexers.get()


def drafts():
    return [*cache_folder().glob("index-unfinished-*"), *data_folder().rglob("*.tmp")]


def markers(user):
    return sorted(marker.name for marker in user.state.markers)


def test_a_killed_indexer_costs_its_rank_alone(user, indexers, lanescope, tmp_path):
    user.write(STEP, "run/rank0.json")
    path = write_trace(tmp_path, STEP, "run/rank1.json")
    user.drop(path.parent, wait=False)
    next_indexer(user, indexers).kill()
    user.settle()
    assert f"{path}: the indexer stopped unexpectedly" in user.message
    assert [card.trace.rank for card in user.state.cards] == [0]
    threading.Thread(target=lambda: indexers.get().kill(), daemon=True).start()
    status, out, [error] = lanescope("info", path)
    assert (status, out, "stopped unexpectedly" in error) == (1, "", True)
    assert (drafts(), len(cache.usage())) == ([], 1)


@pytest.mark.parametrize("keys", ["Ctrl+W", "Ctrl+Q"])
def test_closing_in_mid_load_ends_the_indexer_and_keeps_the_markers(user, indexers, tmp_path, keys):
    user.write(STEP, "run/rank0.json")
    user.drop(write_trace(tmp_path, STEP, "run/rank1.json").parent, wait=False)
    indexer = next_indexer(user, indexers)
    user.qtbot.waitUntil(lambda: bool(user.state.cards), timeout=60_000)
    user.state.add_marker(1, 1, "precious")
    user.press(keys)
    user.qtbot.waitUntil(lambda: not indexer.is_running() and not drafts())
    assert (user.message, len(cache.usage())) == ("", 1)
    assert "precious" in next(data_folder().glob("views/*.json")).read_text()


def test_cancel_ends_the_search_of_a_folder(tmp_path, monkeypatch):
    write_trace(tmp_path, STEP, "a/b/trace.json")
    listed, openings = [], SimpleQueue()

    def list_and_cancel(folder):
        listed.append(folder)
        openings.get().cancel()
        return Listing(folder)

    monkeypatch.setattr("lanescope.app.opening.Listing", list_and_cancel)
    openings.put(opening := Opening([tmp_path], 1))
    assert (opening.results.get(timeout=60), listed) == (None, [tmp_path])


def test_an_index_that_was_deleted_is_not_taken_for_an_empty_one(tmp_path):
    index_here(path := write_trace(tmp_path, STEP))
    [indexed], _ = Loading([RankSource(path)], 1).outcome()
    shutil.rmtree(cache_folder())
    with pytest.raises(RefusedError, match="open it again"):
        indexed.open()


def test_a_cache_that_cannot_be_written_is_named_and_still_read(
    user, lanescope, tmp_path, monkeypatch
):
    known, new = user.write(STEP), write_trace(tmp_path, STEP)
    with full_disk():
        user.drop(new)
    assert f"the disk of {cache_folder()} has no room" in user.message
    assert (drafts(), len(cache.usage())) == ([], 1)

    def refuse(*_, **__):  # as modes would not, where the tests run as root
        raise PermissionError(30, "Read-only file system")

    for name in ("mkdtemp", "mkstemp"):
        monkeypatch.setattr(cache.tempfile, name, refuse)
    user.drop(known, new)
    assert (len(user.state.cards), "Read-only file system" in user.message) == (1, True)
    status, out, [error] = lanescope("info", known, new)
    assert (status, str(known) in out, str(cache_folder()) in error) == (1, True, True)


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[:-1], lambda data: bytes(len(data)), None],
    ids=["cut", "0", "gone"],
)
def test_damage_to_any_file_of_an_index_is_noticed(tmp_path, damage):
    path = write_trace(tmp_path, STEP)
    for name in [file.name for file in index_here(path).entry.folder.iterdir()]:
        file = index_here(path).entry.folder / name
        if not damage:
            file.unlink()
        elif damage(data := file.read_bytes()) != data:
            file.write_bytes(damage(data))
        else:
            continue
        assert Manifest.read(file.parent) is None, name


def test_a_damaged_index_is_built_again(user, lanescope):
    path = user.write(STEP)
    column = cache.CacheEntry(path).folder / "dur"
    column.write_bytes(bytes(column.stat().st_size))
    user.drop(path)
    assert (user.find("matmul")[1].dur_ns, user.message) == (40_000, "")
    shutil.rmtree(cache_folder())
    user.select("matmul")
    assert "3x4" in user.detail
    out = lanescope("sql", path, "select max(dur_ns) as most from slices", "--format", "json").out
    assert json.loads(out) == [{"most": 100_000}]


def test_what_a_full_data_folder_refused_is_saved_once_there_is_room(new_user):
    user = new_user()
    path = user.open(STEP)
    user.state.add_marker(1, 1, "old")
    user.window.workspace.save()
    user.state.add_marker(2, 2, "new")
    with full_disk():
        user.trigger("theme_dark")
        user.window.workspace.save()
        assert user.message.count("Cannot save") == 2
        user.window.messages.dismiss()
        user.press("Ctrl+W")
        assert not user.window.close()
    assert ("are not saved" in user.message, markers(user)) == (True, ["new", "old"])
    assert '"old"' in next(data_folder().glob("views/*.json")).read_text()
    assert user.window.close()
    assert (Settings().get("theme", ""), drafts()) == ("dark", [])
    later = new_user()
    later.drop(path)
    assert markers(later) == ["new", "old"]


def test_an_export_to_a_full_disk_leaves_the_earlier_file(user, lanescope, tmp_path):
    path = user.open(STEP)
    out = tmp_path / "out"
    png, view = (write_trace(out, b"earlier", name) for name in ("a.png", "a.lanescope"))
    commands = (
        ("export", path, "timeline", "-o", out / "a.svg"),
        ("report", path, "-o", out / "a.html"),
    )
    assert [lanescope(*command).status for command in commands] == [0, 0]
    earlier = {file: file.read_bytes() for file in out.iterdir()}
    for command in commands:
        with full_disk():
            status, _, errors = lanescope(*command)
        assert (status, "cannot be written" in errors[-1]) == (1, True)
    for action, file in (("export_timeline", png), ("export_view", view)):
        user.trigger(action)
        user.dialog.setOption(user.dialog.Option.DontConfirmOverwrite)
        with full_disk():
            choose_file(user, file)
        assert user.dialog.text().startswith(f"Cannot save {file}")
        user.answer()
    assert {file: file.read_bytes() for file in out.iterdir()} == earlier


def test_two_instances_index_one_trace_and_keep_each_others_work(new_user, indexers, tmp_path):
    path = write_trace(tmp_path, STEP)
    users, frozen = [new_user(), new_user()], []
    for user in users:
        user.drop(path, wait=False)
        frozen.append(next_indexer(user, indexers))
    for process in frozen:
        process.resume()
    for user, name in zip(users, "ab", strict=True):
        user.settle()
        user.select("matmul")
        assert "3x4" in user.detail
        user.state.add_marker(1, 1, name)
        user.window.preferences.set(**{name: 1})
    assert users[0].window.close()
    assert (cache.trim(0), len(cache.usage()), drafts()) == (0, 1, [])
    assert users[1].window.close()
    later = new_user()
    later.drop(path)
    assert (markers(later), {"a", "b"} <= Settings().values.keys()) == (["a", "b"], True)

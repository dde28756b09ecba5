import json
import shutil

import pytest

from lanescope.core.folders import data_folder
from lanescope.core.training.discovery import find_runs
from lanescope.core.training.notes import RunNotes
from lanescope.core.training.run import Run

LOG, LATER_LOG = (f"events.out.events.summary.{time}.0.host_MS" for time in (100, 200))


def log(folder, content, name=LOG):
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / name).open("ab") as file:
        file.write(content)


def opened(root):
    runs = {source.path.name: Run(source) for source in find_runs(root)}
    return RunNotes(runs.values()), runs


def note(root, name, key="remark", value="mine"):
    notes, runs = opened(root)
    notes.set(runs[name], key, value)
    notes.sync()


def remarks(root, key="remark"):
    notes, runs = opened(root)
    notes.sync()
    return {name: notes.get(run, key) for name, run in runs.items() if notes.get(run, key)}


def test_notes_follow_a_run_through_its_life(tmp_path):
    root = tmp_path / "root"
    log(root / "a", b"first")
    log(root / "b", b"other")
    note(root, "a")
    log(root / "a", b" and more" * 1000)
    (root / "a").rename(root / "c")
    root = root.rename(tmp_path / "moved")
    log(root / "c", b"restarted", LATER_LOG)
    assert remarks(root) == {"c": "mine"}
    (root / "c" / LOG).unlink()
    assert remarks(root) == {"c": "mine"}
    shutil.rmtree(root / "c")
    log(root / "c", b"a new run in the old folder")
    assert remarks(root) == {}


def test_a_run_that_had_logged_nothing_keeps_its_notes(tmp_path):
    for name in "ab":
        log(tmp_path / name, b"")
    note(tmp_path, "a")
    log(tmp_path / "a", b"first")
    assert remarks(tmp_path) == {"a": "mine"}
    (tmp_path / "a").rename(tmp_path / "c")
    assert remarks(tmp_path) == {"c": "mine"}


def test_a_copy_beside_its_original_has_notes_of_its_own(tmp_path):
    root = tmp_path / "root"
    log(root / "b", b"same")
    note(root, "b")
    shutil.copytree(root / "b", root / "a")
    assert remarks(root / "a") == {"a": "mine"}
    assert remarks(root) == {"b": "mine"}
    note(root, "a", value="copy")
    assert remarks(root.rename(tmp_path / "moved")) == {"a": "copy", "b": "mine"}


def test_two_instances_keep_each_others_changes(tmp_path):
    log(tmp_path / "a", b"first")
    note(tmp_path, "a", "limits", {"old": 1, "kept": 1})
    (one, runs), (other, others) = opened(tmp_path), opened(tmp_path)
    one.set(runs["a"], "limits", one.get(runs["a"], "limits") | {"one": 2})
    one.set(runs["a"], "tag", 3)
    assert other.get(others["a"], "limits") == {"old": 1, "kept": 1}
    other.set(others["a"], "limits", {"kept": 1, "other": 3})
    assert (one.sync(), other.sync(), other.sync()) == (False, True, False)
    assert remarks(tmp_path, "limits") == {"a": {"kept": 1, "one": 2, "other": 3}}
    assert other.get(others["a"], "tag", 0) == 3
    note(tmp_path, "a", "limits", None)
    assert remarks(tmp_path, "limits") == {}


def test_a_value_is_a_copy_and_of_the_defaults_kind(tmp_path):
    log(tmp_path / "a", b"first")
    notes, runs = opened(tmp_path)
    notes.set(runs["a"], "pair", (1, 2))
    notes.get(runs["a"], "pair").clear()
    assert [notes.get(runs["a"], "pair", default) for default in ((), "")] == [[1, 2], ""]


def test_reading_writes_nothing_and_foreign_entries_stay(tmp_path):
    log(tmp_path / "a", b"first")
    stored = data_folder() / "runs.json"
    assert (remarks(tmp_path), stored.exists()) == ({}, False)
    odd = {"x": 1, "y": {"folder": "", "logs": {LOG: [-1]}, "notes": {}}, "z": {"logs": []}}
    stored.parent.mkdir(exist_ok=True)
    stored.write_text(json.dumps({"version": 1, **odd}))
    note(tmp_path, "a")
    assert remarks(tmp_path) == {"a": "mine"}
    assert odd.items() < json.loads(stored.read_text()).items()


def test_a_failed_save_keeps_the_edit_for_the_next(tmp_path):
    log(tmp_path / "a", b"first")
    notes, runs = opened(tmp_path)
    (obstacle := data_folder() / "runs.lock").mkdir(parents=True)
    notes.set(runs["a"], "remark", "mine")
    with pytest.raises(OSError):
        notes.sync()
    obstacle.rmdir()
    notes.sync()
    assert remarks(tmp_path) == {"a": "mine"}


@pytest.mark.parametrize("folder", ["\ud800", "\0", "a" * 5000], ids=["surrogate", "nul", "long"])
def test_a_stored_folder_that_no_system_could_have_costs_nothing(tmp_path, folder):
    log(tmp_path / "a", b"first")
    note(tmp_path, "a")
    path = data_folder() / "runs.json"
    path.write_text(path.read_text().replace(json.dumps(str(tmp_path / "a")), json.dumps(folder)))
    assert remarks(tmp_path) == {"a": "mine"}

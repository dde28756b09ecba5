import json
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from lanescope.core.folders import data_folder
from lanescope.core.settings import DEFAULT_CACHE_LIMIT_GB, Settings
from lanescope.core.stored import StoredFile, replace_bytes
from tests.traces import write_trace


def test_reading_nothing_creates_nothing():
    assert (StoredFile("state").read(), data_folder().exists()) == ({}, False)


def test_two_instances_merge_their_changes():
    first, second = Settings(), Settings()
    first.set(theme="dark", lang="en")
    second.set(lang="zh_CN")
    saved = json.loads(first.file.path.read_bytes())
    assert saved == {"version": 1, "theme": "dark", "lang": "zh_CN"}


def test_simultaneous_updates_are_all_kept():
    def add(number):
        StoredFile("state").update(lambda content: content.update({str(number): number}))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, range(8)))
    assert StoredFile("state").read() == {str(number): number for number in range(8)}


@pytest.mark.parametrize(
    "content",
    [b"", b'{"version": 1, "a', b"\xff", b"[]", b"{}", b'{"version": 2}', b"[" * 100_000],
    ids=lambda content: repr(content[:20]),
)
def test_an_unreadable_file_is_set_aside(content):
    write_trace(data_folder(), content, "state.json")
    stored = StoredFile("state")
    stored.update(lambda values: values.update(a=1))
    assert (stored.set_aside.read_bytes(), stored.read()) == (content, {"a": 1})


def test_a_failed_save_keeps_what_was_there():
    stored = StoredFile("state")
    stored.update(lambda content: content.update(a=1))
    with pytest.raises(TypeError):
        stored.update(lambda content: content.update(a=object()))
    assert (stored.read(), list(data_folder().glob("*.tmp"))) == ({"a": 1}, [])


def test_replacing_keeps_a_link_the_mode_and_a_long_name(tmp_path):
    file, link = write_trace(tmp_path, b"old", "a" * 255), tmp_path / "link"
    file.chmod(0o600)
    link.symlink_to(file)
    replace_bytes(link, b"new")
    assert (link.is_symlink(), file.read_bytes(), file.stat().st_mode & 0o777) == (
        True,
        b"new",
        0o600,
    )


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor(1) as pool:
        heard = pool.submit(pipe.read_bytes)
        replace_bytes(pipe, b"new")
    assert (heard.result(), pipe.is_fifo()) == (b"new", True)


def test_a_setting_of_the_wrong_type_gives_the_default():
    Settings().set(cache_limit_gb="lots")
    assert Settings().cache_limit_gb == DEFAULT_CACHE_LIMIT_GB
    Settings().set(cache_limit_gb=7.0)
    assert Settings().cache_limit_gb == 7

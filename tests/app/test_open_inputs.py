"""Every kind of input, while it is open and once it is closed."""

import gc
import gzip
import json
import shutil
import weakref

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from tests import databases, graph_files, hot_spots, media_logs, operator_files, profiler_files
from tests.operators import write_operator
from tests.traces import complete, index_here, write_trace

EVENTS = [complete("step", 0, 100, args={"shape": "3x4"})]


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "all"
    calls = [databases.torch_call("step", 0, 100_000)]
    for trace in (
        write_trace(folder, EVENTS, "rank0.json"),
        write_trace(folder, gzip.compress(json.dumps(EVENTS).encode()), "rank1.json.gz"),
        databases.write_profile(folder / "ascend_pytorch_profiler_2.db", PYTORCH_API=calls),
    ):
        index_here(trace)
    write_operator(folder / "op/a.bin", *operator_files.records(), *hot_spots.program())
    operator_files.write_launch(folder / "tables")
    graph_files.write_graph(folder / "model", "a.mindir")
    run = graph_files.write_run(folder / "run")
    values = {"loss": media_logs.scalar(1), "input": media_logs.image(9)}
    media_logs.append(run, {1: values | {"weights": media_logs.tensor([1, 2])}})
    profiler_files.write_profile(run, profiler_files.ASCEND)
    return folder


def garble(folder):
    for file in filter(lambda path: path.is_file(), folder.rglob("*")):
        file.write_bytes(file.read_bytes()[9:-9])


def visit_docks(user):
    docks = user.window.docks
    for name in filter(docks.can_show, docks.by_name):
        docks.bring_back(name)
        user.settle()


def visit_items(user):
    profile = user.window.workspace.current
    for item in profile.items:
        user.window.workspace.show_item(profile, item)
        user.settle()
        visit_docks(user)
    user.window.workspace.show_item(profile, None)


def args_withheld(user):
    for card in user.state.cards:
        user.state.selection.reveal(card, 0)
        user.settle()
        yield "has changed" in user.detail


def references(profile):
    traces = [card.trace for card in profile.timeline.cards]
    assert (len(traces), len(profile.items)) == (3, 5)
    return [weakref.ref(each) for each in (profile, *traces, *profile.items)]


def test_files_may_change_or_go_while_open_and_closing_frees_them(user, folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "copy")
    user.drop(folder)
    held = references(user.window.workspace.current)
    garble(folder)
    user.state.add_marker(1, 1, "precious")
    # Only the packed trace has a copy in its index.
    assert list(args_withheld(user)) == [True, False, True]
    visit_docks(user)
    visit_items(user)
    user.trigger("close")

    shutil.rmtree(folder)
    user.drop(copy.rename(folder))
    assert [marker.name for marker in user.state.markers] == ["precious"]
    visit_items(user)  # a panel may keep the last thing that it showed
    for _ in range(2):
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
    assert [type(each()).__name__ for each in held if each()] == []

    shutil.rmtree(folder)
    assert list(args_withheld(user)) == [True, False, True]
    visit_items(user)

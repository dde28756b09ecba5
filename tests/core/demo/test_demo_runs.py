"""The demo's training runs, as our own readers see them."""

import json

import numpy as np
import pytest
from PySide6.QtGui import QImage

from lanescope.core.demo.runs.folder import RunsFolder
from lanescope.core.demo.writer import write_demo
from lanescope.core.graph.discovery import graphs_of
from lanescope.core.text import english
from lanescope.core.training.analysis import RunRequest, run_tables
from lanescope.core.training.discovery import find_runs
from lanescope.core.training.profiler.advice import advice_for
from lanescope.core.training.profiler.node_times import node_times, timeline_of
from lanescope.core.training.profiler.profile import profiles_of
from lanescope.core.training.run import Run
from tests.core.demo.test_writer import contents

SMALL = {"size_mb": 0.01, "ranks": 1}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    write_demo(folder, **SMALL)
    return folder


@pytest.fixture(scope="module")
def runs(folder):
    return {source.path.name: Run(source) for source in find_runs(folder)}


def test_every_run_reads_cleanly_and_has_each_kind_of_data(folder, runs):
    assert len(runs) == 7
    assert sum(map(len, contents(folder / "runs").values())) < 3e6
    for name, run in runs.items():
        logged, is_board = run.logged, name == "pytorch_port"
        assert not run.notices()
        assert len(logged.scalars) >= 5
        kinds = logged.images, logged.histograms, logged.texts if is_board else logged.tensors
        assert all(kinds)
        for series in (each for kind in kinds for each in kind.values()):
            assert series.load(0) and series.load(len(series.steps) - 1)
        assert [each.is_pipeline for each in graphs_of(run)] == [False, True] * (not is_board)


def test_pictures_are_png(runs):
    for series in runs["adamw_baseline"].logged.images.values():
        image = series.load(3)
        decoded = QImage.fromData(image.encoded)
        assert (decoded.width(), decoded.height()) == (image.width, image.height)


def test_the_spike_the_divergence_and_the_restart(runs):
    spike, diverged, resumed = (
        runs[name].logged.scalars["loss/auto"]
        for name in ("adamw_spike", "momentum_diverged", "momentum_resumed")
    )
    assert spike.steps[(spike.steps > 1000) & (spike.values > 1)].tolist() == [1237]
    assert np.isnan(diverged.values).tolist() == (diverged.steps >= 640).tolist()
    assert resumed.steps.tolist() == list(range(1, 2001))
    assert resumed.steps[np.diff(resumed.wall_times).argmax()] == 1000


def test_lineage(runs):
    logged = [run for run in runs.values() if run.source.lineages]
    table = run_tables()["lineage"].compute(RunRequest(logged))
    rows = list(table.cells())
    assert len(rows) == 6
    assert all("synthetic" in row and "VisionTransformer" in row for row in rows)
    assert len(set(table.column("optimizer").cells(table.rows))) == 4


def test_the_graph_is_a_whole_training_step(runs):
    graph = graphs_of(runs["adamw_baseline"])[0].read()
    assert 250 < graph.operator_count < 500
    assert not graph.notices
    assert 2 < graph.is_control.sum() < 10
    from_operator = graph.sources < graph.operator_count
    assert (graph.sources < graph.targets)[from_operator].all()
    # Nothing dangles: only the last operator feeds no other.
    assert set(range(len(graph.paths))) - set(graph.sources) == {graph.operator_count - 1}


def test_the_profile_names_the_operators_of_the_graph(runs):
    assert [name for name, run in runs.items() if run.source.profilers] == [min(runs)]
    run = runs[min(runs)]
    paths, times = set(graphs_of(run)[0].read().paths), node_times(run)
    slices = {each["name"] for each in json.loads(timeline_of(run).read_bytes()) if "dur" in each}
    assert len(times) > 250
    assert times.keys() < slices < paths
    step = profiles_of(run)[0].steps.content.average
    assert 0.6 < sum(times.values()) * 1e6 / step.total < 1


def test_both_devices_wait_for_one_map_step(runs):
    profiles = profiles_of(runs["adamw_baseline"])
    assert len(profiles) == 2
    for profile in profiles:
        assert all(part.content and not part.faults for part in profile.read_all())
        assert len(profile.steps.content.average.spans) == 3
        advice = {each.key: each.text(english) for each in advice_for(profile)}
        assert "MapOp_2" in advice["minddata_pipeline-map_op"]
        assert {"step_trace-iter_interval", "minddata_warning_op"} < advice.keys()


@pytest.mark.parametrize("name", ["runs", "runs/mine/events", "runs/SYNTHETIC.txt"])
def test_a_users_own_runs_are_never_touched(tmp_path, name):
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / name).write_bytes(b"mine")
    with pytest.raises(FileExistsError) as refusal:
        RunsFolder(tmp_path, {"a/log": b""}).require_ours()
    assert refusal.value.filename == str(tmp_path / "runs")


@pytest.mark.parametrize("name", ["runs", "runs/a", "runs/a/log"])
def test_nothing_is_written_through_a_link(tmp_path, name):
    folder = RunsFolder(tmp_path, {"a/log": b""})
    folder.write()
    (tmp_path / name).rename(tmp_path / "moved")
    (tmp_path / name).symlink_to(tmp_path / "moved")
    with pytest.raises(FileExistsError):
        folder.require_ours()


def test_a_refusal_changes_nothing(tmp_path):
    (tmp_path / "runs").write_bytes(b"mine")
    with pytest.raises(FileExistsError):
        write_demo(tmp_path, **SMALL)
    assert contents(tmp_path) == {"runs": b"mine"}


def test_what_the_user_added_outlives_the_runs_and_bars_no_later_demo(tmp_path):
    folder = RunsFolder(tmp_path, {"a/log": b"", "b/c/log": b""})
    folder.write()
    (tmp_path / "runs/a/notes").write_bytes(b"mine")
    folder.remove()
    assert contents(tmp_path).keys() == {"runs/a/notes", "runs/SYNTHETIC.txt"}
    folder.require_ours()

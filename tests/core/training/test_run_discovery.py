import os

import numpy as np
import pytest

from lanescope.app import cli
from lanescope.core.errors import RefusedError
from lanescope.core.inputs import Found, find_inputs
from lanescope.core.notebook import list_tables, read_table
from lanescope.core.training.analysis import RunRequest, run_tables
from lanescope.core.training.discovery import find_runs
from lanescope.core.training.framing import framed
from lanescope.core.training.log_root import LogRoot
from tests.traces import complete, write_trace
from tests.training_logs import record, run_of, scalar_records, summary_name, write_log


def test_runs_are_found_at_any_depth_with_the_latest_first(tmp_path):
    for age, folder in enumerate(("a/b/c", "", "a/ckpt_dir", "ckpt_dir")):
        os.utime(write_log(tmp_path / folder / summary_name(7), []), (1000 - age,) * 2)
    write_log(tmp_path / "explained" / (summary_name() + "_explain"), [])
    (tmp_path / "a/loop").symlink_to(tmp_path)
    (tmp_path / "a/trace.pb").write_bytes(b"\n\x02\x08\x01")
    write_trace(tmp_path, [complete("step", 0, 5)], "torch/profiler/rank0.json")
    runs = [(run.name, run.created, run.updated) for run in find_runs(tmp_path)]
    assert runs == [("./a/b/c", 7, 1000), ("./", 7, 999), ("./a/ckpt_dir", 7, 998)]
    assert find_inputs(tmp_path).kind == "trace"


def test_paths_that_are_opened_together_are_joined(tmp_path):
    paths = [write_log(tmp_path / "a" / summary_name(n), []) for n in (2, 1)]
    paths.append(write_log(tmp_path / "b" / summary_name(), []).parent)
    runs = Found.joined(list(map(find_inputs, paths)), paths).runs
    assert {run.name: len(run.summaries) for run in runs} == {"./a": 2, "./b": 1}
    assert not LogRoot(paths, runs).refresh()


def test_a_name_alone_makes_no_log_and_a_link_takes_no_runs_name(tmp_path):
    trace = write_trace(tmp_path, [complete("step", 0, 5)], "a/summary.1.json")
    (tmp_path / "a/read_tfevents.py").write_text("# 读取日志的脚本，不是日志本身。" * 9)
    write_log(tmp_path / "z" / summary_name(), [])
    (tmp_path / "z" / summary_name().replace("_MS", "_lineage.bak")).write_bytes(record(1))
    (tmp_path / "latest").symlink_to(tmp_path / "z")
    assert [(run.name, len(run.lineages)) for run in find_runs(tmp_path)] == [("./z", 1)]
    assert find_inputs(trace).kind == "trace"


def test_a_folder_that_cannot_be_read_is_named(log, tmp_path, monkeypatch):
    write_log(log, [])
    (closed := tmp_path / "别人的").mkdir()
    monkeypatch.setattr(os, "access", lambda path, _: path != closed)
    [notice] = run_tables()["runs"].compute(RunRequest([run_of(tmp_path)])).notices
    assert str(closed) in notice


def test_the_tables_of_runs_and_scalars(tmp_path):
    write_log(tmp_path / "a" / summary_name(), scalar_records([(2**60, 0.25), (1, np.nan)]))
    write_log(tmp_path / "b" / summary_name(), [])
    assert list_tables(tmp_path) == ["runs", "scalars"]
    assert sorted(read_table(tmp_path, "runs")["run"]) == ["./a", "./b"]
    frame = read_table(tmp_path, "scalars")
    assert list(frame) == ["run", "tag", "step", "wall_time_s", "value", "not_finite"]
    assert (frame["step"].tolist(), frame["wall_time_s"][0], frame["value"][1]) == (
        [1, 2**60],
        1.5,
        0.25,
    )
    with pytest.raises(RefusedError, match="SummaryCollector"):
        read_table(tmp_path / "b", "scalars")


def test_info_names_a_runs_graph(tmp_path, capsys):
    log = write_log(tmp_path / "events.out.tfevents.1.h", [framed(b"\x22\x02\x0a\x00")])
    assert cli.run(["info", str(log.parent)]) == 0
    assert capsys.readouterr().out.split("\n")[1].split() == ["Also", "a", "graph"]

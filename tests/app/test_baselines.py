import json

import pytest

from lanescope.core.analysis.registry import registered
from lanescope.core.notebook import list_tables, read_table
from tests.comparing import CHANGED, USUAL, run_events, write_pair, write_run
from tests.traces import complete, index_here, write_trace


def test_both_sides_are_per_step(lanescope, tmp_path):
    new, old = write_pair(tmp_path)
    result = lanescope("table", new, "hardware-summary", "--baseline", old, "--format", "json")
    keys = "name", "total_ns", "baseline_total_ns", "difference_total_ns", "calls", "only_in"
    assert [tuple(map(row.get, keys)) for row in json.loads(result.out)] == [
        ("matmul", 450_000, 300_000, 150_000, 1, None),
        ("dropout", None, 50_000, -50_000, None, "Baseline"),
        ("gelu", 20_000, None, 20_000, 1, "This run"),
        ("relu", 100_000, 100_000, 0, 1, None),
    ]
    assert "Per step (steps: 2 here, 5 in the baseline)" in result.errors[0]


def test_a_longer_capture_of_the_same_job_differs_in_no_time_per_step(tmp_path):
    short = write_run(tmp_path / "short", {0: run_events(USUAL, 2)})
    long = write_run(tmp_path / "long", {0: run_events(USUAL, 6, first=40)})
    # Idle time after the last step is in no capture, and the table of steps has a row for each.
    for table in set(list_tables(short)) & set(registered()) - {"overall", "overlap", "steps"}:
        frame = read_table(short, table, baseline=long)
        frame = frame[~frame.get("path", frame["rank"].astype(str)).str.contains("Overlap")]
        changes = frame.filter(regex="^difference_(total_ns|self_ns|calls|count)$")
        assert "only_in" not in frame, table
        assert not changes.fillna(0).to_numpy().any() or table in ("events", "slice-summary"), table


def test_steps_pair_in_order(tmp_path):
    new, old = write_pair(tmp_path)
    frame = read_table(new, "steps", baseline=old)
    assert frame[["step", "baseline_step", "difference_dur_ns"]][:2].to_numpy().tolist() == [
        [7, 0, 200_000],
        [8, 1, 200_000],
    ]
    assert "difference_start_ns" not in frame


def test_ranks_pair_by_number_or_with_the_lowest(tmp_path):
    new = write_run(tmp_path / "new", dict.fromkeys((0, 2), run_events(CHANGED, 1)))
    old = write_run(tmp_path / "old", dict.fromkeys((1, 2), run_events(USUAL, 1)))

    def pairs(baseline, **more):
        frame = read_table(new, "step-changes", baseline=baseline, **more)
        return set(zip(frame["rank"], frame["baseline_rank"], strict=True))

    assert pairs(old) == {(0, 1), (2, 2)}
    assert pairs(new, rank=2, baseline_rank=0) == {(2, 0)}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("step-changes", "name the other one with --baseline"),
        ("step-changes --baseline old --option by=colour", "by=name|type"),
        ("kernels --baseline old --from-ns 5", "a time range"),
        ("kernels --baseline old --baseline-rank 4", "old: it has no rank 4"),
        ("kernels --baseline-rank 0", "does not take"),
        ("kernels --baseline plain.json", "plain.json: it has no data"),
        ("kernels --baseline gone", "gone: "),
    ],
)
def test_refusals(lanescope, tmp_path, monkeypatch, arguments, cause):
    new, _ = write_pair(tmp_path)
    index_here(write_trace(tmp_path, [complete("f", 1, 1)], "plain.json"))
    monkeypatch.chdir(tmp_path)
    status, out, [error] = lanescope("table", new, *arguments.split())
    assert (status, out) == (1, "")
    assert cause in error


def test_the_differential_flame_graph_is_exported(lanescope, qapp, tmp_path):
    new, old = write_pair(tmp_path)
    assert (
        lanescope("export", new, "flame", "--baseline", old, "-o", tmp_path / "f.svg").status == 0
    )
    text = (tmp_path / "f.svg").read_text("utf-8")
    assert "+200 µs (+20.0%)" in text
    assert "Baseline: old · Rank 0" in text


def test_every_table_of_a_real_profile_equals_itself(samples):
    path = samples / "ascend/pytorch/text/level0"
    for table in set(list_tables(path)) & set(registered()) - {"kernel-roofline"}:
        frame = read_table(path, table, baseline=path)
        changes = frame.filter(regex="^difference_").astype(float).fillna(0)
        assert "only_in" not in frame
        assert len(changes.columns)
        assert not changes.to_numpy().any(), table


def test_captures_of_one_rank_pair_by_their_folders(tmp_path):
    for name, kernels in (("before", USUAL), ("after", CHANGED)):
        write_run(tmp_path / name, {0: run_events(kernels, 2)})
    frame = read_table(tmp_path, "step-changes", baseline=tmp_path)
    assert not frame["difference_total_ns"].any()

import random
from collections import Counter
from fractions import Fraction

import pytest

from lanescope.core.analysis.request import Request
from lanescope.core.compare.step_changes import step_changes
from lanescope.core.errors import RefusedError
from lanescope.core.notebook import read_table
from lanescope.core.text import english
from tests.analyses import records
from tests.comparing import CHANGED, USUAL, run_events
from tests.device_time import US, gpu_subjects, gpu_task, kernel_row, op, profile_with

NCCL, COPY = "ncclKernel_AllReduce", "Memcpy HtoD"
BACKLOG = "Work across the edges of the steps"


def changes_of(tmp_path, own, baseline, **options):
    [one], [other] = gpu_subjects(tmp_path / "a", own), gpu_subjects(tmp_path / "b", baseline)
    return step_changes(Request(one, options=options), Request(other))


def random_run(rng):
    """Its events, and each part's mean from a look at every microsecond."""
    ends = [100]
    for _ in range(rng.randint(1, 7)):
        ends.append(ends[-1] + rng.randint(40, 90))
    steps = len(ends) - 1
    events = [op(f"ProfilerStep#{n}", ends[n], ends[n + 1] - ends[n]) for n in range(steps)]
    tasks, starts = [], rng.sample(range(100, ends[-1] + 50), 6 * steps)
    for number, start in enumerate(starts):
        name, dur = rng.choice(["a", "b", "c", NCCL, COPY]), rng.randint(1, 25)
        at, cat = ends[number // 6] + 1 + 3 * (number % 6), "gpu_memcpy" * (name == COPY)
        events += gpu_task(name, start, dur, at, cat or "kernel", stream=100 + number)
        tasks.append(({NCCL: 1, COPY: 2}.get(name, 0), start, start + dur, name))
    spent = Counter()
    for time in range(100, ends[-1] + 100):
        running = [task for task in tasks if task[1] <= time < task[2]]
        if running:
            spent[min(running)[3]] += 1
        elif time < ends[-1]:
            spent["Device idle"] += 1
    spent[BACKLOG] = ends[-1] - 100 - spent.total()
    return events, {name: Fraction(time * US, steps) for name, time in spent.items()}


@pytest.mark.parametrize("seed", range(12))
def test_it_adds_up_where_streams_overlap(tmp_path, seed):
    rng = random.Random(seed)
    (own, own_means), (other, other_means) = random_run(rng), random_run(rng)
    changes = changes_of(tmp_path, own, other)
    rows = records(changes.table)
    for prefix, means, whole in (
        ("", own_means, changes.own_ns),
        ("baseline_", other_means, changes.baseline_ns),
    ):
        assert abs(whole - sum(means.values())) <= 0.5
        assert sum(row[f"{prefix}total_ns"] or 0 for row in rows) == whole
        assert all(abs((r[f"{prefix}total_ns"] or 0) - means.get(r["name"], 0)) < 1 for r in rows)
    for count in (5, 6, 20):
        bars = changes.largest(count, english)
        assert len(bars) <= count
        assert sum(bar.change_ns for bar in bars) == changes.own_ns - changes.baseline_ns


def test_the_stub_that_ends_a_recording_is_no_step(tmp_path):
    own = [*run_events(CHANGED, 2), op("ProfilerStep#2", 12_000, 3)]
    changes = changes_of(tmp_path, own, run_events(USUAL, 5))
    found = [(row["name"], row["difference_total_ns"] // US) for row in records(changes.table)]
    assert found[:4] == [("matmul", 150), ("Device idle", -120), ("dropout", -50), ("gelu", 20)]
    link = changes.table.link(0)
    assert link.trace.slice(link.slices[0]).name == "matmul"
    assert changes.table.details(2).caption == "In the baseline: 5"


def test_without_steps_all_of_the_device_time_is_divided(tmp_path):
    own = [*gpu_task("a", 10, 5), *gpu_task("a", 30, 5)]
    changes = changes_of(tmp_path, own, run_events(USUAL, 2))
    assert (changes.own_ns, changes.baseline_ns) == (25 * US, 1450 * US)
    assert "Totals, since this run has no steps" in changes.table.caption


def test_ascend_tables_alone_compare_by_type(tmp_path):
    def request(name, dur):
        rows = [kernel_row(100 * n, dur, f"{name}{n}", "MatMul", step=n // 2) for n in range(4)]
        return Request(profile_with(tmp_path / name, rows), options={"by": "type"})

    rows = records(step_changes(request("new", 30), request("old", 20)).table)
    assert [(row["name"], row["difference_total_ns"]) for row in rows[:2]] == [
        ("MatMul", 20 * US),
        ("Device idle", -10 * US),
    ]


def test_a_run_without_a_device_is_named(tmp_path):
    with pytest.raises(RefusedError, match=r"b.trace\.json.*Both runs need"):
        changes_of(tmp_path, run_events(USUAL, 1), [op("f", 1, 1)])


@pytest.mark.parametrize(
    ("own", "baseline"),
    [
        ("pytorch/trace_diff/test", "pytorch/trace_diff/control"),
        ("ascend/pytorch/db/level1/rank1_ascend_pt", "ascend/pytorch/text/level0"),
    ],
)
def test_real_runs_agree_with_their_steps(samples, own, baseline):
    frame = read_table(samples / own, "step-changes", baseline=samples / baseline)
    for prefix, path in (("", own), ("baseline_", baseline)):
        steps, parts = read_table(samples / path, "steps"), frame[f"{prefix}total_ns"]
        assert parts.sum() == round(steps["dur_ns"].mean())
        for kind, column in (
            ("Computing", "computing_ns"),
            ("Exposed communication", "communication_not_overlapped_ns"),
        ):
            own_parts = parts[frame["kind"] == kind]
            assert abs(own_parts.sum() - steps[column].mean()) <= len(own_parts)

import random
from bisect import bisect
from itertools import product

import numpy as np
import pytest

from lanescope.core.errors import RefusedError
from tests import databases as db
from tests.ascend import ascend_pid, process, task
from tests.device_time import (
    US,
    gpu_subjects,
    gpu_task,
    kernel_row,
    launched,
    op,
    profile_with,
    records,
    subject_at,
    table,
    write_table,
)
from tests.traces import complete

EXCLUDING = "communication_not_overlapped_and_exclude_receive"


def step(number, start, dur):
    return op(f"ProfilerStep#{number}", start, dur)


def figures(subject, *keys, span=None):
    """Each row's step, and then the times."""
    return [
        (row["step"], *(row[f"{key}_ns"] and row[f"{key}_ns"] / US for key in keys))
        for row in records(table(subject, "steps", span))
    ]


@pytest.mark.parametrize("seed", range(5))
def test_steps_that_interleave_on_the_device_equal_a_plain_count(tmp_path, seed):
    generator, work, launches = random.Random(seed), [], list(range(2, 999, 2))
    events = [step(number, 100 * number + 1, 99) for number in range(4)]
    for number, name in product(range(4), ("gemm", "nccl", "copy")):
        taken = {task[0] for task in work}
        free = sorted(set(range(100 * number + 80, 100 * number + 220)) - taken)
        for start in generator.sample(free, 5):
            at = launches.pop(bisect(launches, 100 * number))
            work.append((start, generator.randint(1, 12), name, number))
            cat = "gpu_memcpy" if name == "copy" else "kernel"
            events += gpu_task(name, *work[-1][:2], at, cat, stream=at)
    # By kind and time, the step of the earliest task that runs then.
    owners = {name: {} for name in ("gemm", "nccl", "copy", "turn")}
    for start, dur, name, number in sorted(work):
        last = max(each[0] + each[1] for each in work if each[3] == number)
        for kind, end in ((name, start + dur), ("turn", last)):
            owners[kind] = dict.fromkeys(range(start, end), number) | owners[kind]
    kernels, ops, copies, _ = map(set, owners.values())
    [subject] = gpu_subjects(tmp_path, events)
    keys = "communication_not_overlapped", "overlapped", "memory_not_overlapped", "free"
    for span in (None, (150, 390)):
        wanted = []
        for number in range(4):
            computing, talking, copying, turn = (
                {time for time in range(*span or (999,)) if each.get(time) == number}
                for each in owners.values()
            )
            sets = computing, talking - kernels, talking & kernels, copying - kernels - ops
            first = min(each[0] for each in work if each[3] == number and each[2] != "copy")
            idle = turn - kernels - ops - copies
            wanted.append((number, *map(len, sets), len(idle), first - (100 * number + 1)))
        assert figures(subject, "computing", *keys, "preparing", span=span) == wanted


def test_work_launched_before_the_recording_belongs_to_no_step(tmp_path):
    early, lost = gpu_task("k", 20, 5, at=3)[0], gpu_task("k", 40, 2, at=16)[0]
    events = [step(1, 10, 50), early, *gpu_task("k", 30, 1, at=15), lost]
    [subject] = gpu_subjects(tmp_path, events)
    assert figures(subject, "computing", "preparing") == [(1, 3, 20)]


def test_a_task_goes_by_its_number_then_by_its_launch_then_by_its_time(tmp_path):
    events = [step(1, 10, 30), step(2, 50, 50), op("ProfilerStep#x", 200, 9)]
    events += [*launched("k", 55, 60, 1), *launched("k", 20, 62, 2), *launched("k", 45, 65, 4)]
    events += [task("k", 70, 8), task("k", 150, 16)]
    rows = [kernel_row(60, 1, step=1), kernel_row(62, 2), kernel_row(65, 4)]
    subject = profile_with(tmp_path, [*rows, kernel_row(70, 8), kernel_row(150, 16)], events)
    wanted = [(1, 10, 30, 7, 2, 50), (2, 50, 50, 8, 0, 20)]
    assert figures(subject, "start", "dur", "computing", "free", "preparing") == wanted
    found = table(subject, "steps")
    assert found.caption.endswith("step: 1")
    assert subject.trace.slice(*found.link(1).slices).name == "ProfilerStep#2"
    assert figures(subject, "computing", span=(20, 30)) == [(1, 0)]
    assert figures(subject, "computing", span=(66, 72)) == [(1, 3), (2, 2)]
    assert figures(subject, span=(300, 400)) == []


def test_a_number_that_two_steps_share_does_not_decide(tmp_path):
    events = [step(5, 10, 10), step(5, 30, 10), step(9, 60, 10)]
    events += [*launched("k", 12, 40, 1), *launched("k", 32, 45, 2), *launched("k", 50, 55, 4)]
    rows = [kernel_row(40, 1, step=5), kernel_row(45, 2, step=5), kernel_row(55, 4)]
    subject = profile_with(tmp_path, rows, events)
    assert figures(subject, "computing", "preparing") == [(5, 1, 30), (5, 2, 15), (9, 0, None)]


def test_without_a_timeline_the_rows_give_the_steps_and_the_profiler_preparing(tmp_path):
    rows = [kernel_row(10, 5, step=3), kernel_row(20, 8, "hcom_receive__1_0_1", step=3)]
    rows += [kernel_row(40, 5, step=4), kernel_row(45, 8, "hcom_batchSendRecv__1_1_1", step=4)]
    keys = "start", "dur", "stage", "bubble", EXCLUDING, "preparing"
    wanted = [(3, 10, 18, 10, 8, 0, None), (4, 40, 13, 13, 0, 8, None)]
    assert figures(profile_with(tmp_path, rows), *keys) == wanted
    write_table(tmp_path, "step_trace_time", "Step,Computing,Preparing", "4,1,2.5", "7,1,9")
    subject = profile_with(tmp_path, rows)
    assert figures(subject, "computing", "preparing") == [(3, 5, None), (4, 5, 2.5)]
    assert table(subject, "steps").link is None


@pytest.mark.parametrize("rows", [None, [kernel_row(10, 5)], [kernel_row("1.7E+15", 5, step=1)]])
def test_the_profilers_table_serves_where_kernels_cannot(tmp_path, rows):
    write_table(tmp_path, "step_trace_time", "free;STEP;Computing", "2;;1,5")
    subject = profile_with(tmp_path, rows)
    assert figures(subject, "start", "computing", "free", "stage") == [(None, None, 1.5, 2, None)]
    assert "no start times" in table(subject, "steps", (1, 2)).notices[-1]


def test_a_recorded_step_may_lack_a_figure(tmp_path):
    write_table(tmp_path, "step_trace_time", "Step,Computing,Free", "1,N/A,2", "in us", "")
    assert figures(profile_with(tmp_path), "computing", "free") == [(1, None, 2)]


def test_a_figure_that_is_no_number_is_refused(tmp_path):
    write_table(tmp_path, "step_trace_time", "Step,Computing", "1,lots")
    with pytest.raises(RefusedError, match='Computing holds "lots"'):
        table(profile_with(tmp_path), "steps")


def test_on_a_gpu_a_receive_is_known_by_its_op(tmp_path):
    events = [step(1, 1, 99), op("c10d::recv_", 10, 9), op("c10d::send", 20, 9)]
    events += [*gpu_task("ncclSendRecv", 40, 5, 12), *gpu_task("ncclSendRecv", 50, 7, 22)]
    [subject] = gpu_subjects(tmp_path, events)
    assert figures(subject, "bubble", EXCLUDING, "stage") == [(1, 5, 7, 12)]


def test_a_database_without_step_slices_has_them_in_a_table(tmp_path):
    marks = [(8, 10, 20), (7, 1, 9), (None, 1, 2), (9, 30, None)]
    path = db.write_profile(
        tmp_path / "msprof_1.db",
        STEP_TIME=[{"id": n, "startNs": a * US, "endNs": b and b * US} for n, a, b in marks],
        CANN_API=[db.call("launch", 2 * US, 3 * US, 5)],
        TASK=[db.task(1, 11 * US, 14 * US, 5), db.task(2, 15 * US, 19 * US)],
        COMPUTE_TASK_INFO=[db.info(1, "a"), db.info(2, "b")],
    )
    subject = subject_at(path)
    assert figures(subject, "dur", "computing", "preparing") == [(7, 8, 3, 10), (8, 10, 4, 5)]
    assert table(subject, "steps").link(0).span == (US, 9 * US)
    assert table(subject, "kernels").column("step").cells(np.arange(2)) == [7, 8]


@pytest.mark.parametrize(("text", "notice_count"), [("", 0), ("Step,Computing\n1,lots\n", 1)])
def test_the_kernels_steps_need_no_table_of_the_profilers(tmp_path, text, notice_count):
    write_table(tmp_path, "step_trace_time", text)
    subject = profile_with(tmp_path, [kernel_row(10, 5, step=1)])
    assert figures(subject, "computing", "preparing") == [(1, 5, None)]
    assert len(table(subject, "steps").notices) == notice_count


def test_the_iterations_of_msprof_enclose_their_work(tmp_path):
    pid = ascend_pid(12)
    events = [*process(pid, "Step Trace"), task("k", 12, 3), task("k", 32, 4)]
    events += [complete(f"Iteration {n}", 20 * n - 10, 15, pid=pid) for n in (1, 2)]
    subject = profile_with(tmp_path, events=[*events, complete("Iteration 3", 50, 5, pid=77)])
    assert figures(subject, "dur", "computing", "preparing") == [(1, 15, 3, None), (2, 15, 4, None)]


def test_a_figure_that_is_cut_short_is_refused(tmp_path):
    write_table(tmp_path, "step_trace_time", "Step,Computing,Free", "1,75812.5,3")
    [path] = tmp_path.rglob("step_trace_time.csv")
    path.write_bytes(path.read_bytes().partition(b"812")[0])
    with pytest.raises(RefusedError, match="cut short"):
        table(profile_with(tmp_path), "steps")

import random

import numpy as np
import pytest

from lanescope.core.analysis.device_time.intervals import Intervals
from lanescope.core.analysis.registry import registered
from lanescope.core.errors import RefusedError
from tests.ascend import HCCL, ascend_pid, process, task
from tests.device_time import (
    US,
    covered,
    gpu_subjects,
    gpu_task,
    kernel_row,
    op,
    overall,
    profile_with,
    records,
    table,
)
from tests.traces import complete

EXPOSED = "Communication(Not Overlapped)"


def random_intervals(generator, count):
    return [(generator.randint(10, 300), generator.choice((0, 1, 3, 8, 20))) for _ in range(count)]


def stretches(times):
    starts = sorted(time for time in times if time - 1 not in times)
    ends = sorted(time + 1 for time in times if time + 1 not in times)
    return [(start * US, (end - start) * US) for start, end in zip(starts, ends, strict=True)]


def plain_rows(computing, communication, copying=None):
    busy = computing | communication | (copying or set())
    rows = {"Computing": computing, "Communication": communication}
    rows[EXPOSED] = communication - computing
    if copying is not None:
        rows["Memory(Not Overlapped)"] = copying - computing - communication
    return rows | {"Free": set(range(min(busy), max(busy))) - busy}


def check(subject, wanted):
    for span in (None, (57, 190), (400, 500), (100, 100)):
        cut = {name: times & set(range(*span or (999,))) for name, times in wanted.items()}
        whole = sum(len(times) for name, times in cut.items() if name != "Communication")
        found = table(subject, "overlap", span)
        assert [row["name"] for row in records(found)] == list(cut)
        for place, row in enumerate(records(found)):
            times = cut[row["name"]]
            lengths = [length for _, length in stretches(times)]
            assert list(found.details(place).cells()) == stretches(times)
            assert (row["total_ns"], row["calls"]) == (len(times) * US, len(lengths))
            assert row["max_ns"] == max(lengths, default=None)
            assert row["percent"] == pytest.approx(100 * len(times) / (whole or 1), abs=0.0051)
        assert overall(subject, span)["E2E Time"]["total_ns"] == whole * US


@pytest.mark.parametrize("seed", range(20))
def test_intervals_act_as_sets(seed):
    generator = random.Random(seed)
    pairs = [random_intervals(generator, generator.choice((0, 1, 30))) for _ in range(3)]
    edges = [np.array(each, np.int64).reshape(-1, 2).cumsum(1).T for each in pairs]
    both = Intervals.union(*edges[0]) & Intervals.union(*edges[1])
    wanted = covered(pairs[0]) & covered(pairs[1])
    lengths = both.ends - both.starts
    assert list(zip(both.starts * US, lengths * US, strict=True)) == stretches(wanted)
    within = [len(wanted & covered([each])) for each in pairs[2]]
    assert both.time_within(*edges[2]).tolist() == within


@pytest.mark.parametrize("seed", range(3))
def test_kernel_rows_alone_give_the_overlap(tmp_path, seed):
    generator = random.Random(seed)
    kernels, ops = random_intervals(generator, 25), random_intervals(generator, 5 * seed)
    rows = [kernel_row(*each) for each in kernels] + [kernel_row(*each, "hcom_a") for each in ops]
    subject = profile_with(tmp_path, rows)
    check(subject, plain_rows(covered(kernels), covered(ops)))
    assert table(subject, "overlap").details(0).link is None


@pytest.mark.parametrize("seed", range(3))
def test_on_a_gpu_copies_are_work_and_each_device_has_its_own(tmp_path, seed):
    generator, events, wanted = random.Random(seed), [], []
    for device in range(2):
        kinds = {kind: random_intervals(generator, 12) for kind in ("gemm", "nccl", "copy")}
        wanted.append(plain_rows(*map(covered, kinds.values())))
        for name, intervals in kinds.items():
            for stream, each in enumerate(intervals):
                cat = ("gpu_memcpy", "gpu_memset")[stream % 2] if name == "copy" else "kernel"
                events += gpu_task(name, *each, cat=cat, stream=stream, device=device)
    for subject, rows in zip(gpu_subjects(tmp_path, events), wanted, strict=True):
        check(subject, rows)


def test_a_traces_own_lanes_are_summed_and_lead_to_their_slices(tmp_path):
    pid, lanes = ascend_pid(16), {0: "Computing", 3: "Free"}
    events = [*process(pid, "Overlap Analysis", threads=lanes), task("k", 10, 5)]
    events += [complete("Computing", start, 10, pid=pid, tid=0) for start in (10, 20, 40)]
    subject = profile_with(tmp_path, events=[*events, complete("Free", 30, 10, pid=pid, tid=3)])
    found = table(subject, "overlap")
    rows = [(row["calls"], row["percent"]) for row in records(found)]
    assert rows == [(3, 75), (0, 0), (0, 0), (1, 25)]
    assert found.caption == "E2E Time: 40 µs"
    [gap] = found.details(3).link(0).slices
    assert subject.trace.slice(gap).name == "Free"


def test_without_lanes_or_rows_the_tasks_serve_but_not_copies_or_events(tmp_path):
    events = [task("k", 10, 5), task("MEMCPY_ASYNC", 15, 5), task("EVENT_WAIT", 40, 5)]
    events += process(HCCL, "HCCL", threads={1: "Group 0 Communication"})
    subject = profile_with(tmp_path, events=[*events, complete("hcom_a", 25, 5, pid=HCCL)])
    check(subject, plain_rows(covered([(10, 5)]), covered([(25, 5)])))
    assert table(subject, "overlap").details(3).link(0).span == (15 * US, 25 * US)


def test_rounded_starts_give_way_to_the_timeline_and_are_refused_without_one(tmp_path):
    rows = [kernel_row("1.73641E+15", 5), kernel_row("1.73641E+15", 7)]
    start = 1736412474730135
    subject = profile_with(tmp_path / "a", rows, [task("k", start, 5), task("k", start + 9, 7)])
    found = table(subject, "overlap")
    assert [row["total_ns"] for row in records(found)] == [12 * US, 0, 0, 4 * US]
    assert found.notices
    for table_id in ("overlap", "overall"):
        with pytest.raises(RefusedError, match="rounded"):
            table(profile_with(tmp_path / "b", rows), table_id)


def test_a_profile_of_the_host_alone_has_no_device_time(tmp_path):
    subject = profile_with(tmp_path, events=[op("aten::mm", 1, 5)])
    assert not any(registered()[each].applies(subject) for each in ("overlap", "overall", "steps"))


def test_a_kernel_table_without_rows_gives_zeros(tmp_path):
    subject = profile_with(tmp_path, [])
    assert {row["total_ns"] for row in overall(subject).values()} == {0}
    assert records(table(subject, "steps")) == []

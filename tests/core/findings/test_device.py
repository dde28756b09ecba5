"""What one device shows by itself. Times are whole microseconds."""

import random
from itertools import combinations

import numpy as np
import pytest

from lanescope.core.analysis.device_time.intervals import Intervals
from lanescope.core.findings.device import device_time
from lanescope.core.findings.diagnosis import diagnose
from lanescope.core.findings.examination import examine
from lanescope.core.findings.kinds import Kind
from lanescope.core.findings.ledger import longest, thinned
from lanescope.core.findings.wording import runs_of, words_for
from lanescope.core.text import english
from tests.analyses import PROFILES, records
from tests.ascend import HCCL, PYTHON, ascend_pid, process, task
from tests.device_time import (
    US,
    gpu_subjects,
    gpu_task,
    kernel_row,
    launched,
    op,
    profile_with,
    subject_at,
    table,
)
from tests.traces import complete, event

NCCL = "ncclKernel_AllReduce"


def host(name, start, dur, cat="user_annotation", tid=1):
    return complete(name, start, dur, pid=PYTHON, tid=tid, cat=cat)


def steps(*lengths, first=10):
    """Each has one kernel, and leaves the device no gap."""
    events, start = [], 1000
    for number, length in enumerate(lengths, first):
        events.append(host(f"ProfilerStep#{number}", start - 100, length))
        events += gpu_task("gemm", start, length, at=start - 90)
        start += length
    return events


def stakes(subject):
    claims = examine(subject).claims
    return {each.kind: each.time.total // US for each in claims if each.time.total}


def gpu_stakes(folder, events):
    [subject] = gpu_subjects(folder, events)
    return stakes(subject)


def around_a_gap(*during, launch=2990):
    """The device idles from 2,000 to 3,000."""
    return [*gpu_task("a", 1000, 1000, at=900), *gpu_task("a", 3000, 1000, at=launch), *during]


def points(time):
    return {x for pair in zip(time.starts, time.ends, strict=True) for x in range(*pair)}


LOADER = host("enumerate(DataLoader)#_SingleProcessDataLoaderIter.__next__", 1500, 1100)
FRAME = host("torch/utils/data/dataloader.py(625): __next__", 1500, 1100, "python_function")
COLLECTION = host("Python GC", 2200, 300, "python_gc", tid=2)
WAIT = host("cudaStreamSynchronize", 1100, 910, "cuda_runtime")


@pytest.mark.parametrize(
    ("events", "expected"),
    [
        (around_a_gap(), {"late_launch": 1000}),
        (around_a_gap(launch=950), {"other_idle": 1000}),
        (around_a_gap(launch=None), {"other_idle": 1000}),
        (around_a_gap(launch=2379), {"late_launch": 400, "other_idle": 600}),
        (around_a_gap(LOADER), {"data_loading": 600, "late_launch": 400}),
        (around_a_gap(FRAME), {"data_loading": 600, "late_launch": 400}),
        (around_a_gap(LOADER, launch=950), {"other_idle": 1000}),
        (
            around_a_gap(LOADER, COLLECTION),
            {"garbage_collection": 300, "data_loading": 300, "late_launch": 400},
        ),
        (around_a_gap(WAIT), {"synchronization": 1000}),
        (
            around_a_gap(host("cudaStreamSynchronize", 2500, 5, "cuda_runtime")),
            {"late_launch": 1000},
        ),
    ],
)
def test_idle_time_goes_to_its_cause(tmp_path, events, expected):
    assert gpu_stakes(tmp_path, events) == expected


def test_a_synchronising_call_costs_no_more_than_the_lead_that_it_took(tmp_path):
    events = [*gpu_task("a", 1000, 1000, at=900), WAIT, *gpu_task("a", 4000, 9, at=3990)]
    assert gpu_stakes(tmp_path, events) == {"synchronization": 1000, "late_launch": 1000}


def test_without_runtime_calls_a_scalar_read_tells_of_synchronising(tmp_path):
    events = [*launched("a", 100, 1000, 1000), *launched("a", 2900, 3000, 100)]
    read = op("aten::_local_scalar_dense", 1100, 950)
    assert stakes(profile_with(tmp_path, events=[*events, read])) == {"synchronization": 1000}


def test_only_what_no_computing_hides_is_exposed(tmp_path):
    events = [
        *gpu_task("gemm", 1000, 1000),
        *gpu_task(NCCL, 1500, 900, stream=8),
        *gpu_task("Memcpy HtoD", 2300, 300, cat="gpu_memcpy", stream=9),
    ]
    assert gpu_stakes(tmp_path, events) == {"exposed_communication": 400, "exposed_copies": 200}


@pytest.mark.parametrize(("count", "is_swarm"), [(23, False), (40, True)])
def test_a_swarm_has_its_kernels_and_the_gaps_between_them(tmp_path, count, is_swarm):
    tiny = [x for n in range(count) for x in gpu_task("add", 2003 + 5 * n, 2, at=10 + 2 * n)]
    found = gpu_stakes(tmp_path, [*gpu_task("gemm", 1000, 1000, at=5), *tiny])
    assert found == ({"tiny_kernels": 197, "other_idle": 3} if is_swarm else {"other_idle": 69})


def test_an_outlier_step_claims_its_excess(tmp_path):
    [subject] = gpu_subjects(tmp_path, steps(1000, 1010, 1700, 990, 1000))
    diagnosis = diagnose(None, [subject])
    finding = diagnosis.findings[0]
    assert (finding.kind, finding.step, finding.stake_ns) == (Kind.OUTLIER_STEP, 12, 700 * US)
    words = words_for(finding, diagnosis, english)
    assert words.where == "step 12"
    assert words.evidence.startswith("Step 12 took 1.7 ms, against a usual 1 ms.")
    assert "mostly computing" in words.evidence


def test_a_step_that_another_cause_explains_is_no_outlier(tmp_path):
    late = [host("ProfilerStep#14", 4900, 3000), *gpu_task("gemm", 7000, 1000, at=6990)]
    loader = host("enumerate(DataLoader)#x", 4950, 2000)
    found = gpu_stakes(tmp_path, [*steps(1000, 1000, 1000, 1000), *late, loader])
    assert found == {"data_loading": 1950, "late_launch": 50, "warm_up": 100}


def test_a_long_first_step_is_warm_up_and_never_leads(tmp_path):
    exposed = gpu_task(NCCL, 13_000, 400, at=12_000, stream=8)
    [subject] = gpu_subjects(tmp_path, [*steps(9000, 1000, 1000, 1000), *exposed])
    first, *_, last = diagnose(None, [subject]).findings
    assert (first.is_minor, last.kind, last.is_minor) == (False, Kind.WARM_UP, True)
    assert last.stake_ns > 7000 * US > first.stake_ns


@pytest.mark.parametrize(("name", "kind"), [("conv", "warm_up"), ("a", "late_launch")])
def test_a_long_wait_for_a_first_run_is_warm_up(tmp_path, name, kind):
    events = [*gpu_task("a", 1000, 1000, at=900), *gpu_task(name, 52_000, 100, at=51_990)]
    assert gpu_stakes(tmp_path, events) == {kind: 50_000}


@pytest.mark.parametrize(("number", "kind"), [(0, "warm_up"), (7, "data_loading")])
def test_the_first_batch_of_a_job_is_warm_up(tmp_path, number, kind):
    events = [host(f"ProfilerStep#{number}", 1500, 2000), LOADER, *gpu_task("a", 2600, 9, at=2590)]
    assert gpu_stakes(tmp_path, events) == {kind: 1100}


def test_the_time_between_recorded_steps_is_not_examined(tmp_path):
    later = [host("ProfilerStep#50", 90_000, 1000), *gpu_task("gemm", 90_100, 1000, at=90_010)]
    [subject] = gpu_subjects(tmp_path, [*steps(1000, 1000), *later])
    assert (examine(subject).window_ns, stakes(subject)) == (3200 * US, {"warm_up": 200})


@pytest.mark.parametrize(("low_from", "expected"), [(1500, {"frequency_drop": 250}), (2000, {})])
def test_a_frequency_drop_claims_the_missing_cycles(tmp_path, low_from, expected):
    pid = ascend_pid(14)
    samples = [
        event("C", "AI Core Freq", time, pid, args={"MHz": mhz})
        for time, mhz in ((900, 1800), (low_from, 900))
    ]
    events = [*process(pid, "AI Core Freq"), *samples, task("a", 1000, 1000)]
    assert stakes(profile_with(tmp_path, events=events)) == expected


def test_exposed_communication_tells_waiting_from_transfer(tmp_path):
    events = [
        *process(HCCL, "Communication", threads={1: "Group 7 Communication", 2: "Plane 0"}),
        task("a", 1000, 100),
        complete("hcom_allReduce__7_0_1", 1100, 900, pid=HCCL, tid=1),
        complete("Notify_Wait", 1100, 700, pid=HCCL, tid=2),
        complete("Memcpy", 1800, 200, pid=HCCL, tid=2),
    ]
    diagnosis = diagnose(None, [profile_with(tmp_path, events=events)])
    words = words_for(diagnosis.findings[0], diagnosis, english)
    assert "For 700 µs of the exposed time, nothing was sent" in words.evidence
    assert words.advice.startswith("Find the rank that arrives last")


def test_the_rules_on_kernels_need_no_timeline(tmp_path):
    types = ("Cast", "LayerNorm", "Cast", "Add")
    rows = [kernel_row(1000 + 100 * n, 100, type=each) for n, each in enumerate(types)]
    rows.append(kernel_row(1500, 30, type="Index").replace("AI_CORE", "AI_CPU"))
    assert stakes(profile_with(tmp_path, rows)) == {"fusion": 300, "aicpu": 30, "other_idle": 100}


def test_the_rules_on_the_host_claim_what_the_device_waited(tmp_path):
    events = [*launched("a", 100, 1000, 1000), *launched("a", 2900, 3000, 100)]
    events += [op("aten::gelu", 1900, 300), op("Optimizer.step#Adam.step", 2400, 700)]
    found = stakes(profile_with(tmp_path, events=events))
    assert found == {"affinity_api": 200, "affinity_optimizer": 600, "late_launch": 200}


def test_small_findings_are_minor_and_tiny_ones_unlisted(tmp_path):
    events = [*gpu_task("gemm", 1000, 100_000), *gpu_task(NCCL, 101_010, 1000, stream=8)]
    [finding] = diagnose(None, gpu_subjects(tmp_path, events)).findings
    assert (finding.kind, finding.is_minor) == (Kind.EXPOSED_COMMUNICATION, True)


@pytest.mark.parametrize("seed", range(12))
def test_no_moment_is_claimed_twice_and_none_but_computing_is_left(tmp_path, seed):
    draw, events, computing, busy = random.Random(seed), [], set(), set()
    for number in range(draw.randrange(6)):
        events.append(host(f"ProfilerStep#{number + number // 4}", 500 + 2000 * number, 1900))
    for n in range(draw.randrange(1, 150)):
        start, dur = draw.randrange(1000, 12_000), draw.choice([0, 2, 3, 5, draw.randrange(400)])
        name, cat = draw.choice(
            [("k", "kernel")] * 6 + [(NCCL, "kernel"), ("Memcpy", "gpu_memcpy")]
        )
        at = draw.choice([None, start - 5, draw.randrange(1, start)])
        events += gpu_task(name, start, dur, at, cat, stream=10 + n)
        busy |= set(range(start, start + dur))
        computing |= set(range(start, start + dur)) if name == "k" else set()
    for n, each in enumerate([LOADER, COLLECTION, WAIT] * 3):
        events.append({**each, "ts": draw.randrange(12_000), "tid": 20 + n})
    [subject] = gpu_subjects(tmp_path, events)
    found = examine(subject)
    for one, other in combinations(found.claims, 2):
        assert not (one.time & other.time).total
    window = device_time(subject).window
    moments = points(Intervals(window.starts // US, window.ends // US))
    at = np.array(sorted(moments - computing), np.int64) * US
    assert (sum(each.time.time_within(at, at + US) for each in found.claims) == US).all()
    at = np.array(sorted(busy), np.int64) * US
    for each in found.claims:
        if each.kind in ("late_launch", "data_loading", "synchronization", "other_idle"):
            assert not each.time.time_within(at, at + US).any()


@pytest.mark.parametrize("seed", range(20))
def test_sets_of_time_agree_with_sets_of_numbers(seed):
    draw = np.random.default_rng(seed)
    starts = [draw.integers(0, 200, draw.integers(12)) for _ in range(2)]
    one, other = (Intervals.union(each, each + draw.integers(0, 30, len(each))) for each in starts)
    assert points(one - other) == points(one) - points(other)
    budget = int(draw.integers(100))
    assert points(longest(one, budget)) | points(thinned(one, budget)) <= points(one)
    assert longest(one, budget).total == min(budget, one.total) >= thinned(one, budget).total


def test_ranks_are_given_in_runs():
    assert runs_of([0, 1, 2, 5, 7, 8]) == "0–2, 5, 7–8"


@pytest.mark.parametrize("profile", PROFILES)
def test_the_ascend_samples_are_bound_by_communication_and_then_by_the_host(samples, profile):
    subject = subject_at(samples / "ascend" / profile)
    first, second = diagnose(None, [subject]).findings[:2]
    assert (first.kind, second.kind) == (Kind.EXPOSED_COMMUNICATION, Kind.LATE_LAUNCH)
    [step] = records(table(subject, "steps"))
    assert first.stake_ns == step["communication_not_overlapped_ns"]

"""The Overlap Analysis lanes that are derived for GPU traces."""

import json
import random
from itertools import groupby

import pytest

from lanescope.core.trace.outline import outline
from tests.core.trace.contents import derived_of
from tests.traces import complete, event, index_here

# The category and name of each kind of slice.
KINDS = {
    "compute": ("kernel", "gemm_nccl"),
    "communicate": ("kernel", "ncclAllReduce"),
    "copy": ("gpu_memcpy", "nccl copy"),
    "set": ("gpu_memset", "Memset"),
    "no work": ("gpu_user_annotation", "nccl:all_reduce"),
}


def work(kind, start, dur, **more):
    return complete(KINDS[kind][1], start, dur, cat=KINDS[kind][0], **more)


def process(pid, key, value):
    return event("M", f"process_{key}", 0, pid=pid, args={key: value})


def runs(microseconds):
    groups = groupby(enumerate(sorted(microseconds)), lambda pair: pair[1] - pair[0])
    return [(run[0][1] * 1000, run[-1][1] * 1000 + 1000) for run in (list(g) for _, g in groups)]


@pytest.mark.parametrize("seed", range(15))
def test_against_counting_every_microsecond(index, seed):
    chance, events, expected = random.Random(seed), [], {}
    for device in range(2):
        busy = {kind: set() for kind in KINDS}
        for kind in chance.choices(list(KINDS), k=chance.randrange(1, 30)):
            start, dur = chance.randrange(-20, 60), chance.randrange(8)
            events.append(work(kind, start, dur, pid=device, tid=chance.randrange(3)))
            busy[kind].update(range(start, start + dur))
        kernels = busy["compute"] | busy["communicate"]
        any_work = kernels | busy["copy"] | busy["set"]
        lanes = {
            "Computing": busy["compute"],
            "Communication": busy["communicate"],
            "Communication(Not Overlapped)": kernels - busy["compute"],
            "Memory(Not Overlapped)": any_work - kernels,
            "Free": set(range(min(any_work, default=0), max(any_work, default=0))) - any_work,
        }
        expected |= {(f"overlap:{device}", name): runs(on) for name, on in lanes.items() if on}
    trace = index(events, bucket_bytes=chance.choice([200, 10**6]), memory_budget=seed % 2 << 30)
    assert (derived_of(trace), trace.manifest.slices) == (expected, len(events))


def test_it_follows_its_device_and_counts_nowhere(index):
    trace = index(
        [
            *(work("compute", start, 1, pid=pid) for pid in (0, 1) for start in (1, 5)),
            event("i", "instant", 2, pid=0),
            event("C", "counter", 2, pid=0, args={"value": 1}),
            *(process(pid, "name", "python") for pid in (0, 1)),
            *(process(pid, "labels", f"GPU {pid}") for pid in (0, 1)),
            process(0, "sort_index", 9),
        ]
    )
    tops = outline(trace)
    assert [(top.title(), top.label) for top in tops] == [
        (name, f"GPU {pid}") for pid in (1, 0) for name in ("python", "Overlap Analysis")
    ]
    assert [lane.title() for lane in tops[1].children] == ["Computing", "Free"]
    assert (trace.manifest.slices, trace.manifest.instants) == (4, 1)


def test_a_trace_with_its_own_gets_none(index):
    assert not derived_of(index([work("compute", 1, 1), process(9, "name", "Overlap Analysis")]))


def test_old_categories_count_and_lost_clocks_do_not(index):
    events = [complete("gemm", start, 1, cat="Kernel", tid="stream 7") for start in (0, 10**15)]
    assert derived_of(index(events)) == {("overlap:1", "Computing"): [(10**18, 10**18 + 1000)]}


def test_pytorch_samples(samples):
    listed = json.loads((samples / "pytorch/expected.json").read_bytes())
    for name in listed.keys() - {"_keys"}:
        totals = {}
        for (_, lane), spans in derived_of(index_here(samples / "pytorch" / name)).items():
            totals[lane] = totals.get(lane, 0) + sum(end - start for start, end in spans)
        found = {
            "span": sum(total for lane, total in totals.items() if lane != "Communication"),
            "idle": totals.get("Free", 0),
            "compute": totals.get("Computing", 0),
            "communication": totals.get("Communication", 0),
            "communication_not_overlapped": totals.get("Communication(Not Overlapped)", 0),
        }
        assert found == (listed[name].get("device_ns") or dict.fromkeys(found, 0)), name

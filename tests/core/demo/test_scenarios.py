"""Planted faults and parallel jobs, as the written files show them."""

import json
from collections import Counter, defaultdict
from decimal import Decimal
from hashlib import sha256
from statistics import median

import pytest

from lanescope.core.demo.parallel import layout_of
from lanescope.core.demo.planting import planted_scenario
from lanescope.core.demo.rank import FIRST_STEP
from lanescope.core.demo.scenario import (
    ClockSkew,
    GarbageCollection,
    HostStall,
    RegressedKernel,
    ScalarReads,
    SlowLink,
    SlowRank,
    Throttle,
    demo_scenario,
)
from lanescope.core.demo.writer import write_scenario
from tests.core.demo.test_profile import Profile
from tests.gpu_clusters import write_gpu_cluster

SEED = 3
RELEASE_US = 6


def written(folder, scenario):
    write_scenario(folder, scenario)
    return [Profile(folder / f"rank{rank}_ascend_pt") for rank in range(scenario.ranks)]


def side_file(profile, name):
    return json.loads((profile.output / name).read_text())


def total(events):
    return float(sum(event["dur"] for event in events))


@pytest.fixture(scope="module")
def healthy(tmp_path_factory):
    return written(tmp_path_factory.mktemp("healthy"), planted_scenario(SEED))


@pytest.fixture(scope="module")
def parallel(tmp_path_factory):
    return written(tmp_path_factory.mktemp("parallel"), planted_scenario(SEED, ranks=16))


@pytest.fixture
def plant(tmp_path):
    def plant(kind):
        scenario = planted_scenario(SEED, kind)
        return *scenario.planted(kind), written(tmp_path, scenario)

    return plant


def test_the_default_demo_keeps_the_content_that_saved_views_are_filed_under(tmp_path):
    write_scenario(tmp_path, demo_scenario(4), steps=3)
    traces = b"".join(path.read_bytes() for path in sorted(tmp_path.rglob("trace_view.json")))
    assert sha256(traces).hexdigest()[:16] == "39f9273dbd2172e3"


def test_seeds_reach_every_rank_and_each_fault_has_its_own():
    kinds = (SlowRank, SlowLink, HostStall, ClockSkew)
    places = [[x.rank for x in planted_scenario(seed, kinds).faults] for seed in range(50)]
    assert all(sorted(ranks) == [0, 1, 2, 3] for ranks in places)
    assert all(set(ranks) == {0, 1, 2, 3} for ranks in zip(*places, strict=True))
    assert planted_scenario(SEED, kinds) == planted_scenario(SEED, kinds)


def test_a_slow_rank_alone_computes_longer(plant, healthy):
    fault, ranks = plant(SlowRank)
    ratios = [total(x.kernels) / total(y.kernels) for x, y in zip(ranks, healthy, strict=True)]
    assert ratios == pytest.approx([fault.factor if n == fault.rank else 1 for n in range(4)], 1e-3)


def test_a_regressed_kernel_is_the_only_one_to_change(plant, healthy):
    fault, ranks = plant(RegressedKernel)
    for profile, before in zip(ranks, healthy, strict=True):
        assert profile.named(fault.name)
        for kernel, old in zip(profile.kernels, before.kernels, strict=True):
            factor = fault.factor if kernel["name"] == fault.name else 1
            assert total([kernel]) == pytest.approx(total([old]) * factor, 1e-3)


def test_the_frequency_drops_at_its_step(plant):
    fault, ranks = plant(Throttle)
    [step] = ranks[fault.rank].named(f"ProfilerStep#{FIRST_STEP + fault.step}")
    for rank, profile in enumerate(ranks):
        low = [e["start"] for e in profile.named("AI Core Freq") if e["args"]["MHz"] <= fault.mhz]
        assert step["start"] < min(low) < step["end"] if rank == fault.rank else not low


@pytest.mark.parametrize(("kind", "name"), [(HostStall, "enumerate"), (GarbageCollection, "GC")])
def test_a_pause_idles_the_device(plant, kind, name):
    fault, ranks = plant(kind)
    pause_us = fault.duration_ns / 1000
    [step] = ranks[fault.rank].named(f"ProfilerStep#{FIRST_STEP + fault.step}")
    [pause] = [e for x in ranks for e in x.named(name) if e["dur"] > 0.99 * pause_us]
    assert pause in ranks[fault.rank].events
    assert step["start"] < pause["start"] < step["end"]
    assert max(end - start for start, end in ranks[fault.rank].overlap("Free")) > 0.99 * pause_us


def test_scalar_reads_synchronise_one_rank(plant):
    fault, ranks = plant(ScalarReads)
    counts = [len(profile.named("AscendCL@aclrtSynchronizeStream")) for profile in ranks]
    assert [rank for rank, count in enumerate(counts) if count > min(counts)] == [fault.rank]


def test_a_skewed_clock_shifts_its_rank_and_changes_nothing_else(plant, healthy):
    fault, ranks = plant(ClockSkew)
    for rank, (profile, before) in enumerate(zip(ranks, healthy, strict=True)):
        pairs = zip(profile.slices, before.slices, strict=True)
        changes = {(x["start"] - y["start"], x["dur"] - y["dur"]) for x, y in pairs}
        assert changes == {(Decimal(fault.offset_ns) / 1000 if rank == fault.rank else 0, 0)}


def test_a_slow_link_stands_out_in_the_matrix(plant):
    fault, ranks = plant(SlowLink)
    speeds = {
        link: cell["Bandwidth(GB/s)"]
        for profile in ranks
        for op, links in side_file(profile, "communication_matrix.json")["step100"][
            "collective"
        ].items()
        for link, cell in links.items()
        if "-total@" in op and cell["Transport Type"] == "HCCS"
    }
    usual = median(speeds.values())
    slow = speeds.pop(f"{fault.rank}-{fault.destination}")
    assert usual / slow == pytest.approx(fault.factor, rel=0.06)
    assert list(speeds.values()) == pytest.approx([usual] * 7, rel=0.06)


@pytest.mark.parametrize("ranks", [1, 4, 8, 9, 12, 64, 256])
def test_the_groups_of_each_role_divide_the_ranks(ranks):
    by_rank = layout_of(ranks).groups
    assert len(by_rank[0]) == (1 if ranks in (1, 4, 9) else 4)
    for role in by_rank[0]:
        groups = {each[role] for each in by_rank}
        assert sorted(rank for group in groups for rank in group.ranks) == list(range(ranks))


def test_members_of_an_exchange_end_together_after_the_last_arrives(parallel):
    exchanges, roles = defaultdict(dict), Counter()
    for rank, profile in enumerate(parallel):
        groups = side_file(profile, "../profiler_metadata.json")["parallel_group_info"]
        for op in profile.named("hcom_"):
            group = groups[op["lane"].split()[1]]
            roles[group["group_name"]] += 1
            exchanges[tuple(group["global_ranks"]), op["name"].split("__")[1]][rank] = op
    assert set(roles) == {"dp", "tp", "pp", "default_group"}
    for (members, _), ops in exchanges.items():
        assert tuple(ops) == members
        ends = [op["end"] for op in ops.values()]
        assert max(op["start"] for op in ops.values()) < min(ends) >= max(ends) - RELEASE_US


@pytest.mark.parametrize("rank", [0, 15])
def test_communication_files_agree_with_the_timeline(parallel, rank):
    profile = parallel[rank]
    tasks = [e for e in profile.slices if e["lane"].startswith("Plane")]
    sent = [e for e in tasks if e["args"]["link type"] in ("HCCS", "ROCE")]
    entries, cells = {}, []
    for step in side_file(profile, "communication.json").values():
        entries |= step["p2p"] | step["collective"]
    for step in side_file(profile, "communication_matrix.json").values():
        totals = (x for op, x in (step["p2p"] | step["collective"]).items() if "-total@" in op)
        cells += [x for links in totals for x in links.values() if x["Transport Type"] != "LOCAL"]
    del entries["Total Op Info"]
    times = {key.split("@")[0]: x["Communication Time Info"] for key, x in entries.items()}
    assert {
        name: (x["Start Timestamp(us)"], x["Elapse Time(ms)"]) for name, x in times.items()
    } == {
        op["name"]: (float(op["start"]), float(op["dur"] / 1000)) for op in profile.named("hcom_")
    }
    assert min(x["Idle Time(ms)"] for x in times.values()) > 0
    by_op = [
        x["Communication Bandwidth Info"][y] for x in entries.values() for y in ("HCCS", "RDMA")
    ]
    for transfers in (by_op, cells):
        assert sum(x["Transit Time(ms)"] for x in transfers) == pytest.approx(total(sent) / 1000)
        megabytes = sum(e["args"]["size(Byte)"] for e in sent) / 1e6
        assert sum(x["Transit Size(MB)"] for x in transfers) == pytest.approx(megabytes)


@pytest.mark.parametrize("is_recent", [True, False])
def test_gpu_traces_hold_the_same_job(tmp_path, parallel, is_recent):
    scenario = planted_scenario(SEED, ranks=16)
    write_gpu_cluster(tmp_path, scenario, pg_config=is_recent, collective_args=is_recent)
    trace = json.loads((tmp_path / "rank-9.pt.trace.json").read_text())
    assert ("pg_config" in trace["distributedInfo"]) == is_recent
    kernels = [e for e in trace["traceEvents"] if e.get("cat") == "kernel"]
    nccl = [e for e in kernels if e["name"].startswith("nccl")]
    assert total(kernels) - total(nccl) == pytest.approx(total(parallel[9].kernels))
    assert total(nccl) == pytest.approx(total(parallel[9].named("hcom_")))
    assert {"Process Group Ranks" in e["args"] for e in nccl} == {is_recent}
    assert len({e["tid"] for e in nccl}) == 4

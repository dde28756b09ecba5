"""Over 50 seeds, each planted fault is found at its place, and nothing else is blamed.

A profile holds several faults, each on a rank of its own, so that the seeds cost little time.
Half the seeds are Ascend profiles and half GPU traces; with LANESCOPE_TEST_EFFORT, all are both.
"""

import os
import shutil
from functools import partial

import pytest

from lanescope.core.analysis.request import Request
from lanescope.core.cluster.analysis import ClusterRequest, cluster_tables
from lanescope.core.cluster.gathering import gather
from lanescope.core.compare.step_changes import step_changes
from lanescope.core.demo.planting import PLANTED_STEPS, planted_scenario
from lanescope.core.demo.program import kernels_in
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
)
from lanescope.core.demo.writer import write_scenario
from lanescope.core.trace.discovery import find_ranks
from tests.analyses import records
from tests.gpu_clusters import kernel_name, write_gpu_cluster
from tests.traces import index_here

# The last two bits of a seed choose the version of a GPU trace, so the form goes by the third.
CASES = [(seed, bool(seed & 4)) for seed in range(50)]
if os.environ.get("LANESCOPE_TEST_EFFORT"):
    CASES += [(seed, not is_gpu) for seed, is_gpu in CASES]
ALONE = (SlowRank, SlowLink, HostStall, ClockSkew)
BESIDE_HEALTHY = (Throttle, GarbageCollection, RegressedKernel)

CAUSES = ("compute", "host", "link")
# By kind: the cause in `slow-ranks`, and the reason in `findings`.
BLAME = {
    SlowRank: ("compute", None),
    Throttle: ("compute", "frequency_drop"),
    HostStall: ("host", "data_loading"),
    GarbageCollection: ("host", "garbage_collection"),
    ScalarReads: ("host", "synchronization"),
}
ALARMS = {"slow_rank", "slow_link", "frequency_drop", "clock_skew", "garbage_collection"}
# Members of a collective end within 6 µs of each other, and a tie may go through two groups.
CLOCK_ERROR_NS = 12_000


class Job:
    def __init__(self, folder, scenario, is_gpu):
        self.scenario, self.is_gpu = scenario, is_gpu
        self.pauses = (*scenario.planted(HostStall), *scenario.planted(GarbageCollection))
        # Every other GPU trace lacks `pg_config`, and every other pair the collectives' args.
        versions = {"pg_config": scenario.seed & 1, "collective_args": scenario.seed & 2}
        write = partial(write_gpu_cluster, **versions) if is_gpu else write_scenario
        sources = find_ranks(write(folder, scenario))
        for source in sources:
            index_here(source.path)
        self.cluster = gather(sources, cache_limit_gb=30)
        assert not self.cluster.refusals

    def ends_of(self, link):
        """A GPU trace does not tell the direction."""
        ends = [link.rank, link.destination]
        return sorted(ends) if self.is_gpu else ends

    def rows(self, table_id):
        return records(cluster_tables()[table_id].compute(ClusterRequest(self.cluster)))


@pytest.fixture
def job_of(tmp_path, monkeypatch):
    monkeypatch.setenv("LANESCOPE_CACHE_DIR", str(tmp_path / "cache"))
    yield lambda seed, kinds, ranks, is_gpu: Job(
        tmp_path / f"{len(kinds)} faults", planted_scenario(seed, kinds, ranks), is_gpu
    )
    shutil.rmtree(tmp_path)


def check_slow_ranks(job):
    rows, scenario = job.rows("slow-ranks"), job.scenario
    blamed = {row["rank"]: row for row in rows if row["cause"]}
    assert list(blamed.values()) == rows[: len(blamed)]
    # A rank at the end of a slow link may have a fault of its own too.
    delays = {(n, x) for n, row in blamed.items() for x in CAUSES if row[f"{x}_delay_ns"]}
    expected = {(x.rank, BLAME[type(x)][0]) for x in scenario.faults if type(x) in BLAME}
    for link in scenario.planted(SlowLink):
        rank, peer = job.ends_of(link)
        expected.add((rank, "link"))
        assert blamed[rank]["peer_rank"] == peer
    assert delays == expected
    assert {(rank, row["cause"]) for rank, row in blamed.items()} <= expected
    for pause in job.pauses:
        assert blamed[pause.rank]["slow_steps"] == f"{FIRST_STEP + pause.step}"
    for throttle in scenario.planted(Throttle):
        steps = {int(step) - FIRST_STEP for step in blamed[throttle.rank]["slow_steps"].split()}
        throttled = set(range(throttle.step, PLANTED_STEPS))
        # While another rank pauses, this one may hold up nobody.
        assert throttled - {pause.step for pause in job.pauses} <= steps <= throttled


def check_clocks(job):
    errors = [
        row["clock_offset_ns"] - job.scenario.clock_offset_ns(row["rank"])
        for row in job.rows("clock-offsets")
    ]
    assert len(errors) == job.scenario.ranks
    assert max(errors) - min(errors) <= CLOCK_ERROR_NS


def check_findings(job):
    rows, expected = job.rows("findings"), set()
    for fault in job.scenario.faults:
        if type(fault) in BLAME:
            cause, reason = BLAME[type(fault)]
            # A GPU trace has no core clock.
            reason = None if job.is_gpu and cause == "compute" else reason
            expected.add(("slow_rank", fault.rank, cause, reason))
        if isinstance(fault, Throttle) and not job.is_gpu:
            expected.add(("frequency_drop", fault.rank, None, None))
        elif isinstance(fault, ClockSkew):
            expected.add(("clock_skew", fault.rank, None, None))
        elif isinstance(fault, SlowLink):
            expected.add(("slow_link", job.ends_of(fault)[0], "link", None))
    alarms = [row for row in rows if row["kind"] in ALARMS]
    found = {(x["kind"], x["rank"], x["cause"], x["reason"]) for x in alarms}
    # The part of a pause that held up no other rank is listed by itself.
    collections = job.scenario.planted(GarbageCollection)
    assert found - {("garbage_collection", x.rank, None, None) for x in collections} == expected
    steps = {row["rank"]: row["step"] for row in alarms if row["kind"] == "slow_rank"}
    for pause in job.pauses:
        assert steps[pause.rank] == FIRST_STEP + pause.step
    assert job.scenario.faults or "outlier_step" not in {row["kind"] for row in rows}


def check_cluster(job):
    check_slow_ranks(job)
    check_clocks(job)
    check_findings(job)


def check_regression(job, healthy):
    scenario = job.scenario
    [fault] = scenario.planted(RegressedKernel)
    for rank in range(scenario.ranks):
        kernels = kernels_in(scenario.program(rank).compute_gradients)
        added_ns = (fault.factor - 1) * sum(x.nominal_ns for x in kernels if x.name == fault.name)
        if added_ns and not scenario.planted(Throttle, rank):
            break
    sides = (Request(each.cluster.subject(rank)) for each in (job, healthy))
    first, *others = (x for x in records(step_changes(*sides).table) if x["kind"] == "Computing")
    assert first["name"] == (kernel_name(fault.name) if job.is_gpu else fault.name)
    assert first["difference_total_ns"] == pytest.approx(added_ns, rel=0.1)
    assert all(abs(row["difference_total_ns"]) < added_ns / 100 for row in others)


def ranks_for(seed):
    """From 8 on, a job has tensor, pipeline and data groups."""
    return 8 if seed % 13 == 0 else 4


@pytest.mark.parametrize(("seed", "is_gpu"), CASES)
class TestSeed:
    def test_slow_rank_slow_link_host_stall_and_clock_skew(self, job_of, seed, is_gpu):
        # A GPU trace shows a slow link only as one group that is slower than its like.
        check_cluster(job_of(seed, ALONE, 8 if is_gpu else ranks_for(seed), is_gpu))

    def test_health_then_frequency_drop_pauses_and_regressed_kernel(self, job_of, seed, is_gpu):
        healthy, job = (job_of(seed, x, ranks_for(seed), is_gpu) for x in ((), BESIDE_HEALTHY))
        check_cluster(healthy)
        check_cluster(job)
        check_regression(job, healthy)


@pytest.mark.parametrize("seed", range(8))
def test_synchronising_calls(job_of, seed):
    """Alone: beside a far slower rank, they hold up nobody."""
    check_cluster(job_of(seed, (ScalarReads,), ranks_for(seed), is_gpu=seed % 3 == 1))

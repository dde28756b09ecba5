"""The findings of several ranks, on the demo's job."""

from dataclasses import replace
from itertools import combinations

import pytest

from lanescope.core.cluster.gathering import gather
from lanescope.core.demo.planting import planted_scenario
from lanescope.core.demo.scenario import ClockSkew, HostStall, SlowLink, SlowRank, Throttle
from lanescope.core.demo.writer import write_scenario
from lanescope.core.findings import diagnosis as choosing
from lanescope.core.findings.diagnosis import diagnose
from lanescope.core.findings.kinds import Kind
from lanescope.core.findings.table import findings_table
from lanescope.core.findings.wording import scope_of, words_for
from lanescope.core.text import LANGUAGES, catalog, english, fill
from lanescope.core.trace.discovery import find_ranks
from tests.analyses import records
from tests.gpu_clusters import write_gpu_cluster
from tests.traces import index_here


def cluster_in(folder):
    sources = find_ranks(folder)
    for source in sources:
        index_here(source.path)
    return gather(sources, 30)


def checked(folder):
    """No device gives a moment to two findings, and each finding has words in every language."""
    diagnosis = diagnose(cluster_in(folder))
    for each in diagnosis.examinations:
        times = [*each.delays, *(claim.time for claim in each.claims)]
        assert not any((one & other).total for one, other in combinations(times, 2))
    assert sum(each.stake_ns for each in diagnosis.findings) <= diagnosis.window_ns
    for language in LANGUAGES:
        findings_table(diagnosis, lambda key, _in=language, **x: fill(catalog(_in)[key], x))
    return diagnosis


def by_kind(diagnosis):
    return {each.kind: each for each in diagnosis.findings}


def stakes(diagnosis):
    return {each.kind: each.stake_ns for each in diagnosis.findings}


@pytest.mark.parametrize("write", [write_scenario, write_gpu_cluster])
def test_a_stall_counts_once_as_a_slow_rank(tmp_path, write):
    scenario = planted_scenario(1, HostStall, ranks=3)
    [stall] = scenario.faults
    healthy = stakes(checked(write(tmp_path / "healthy", planted_scenario(1, ranks=3))))
    diagnosis = checked(write(tmp_path / "stalled", scenario))
    [first] = [x for x in records(findings_table(diagnosis, english)) if x["cause"]]
    found = stakes(diagnosis)
    assert (first["kind"], first["rank"]) == ("slow_rank", stall.rank)
    assert (first["cause"], first["reason"]) == ("host", "data_loading")
    assert "num_workers" in first["what_to_try"]
    assert first["time_at_stake_ns"] == pytest.approx(stall.duration_ns, rel=0.15)
    assert Kind.SLOW_RANK not in healthy
    for kind in found.keys() - {Kind.SLOW_RANK}:
        assert found[kind] - healthy.get(kind, 0) < 0.15 * stall.duration_ns


def test_a_frequency_drop_is_the_reason_of_its_slow_rank(tmp_path):
    scenario = planted_scenario(2, Throttle, ranks=3)
    found = by_kind(checked(write_scenario(tmp_path, scenario)))
    slow, drop = found[Kind.SLOW_RANK], found[Kind.FREQUENCY_DROP]
    assert slow.ranks == drop.ranks == (scenario.faults[0].rank,)
    assert (slow.facts["reason"], drop.is_minor) == (Kind.FREQUENCY_DROP, False)
    assert drop.stake_ns < slow.stake_ns / 4


def test_a_slow_link_and_a_skewed_clock_are_named(tmp_path):
    scenario = planted_scenario(3, (SlowLink, ClockSkew))
    found = by_kind(checked(write_scenario(tmp_path, scenario)))
    link, skew = scenario.faults
    assert found[Kind.SLOW_LINK].ranks == (link.rank,)
    assert found[Kind.SLOW_LINK].facts["target"] == link.destination
    assert (found[Kind.CLOCK_SKEW].ranks, found[Kind.CLOCK_SKEW].stake_ns) == ((skew.rank,), 0)


def test_of_many_ranks_it_examines_the_blamed_the_open_and_a_spread(tmp_path, monkeypatch):
    monkeypatch.setattr(choosing, "_SPREAD", 2)
    scenario = replace(planted_scenario(0, ranks=6), faults=(SlowRank(3, 1.6),))
    cluster = cluster_in(write_gpu_cluster(tmp_path, scenario))
    diagnosis = diagnose(cluster, [cluster.subject(1)])
    assert by_kind(diagnosis)[Kind.SLOW_RANK].ranks == (3,)
    assert scope_of(diagnosis, english).endswith("Ranks examined: 0–1, 3, 5.")
    assert by_kind(diagnosis)[Kind.EXPOSED_COMMUNICATION].ranks == (0, 1, 3, 5)
    exposed = words_for(by_kind(diagnosis)[Kind.EXPOSED_COMMUNICATION], diagnosis, english)
    assert exposed.where == "all 4 ranks examined"

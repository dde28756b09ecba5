"""Collectives and clocks, against the simulation's own record of what met."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from lanescope.core.cluster.cluster import Cluster
from lanescope.core.cluster.digest import OwnGroup
from lanescope.core.tables.column import MISSING
from tests.clusters import MS, STYLES, Job

SHAPES = [(1, 2, 1), (2, 3, 1), (2, 2, 2), (1, 2, 4)]


def meetings(cluster, field):
    found = {}
    for row, key in enumerate(cluster.ops[field].tolist()):
        found.setdefault(key, []).append(row)
    return {tuple(rows) for rows in found.values() if len(rows) > 1}


def assert_matched(cluster):
    assert meetings(cluster, "collective") == meetings(cluster, "slice")


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("shape", SHAPES[:3])
def test_collectives_groups_and_clocks_are_found_despite_skew_and_other_numbers(style, shape):
    for seed in range(3):
        job = Job(seed, *shape)
        cluster = Cluster(job.digests(style))
        assert_matched(cluster)
        assert {each.ranks for each in cluster.groups} == {x[2] for ops in job.ops for x in ops}
        errors = cluster.clocks.offset_ns - (np.array(job.skews) - job.skews[0])
        assert np.abs(errors).max() < 6000
        assert 0 < cluster.clocks.error_ns.max() < 4000


@pytest.mark.parametrize("style", STYLES[:2])
def test_sends_find_their_receives_in_a_long_pipeline(style):
    assert_matched(Cluster(Job(0, *SHAPES[3]).digests(style)))


@pytest.mark.parametrize("style", STYLES)
def test_captures_may_start_and_end_within_a_step(style):
    for seed in range(5):
        random = Random(seed)

        def cut(_, ops, random=random):
            return ops[random.randrange(11) : len(ops) - random.randrange(11)]

        assert_matched(Cluster(Job(seed, steps=6).digests(style, cut)))


@pytest.mark.parametrize("style", STYLES[:2])
def test_lost_ops_cost_only_themselves(style):
    for seed in range(5):
        random = Random(seed)

        def lose(_, ops, random=random):
            return [op for op in ops if random.random() > 0.1]

        assert_matched(Cluster(Job(seed, steps=6).digests(style, lose)))


@pytest.mark.parametrize("style", STYLES[:2])
def test_steps_are_not_needed(style):
    digests = Job().digests(style, lambda rank, ops: ops[rank:])
    for digest in digests:
        digest.ops["step"] = MISSING
    assert_matched(Cluster(digests))


def test_ranks_may_be_missing_and_an_untied_clock_is_unknown():
    digests = Job(tp=3).digests()
    cluster = Cluster([digests[n] for n in (0, 1, 4, 8)])
    assert_matched(cluster)
    assert (cluster.clocks.offset_ns == MISSING).tolist() == [False, False, False, True]
    assert cluster.world_size == 9


def test_groups_with_one_key_are_told_apart_by_their_hashes():
    digests = [
        replace(each, groups=(OwnGroup("271", hash=f"{each.rank // 2}271"), each.groups[1]))
        for each in Job().digests()
    ]
    names = [each.name for each in Cluster(digests).groups]
    assert names[:3] == ["271 (0, 1)", "271 (2, 3)", "271 (4, 5)"]


def test_an_op_that_ends_early_on_one_rank_is_still_matched():
    digests = Job(tp=1, steps=8).digests("named")
    digests[1].ops["end"][::5] -= 400_000
    assert_matched(Cluster(digests))


@pytest.mark.parametrize("style", STYLES[:2])
def test_a_clock_may_drift(style):
    digests = Job(tp=1, dp=2, steps=40, stalls={(0, n): 1000 * MS for n in range(40)}).digests(
        style
    )
    ops = digests[1].ops
    drift = (ops["end"] - ops["end"][0]) // 20_000
    ops["start"] += drift
    ops["end"] += drift
    cluster = Cluster(digests)
    assert_matched(cluster)
    assert cluster.clocks.error_ns.min() > 400_000


def test_the_strategy_comes_from_groups_or_from_sizes():
    digests = Job(0, 2, 2, 2).digests()
    sizes = {"tp": 2, "dp": 2, "pp": 2, "world": 8}
    sized = [replace(x, sizes=sizes, groups=(), ops=x.ops[:0]) for x in digests]
    assert Cluster(digests).strategy == Cluster(sized).strategy
    assert Cluster(sized).strategy["stage"] == [(0, 1, 2, 3), (4, 5, 6, 7)]
    assert Cluster(sized).strategy["dp"] == [(0, 2), (1, 3), (4, 6), (5, 7)]


def test_a_cluster_may_be_empty():
    assert Cluster([]).slow_ranks == []

from dataclasses import replace
from random import Random

import pytest

from lanescope.core.cluster.cluster import Cluster
from lanescope.core.cluster.digest import LINK, records
from tests.clusters import MS, STYLES, Job

SHAPES = [(1, 2, 1), (2, 3, 1), (4, 2, 1), (2, 2, 2), (1, 2, 4)]


def blamed(cluster):
    return [(each.rank, each.cause) for each in cluster.slow_ranks if each.is_slow]


@pytest.mark.parametrize("shape", [*SHAPES, (1, 1, 4)])
def test_jitter_and_the_pipelines_schedule_blame_nobody(shape):
    for seed in range(6):
        job = Job(seed, *shape, jitter=0.1, steps=1 + seed)
        cluster = Cluster(job.digests(STYLES[seed % 4]))
        assert (blamed(cluster), cluster.slow_links, cluster.slow_groups) == ([], [], [])


def test_heavy_jitter_in_single_steps_blames_nobody_but_hides_no_slow_rank():
    for seed in range(4, 18):
        healthy, slow = (Job(seed, 4, 2, jitter=0.2, steps=5, slow=x) for x in ({}, {1: 1.3}))
        assert blamed(Cluster(healthy.digests())) == []
        assert blamed(Cluster(slow.digests())) == [(1, "compute")]


def test_captures_that_are_cut_blame_nobody():
    for seed in range(10):
        random = Random(seed)

        def cut(_, ops, random=random):
            return ops[random.randrange(11) : len(ops) - random.randrange(11)]

        assert blamed(Cluster(Job(seed, *SHAPES[seed % 4], steps=14).digests("named", cut))) == []


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("shape", SHAPES)
def test_only_the_rank_at_the_start_of_the_chain_is_blamed(style, shape):
    rank = Random(f"{style}{shape}").choice(Job(0, *shape).ranks)
    slow = Cluster(Job(1, *shape, slow={rank: 1.3}).digests(style))
    stalled = Cluster(Job(2, *shape, stalls={(rank, 2): 40 * MS}).digests(style))
    assert (blamed(slow), blamed(stalled)) == ([(rank, "compute")], [(rank, "host")])
    assert (slow.slow_ranks[0].steps, stalled.slow_ranks[0].steps) == ((0, 1, 2, 3), (2,))


def test_all_the_waiting_goes_back_to_the_stall():
    job = Job(tp=4, dp=4, jitter=0, stalls={(5, 1): 20 * MS})
    cluster = Cluster(job.digests())
    worst, second, *_ = cluster.slow_ranks
    assert worst.charged_ns == pytest.approx(15 * 20 * MS, rel=0.01)
    assert worst.delay_ns == pytest.approx(20 * MS, rel=0.01)
    assert second.charged_ns < MS
    assert worst.place.span[1] - worst.place.span[0] > 20 * MS
    assert cluster.ops["step"][worst.op] == 1


def test_two_slow_ranks_are_both_named_worst_first():
    cluster = Cluster(Job(tp=1, dp=8, slow={2: 1.2, 6: 1.5}).digests())
    assert blamed(cluster) == [(6, "compute"), (2, "compute")]


def test_an_overloaded_stage_is_found_without_peers():
    assert blamed(Cluster(Job(0, 1, 1, 4, slow={2: 2}).digests())) == [(2, "compute")]


def test_nobody_is_blamed_for_a_rank_that_is_absent():
    digests = Job(slow={3: 1.5}).digests()
    assert blamed(Cluster(digests[:3] + digests[4:])) == []


@pytest.mark.parametrize(
    ("slow", "named"),
    [({(1, 2)}, (1, 2)), ({(1, 2), (2, 1)}, (1, 2)), ({(0, 2), (1, 2), (2, 3)}, (2, None))],
)
def test_a_slow_link_is_named_by_its_pair_or_by_its_common_rank(slow, named):
    digests = []
    for digest in Job(tp=1, dp=4).digests():
        times = [(4 if (digest.rank, x) in slow else 1) * 5 * MS for x in range(4)]
        fields = {"source": digest.rank, "target": range(4), "transit_ns": times, "bytes": 10**8}
        links = records(LINK, 4, group=0, name=0, transport=4, is_global=0, step=0, **fields)
        digests.append(replace(digest, links=links, texts=(*digest.texts, "HCCS")))
    cluster = Cluster(digests)
    assert [each[:5] for each in cluster.slow_links] == [(*named, "HCCS", 5, 20)]
    assert (blamed(cluster), cluster.slow_ranks[0].peer) == ([(named[0], "link")], named[1])


def test_without_a_matrix_slow_groups_tell_the_link():
    pair = Cluster(Job(slow_groups={(2, 3): 3}).digests("named"))
    assert (blamed(pair), pair.slow_ranks[0].peer) == ([(2, "link")], 3)
    crossing = Cluster(Job(tp=3, slow_groups={(3, 4, 5): 3, (1, 4, 7): 3}).digests("bare"))
    assert blamed(crossing) == [(4, "link")]
    one = Cluster(Job(tp=3, slow_groups={(3, 4, 5): 3}).digests("named"))
    assert (blamed(one), one.groups[one.slow_groups[0].group].name) == ([], "tp (3-5)")

"""Tells apart the jobs in a folder that holds more than one capture of a rank."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product

from lanescope.core.cluster.digest import Digest

# The digests of one source.
Capture = Sequence[Digest]


def separate_jobs(captures: Sequence[Capture]) -> list[list[Capture]]:
    """The one with most ranks first."""
    worlds = {_world(each) for each in captures} - {None}
    alike = defaultdict[object, list[Capture]](list)
    for each in captures:
        alike[each[0].platform, _world(each) if len(worlds) > 1 else None].append(each)
    return sorted((job for each in alike.values() for job in _jobs(each)), key=len, reverse=True)


def _world(capture: Capture) -> int | None:
    return capture[0].sizes.get("world")


def _jobs(captures: list[Capture]) -> list[list[Capture]]:
    """Each capture of the most repeated rank founds a job, and the others join the nearest."""
    by_rank = defaultdict[int | None, list[Capture]](list)
    for each in captures:
        by_rank[each[0].rank].append(each)
    unranked = [[each] for each in by_rank.pop(None, [])]
    founders, *others = sorted(by_rank.values(), key=len, reverse=True) or [[]]
    if len(founders) == 1:
        return [founders + [each for [each] in others], *unranked]
    jobs = [[each] for each in founders]
    for of_rank in others:
        captures_left, jobs_left = set(range(len(of_rank))), set(range(len(jobs)))
        distances = (
            (_distance(capture[0], job[0][0]), n, place)
            for (n, capture), (place, job) in product(enumerate(of_rank), enumerate(jobs))
        )
        for _, n, place in sorted(distances):
            if n in captures_left and place in jobs_left:
                jobs[place].append(of_rank[n])
                captures_left.remove(n)
                jobs_left.remove(place)
    return jobs + unranked


def _distance(one: Digest, other: Digest) -> tuple[bool, int, int]:
    share_steps = not set(one.steps["step"].tolist()).isdisjoint(other.steps["step"].tolist())
    shared_folders = set(one.source.path.parents).intersection(other.source.path.parents)
    apart = abs(one.span[0] - other.span[0]) if one.span and other.span else 0
    return not share_steps, -len(shared_folders), apart

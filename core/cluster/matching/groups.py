"""Joins the groups that each rank knows into those of the job."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from lanescope.core.cluster.digest import Digest, OwnGroup
from lanescope.core.cluster.model import Group

_MOST_LISTED = 4


@dataclass(eq=False)
class Joined:
    known: OwnGroup
    # For each member, the places in its digest's `groups`.
    parts: dict[int, list[int]] = field(default_factory=dict)


def join_named(digests: Sequence[Digest]) -> list[Joined]:
    """A key has as few as three digits, so whatever else the ranks know must not differ."""
    owned = [(n, *each) for n, digest in enumerate(digests) for each in enumerate(digest.groups)]
    owned.sort(key=lambda each: (not each[2].ranks, not each[2].hash, not each[2].lane))
    by_key, settled = defaultdict[str, list[Joined]](list), dict[OwnGroup, Joined]()
    for member, place, own in owned:
        if not own.key:
            continue
        joined = settled.get(own)
        if joined is None:
            fitting = [x for x in by_key[own.key] if _fits(x.known, own, digests[member].rank)]
            joined = fitting[0] if fitting else Joined(own)
            by_key[own.key] += [joined] * (not fitting)
            merged = (ours or theirs for ours, theirs in zip(joined.known, own, strict=True))
            joined.known = OwnGroup._make(merged)
            if own.ranks:
                settled[own] = joined
        joined.parts.setdefault(member, []).append(place)
    return [joined for each in by_key.values() for joined in each]


def _fits(known: OwnGroup, own: OwnGroup, rank: int | None) -> bool:
    agree = all(not x or not y or x == y for x, y in zip(known, own, strict=True))
    is_nameless = own.key == "?" and not own.lane
    return (known == own if is_nameless else agree) and (not known.ranks or rank in known.ranks)


def named(joined: Sequence[Joined], ranks: Sequence[tuple[int, ...]]) -> list[Group]:
    groups, used = [], Counter[str]()
    for each, its_ranks in zip(joined, ranks, strict=True):
        label = each.known.role or each.known.key.strip("?")
        name = f"{label} ({rank_list(its_ranks)})".strip() if its_ranks else label or "?"
        used[name] += 1
        name += f" #{used[name]}" * (used[name] > 1)
        groups.append(Group(name, each.known.role, its_ranks, tuple(sorted(each.parts))))
    return groups


def rank_list(ranks: Sequence[int]) -> str:
    """Short, for ascending ranks."""
    if len(ranks) > 2 and ranks[-1] - ranks[0] == len(ranks) - 1:
        return f"{ranks[0]}-{ranks[-1]}"
    shown = [*ranks[:2], "…", ranks[-1]] if len(ranks) > _MOST_LISTED else ranks
    return ", ".join(map(str, shown))

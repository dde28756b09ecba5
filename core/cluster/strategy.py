"""How the job divides its work among the ranks."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from math import prod

from lanescope.core.cluster.digest import STAGE, Digest
from lanescope.core.cluster.model import Group

# From the one that changes fastest with the rank, as in Megatron.
_ORDER = ("tp", "cp", "dp", "pp")
_ROLES = {"dp_cp": "dp", "exp": "ep"}
DIMENSIONS = (*_ORDER, "ep", STAGE, "host")

Sets = list[tuple[int, ...]]


def strategy_of(digests: Sequence[Digest], groups: Sequence[Group]) -> dict[str, Sets]:
    """For each known dimension, the members of each set. The profile's groups beat its sizes."""
    keys: dict[str, dict[int, Hashable]] = defaultdict(dict)
    for member, digest in enumerate(digests):
        for dimension, key in _by_sizes(digest):
            keys[dimension][member] = key
        keys["host"] |= {member: digest.host} if digest.host else {}
    listed: dict[str, dict[int, Hashable]] = defaultdict(dict)
    for group in sorted(groups, key=lambda each: (each.role not in _ROLES, len(each.ranks))):
        for member in group.members if len(group.ranks) > 1 else ():
            listed[_ROLES.get(group.role, group.role)][member] = group.name
            if group.role == "pp" and (rank := digests[member].rank) in group.ranks:
                listed[STAGE][member] = group.ranks.index(rank)
    found = {each: max(listed[each], keys[each], key=len) for each in DIMENSIONS}
    return {dimension: _sets(each) for dimension, each in found.items() if each}


def _by_sizes(digest: Digest) -> Iterable[tuple[str, Hashable]]:
    sizes, rank = [digest.sizes.get(each, 1) for each in _ORDER], digest.rank
    if rank is None or prod(sizes) != digest.sizes.get("world", prod(sizes)):
        return
    for n, (dimension, size) in enumerate(zip(_ORDER, sizes, strict=True)):
        stride = prod(sizes[:n])
        if size > 1:
            yield dimension, (rank % stride, rank // (stride * size))
            if dimension == "pp":
                yield STAGE, rank // stride


def _sets(keys: dict[int, Hashable]) -> Sets:
    sets = defaultdict[Hashable, list[int]](list)
    for member in sorted(keys):
        sets[keys[member]].append(member)
    return list(map(tuple, sets.values()))

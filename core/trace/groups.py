"""The communication groups of a rank: what identifies each across ranks, and who is in it."""

import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from lanescope.core.trace.loading import IndexedRank
from lanescope.core.trace.model import Lane, Trace
from lanescope.core.trace.processes import GROUP_LANE, thread_names
from lanescope.core.trace.profile_folder import enclosing_profiles, json_object, profile_metadata
from lanescope.core.trace.rank_numbers import real_id
from lanescope.core.trace.schema import LaneKind

# Older exports only number a rank's groups, each rank in its own order.
_ORDINAL = re.compile(r"\d{1,6}")
_HASH_ENDING = re.compile(r"__(\d+)_\d+")
_TRIED_OPS = 16
_CLUSTER_FILE = "cluster_analysis_output/communication_group.json"


@dataclass(frozen=True)
class Group:
    identity: str
    # Global ranks, sorted. Empty if the profile does not say.
    ranks: tuple[int, ...]


@dataclass(frozen=True)
class _ClusterGroup:
    ranks: tuple[int, ...]
    group_id: str = ""
    hash: str = ""


def communication_groups(indexed: IndexedRank, trace: Trace) -> dict[int, Group]:
    """By lane id."""
    names = thread_names(trace.manifest)
    ids = {
        lane: found[1]
        for lane in trace.lanes
        if lane.kind == LaneKind.THREAD
        and (found := GROUP_LANE.fullmatch(names.get((lane.pid, lane.tid), "")))
    }
    parallel = _parallel_groups(indexed) if ids else {}
    groups = {}
    for lane, group_id in ids.items():
        ending = _hash_ending(trace, lane)
        ranks = _ranks(_mapping(parallel.get(group_id)).get("global_ranks"))
        identity = ending if ending and _ORDINAL.fullmatch(group_id) else group_id
        groups[lane.id] = Group(identity, ranks or _ranks_in_cluster(indexed, group_id, ending))
    return groups


def group_roles(indexed: IndexedRank) -> dict[str, object]:
    """By group id, its part in the parallel strategy, such as `tp`."""
    return {
        key: _mapping(each).get("group_name") for key, each in _parallel_groups(indexed).items()
    }


def _hash_ending(trace: Trace, lane: Lane) -> str | None:
    row = trace.columns.rows[lane.first_row]
    names = trace.columns.name[row["first"] :][: min(row["count"], _TRIED_OPS)]
    return next(
        (found[1] for name in names if (found := _HASH_ENDING.search(trace.text(name)))), None
    )


def _parallel_groups(indexed: IndexedRank) -> dict[str, Any]:
    key, folder = "parallel_group_info", indexed.source.folder
    own = json_object(indexed.manifest.file_info.get(key, ""))
    return own or _mapping(folder and profile_metadata(folder).get(key))


def _ranks_in_cluster(indexed: IndexedRank, group_id: str, ending: str | None) -> tuple[int, ...]:
    if indexed.source.folder is None:
        return ()
    file = enclosing_profiles(indexed.source.folder)[-1].parent / _CLUSTER_FILE
    try:
        listed = _cluster_groups(file, file.stat().st_mtime_ns)
    except OSError:
        return ()
    mine = [group for group in listed if indexed.rank in group.ranks]
    fitting = (
        {group.ranks for group in mine if group.group_id == group_id}
        or {group.ranks for group in mine if ending and group.hash.endswith(ending)}
        # Unless the file names every group that it lists for this rank.
        or {group.ranks for group in mine if not all(group.hash for group in mine)}
    )
    return fitting.pop() if len(fitting) == 1 else ()


@lru_cache(4)
def _cluster_groups(file: Path, _modified_ns: int) -> list[_ClusterGroup]:
    """Kept, because every rank of the run asks."""
    content = json_object(file)
    named = [
        _ClusterGroup(
            _ranks(each.get("rank_set")), f"{each.get('group_id')}", f"{each.get('group_name')}"
        )
        for each in map(_mapping, _list(content.get("comm_group_parallel_info")))
    ]
    sets = {_ranks(each) for kind in ("collective", "p2p") for each in _list(content.get(kind))}
    return [*named, *map(_ClusterGroup, sets - {group.ranks for group in named})]


def _ranks(value: object) -> tuple[int, ...]:
    return tuple(sorted({rank for rank in map(real_id, _list(value)) if rank is not None}))


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []

"""What an Ascend rank says about its collectives and its place in the job."""

from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np

from lanescope.core.analysis.device_time.groups import groups_of
from lanescope.core.analysis.device_time.work import Tasks
from lanescope.core.analysis.subject import Subject, kept
from lanescope.core.cluster.digest import OwnGroup
from lanescope.core.cluster.reading.databases import read_database
from lanescope.core.cluster.reading.draft import Draft
from lanescope.core.cluster.reading.entries import Entries, mapping, rank_set
from lanescope.core.cluster.reading.json_files import read_matrix, read_times
from lanescope.core.cluster.reading.sizes import message_bytes
from lanescope.core.errors import RefusedError
from lanescope.core.trace.exports import OUTPUT_FOLDERS
from lanescope.core.trace.groups import communication_groups
from lanescope.core.trace.processes import GROUP_LANE, thread_names
from lanescope.core.trace.profile_folder import enclosing_profiles, json_object, profile_metadata
from lanescope.core.trace.rank_numbers import real_id
from lanescope.core.trace.schema import NONE

Reader = Callable[[Path, Entries], None]

_SIZES = {
    "world": "world_size",
    "tp": "tensor_model_parallel_size",
    "cp": "context_parallel_size",
    "ep": "expert_model_parallel_size",
    "dp": "data_parallel_size",
    "pp": "pipeline_model_parallel_size",
}
# Older exports only number a rank's groups, each rank in its own order.
_LONGEST_ORDINAL = 6


def ascend_sizes(subject: Subject) -> dict[str, int]:
    args = _metadata(subject, "distributed_args")
    return {key: size for key, name in _SIZES.items() if (size := real_id(args.get(name)))}


def describe_hccl_ops(subject: Subject, tasks: Tasks, draft: Draft) -> None:
    trace, ops = subject.trace, draft.ops
    keys = draft.name_hccl_ops(
        ops, [f"{x or ''}" for x in tasks.name.texts.strings(tasks.name.codes)]
    )
    drawn, lanes = np.flatnonzero(tasks.slice != NONE), np.full(len(ops), NONE)
    lanes[drawn] = trace.lanes_of(tasks.slice[drawn])
    declared = {
        name: OwnGroup(name, f"{each.get('group_name') or ''}", rank_set(each.get("global_ranks")))
        for name, value in _metadata(subject, "parallel_group_info").items()
        if (each := mapping(value))
    }
    on_lanes, names = communication_groups(subject.indexed, trace), thread_names(trace.manifest)

    def group(key: str, lane_id: int) -> OwnGroup:
        if lane_id not in on_lanes:
            named = (each for name, each in declared.items() if key and _ending(name) == key)
            return next(named, OwnGroup(key))._replace(key=key or "?")
        lane, known = trace.lanes[lane_id], on_lanes[lane_id]
        name = GROUP_LANE.sub(r"\1", names[lane.pid, lane.tid])
        is_ordinal = name.isdecimal() and len(name) <= _LONGEST_ORDINAL
        role = declared[name].role if name in declared else ""
        return OwnGroup(key or known.identity, role, known.ranks, lane="" if is_ordinal else name)

    pairs = list(zip(keys, lanes.tolist(), strict=True))
    places = {pair: draft.group(group(*pair)) for pair in dict.fromkeys(pairs)}
    ops["group"] = [places[pair] for pair in pairs]
    for name, listed in declared.items():
        if all((listed.role, listed.ranks) != (own.role, own.ranks) for own in draft.groups):
            draft.group(listed._replace(key=_ending(name), lane=name))
    for planes in groups_of(subject):
        if planes.transmitting:
            rows = lanes == planes.lane
            times = planes.transmitting.time_within(ops["start"][rows], ops["end"][rows])
            ops["transmitting"][rows] = times
    if len(drawn):
        ops["bytes"][drawn] = message_bytes(trace, tasks.slice[drawn], "count", "data_type")


def own_entries(folder: Path) -> Entries:
    """The JSON files; for what they do not give, analysis.db."""
    entries, places = Entries(), enclosing_profiles(folder)

    def read(name: str, reader: Reader, into: Entries) -> None:
        paths = (place / output / name for place in places for output in (*OUTPUT_FOLDERS, ""))
        if path := next(filter(Path.exists, paths), None):
            try:
                reader(path, into)
            except RefusedError as fault:
                into.faults.append(fault)

    read("communication.json", read_times, entries)
    read("communication_matrix.json", read_matrix, entries)
    if not entries.ops or not entries.links:
        stored = Entries(faults=entries.faults)
        read("analysis.db", read_database, stored)
        entries.ops, entries.links = entries.ops or stored.ops, entries.links or stored.links
    return entries


@kept
def _profile_metadata(subject: Subject) -> Mapping[str, object]:
    return profile_metadata(subject.folder) if subject.folder else {}


def _metadata(subject: Subject, key: str) -> dict[str, object]:
    own = json_object(subject.trace.manifest.file_info.get(key, ""))
    return own or dict(mapping(_profile_metadata(subject).get(key)))


def _ending(group_id: str) -> str:
    """The end of the hash that HCCL makes of a group's id, and names its ops after."""
    high = low = 0
    for byte in group_id.encode(errors="replace"):
        high, low = (high * 29 + byte) % 2**32, (low * 131 + byte) % 2**32
    return f"{(high << 32 | low) % 1000:03}"

"""What a PyTorch GPU trace says about its NCCL or RCCL kernels and its place in the job."""

import re

import numpy as np

from lanescope.core.analysis.device_time.launchers import launchers
from lanescope.core.analysis.device_time.work import Tasks
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roles import Role
from lanescope.core.analysis.slice_table import by_start
from lanescope.core.analysis.subject import Subject
from lanescope.core.cluster.digest import OwnGroup
from lanescope.core.cluster.reading.draft import Draft, kind_of
from lanescope.core.cluster.reading.entries import listed, mapping, rank_set
from lanescope.core.cluster.reading.sizes import message_bytes
from lanescope.core.native.compiler import Array
from lanescope.core.tables.texts import NO_TEXT
from lanescope.core.trace.arg_columns import arg_columns
from lanescope.core.trace.profile_folder import json_object
from lanescope.core.trace.rank_numbers import real_id
from lanescope.core.trace.schema import NONE

_KIND = "Collective name"
_GROUP = ("Process Group Name", "Process Group Description", "Process Group Ranks")
_IN_KERNEL_NAME = re.compile(r"Kernel_([A-Za-z]+)")
_ROLES = {
    "default_pg": "default_group",
    "undefined": "",
    "tensor_model_parallel_group": "tp",
    "data_parallel_group": "dp",
    "data_parallel_group_with_cp": "dp_cp",
    "pipeline_model_parallel_group": "pp",
    "context_parallel_group": "cp",
    "expert_model_parallel_group": "ep",
}
_LARGEST_GROUP = 2**20


def gpu_sizes(subject: Subject) -> dict[str, int]:
    world = real_id(_distributed_info(subject).get("world_size"))
    return {"world": world} if world else {}


def describe_nccl_ops(subject: Subject, tasks: Tasks, draft: Draft) -> None:
    configured = _configured_groups(subject)
    for group in configured.values():
        draft.group(group)
    if not len(tasks.slice):
        return
    trace, ops, launches = subject.trace, draft.ops, launchers(subject, tasks.slice)
    # Some versions describe a collective only on the host.
    records = _around(subject, launches, subject.texts.equal_to("record_param_comms"))
    has_args = arg_columns(trace, tasks.slice, texts=[_KIND]).texts[_KIND].codes != NO_TEXT
    described = np.where(has_args | (records == NONE), tasks.slice, records)
    args = arg_columns(trace, described, texts=[_KIND, *_GROUP]).texts
    ops["bytes"] = message_bytes(trace, described, "In msg nelems", "dtype")
    annotations = _around(subject, launches, subject.texts.starting_with("nccl:"))
    annotated = np.where(annotations == NONE, NO_TEXT, trace.columns.name[annotations])
    columns = [args[key].codes for key in (_KIND, *_GROUP)]
    columns += [annotated, trace.columns.name[tasks.slice], trace.lanes_of(tasks.slice)]
    distinct, places = np.unique(np.stack(columns, axis=1), axis=0, return_inverse=True)
    groups, kinds = [], []
    for row in distinct:
        kind, name, role, ranks = (x or "" for x in args[_KIND].texts.strings(row[:4]))
        annotation, kernel = (x or "" for x in subject.texts.strings(row[4:6]))
        in_name = _IN_KERNEL_NAME.search(kernel)
        kind = kind or annotation.partition(":")[2] or (in_name[1] if in_name else "collective")
        kinds.append(draft.text(kind_of(kind)))
        if name or ranks:
            group = configured.get(name) or OwnGroup(name or "?", _role(role), _ranks(ranks))
        else:
            group = OwnGroup("", lane=f"{trace.lanes[row[6]].tid}")
        groups.append(draft.group(group))
    ops["group"], ops["kind"] = np.array(groups)[places], np.array(kinds)[places]


def _distributed_info(subject: Subject) -> dict[str, object]:
    return json_object(subject.trace.manifest.file_info.get("distributedInfo", ""))


def _configured_groups(subject: Subject) -> dict[str, OwnGroup]:
    """The group of all ranks may have no list."""
    groups, world = {}, gpu_sizes(subject).get("world", 0)
    for each in map(mapping, listed(_distributed_info(subject).get("pg_config"))):
        ranks = _ranks(f"{each.get('ranks')}")
        if not ranks and each.get("pg_size") == world <= _LARGEST_GROUP:
            ranks = tuple(range(world))
        if subject.indexed.rank in ranks:
            name = f"{each.get('pg_name', '?')}"
            groups[name] = OwnGroup(name, _role(f"{each.get('pg_desc') or ''}"), ranks)
    return groups


def _role(description: str) -> str:
    return _ROLES.get(description.lower(), description.removeprefix("mesh_"))


def _ranks(text: str) -> tuple[int, ...]:
    """A long list is cut to `[0, 1, 2, ..., 127]`, which tells all only if it is regular."""
    ranks = rank_set(text)
    if "..." not in text:
        return ranks
    if len(ranks) < 3 or ranks[-1] > _LARGEST_GROUP:
        return ()
    every = tuple(range(ranks[0], ranks[-1] + 1, ranks[1] - ranks[0]))
    return every if every[: len(ranks) - 1] + every[-1:] == ranks else ()


def _around(subject: Subject, launches: Array, names: Array) -> Array:
    """For each launch, the last slice of these names to start before it, if it is still open."""
    trace = subject.trace
    ids = by_start(trace, Request(subject).slices(Role.OPERATOR, Role.ANNOTATION, names=names))
    if not len(ids):
        return np.full(len(launches), NONE)
    start, times = trace.columns.start, trace.columns.start[launches]
    found = ids[start[ids].searchsorted(times, "right") - 1]
    is_inside = (start[found] <= times) & (times <= start[found] + trace.columns.dur[found])
    return np.where(is_inside & (launches != NONE), found, NONE)

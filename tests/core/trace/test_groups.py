import json

import pytest

from lanescope.core.trace.groups import Group, communication_groups
from tests.ascend import HCCL, open_profile, process
from tests.traces import complete, write_trace

PARALLEL = {"group_name_5": {"group_name": "dp", "global_ranks": [2, 0]}}


def profile(run, rank, endings):
    """`endings` gives, for each group's id, the hash ending of its operators."""
    lanes = {tid: f"Group {name} Communication" for tid, name in enumerate(endings)}
    ops = [
        complete(f"hcom_allReduce__{ending}_0_1", 1, 1, pid=HCCL, tid=tid)
        for tid, ending in enumerate(endings.values())
    ]
    plane = complete("Memcpy", 1, 1, pid=HCCL, tid=99)
    events = [*process(HCCL, "HCCL", threads=lanes | {99: "Plane 0"}), *ops, plane]
    return open_profile(run / f"rank{rank}_ascend_pt", events)


def groups_of(indexed, trace):
    found = communication_groups(indexed, trace)
    return [found[lane] for lane in sorted(found, key=lambda lane: trace.lanes[lane].tid)]


def test_numbered_groups_are_matched_by_their_hash(tmp_path):
    first = groups_of(*profile(tmp_path, 0, {"0": "097", "1": "271"}))
    second = groups_of(*profile(tmp_path, 1, {"0": "271", "1": "097"}))
    assert first == second[::-1] == [Group("097", ()), Group("271", ())]


@pytest.mark.parametrize("is_database", [False, True])
def test_ranks_from_the_parallel_groups(tmp_path, is_database):
    indexed, trace = profile(tmp_path, 0, {"group_name_5": "097", "group_name_6": "097"})
    if is_database:
        indexed.manifest.file_info["parallel_group_info"] = json.dumps(PARALLEL)
    else:
        metadata = {"parallel_group_info": PARALLEL}
        write_trace(indexed.source.folder, metadata, "profiler_metadata.json")
    assert groups_of(indexed, trace) == [Group("group_name_5", (0, 2)), Group("group_name_6", ())]


def named(*groups):
    listed = [{"rank_set": ranks, "group_name": name, "group_id": "g"} for name, ranks in groups]
    return {"comm_group_parallel_info": listed}


@pytest.mark.parametrize(
    ("content", "ranks"),
    [
        ({"collective": [[3, 1], [0, 2]], "p2p": [[1, 3]]}, (1, 3)),
        ({"collective": [[3, 1], [0, 1]]}, ()),
        (named(("55271", [1, 9]), ("66271", [2, 8]), ("55272", [1, 2])), (1, 9)),
        (named(("55271", [1, 9]), ("66271", [1, 8])), ()),
        (named(("55272", [1, 9])), ()),
        ({"collective": 5, "comm_group_parallel_info": [None]}, ()),
        (b"{", ()),
    ],
    ids=["only one", "several", "by hash", "same ending", "another group", "odd", "damaged"],
)
def test_ranks_from_the_cluster_analysis_only_where_sure(tmp_path, content, ranks):
    write_trace(tmp_path, content, "cluster_analysis_output/communication_group.json")
    assert groups_of(*profile(tmp_path, 1, {"0": "271"})) == [Group("271", ranks)]

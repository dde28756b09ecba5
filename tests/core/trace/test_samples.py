"""Real files against the values that were computed for them without this indexer."""

import json
import re
from collections import Counter

import pytest

from lanescope.core.errors import RefusedError
from lanescope.core.trace.details import slice_args
from lanescope.core.trace.discovery import find_ranks
from lanescope.core.trace.outline import outline
from lanescope.core.trace.schema import NONE, LaneKind
from lanescope.core.trace.summary import COUNTS
from tests.conftest import SAMPLES
from tests.core.trace.contents import counters_of, links_of, slices_of
from tests.traces import index_here

ASCEND_OVERLAPS = {"level0/rank0": 165, "level2/rank0": 147, "level2/rank1": 131}


def expectations(folder):
    path = SAMPLES / folder / "expected.json"
    listed = json.loads(path.read_bytes()) if path.exists() else {"absent": {}}
    return {name: values for name, values in listed.items() if name != "_keys"}


def summary(trace):
    threads = {(lane.pid, lane.tid) for lane in trace.lanes if lane.kind <= LaneKind.PYTHON_STACK}
    fields = (*COUNTS, "first_ns", "last_ns", "rank", "base_time_ns", "notices")
    return {"threads": len(threads), **{name: getattr(trace.manifest, name) for name in fields}}


def by_text(trace, column):
    return {trace.text(index): count for index, count in Counter(column.tolist()).items()}


def busy_ns(trace):
    busy, reached = 0, trace.manifest.first_ns
    for each in slices_of(trace):
        busy += max(each.end_ns - max(each.start_ns, reached), 0)
        reached = max(reached, each.end_ns)
    return busy


def fits(trace, each, wanted):
    found = vars(each) | {"pid": each.lane.pid, "tid": each.lane.tid}
    args = slice_args(trace, each.id)
    found["args"] = {key: args.get(key) for key in wanted.get("args", ())}
    return wanted.items() <= found.items()


def threads_of(process):
    return [child for child in process.children if child.lane and child.lane.tid is not None]


@pytest.mark.parametrize("tuning", [{}, {"chunk_bytes": 50}], ids=["whole", "chunked"])
@pytest.mark.parametrize("name", expectations("quirks"))
def test_quirks_match_in_full(samples, name, tuning):
    expected, path = expectations("quirks")[name], samples / "quirks" / name
    del expected["about"]
    if "refused" in expected:
        with pytest.raises(RefusedError) as refusal:
            index_here(path, **tuning)
        assert {"refused": refusal.value.code} == expected
        return
    trace = index_here(path, **tuning)
    for wanted in expected.pop("check_slices", []):
        assert any(fits(trace, each, wanted) for each in slices_of(trace)), wanted
    if "links" in expected:
        assert Counter(links_of(trace)) == Counter(map(tuple, expected.pop("links")))
    if "counters" in expected:
        assert {key[1:4]: samples for key, samples in counters_of(trace).items()} == {
            (each["name"], each.get("id"), each["series"]): list(map(tuple, each["samples"]))
            for each in expected.pop("counters")
        }
    processes = outline(trace)
    found = summary(trace) | {
        "busy_ns": busy_ns(trace),
        "process_order": [process.name for process in processes],
        "thread_order": {
            process.name: [thread.name for thread in threads_of(process)]
            for process in processes
            if process.name in expected.get("thread_order", ())
        },
        "thread_names": [
            {"pid": thread.lane.pid, "tid": thread.lane.tid, "name": thread.name}
            for process in processes
            for thread in threads_of(process)
            if thread.name != thread.lane.tid
        ],
    }
    assert {key: found[key] for key in expected} == expected


@pytest.mark.parametrize("name", expectations("pytorch"))
def test_pytorch(samples, name):
    expected, trace = expectations("pytorch")[name], index_here(samples / "pytorch" / name)
    columns, counted, found = trace.columns, trace.manifest.slices, summary(trace)
    notices = dict(found.pop("notices"))
    steps = (re.fullmatch(r"ProfilerStep#(\d+)", text) for text in trace.all_text())
    found |= {
        "slices_by_category": by_text(trace, columns.cat[:counted]),
        "flows_by_category": by_text(trace, columns.flows["cat"]),
        "orphan_flow": notices.pop("orphan_flow", 0),
        "steps": sorted(int(step[1]) for step in steps if step),
    }
    assert found == {key: expected[key] for key in found}
    assert notices.keys() <= {"overlap"}


def open_ascend(samples, profile):
    folder = f"pytorch/text/{profile}_ascend_pt"
    [source] = find_ranks(samples / "ascend" / folder)
    return source, index_here(source.path), expectations("ascend")[folder]["load"]


@pytest.mark.parametrize("profile", ASCEND_OVERLAPS)
def test_ascend(samples, profile):
    source, trace, expected = open_ascend(samples, profile)
    assert source.rank == int(profile[-1])
    assert summary(trace) == {
        "slices": expected["slices"],
        "instants": 0,
        "flows": 611,
        "counter_samples": expected["events_by_phase"]["C"],
        "first_ns": expected["first_ns_with_counters"],
        "last_ns": expected["last_ns_with_counters"],
        "threads": expected["slice_lanes"],
        "rank": None,
        "base_time_ns": None,
        "notices": {"overlap": ASCEND_OVERLAPS[profile]},
    }
    assert by_text(trace, trace.columns.flows["cat"]) == expected["flow_finish_points"]
    assert expected["python_slices_by_cat"].items() <= by_text(trace, trace.columns.cat).items()
    series = counters_of(trace)
    assert (len({key[:2] for key in series}), len(series)) == (expected["counter_tracks"], 134)

    per_thread = Counter((each.lane.pid, each.lane.tid) for each in slices_of(trace))
    assert expected["slices_by_lane"] == {
        process.name: {each.name: per_thread[each.pid, each.lane.tid] for each in threads}
        for process in outline(trace)
        if (threads := threads_of(process))
    }


@pytest.mark.parametrize(
    ("profile", "launched"), [("level0/rank0", 0), ("level2/rank0", 215), ("level2/rank1", 215)]
)
def test_ascend_launch_arrows_start_at_the_call_with_their_connection_id(
    samples, profile, launched
):
    _, trace, _ = open_ascend(samples, profile)
    cann = {process.pid for process in outline(trace) if process.name == "CANN"}
    calls = {
        slice_args(trace, each.id).get("connection_id"): each.id
        for each in slices_of(trace)
        if each.lane.pid in cann
    }
    arrows = [flow for flow in trace.columns.flows if trace.text(flow["cat"]) == "HostToDevice"]
    wanted = [
        calls.get(slice_args(trace, flow["to_slice"])["connection_id"], NONE) for flow in arrows
    ]
    assert [flow["from_slice"] for flow in arrows] == wanted
    assert len(wanted) - wanted.count(NONE) == launched


def test_ftrace_with_text_ids_and_durations(samples):
    name = "ftrace/ftrace_data.json"
    expected, found = expectations("ascend")[name]["load"], index_here(samples / "ascend" / name)
    assert (found.manifest.slices, summary(found)["threads"]) == (11, expected["slice_lanes"])
    assert found.manifest.first_ns == expected["first_slice_start_ns"]
    assert found.manifest.last_ns == expected["last_slice_end_ns"]

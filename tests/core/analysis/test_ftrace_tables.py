import json
from collections import defaultdict

import pytest

from lanescope.core.analysis.registry import listed, registered
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.subject import Subject
from lanescope.core.trace.discovery import find_ranks
from lanescope.core.trace.loading import IndexedRank
from tests.databases import write_tables
from tests.ftrace import CPUS, TASKS, converted, plain_slices, random_events, spelled
from tests.traces import complete, index_here, write_trace

IDS = ["ftrace-time", "ftrace-irq", "ftrace-sched"]


def subject_of(path):
    trace = index_here(path)
    return Subject(IndexedRank(find_ranks(path)[0], trace.entry, trace.manifest), trace)


def table(subject, table_id, span=None):
    return registered()[table_id].table(Request(subject, span))


def rows(found):
    return {row[:2]: list(row[2:]) for row in found.cells()}


def write_database(path, slices):
    tracks = {lane: track for track, lane in enumerate({each[:2] for each in slices})}
    return write_tables(
        path,
        thread=[
            {"track_id": track, "pid": pid, "tid": tid} for (pid, tid), track in tracks.items()
        ],
        slice=[
            {"timestamp": start, "duration": dur, "name": name}
            | {"track_id": tracks[pid, tid], "args": json.dumps(args)}
            for pid, tid, name, start, dur, args in slices
        ],
    )


def plain_tables(slices):
    time, irq, sched = (defaultdict(lambda width=width: [0] * width) for width in (3, 4, 1))
    for pid, tid, name, _, dur, args in slices:
        if pid == TASKS:
            time[pid, tid][["Runnable", "Running", "Sleeping"].index(name)] += dur
        elif name == "sched_switch":
            sched[TASKS, f"{args['prev_comm']}:{args['prev_pid']}"][0] += 1
        elif name in ("softirq", "irq"):
            for row in irq[pid, tid], irq[TASKS, args["task"]]:
                row[2 * (name == "irq")] += 1
                row[2 * (name == "irq") + 1] += dur
    return [time, irq, sched]


@pytest.mark.parametrize("form", ["raw", "json", "db"])
@pytest.mark.parametrize("seed", range(2))
def test_against_plain_sums(tmp_path, form, seed):
    events = random_events(seed)
    slices = plain_slices(events)
    if form == "db":
        path = write_database(tmp_path / "ftrace_data.db", slices)
    else:
        path = write_trace(tmp_path, spelled(events) if form == "raw" else converted(slices))
    subject, first = subject_of(path), events[0]["time"]
    for span in None, (events[100]["time"], events[150]["time"]), (first - 9, first - 5):
        low, high = span or (0, 2**62)
        inside = [each for each in slices if each[3] <= high and each[3] + each[4] >= low]
        assert [rows(table(subject, each, span)) for each in IDS] == plain_tables(inside)


def test_rows_lead_to_their_lanes_and_slices(tmp_path):
    subject = subject_of(write_trace(tmp_path, spelled(random_events(3))))
    found, has_lane = table(subject, "ftrace-irq"), set()
    for row, (process, thread, soft, soft_ns, hard, hard_ns) in enumerate(found.cells()):
        link, details = found.link(row), found.details(row)
        durations = details.column("dur_ns").values(details.rows)
        assert (details.row_count, durations.sum()) == (soft + hard, soft_ns + hard_ns)
        has_lane.add(link.lane is not None)
        if link.lane is None:
            assert link.slices == details.link(0).slices
        else:
            assert subject.trace.lanes[link.lane][2:4] == (process, thread)
    assert has_lane == {True, False}


def test_slices_without_args_and_traces_without_ftrace(tmp_path):
    slices = [(CPUS, "CPU 000", name, 1000, 5, {}) for name in ("irq", "sched_switch")]
    subject = subject_of(write_trace(tmp_path, converted(slices)))
    expected = [{}, {(CPUS, "CPU 000"): [0, 0, 1, 5]}, {}]
    assert [rows(table(subject, each)) for each in IDS] == expected
    other = subject_of(write_trace(tmp_path, [complete("irq", 1, 1)]))
    assert not {each.id for each in listed(other)} & {*IDS}


@pytest.mark.parametrize("form", ["json", "db"])
def test_the_samples(samples, form):
    known = json.loads((samples / "ascend/expected.json").read_bytes())["ftrace/ftrace_data.json"]
    subject = subject_of(samples / f"ascend/ftrace/ftrace_data.{form}")
    for table_id, key in zip(IDS, ("time_consuming", "irq", "sched"), strict=True):
        found = table(subject, table_id)
        names = [column.id.removesuffix("_ns") for column in found.columns[2:]]
        assert {thread: values for (_, thread), values in rows(found).items()} == {
            thread: [values] if key == "sched" else [values[name] for name in names]
            for thread, values in known[key].items()
            if thread != "basis"
        }

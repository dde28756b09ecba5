import gzip
import json

import pytest

from lanescope.core.detect import format_of_files
from lanescope.core.errors import RefusedError
from lanescope.core.trace.discovery import find_ranks
from lanescope.core.trace.formats import FTRACE_TEXT, TRACE_EVENT, load_format
from tests.ascend import OUTPUT, all_slices
from tests.ftrace import CPUS, STYLES, TASKS, plain_slices, random_events, spelled
from tests.traces import complete, index_here, write_trace

EVENTS = random_events(0)
TEXT = spelled(EVENTS)


def comparable(slices):
    return sorted((*each[:5], sorted(each[5].items())) for each in slices)


def slices_of(trace):
    reader, files = load_format(trace.manifest.format), trace.entry.events_files()
    return comparable(
        (*at.lane[2:4], at.name, at.start_ns, at.dur_ns, reader.slice_args(trace, at.id, files))
        for at in all_slices(trace)
    )


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("seed", range(4))
def test_every_spelling_gives_what_a_plain_reading_does(tmp_path, style, seed):
    events = random_events(f"{style} {seed}")
    if STYLES[style][1] == 9:
        events = [each | {"time": each["time"] + place} for place, each in enumerate(events)]
    text = spelled(events, style)
    forms = text, text.replace(b"\n", b"\r\n"), gzip.compress(text), text.split(b"\n", 2)[2][:-1]
    trace = index_here(write_trace(tmp_path, forms[seed], "any.name"), chunk_bytes=4096 << seed)
    assert slices_of(trace) == comparable(plain_slices(events))
    assert "bad_line" not in trace.manifest.notices
    lost = sum(each["event"] == "lost" for each in events)
    assert trace.manifest.notices.get("lost_events", 0) == lost


def test_the_sample_holds_two_slices_more_than_its_converted_form(samples):
    folder, start = samples / "ascend/ftrace", 123456789000000
    raw, theirs = (slices_of(index_here(folder / n)) for n in ("trace.txt", "ftrace_data.json"))
    interrupt = {"irq": "14", "name": "scheduler", "task": "python:125", "ret": "handled"}
    more = [
        (TASKS, "python:123", "Runnable", start + 1000, 5000, {}),
        (CPUS, "CPU 000", "irq", start + 14000, 1000, interrupt),
    ]
    assert raw == sorted(theirs + comparable(more))


@pytest.mark.parametrize(
    "line",
    [
        b"what is this",
        b"a-1 [000] .... 1.0: sched_switch: prev_comm=a prev_pid=",
        b"a-1 [99999999999999999999999] .... 1.0: softirq_entry: vec=1 [action=TIMER]",
        b"a-1 [-1] .... 1.0: softirq_entry: vec=1 [action=TIMER]",
        b"a-1 [000] .... 99999999999.0: softirq_entry: vec=1 [action=TIMER]",
        b"a-1 [000] .... 1.-5: softirq_entry: vec=1 [action=TIMER]",
        b"\xff\0" * 9,
        b"-1 " * 100_000,
    ],
    ids=range(8),
)
def test_a_bad_line_costs_only_itself(tmp_path, line):
    at = TEXT.index(b"\n", 9000) + 1
    text = TEXT[:at] + line + b"\n\n   \n => schedule\n" + TEXT[at:]
    trace = index_here(write_trace(tmp_path, text), chunk_bytes=4096)
    assert slices_of(trace) == comparable(plain_slices(EVENTS))
    assert trace.manifest.notices["bad_line"] == 1
    assert trace.manifest.notice_offsets["bad_line"] == [at]


def test_cut_gzip_keeps_its_start(tmp_path):
    packed = gzip.compress(TEXT)
    manifest = index_here(write_trace(tmp_path, packed[: len(packed) // 2])).manifest
    assert manifest.slices and manifest.notices["truncated"]


def test_text_without_scheduling_events_is_refused(tmp_path):
    with pytest.raises(RefusedError) as refusal:
        index_here(write_trace(tmp_path, b"# tracer: nop\n a-1 [000] 1.0: sys_enter: NR 1\n"))
    assert refusal.value.code == "no_scheduling"


def test_json_that_wraps_ftrace_stays_json(tmp_path):
    wrapping = json.dumps({"systemTraceEvents": "@", "traceEvents": []}).encode()
    assert format_of_files(write_trace(tmp_path, wrapping.replace(b"@", TEXT))) == TRACE_EVENT
    line = b"[ET_NET 0]-7 [000] 1.5: softirq_raise: vec=1 [action=TIMER]\n"
    assert format_of_files(write_trace(tmp_path, line)) == FTRACE_TEXT


@pytest.mark.parametrize(
    ("opened", "others"),
    [
        (["trace.txt"], ["trace.txt.gz"]),
        (["trace_pipe"], []),
        (["ftrace_data.json"], ["trace.txt", "old.trace"]),
        ([f"p/{OUTPUT}/trace_view.json", "p/trace.txt"], []),
        ([f"p/{OUTPUT}/trace_view.json", "p/ftrace/trace"], []),
        ([f"p/{OUTPUT}/trace_view.json", "p/ftrace_data.json"], ["p/trace.txt"]),
        ([f"p/{OUTPUT}/trace_view.json", "host.txt.gz"], []),
        ([f"p/{OUTPUT}/trace.txt"], []),
    ],
)
def test_raw_text_is_found_in_folders(tmp_path, opened, others):
    write_trace(tmp_path, b"not a trace", "notes.txt")
    for name in opened + others:
        content = [complete("a", 1, 1)] if name.endswith(".json") else TEXT
        write_trace(tmp_path, gzip.compress(TEXT) if name.endswith(".gz") else content, name)
    found = [each.path.relative_to(tmp_path).as_posix() for each in find_ranks(tmp_path)]
    assert sorted(found) == sorted(opened)

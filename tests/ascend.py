"""Small Ascend profiles for tests."""

from lanescope.core.trace.discovery import find_ranks
from lanescope.core.trace.loading import IndexedRank, Loading
from tests.traces import complete, event, index_here, write_trace

OUTPUT = "ASCEND_PROFILER_OUTPUT"
PYTHON = 4242


def ascend_pid(sort_index, device=0):
    return PYTHON << 10 | sort_index << 5 | device


HARDWARE, CANN, HCCL = ascend_pid(13), ascend_pid(7), ascend_pid(15)


def process(pid, name, label="NPU", threads=None):
    return [
        event("M", "process_name", 0, pid, args={"name": name}),
        event("M", "process_labels", 0, pid, args={"labels": label}),
        *(
            event("M", "thread_name", 0, pid, tid, args={"name": thread})
            for tid, thread in (threads or {}).items()
        ),
    ]


def hardware(device=0, streams=(2,)):
    threads = {stream: f"Stream {stream}" for stream in streams}
    return process(ascend_pid(13, device), "Ascend Hardware", threads=threads)


def task(name, ts, dur=5, stream=2, device=0, **args):
    return complete(name, ts, dur, pid=ascend_pid(13, device), tid=stream, args=args)


def open_profile(folder, events, timeline=f"{OUTPUT}/trace_view.json"):
    """Writes the timeline, and gives the rank and its trace."""
    [source] = find_ranks(write_trace(folder, events, timeline))
    built = index_here(source.path)
    indexed = IndexedRank(source, built.entry, built.manifest)
    return indexed, indexed.open()


def load(path):
    """Each rank below the path, as the product loads it."""
    return [future.result() for future in Loading(find_ranks(path), 30).futures]


def all_slices(trace):
    return list(map(trace.slice, range(len(trace.columns.start))))


def named(trace, name):
    [found] = [each for each in all_slices(trace) if each.name == name]
    return found

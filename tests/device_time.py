"""Small profiles with device work, and their tables. Times are whole microseconds."""

from lanescope.core.analysis.registry import registered
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.subject import subjects_of
from tests.analyses import load, records
from tests.ascend import HARDWARE, OUTPUT, PYTHON, hardware, open_profile, process, task
from tests.traces import complete, event, write_trace

US = 1000
PIPES = {"cube": "1.5,1.0,0.0", "vector": "0.0,0.0,1.0", None: "N/A,N/A,N/A"}
HEADER = (
    "Step Id,Name,Type,Accelerator Core,Start Time(us),Duration(us),"
    "aicore_time(us),aic_mac_time(us),aiv_vec_time(us)"
)


def kernel_row(start, dur, name="k", type="Add", engine="vector", step="N/A"):
    core, pipes = ("HCCL", PIPES[None]) if name.startswith("hcom") else ("AI_CORE", PIPES[engine])
    start = start if isinstance(start, str) else f"{start}.000"
    return f"{step},{name},{type},{core},{start}\t,{dur},{pipes}"


def write_table(folder, name, *lines):
    write_trace(folder, "\n".join(lines).encode(), f"{OUTPUT}/{name}.csv")


def profile_with(folder, rows=None, events=None):
    """With the rows of kernel_details.csv, a timeline, or both."""
    if rows is not None:
        write_table(folder, "kernel_details", HEADER, *rows)
    if events is None:
        return subject_at(folder)
    events = [*hardware(), *process(PYTHON, "Python", "CPU"), *events]
    return subjects_of(*open_profile(folder, events))[0]


def subject_at(path):
    [indexed] = load(path)
    [subject] = subjects_of(indexed, indexed.open())
    return subject


def gpu_subjects(folder, events):
    return subjects_of(*open_profile(folder, events, "trace.json"))


def op(name, start, dur, tid=1):
    return complete(name, start, dur, pid=PYTHON, tid=tid, cat="cpu_op")


def arrow(cat, start, end, from_tid=1, pid=HARDWARE, tid=2):
    return [
        event("s", cat, start, PYTHON, from_tid, id=end, cat=cat),
        event("f", cat, end, pid, tid, id=end, cat=cat, bp="e"),
    ]


def launched(name, at, start, dur, tid=1):
    """An Ascend task, and the innermost op, which launches it."""
    return [op("aclnn", at, 1, tid), task(name, start, dur), *arrow("async_npu", at, start, tid)]


def gpu_task(name, start, dur, at=None, cat="kernel", stream=7, tid=1, device=0):
    """With its launch call, if `at` says when."""
    ids = {"correlation": at} if at else {}
    work = complete(name, start, dur, pid=device, tid=stream, cat=cat, args=ids)
    call = complete("cudaLaunchKernel", at, 1, pid=PYTHON, tid=tid, cat="cuda_runtime", args=ids)
    return [work, call] if at else [work]


def table(subject, table_id, span=None):
    span = span and (span[0] * US, span[1] * US)
    return registered()[table_id].table(Request(subject, span))


def overall(subject, span=None):
    return {row["path"]: row for row in records(table(subject, "overall", span).flattened())}


def overall_details(subject, path, span=None):
    return table(subject, "overall", span).details(list(overall(subject, span)).index(path))


def covered(intervals, span=None):
    """The microseconds in any of the (start, duration) pairs."""
    times = {time for start, dur in intervals for time in range(start, start + dur)}
    return times & set(range(*span)) if span else times

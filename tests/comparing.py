"""Runs of a tiny GPU job. Times are whole microseconds."""

from tests.device_time import gpu_task, op
from tests.traces import index_here, write_trace

STEP_US = 1000
USUAL = {"matmul": 300, "relu": 100, "dropout": 50}
CHANGED = {"matmul": 450, "relu": 100, "gelu": 20}


def run_events(kernels, steps, first=0, start=10_000, step_us=STEP_US):
    """Each step launches the kernels, which run one after the other."""
    events = []
    for step in range(steps):
        begin = at = start + step * step_us
        events += [op(f"ProfilerStep#{first + step}", begin, step_us)]
        for number, (name, dur) in enumerate(kernels.items(), 1):
            events += [op(f"aten::{name}", begin + 10 * number, 5)]
            events += gpu_task(name, at + 100, dur, at=begin + 10 * number + 1)
            at += dur
    return events


def write_run(folder, ranks):
    """`ranks` has the events of each rank, by its number."""
    for rank, events in ranks.items():
        index_here(write_trace(folder, events, f"rank{rank}.json"))
    return folder


def write_pair(folder):
    """The new run is shorter, later, and a fifth slower."""
    new = run_events(CHANGED, 2, first=7, start=900_000, step_us=1200)
    return write_run(folder / "new", {0: new}), write_run(folder / "old", {0: run_events(USUAL, 5)})

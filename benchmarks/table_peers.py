"""Each summary beside the same query in Perfetto."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.perfetto import ask
from benchmarks.table_run import shown
from benchmarks.timing import milliseconds_text, usual_seconds
from lanescope.core.analysis.registry import registered
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roles import Platform
from lanescope.core.analysis.subject import Subject
from lanescope.core.tables.table import Table

HEADING = ("Lanescope", "Perfetto", "Faster by", "Totals")


def _in_process(*names: str) -> str:
    listed = ", ".join(f"'{name}'" for name in names)
    return (
        "track_id in (select thread_track.id from thread_track join thread using (utid) "
        f"join process using (upid) where process.name in ({listed}))"
    )


# Which of Perfetto's slices a summary covers.
_SLICES = {
    Platform.ASCEND: {
        "python-summary": _in_process("Python"),
        "cann-summary": _in_process("CANN"),
        "hardware-summary": _in_process("Ascend Hardware"),
        "communication-summary": _in_process("HCCL", "Communication"),
    },
    Platform.GPU: {
        "python-summary": "category in ('cpu_op', 'user_annotation', 'python_function')",
        "cann-summary": "category in ('cuda_runtime', 'cuda_driver')",
        "hardware-summary": "category in ('kernel', 'gpu_memcpy', 'gpu_memset')",
        "communication-summary": "category = 'kernel' and name glob 'nccl*'",
    },
}
# The outer query uses every figure, so that none is optimised away, and prints just one row.
_SUMMARY = (
    "select sum(calls), sum(total), min(least), max(most), cast(max(mean) as int) from ("
    "select name, count(*) calls, sum(dur) total, avg(dur) mean, min(dur) least, max(dur) most "
    "from slice where {} group by name order by total desc)"
)
_DROPPED = "select sum(value) from stats where name = 'slice_drop_overlapping_complete_event'"


def agreement(table: Table, peer_calls: int, peer_total: int, instants: int, dropped: int) -> str:
    """Perfetto may count the trace's `instants`, and has `dropped` slices that do not nest."""
    calls, total = (
        sum(table.column(column).values(table.rows).tolist()) for column in ("calls", "total_ns")
    )
    missing = calls - peer_calls
    # Either side may round a duration the other way.
    if -instants <= missing <= 0 and abs(total - peer_total) <= calls:
        return "agree"
    if 0 < missing <= dropped and peer_total <= total + calls:
        return f"Perfetto drops {missing:,} of {calls:,} slices"
    return f"DIFFER by {missing:,} calls and {total - peer_total:,} ns"


def compare(shell: Path, subject: Subject) -> Iterator[tuple[str, ...]]:
    """A table's id and the cells under `HEADING`. Perfetto reads no profiler database."""
    trace, analyses = subject.indexed.source.path, registered()
    if trace.suffix == ".db":
        return
    slices = _SLICES.get(subject.platform, {}) | {"slice-summary": "true"}
    slices = {name: where for name, where in slices.items() if analyses[name].applies(subject)}
    instants = subject.trace.manifest.instants
    queries = [_SUMMARY.format(where) for where in slices.values()]
    (_, [dropped]), *answers = ask(shell, trace, [_DROPPED, *queries])
    for name, (peer, (calls, total, *_)) in zip(slices, answers, strict=True):
        # Only this query is known to cover every instant.
        covered = instants if name == "slice-summary" else 0
        compute = partial(shown, analyses[name], Request(subject))
        verdict = agreement(compute(), calls - covered, total, instants - covered, dropped)
        own = usual_seconds(compute)
        yield name, *map(milliseconds_text, (own, peer)), f"{peer / own:.1f}x", verdict

"""Databases and queries for tests."""

from lanescope.core.analysis.subject import Subject
from lanescope.core.sql.database import Database
from lanescope.core.sql.query import Query
from lanescope.core.sql.results import result_table
from lanescope.core.trace.discovery import RankSource
from lanescope.core.trace.loading import IndexedRank
from tests.traces import complete, event, flow, index_here, write_trace

# It takes about a minute.
SLOW = "SELECT sum(hash(range)) FROM range(10_000_000_000)"


def gpu_events(shift=0):
    """A step that launches a short kernel, a long one and a collective."""
    events = [complete("ProfilerStep#1", shift, 900, cat="user_annotation")]
    for number, (name, dur) in enumerate((("add", 2), ("gemm", 90), ("ncclAllReduce", 30)), 1):
        start, args = shift + 200 * number, {"correlation": number}
        events += [
            complete(f"aten::{name}", start, 20, cat="cpu_op"),
            complete("cudaLaunchKernel", start + 5, 5, cat="cuda_runtime", args=args),
            complete(name, start + 30, dur, tid=2, cat="kernel", args=args),
            *flow(number, start + 5, start + 30, cat="ac2g"),
        ]
    return [
        *events,
        event("i", "tick", shift + 60),
        event("C", "memory", shift + 70, args={"MB": 1.5}),
    ]


def database_of(folder, *ranks, numbers=None):
    subjects = []
    for number, events in zip(numbers or range(len(ranks)), ranks, strict=True):
        built = index_here(write_trace(folder, events))
        indexed = IndexedRank(RankSource(built.entry.source, number), built.entry, built.manifest)
        subjects.append(Subject(indexed, indexed.open()))
    return Database(subjects)


def rows_of(database, text):
    with Query(database, text).rows() as (_, rows):
        return list(rows)


def table_of(database, text):
    return result_table(Query(database, text))

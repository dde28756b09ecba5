"""Tables as pandas frames, for notebooks and scripts."""

from functools import partial
from os import PathLike
from pathlib import Path

import pandas as pd

from lanescope.core.analysis.request import span_between
from lanescope.core.asking.answering import answers, available
from lanescope.core.asking.question import Question
from lanescope.core.errors import RefusedError
from lanescope.core.settings import Settings
from lanescope.core.tables.frames import frame_of
from lanescope.core.trace.discovery import RankSource
from lanescope.core.trace.loading import IndexedRank, Loading
from lanescope.core.trace.summary import loud_notices

__all__ = ["RefusedError", "list_tables", "read_table"]
_Path = str | PathLike[str]


def list_tables(path: _Path) -> list[str]:
    """The ids of the tables that a file or a folder has the data for."""
    return list(available(Question(Path(path).expanduser(), partial(_load, []))))


def read_table(
    path: _Path,
    table: str,
    /,
    *,
    rank: int | None = None,
    from_ns: int | None = None,
    to_ns: int | None = None,
    baseline: _Path | None = None,
    baseline_rank: int | None = None,
    chip: str | None = None,
    graph: str | None = None,
    **options: str,
) -> pd.DataFrame:
    """The rows and columns of `lanescope table`. `attrs["notices"]` says what was left out, and
    `attrs["captions"]` how to read the rows: with a baseline, whether they are per step.

    Raises RefusedError, which names the file and the cause.
    """
    notices: list[str] = []
    other, span = Path(baseline).expanduser() if baseline else None, span_between(from_ns, to_ns)
    question = Question(
        Path(path).expanduser(),
        partial(_load, notices),
        rank,
        span,
        options,
        other,
        chip,
        graph,
        baseline_rank,
    )
    found = answers(question, table)
    frame = pd.concat([frame_of(each.table) for each in found], ignore_index=True)
    notices += (f"{each.place}: {notice}" for each in found for notice in each.table.notices)
    frame.attrs["notices"] = notices
    frame.attrs["captions"] = [f"{a.place}: {a.table.caption}" for a in found if a.table.caption]
    return frame


def _load(notices: list[str], sources: list[RankSource]) -> list[IndexedRank]:
    loading = Loading(sources, Settings().cache_limit_gb)
    try:
        ranks, refusals = loading.outcome()
    except KeyboardInterrupt:
        loading.cancel()
        raise
    if not ranks:
        raise refusals[-1]
    notices += [*map(str, refusals), *loud_notices(ranks)]
    return ranks

"""Tables as pandas frames, for notebooks and scripts."""

from os import PathLike
from pathlib import Path

import pandas as pd

from lanescope.core.analysis.choosing import applicable, chosen_analysis, chosen_subjects
from lanescope.core.analysis.ranks import tables_of
from lanescope.core.analysis.request import span_between
from lanescope.core.analysis.subject import Subject
from lanescope.core.errors import RefusedError
from lanescope.core.settings import Settings
from lanescope.core.tables.frames import frame_of
from lanescope.core.trace.discovery import find_ranks
from lanescope.core.trace.loading import Loading
from lanescope.core.trace.rank_numbers import rank_order

__all__ = ["RefusedError", "list_tables", "read_table"]


def list_tables(path: str | PathLike[str]) -> list[str]:
    """The ids of the tables that a trace or a profile's folder has the data for."""
    return [each.id for each in applicable(_subjects(Path(path), None, []))]


def read_table(
    path: str | PathLike[str],
    table: str,
    *,
    rank: int | None = None,
    from_ns: int | None = None,
    to_ns: int | None = None,
    **options: str,
) -> pd.DataFrame:
    """The rows and columns of `lanescope table`. `attrs["notices"]` says what was left out.

    Raises RefusedError, which names the file and the cause.
    """
    notices: list[str] = []
    subjects = _subjects(Path(path), rank, notices)
    analysis = chosen_analysis(Path(path), subjects, table, options)
    span = span_between(from_ns, to_ns)
    tables = [each for _, each in tables_of(analysis, subjects, span=span, options=options)]
    frame = pd.concat(map(frame_of, tables), ignore_index=True)
    frame.attrs["notices"] = notices + [notice for each in tables for notice in each.notices]
    return frame


def _subjects(path: Path, rank: int | None, notices: list[str]) -> list[Subject]:
    loading = Loading(find_ranks(path.expanduser()), Settings().cache_limit_gb)
    try:
        ranks, refusals = loading.outcome()
    except KeyboardInterrupt:
        loading.cancel()
        raise
    if not ranks:
        raise refusals[-1]
    notices += map(str, refusals)
    return chosen_subjects(path, sorted(ranks, key=lambda each: rank_order(each.rank)), rank)

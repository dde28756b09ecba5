"""The list of runs, and every point of their scalars."""

from dataclasses import replace

import numpy as np

from lanescope.core.errors import RefusedError
from lanescope.core.tables.column import Column, Unit
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import Coded
from lanescope.core.training.analysis import RunAnalysis, RunRequest
from lanescope.core.training.curves.moments import wall_time_text
from lanescope.core.training.curves.points import points_table

_MOST_NAMED = 3


def _runs(request: RunRequest) -> Table:
    """It reads no log."""
    sources = [run.source for run in request.runs]
    parts = "summaries", "lineages", "graph_files", "profilers"
    listed = request.translate("dashboard.separator").join
    holds = [
        listed(request.translate(f"logs.holds.{part}") for part in parts if getattr(each, part))
        for each in sources
    ]
    sizes = np.array([sum(size for size, *_ in each.marks) for each in sources], np.int64)
    columns = (
        Column.of("index", Unit.ID, np.arange(1, len(sources) + 1)),
        Column.text("run", Coded.of([each.name for each in sources])),
        Column.text("created", Coded.of([wall_time_text(each.created) for each in sources])),
        Column.text("updated", Coded.of([wall_time_text(each.updated) for each in sources])),
        Column.of("log_size_bytes", Unit.KIBIBYTES, sizes),
        Column.text("holds", Coded.of(holds)),
    )
    return Table(columns, len(sources), notices=_closed_folders(request))


def _closed_folders(request: RunRequest) -> tuple[str, ...]:
    closed = request.runs[0].source.closed_folders if request.runs else ()
    shown = ", ".join(map(str, closed[:_MOST_NAMED])) + ", …" * (len(closed) > _MOST_NAMED)
    return (request.translate("logs.closed", count=f"{len(closed):,}", paths=shown),) * bool(closed)


def _scalars(request: RunRequest) -> Table:
    runs = sorted(request.runs, key=lambda run: run.source.name)
    series = {
        (run.source.name, tag): each for run in runs for tag, each in run.logged.scalars.items()
    }
    notices = [notice for run in runs for notice in run.notices(request.translate)]
    if not series:
        raise RefusedError(runs[0].source.path, "no_scalar_read", notice=notices[0])
    return replace(points_table(series), notices=(*notices, *_closed_folders(request)))


ANALYSES = [
    RunAnalysis("runs", 10, _runs, lambda run: True),
    # Damaged data counts, so that asking for it names the damage.
    RunAnalysis(
        "scalars", 20, _scalars, lambda run: bool(run.logged.scalars or run.logged.notices)
    ),
]

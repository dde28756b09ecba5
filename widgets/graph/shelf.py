"""Reads graphs off the UI thread, and keeps the last few as the user left them."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from lanescope.core.errors import RefusedError, attempt
from lanescope.core.graph.grouping import Grouping
from lanescope.core.graph.model import GraphSource
from lanescope.core.graph.scene import Outlook, Stage
from lanescope.core.training.run import Run
from lanescope.widgets.graph.fonts import advance
from lanescope.widgets.graph.state import GraphState
from lanescope.widgets.jobs import Job

_MOST_KEPT = 4


class _Kept(NamedTuple):
    stage: Stage
    outlook: Outlook
    timeline: Path | None


class Shelf(QObject):
    changed = Signal()

    def __init__(self, state: GraphState) -> None:
        super().__init__(state)
        self.source: GraphSource | None = None
        self.refusal: RefusedError | None = None
        # Where the operators of the graph that is shown were traced.
        self.timeline: Path | None = None
        self._state, self._job = state, Job(self)
        self._kept: dict[GraphSource, _Kept] = {}

    def show(self, source: GraphSource | None, run: Run | None) -> None:
        if source == self.source:
            return
        self._job.cancel()
        if self.source and self._state.stage:
            self._kept[self.source] = _Kept(self._state.stage, self._state.outlook, self.timeline)
        self.source, self.refusal, self.timeline = source, None, None
        self._state.resume(None, self._state.outlook)
        if source in self._kept:
            self._take(self._kept.pop(source))
        elif source:
            self._job.start(partial(attempt, partial(_read, source, run)), self._take)
        for oldest in list(self._kept)[:-_MOST_KEPT]:
            del self._kept[oldest]
        self.changed.emit()

    def forget(self) -> None:
        """All but the one that is shown."""
        self._kept.clear()

    def _take(self, outcome: _Kept | RefusedError) -> None:
        if isinstance(outcome, RefusedError):
            self.refusal = outcome
        else:
            self.timeline = outcome.timeline
            self._state.resume(outcome.stage, outcome.outlook)
        self.changed.emit()


def _read(source: GraphSource, run: Run | None) -> _Kept:
    graph = source.read()
    times, timeline = {}, None
    if run and run.source.profilers and not source.is_pipeline:
        from lanescope.core.training.profiler.node_times import node_times, timeline_of

        times, timeline = node_times(run), timeline_of(run)
    stage = Stage(graph, advance, times)
    return _Kept(stage, Outlook(Grouping(graph.aggregates), stage.node_times is not None), timeline)

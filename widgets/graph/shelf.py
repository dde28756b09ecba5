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


class _Key(NamedTuple):
    source: GraphSource
    # Its run's profiler folders and timelines, which may come later than the graph.
    profiled: tuple[Path, ...]


class _Kept(NamedTuple):
    stage: Stage
    outlook: Outlook
    timeline: Path | None


class Shelf(QObject):
    changed = Signal()

    def __init__(self, state: GraphState) -> None:
        super().__init__(state)
        self.refusal: RefusedError | None = None
        # Where the operators of the graph that is shown were traced.
        self.timeline: Path | None = None
        self._state, self._job = state, Job(self)
        self._shown: _Key | None = None
        self._kept: dict[_Key, _Kept] = {}

    @property
    def source(self) -> GraphSource | None:
        return self._shown.source if self._shown else None

    def show(self, source: GraphSource | None, run: Run | None) -> None:
        profiled = (*run.source.profilers, *run.source.timelines) if run else ()
        key = _Key(source, profiled) if source else None
        if key == self._shown:
            return
        self._job.cancel()
        stage, outlook = self._state.stage, self._state.outlook
        is_same_graph = bool(stage) and source == self.source
        if self._shown and stage and not is_same_graph:
            self._kept[self._shown] = _Kept(stage, outlook, self.timeline)
        self._shown, self.refusal, self.timeline = key, None, None
        self._state.resume(None, outlook)
        if key in self._kept:
            self._take(self._kept.pop(key))
        elif source:
            read = partial(_read, source, run, outlook if is_same_graph else None)
            self._job.start(partial(attempt, read), self._take)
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


def _read(source: GraphSource, run: Run | None, outlook: Outlook | None) -> _Kept:
    graph = source.read()
    times, timeline = {}, None
    if run and run.source.profilers and not source.is_pipeline:
        from lanescope.core.training.profiler.node_times import node_times, timeline_of

        times, timeline = node_times(run), timeline_of(run)
    stage = Stage(graph, advance, times)
    outlook = outlook or Outlook(Grouping(graph.aggregates))
    return _Kept(stage, outlook._replace(shows_times=stage.node_times is not None), timeline)

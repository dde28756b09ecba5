"""Offers the pages that apply to a list of runs, to one run, or to a graph file."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, cast

from PySide6.QtCore import Signal

from lanescope.app.docks import Docks
from lanescope.app.lazy_docks import LazyDocks
from lanescope.core.graph.discovery import graphs_of
from lanescope.core.training.log_root import LogRoot
from lanescope.core.training.run import Run
from lanescope.widgets.actions import ActionTable
from lanescope.widgets.panel import Watcher
from lanescope.widgets.preferences import Preferences
from lanescope.widgets.training.panels import ROOT_PAGES, page_class, pages_of
from lanescope.widgets.training.state import TrainingState

if TYPE_CHECKING:
    from lanescope.core.graph.model import GraphSource
    from lanescope.widgets.graph.panel import GraphPanel


class _Survey(NamedTuple):
    makers: dict[str, Callable[[], Watcher]]
    graphs: Sequence["GraphSource"]


class TrainingDocks(LazyDocks[Watcher]):
    # As the graph viewer's.
    source_chosen = Signal(object)
    slices_wanted = Signal(object, str)

    def __init__(
        self, state: TrainingState, docks: Docks, preferences: Preferences, actions: ActionTable
    ) -> None:
        super().__init__(docks, state)
        self._state, self._preferences, self._actions = state, preferences, actions
        self._files: Sequence[GraphSource] = ()
        # What to bring to the front once it is offered.
        self._page: str | None = None
        self._graph: GraphSource | None = None
        self._operator: str | None = None
        state.changed.connect(self._start_survey)
        state.graph_wanted.connect(partial(self.bring_forward, "graph"))

    @property
    def graph(self) -> "GraphPanel | None":
        """The viewer, while it is in sight."""
        return self._viewer if self._viewer and self._viewer.is_in_sight else None

    @property
    def _viewer(self) -> "GraphPanel | None":
        return cast("GraphPanel | None", self.panels.get("graph"))

    def forget(self) -> None:
        if self._viewer:
            self._viewer.shelf.forget()

    def show_operator(self, path: str) -> None:
        """In the run's model graph."""
        self._operator = path
        self.bring_forward("graph")

    def show(self, root: LogRoot | None, run: Run | None) -> None:
        self._files, self._page, self._graph = (), None, None
        if root and not (run and self._state.run and "dashboard" in self._docks.offered):
            self._docks.offer({"dashboard" if run else "runs"})  # until the survey is done
        if root is self._state.root and run is self._state.run:
            self._start_survey()
        else:
            self._state.show(root, run)  # which starts one

    def show_file(self, chosen: "GraphSource", files: Sequence["GraphSource"]) -> None:
        self.show(None, None)
        self._files = files
        self._docks.offer({"graph"})
        self.bring_forward("graph", chosen)

    def bring_forward(self, page: str, graph: "GraphSource | None" = None) -> None:
        self._page, self._graph = page, graph
        self._start_survey()

    def _start_survey(self) -> None:
        self._job.cancel()
        root, run = self._state.root, self._state.run
        if root or self._files:
            self._job.start(partial(self._survey, root, run, self._files), self._take)
        elif self._viewer:
            self._viewer.offer((), None, None)

    def _survey(
        self, root: LogRoot | None, run: Run | None, files: Sequence["GraphSource"]
    ) -> _Survey:
        graphs = graphs_of(run) if run else files
        names = pages_of(run, bool(graphs)) if run else list(ROOT_PAGES) if root else ["graph"]
        makers: dict[str, Callable[[], Watcher]] = {
            name: partial(
                page_class(name),
                self._actions if name == "graph" else self._state,
                self._preferences,
            )
            for name in names
        }
        return _Survey(makers, graphs)

    def _take(self, survey: _Survey) -> None:
        had_viewer = self._viewer is not None
        self._offer(survey.makers)
        if viewer := self._viewer:
            if not had_viewer:
                viewer.source_chosen.connect(self.source_chosen)
                viewer.slices_wanted.connect(self.slices_wanted)
            chosen = survey.graphs[0] if self._operator and survey.graphs else self._graph
            viewer.offer(survey.graphs, chosen, self._state.run)
            if self._operator and survey.graphs:
                viewer.reveal_path(self._operator)
        if self._page and self._page in survey.makers:
            self._docks.focus(self._page)
        self._page = self._graph = self._operator = None

"""Scalars across runs: a chart for each tag, with a line for each run."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import takewhile

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QWidget

from lanescope.core.text import natural_key
from lanescope.core.training.curves.colours import Colours
from lanescope.core.training.model import Scalars
from lanescope.core.training.run import Run
from lanescope.widgets.jobs import Job
from lanescope.widgets.training.panel import RootPanel
from lanescope.widgets.training.scalars.board import Board
from lanescope.widgets.training.scalars.card import Content
from lanescope.widgets.training.scalars.drawing import Style
from lanescope.widgets.training.tag_list import TagList

# By tag, and then by run.
_Series = Mapping[str, Mapping[str, Scalars]]
# How many of the latest runs start ticked.
FIRST_CHOICE = 8


class ComparisonPanel(RootPanel[Mapping[str, Run]]):
    no_data = "curves.no_runs"

    def prepare(self, runs: Sequence[Run]) -> Mapping[str, Run] | None:
        """No log is read until its run is chosen."""
        logged = [run for run in runs if run.source.summaries]
        logged.sort(key=lambda run: natural_key(run.source.name))
        return {run.source.name: run for run in logged} or None

    def build(self) -> QWidget:
        self.runs, self.tags, self._reading = TagList("runs"), TagList(), Job(self)
        self._root: object = None
        self._wanted: Mapping[str, Run] = {}
        self._series: _Series = {}
        self._colours = Colours()
        side = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        side.addWidget(self.runs)
        side.addWidget(self.tags)
        self.board = Board(side, self._content_of, lambda tag, run: (run, tag))
        self.runs.changed.connect(self._read_chosen)
        self.tags.changed.connect(self._show_chosen)
        return self.board

    def present(self, prepared: Mapping[str, Run]) -> None:
        room = FIRST_CHOICE - len(self.runs.chosen)
        if self.state.root is not self._root:
            self._root, self._series, room = self.state.root, {}, FIRST_CHOICE
            self.runs.clear()
            self.notices.show_runs([])
            self.tags.show_names([])
            self.board.start_afresh()
        self._runs = prepared
        latest = sorted(prepared, key=lambda name: -prepared[name].source.updated)
        self.runs.show_names(list(prepared), ticked=set(latest[: max(room, 0)]))
        self._read_chosen()

    def _read_chosen(self) -> None:
        wanted = self._wanted = {name: self._runs[name] for name in self.runs.chosen}
        if not self.board.grid.cards:
            self.board.grid.empty_text = "table.working"
            self.board.show_names([])
        self._reading.start(
            partial(_by_tag, wanted, lambda: self._wanted is wanted), self._take_series
        )

    def _take_series(self, series: _Series) -> None:
        self._series = series
        self.notices.show_runs(list(self._wanted.values()))
        self._colours.choose(list(self._wanted))
        self.runs.set_colours(Style(self._colours.chosen).swatch)
        self.tags.show_names(list(series))
        self._show_chosen()

    def _show_chosen(self) -> None:
        nothing = "curves.none_in_runs" if self._wanted else "curves.no_run_chosen"
        self.board.grid.empty_text = "cards.none" if self._series else nothing
        self.board.show_names(self.tags.chosen)

    def _content_of(self, tag: str) -> Content:
        return Content(tag, self._series[tag], Style(self._colours.chosen))


def _by_tag(runs: Mapping[str, Run], is_wanted: Callable[[], bool]) -> _Series:
    series: dict[str, dict[str, Scalars]] = {}
    for name in takewhile(lambda _: is_wanted(), runs):
        for tag, scalars in runs[name].logged.scalars.items():
            series.setdefault(tag, {})[name] = scalars
    return {tag: series[tag] for tag in sorted(series, key=natural_key)}

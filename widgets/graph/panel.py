"""The graph viewer: chooser and tools, the canvas, search, the node's page and the legend."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, Qt, QTimer, Signal
from PySide6.QtWidgets import QComboBox, QMenu, QSplitter, QStackedWidget, QToolButton, QWidget

from lanescope.core.graph.hierarchy import Role
from lanescope.core.graph.model import GraphSource
from lanescope.core.graph.scene import Stage
from lanescope.core.graph.table import GRAPH_NODES, graph_nodes
from lanescope.core.training.run import Run
from lanescope.widgets.actions import ActionTable
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.dialogs import ask_where_to_save, warn
from lanescope.widgets.graph.canvas import GraphCanvas
from lanescope.widgets.graph.commands import EXPORTS, ON_A_NODE
from lanescope.widgets.graph.export import export_graph, scaled_message
from lanescope.widgets.graph.guide import Guide
from lanescope.widgets.graph.legend import EDGES, NODES, Legend
from lanescope.widgets.graph.node_page import NodePage
from lanescope.widgets.graph.search_box import SearchBox
from lanescope.widgets.graph.shelf import Shelf
from lanescope.widgets.icon_button import IconButton
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import Bar, fill_column
from lanescope.widgets.panel import Watcher
from lanescope.widgets.picture_saving import save_in_background
from lanescope.widgets.pictures import SUFFIXES
from lanescope.widgets.plain import ElidedLabel, hint_label
from lanescope.widgets.preferences import Preferences
from lanescope.widgets.tables.view import TableView
from lanescope.widgets.training.notices import Notices

_TOOLS = (
    ("graph_simplified", "graph_aggregates", "graph_times"),
    ("graph_open_all", "graph_close_all", "graph_upstream", "graph_downstream"),
    ("graph_zoom_out", "graph_zoom_in", "graph_fit", "full_screen"),
    ("graph_table", "graph_guide"),
)
_SIDE_WIDTH, _TOOL_GAP, _PATIENCE_MS = 310, 10, 200


class GraphPanel(Watcher):
    source_chosen = Signal(object)
    # A timeline's path, and the name of the slices.
    slices_wanted = Signal(object, str)

    def __init__(self, actions: ActionTable, preferences: Preferences) -> None:
        super().__init__()
        self._actions, self._preferences = actions, preferences
        self._sources: Sequence[GraphSource] = ()
        self._wanted: GraphSource | None = None
        self._run: Run | None = None
        self._wanted_path: str | None = None
        self._listed: Stage | None = None
        self._listing, self._exports, self.notices = Job(self), list[Job](), Notices()
        self.canvas = GraphCanvas()
        self.state, self.shelf = self.canvas.state, Shelf(self.canvas.state)
        self.search, self.page = SearchBox(self.state), NodePage(self.state, self.show_slices)
        self.legend, self.guide = Legend(NODES | EDGES), Guide()
        self.table, self.hint = TableView(GRAPH_NODES), hint_label()
        self.chooser, self.status = QComboBox(), ElidedLabel("quiet")
        self.export_button = IconButton("picture", "chart.export")
        self._pages, self._patience = QStackedWidget(), QTimer(self, interval=_PATIENCE_MS)
        self._arrange()
        self._connect()
        follow_appearance(self._list_sources)
        follow_appearance(self._show_state)

    def _arrange(self) -> None:
        self.chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.chooser.setMaximumWidth(280)
        self.export_button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.export_button.addActions([self._actions[name] for name in EXPORTS])
        bar = Bar(self.status)
        bar.row.insertWidget(0, self.chooser)
        for names in _TOOLS:
            bar.row.addSpacing(_TOOL_GAP)
            for name in names:
                bar.row.addWidget(self._actions.button(name))
        bar.row.addWidget(self.export_button)
        for widget in (self.hint, self.canvas):
            self._pages.addWidget(widget)
        middle = fill_column(QWidget(), bar, self._pages, stretched=(self._pages,))
        side = fill_column(
            QWidget(), self.search, self.page, self.guide, self.legend, stretched=(self.page,)
        )
        across = QSplitter(childrenCollapsible=False)
        down = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        for splitter, parts in ((down, (middle, self.table)), (across, (down, side))):
            for part in parts:
                splitter.addWidget(part)
            splitter.setStretchFactor(0, 1)
        across.setSizes([_SIDE_WIDTH, _SIDE_WIDTH])
        down.setSizes([_SIDE_WIDTH, 240])
        fill_column(self, self.notices, across, stretched=(across,))
        self.table.hide()
        self._show_legend()
        self.setFocusProxy(self.canvas)

    def _connect(self) -> None:
        self.canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.canvas.customContextMenuRequested.connect(self._show_menu)
        self.chooser.activated.connect(self._choose)
        self.table.row_chosen.connect(self.state.reveal_node)
        self.guide.finished.connect(self._end_guide)
        self.state.changed.connect(self._show_state)
        self.shelf.changed.connect(self._show_state)
        self.state.started.connect(self._patience.start)
        self._patience.timeout.connect(self._show_status)
        if not self._preferences.get("graph_guide_seen", False):
            self.begin_guide()

    @property
    def has_times(self) -> bool:
        return bool(self.state.stage and self.state.stage.node_times is not None)

    @property
    def has_slices(self) -> bool:
        info = self.state.info
        return bool(self.shelf.timeline and info and info.role == Role.OPERATOR)

    @property
    def shows_table(self) -> bool:
        return not self.table.isHidden()

    def offer(
        self, sources: Sequence[GraphSource], chosen: GraphSource | None, run: Run | None
    ) -> None:
        """Without a choice, the graph stays that is shown, or its latest version."""
        former = chosen or self._wanted
        same = (
            each
            for each in sources
            if former and (each.path, each.title) == (former.path, former.title)
        )
        self._wanted = next(same, sources[0] if sources else None)
        if sources != self._sources or run is not self._run:
            self._sources, self._run = sources, run
            self._list_sources()
        self.refresh()

    def refresh(self) -> None:
        if self._wanted:
            self.chooser.setCurrentIndex(self._sources.index(self._wanted))
        if not self._wanted or not self.waits_for_sight():
            self.shelf.show(self._wanted, self._run)
            self.notices.show_runs([self._run] if self._run else [])

    def set_in_sight(self, is_in_sight: bool) -> None:
        super().set_in_sight(is_in_sight)
        self._actions.refresh()

    def reveal_path(self, path: str) -> None:
        """The operator of that full name, once its graph is there."""
        self._wanted_path = path
        self._show_state()

    def show_slices(self) -> None:
        if self.state.info:
            self.slices_wanted.emit(self.shelf.timeline, self.state.info.path)

    def toggle_table(self) -> None:
        self.table.setVisible(not self.shows_table)
        self._list_operators()

    def toggle_legend(self) -> None:
        self._preferences.set(graph_legend=self.legend.isHidden())
        self._show_legend()

    def begin_guide(self) -> None:
        self.guide.begin()
        self.legend.hide()  # the guide has it, page by page

    def _end_guide(self) -> None:
        self._preferences.set(graph_guide_seen=True)
        self._show_legend()

    def _show_legend(self) -> None:
        self.legend.setVisible(self._preferences.get("graph_legend", True))

    def ask_to_export(self, is_whole: bool) -> None:
        ask_where_to_save(self, "graph", SUFFIXES, partial(self._export, is_whole))

    def _export(self, is_whole: bool, path: Path) -> None:
        picture, area = self.canvas.picture, None if is_whole else self.canvas.camera.area

        def report(scale: float | None) -> None:
            if scale:
                warn(self, scaled_message(path, scale))

        if picture:
            job = save_in_background(self, path, lambda: export_graph(picture, path, area), report)
            self._exports.append(job)
            self._patience.start()

    def _choose(self, index: int) -> None:
        self._wanted = self._sources[index]
        self.refresh()
        self.source_chosen.emit(self._wanted)

    def _list_sources(self) -> None:
        self.chooser.clear()
        for source in self._sources:
            kind = tr("graph.data" if source.is_pipeline else "graph.model")
            is_file = not self._run or source.path in self._run.source.graph_files
            self.chooser.addItem(source.title if is_file else kind)
        if self._wanted:
            self.chooser.setCurrentIndex(self._sources.index(self._wanted))

    def _list_operators(self) -> None:
        stage = self.state.stage
        if self.shows_table and stage is not self._listed:
            self._listed = stage
            self._listing.cancel()
            self.table.show_hint(tr("table.working"))
            if stage:
                show = partial(self.table.show_table, caption=tr(f"analysis.{GRAPH_NODES}.title"))
                self._listing.start(partial(graph_nodes, stage.graph, tr), show)

    def _show_menu(self, point: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._actions.refresh()
        self._actions.fill(menu, (*ON_A_NODE, None, "graph_fit", *EXPORTS))
        menu.popup(self.canvas.mapToGlobal(point))

    def _show_state(self) -> None:
        stage, refusal = self.state.stage, self.shelf.refusal
        if stage and self._wanted_path is not None and self.shelf.source == self._wanted:
            path, self._wanted_path = self._wanted_path, None
            if path in stage.graph.paths:
                self.state.reveal_node(stage.graph.paths.index(path))
            else:
                warn(self, tr("graph.no_such_node", name=path))
        is_empty = stage and not self.state.is_busy
        self.hint.setText(
            refusal.text(tr) if refusal else tr("graph.empty" if is_empty else "graph.reading")
        )
        self._pages.setCurrentWidget(self.canvas if self.state.scene else self.hint)
        self.export_button.setEnabled(bool(self.state.scene))
        self.page.has_slices = self.has_slices
        self.page.refresh()
        self._list_operators()
        self._show_status()
        self._actions.refresh()

    def _show_status(self) -> None:
        self._exports = [job for job in self._exports if job.is_busy]
        is_waiting = self.state.is_busy or self._exports
        self.status.setText(tr("table.working") if is_waiting and self.state.scene else "")
        if not is_waiting:
            self._patience.stop()

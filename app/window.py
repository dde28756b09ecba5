"""The main window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from weakref import WeakSet

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDragLeaveEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QFileDialog, QMainWindow, QWidget

from lanescope.app.actions import MenuBar, window_actions
from lanescope.app.baselines import Baselines
from lanescope.app.cache_dialog import CacheDialog
from lanescope.app.compare_actions import MARKING
from lanescope.app.docks import OPERATOR_DOCKS, TRAINING_DOCKS, Docks, Mode
from lanescope.app.explorer import Explorer
from lanescope.app.graph_links import GraphLinks
from lanescope.app.operator_docks import OperatorDocks
from lanescope.app.recent import add_recent, recent_items
from lanescope.app.status_bar import StatusBar
from lanescope.app.training_docks import TrainingDocks
from lanescope.app.view_files import import_views
from lanescope.app.workspace import Workspace
from lanescope.core.errors import RefusedError
from lanescope.core.operator.operator import Operator
from lanescope.core.settings import Settings
from lanescope.core.stored import VIEW_SUFFIX
from lanescope.core.trace.discovery import is_cluster_output
from lanescope.core.training.log_root import LogRoot
from lanescope.core.training.run import Run
from lanescope.widgets.actions import ActionTable
from lanescope.widgets.analysis.panel import SystemView
from lanescope.widgets.appearance import change_appearance, follow_appearance
from lanescope.widgets.charts.slice_chart import SliceChart
from lanescope.widgets.detail.panel import DetailPanel
from lanescope.widgets.dialogs import file_dialog, opened
from lanescope.widgets.jobs import all_idle
from lanescope.widgets.language import tr
from lanescope.widgets.lazy_panel import LazyPanel
from lanescope.widgets.message_bar import MessageBar
from lanescope.widgets.operator.state import OperatorState
from lanescope.widgets.panel import Panel
from lanescope.widgets.preferences import Preferences
from lanescope.widgets.tables.find import FindPanel
from lanescope.widgets.tables.output import is_exporting, stop_exports
from lanescope.widgets.tables.slice_list import SliceList
from lanescope.widgets.timeline.state import TimelineState
from lanescope.widgets.timeline.view import TimelineView
from lanescope.widgets.training.refresh_box import RefreshBox
from lanescope.widgets.training.state import TrainingState
from lanescope.widgets.welcome import Welcome

_FIRST_SIZE = QSize(1600, 940)
_LAZY = {
    "findings": "findings.panel:FindingsPanel",
    "cluster_summary": "cluster.summary:SummaryPanel",
    "communication": "cluster.communication:CommunicationPanel",
    "step_changes": "compare.panel:StepChangesPanel",
    "kernel_roofline": "kernel_roofline.panel:KernelRooflinePanel",
}


class MainWindow(QMainWindow):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self._stayed_for: set[str] = set()
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.preferences, self.workspace = Preferences(settings, self), Workspace(settings, self)
        self.action_table = ActionTable(self)
        self.timeline = TimelineView(self.action_table, self.preferences)
        self.system_view = SystemView()
        self.operators, self.training = OperatorState(self), TrainingState(self)
        self._diagnosed: WeakSet[TimelineState] = WeakSet()
        self._hardware: QWidget | None = None
        self.baselines = Baselines(self.workspace, self.preferences, self)
        self.detail = DetailPanel()
        self.action_table.add(window_actions(self))
        self.explorer = Explorer(self.workspace, self.operators, self.baselines)
        for name in (*MARKING, "add_capture", "close"):
            self.explorer.addAction(self.action_table[name])
        self.slice_list, self.find_panel, self.chart = SliceList(), FindPanel(), SliceChart()
        self.lazy_panels = {name: LazyPanel(kind, self.preferences) for name, kind in _LAZY.items()}
        found = self.workspace.current_inputs
        self.lazy_panels["sql"] = LazyPanel("sql.console:SqlConsole", self.preferences, found)
        self.lazy_panels["flame"] = LazyPanel("flame.panel:FlamePanel")
        self._panels: dict[str, Panel] = {
            **self.lazy_panels,
            "system_view": self.system_view,
            "slice_list": self.slice_list,
            "find": self.find_panel,
            "chart": self.chart,
        }
        self.welcome, self.messages = Welcome(self.action_table), MessageBar()
        self.status = StatusBar(self.workspace, self.action_table)
        self.refresh_box = RefreshBox(self.training, self.preferences)
        self.status.addPermanentWidget(self.refresh_box)
        self.refresh_box.hide()
        self.setCentralWidget(self.welcome)
        self.addToolBar(self.messages)
        self._menus = MenuBar(self)
        self.setMenuBar(self._menus)
        self.setStatusBar(self.status)
        contents = {"explorer": self.explorer, "timeline": self.timeline, "detail": self.detail}
        unfilled = dict.fromkeys((*OPERATOR_DOCKS, *TRAINING_DOCKS))
        self.docks = Docks(self, {**contents, **self._panels, **unfilled}, settings)
        self.operator_docks = OperatorDocks(self.operators, self.docks, self.preferences)
        self.training_docks = TrainingDocks(
            self.training, self.docks, self.preferences, self.action_table
        )
        self.graph_links = GraphLinks(self.workspace, self.training_docks)
        geometry = QByteArray.fromBase64(settings.get("geometry", "").encode(errors="replace"))
        if not self.restoreGeometry(geometry):
            has_screen = QGuiApplication.platformName() != "offscreen"
            room = self.screen().availableSize() if has_screen else _FIRST_SIZE
            self.resize(_FIRST_SIZE.boundedTo(room))
        self._connect()
        self.preferences.announce()
        follow_appearance(self._refresh)

    def _connect(self) -> None:
        self.welcome.recent_chosen.connect(self.open)
        self.status.notices_wanted.connect(partial(self.docks.bring_back, "detail"))
        self.timeline.find_wanted.connect(partial(self.docks.bring_back, "find"))
        for name, panel in self._panels.items():
            panel.wants_showing.connect(partial(self._bring_forward, name))
            self.docks.by_name[name].visibilityChanged.connect(panel.set_in_sight)
        self.preferences.changed.connect(self._list_recent)
        self.preferences.warned.connect(self.messages.add)
        self.workspace.warned.connect(self.messages.add)
        self.workspace.current_changed.connect(self._show_current)
        self.workspace.changed.connect(self._offer_baselines)
        self.workspace.changed.connect(self._refresh)
        self.explorer.menu_wanted.connect(self.action_table.refresh)
        self.operators.changed.connect(self.action_table.refresh)
        self.operator_docks.offered.connect(self.action_table.refresh)
        self.workspace.closed.connect(self.training_docks.forget)
        self.training.warned.connect(self.messages.add)
        self.training.runs_changed.connect(self._follow_runs)
        self.training.page_wanted.connect(self._show_page)
        self.training.timeline_wanted.connect(self.graph_links.show_timeline)
        self.training_docks.offered.connect(self.action_table.refresh)
        self.workspace.progressed.connect(self._show_progress)
        self.workspace.refused.connect(self._report)
        self.workspace.opened.connect(self._remember)

    @property
    def is_idle(self) -> bool:
        return not self.workspace.openings and not self.timeline.is_settling and all_idle()

    def open(self, paths: list[Path], adds: bool = False) -> None:
        """No paths means the demo. With `adds`, they join the current profile."""
        self.messages.dismiss()
        traces = [path for path in paths if path.suffix != VIEW_SUFFIX]
        import_views(self.workspace, [path for path in paths if path not in traces], bool(traces))
        if traces or not paths:
            self.workspace.open(traces, self.workspace.current if adds else None)

    def ask_for_files(self) -> None:
        self._ask(tr("action.open"), QFileDialog.FileMode.ExistingFiles, self.open)

    def ask_for_folder(self) -> None:
        self._ask(tr("action.open_folder"), QFileDialog.FileMode.Directory, self.open)

    def ask_for_capture(self) -> None:
        add = partial(self.open, adds=True)
        self._ask(tr("action.add_capture"), QFileDialog.FileMode.ExistingFiles, add)

    def close_profile(self) -> None:
        if self.workspace.current:
            self.workspace.close(self.workspace.current)

    def show_cache(self) -> None:
        dialog = CacheDialog(self.preferences.settings.cache_limit_gb, self)
        dialog.limit_chosen.connect(lambda limit: self.preferences.set(cache_limit_gb=limit))
        dialog.open()

    def show_hardware(self) -> None:
        from lanescope.widgets.hardware.window import HardwareWindow

        self._hardware = self._hardware or HardwareWindow(self.preferences, self)
        self._hardware.showNormal()
        self._hardware.raise_()

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
        self.docks.set_bare(self.isFullScreen())

    def choose_appearance(self, **choice: str) -> None:
        change_appearance(**choice)
        self.preferences.set(**choice)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls():
            self.welcome.set_ready_for_drop(True)
            # Never a move, which would let the file manager delete the original.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dragLeaveEvent(self, _: QDragLeaveEvent) -> None:
        self.welcome.set_ready_for_drop(False)

    def dropEvent(self, event: QDropEvent) -> None:
        self.welcome.set_ready_for_drop(False)
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        urls = event.mimeData().urls()
        if paths := [Path(url.toLocalFile()) for url in urls if url.isLocalFile()]:
            self.open(paths)
        elif urls:
            self.messages.add(partial(tr, "message.not_local", address=urls[0].toDisplayString()))

    def closeEvent(self, event: QCloseEvent) -> None:
        if is_exporting() and self._stays_once("message.exporting", event):
            return
        stop_exports()
        self.workspace.stop()
        is_saved = self.workspace.save() & self.training.save_now()
        if not is_saved and self._stays_once("message.unsaved", event):
            return
        if self.isFullScreen():
            self.toggle_full_screen()
        if self._hardware:
            self._hardware.close()
        geometry = bytes(self.saveGeometry().toBase64().data()).decode()
        self.preferences.set(geometry=geometry, **self.docks.layouts())
        self.preferences.save_now()
        super().closeEvent(event)

    def _stays_once(self, reason: str, event: QCloseEvent) -> bool:
        if reason in self._stayed_for:
            return False
        self._stayed_for.add(reason)
        self.messages.add(partial(tr, reason))
        event.ignore()
        return True

    def _ask(
        self, title: str, mode: QFileDialog.FileMode, chosen: Callable[[list[Path]], None]
    ) -> None:
        recent = recent_items(self.preferences.get("recent", []))
        dialog = file_dialog(self, title.rstrip("…"), str(recent[0][0].parent) if recent else "")
        dialog.setFileMode(mode)
        dialog.filesSelected.connect(
            lambda names: chosen(list(map(Path, names))) if names else None
        )
        opened(dialog)

    def _bring_forward(self, name: str) -> None:
        panels = self._panels.values()
        if name != "slice_list" or not any(p.follows_area and p.is_in_sight for p in panels):
            self.docks.bring_back(name)

    def _show_current(self) -> None:
        profile = self.workspace.current
        item = profile.shown if profile else None
        operator = item if isinstance(item, Operator) else None
        state = profile.timeline if profile and not item else None
        other = Mode.OPERATOR if operator else Mode.TRAINING if item else None
        self.docks.set_mode(Mode.TIMELINE if state else other)
        self._menus.follow_mode(self.docks.mode)
        self.operator_docks.show(operator)
        root = profile.root_of(item) if profile else None
        if profile and item and not isinstance(item, Operator | LogRoot | Run):
            self.training_docks.show_file(item, list(profile.graphs))
        else:
            self.training_docks.show(root, item if isinstance(item, Run) else None)
        self.refresh_box.setVisible(root is not None)
        self.messages.refresh()  # restoring a layout also restores whether it showed
        self.timeline.set_state(state)
        self.detail.set_state(state)
        for panel in self._panels.values():
            panel.set_state(state)
        if state:
            self._offer_findings(state)
            self.timeline.setFocus()
            is_cluster = any(is_cluster_output(card.indexed.source) for card in state.cards)
            tables = "cluster_summary" if is_cluster else "system_view"
            lend = partial(self.docks.lend_timeline_room, None if state.has_timeline else tables)
            QTimer.singleShot(0, self, lend)
        self._refresh()

    def _offer_findings(self, state: TimelineState) -> None:
        """Once for each profile, and only where a device's time can be explained."""
        if state not in self._diagnosed:
            self._diagnosed.add(state)
            has_device = not state.has_timeline or any(card.device_side for card in state.cards)
            self.docks.offer_findings(has_device)

    def _show_page(self, run: Run | None, page: str) -> None:
        if self.workspace.current and self.training.root:
            self.workspace.show_item(self.workspace.current, run or self.training.root)
            self.training_docks.bring_forward(page)

    def _follow_runs(self) -> None:
        root, run = self.training.root, self.training.run
        if root and run and run not in root.runs:
            self._show_page(None, "runs")
        self.workspace.changed.emit()

    def _offer_baselines(self) -> None:
        profiles = self.workspace.profiles
        self.operators.offer([operator for each in profiles for operator in each.operators])

    def _show_progress(self) -> None:
        self.welcome.set_progress(self.workspace.fraction)
        self.action_table["cancel_loading"].setEnabled(bool(self.workspace.openings))

    def _refresh(self) -> None:
        profile = self.workspace.current
        self.setWindowTitle(f"{profile.title} – Lanescope" if profile else "Lanescope")
        self.action_table.refresh()

    def _report(self, refusal: RefusedError) -> None:
        self.messages.add(lambda: tr("message.refused", path=refusal.path, cause=refusal.cause(tr)))

    def _remember(self, paths: list[Path]) -> None:
        if paths:
            self.preferences.update(partial(add_recent, paths))

    def _list_recent(self) -> None:
        self.welcome.set_recent(recent_items(self.preferences.get("recent", [])))

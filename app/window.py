"""The main window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QByteArray, QMimeData, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDragLeaveEvent, QDropEvent
from PySide6.QtWidgets import QFileDialog, QMainWindow

from lanescope.app.actions import DOCK_NAMES, MenuBar, window_actions
from lanescope.app.cache_dialog import CacheDialog
from lanescope.app.docks import Docks
from lanescope.app.explorer import Explorer
from lanescope.app.opening import Opening
from lanescope.app.recent import add_recent, recent_items
from lanescope.app.status_bar import StatusBar
from lanescope.app.workspace import Workspace
from lanescope.core.errors import RefusedError
from lanescope.core.settings import Settings
from lanescope.widgets.actions import ActionTable
from lanescope.widgets.appearance import change_appearance, follow_appearance
from lanescope.widgets.detail.panel import DetailPanel
from lanescope.widgets.jobs import all_idle
from lanescope.widgets.language import tr
from lanescope.widgets.message_bar import MessageBar
from lanescope.widgets.timeline.view import TimelineView
from lanescope.widgets.welcome import Welcome

_FIRST_SIZE = (1600, 940)


def _dropped_paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class MainWindow(QMainWindow):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.settings = settings
        self.workspace, self.action_table = Workspace(self), ActionTable(self)
        self.timeline = TimelineView(self.action_table)
        self.action_table.add(window_actions(self))
        self.explorer, self.detail = Explorer(self.workspace), DetailPanel()
        self.explorer.addAction(self.action_table["close"])
        self.welcome, self.messages = Welcome(self.action_table), MessageBar()
        self.status = StatusBar(self.workspace, self.action_table)
        self.setCentralWidget(self.welcome)
        self.addToolBar(self.messages)
        self.setMenuBar(MenuBar(self))
        self.setStatusBar(self.status)
        contents = dict(zip(DOCK_NAMES, (self.explorer, self.timeline, self.detail), strict=True))
        self.docks = Docks(self, contents, settings.get("layout", ""))
        geometry = QByteArray.fromBase64(settings.get("geometry", "").encode(errors="replace"))
        if not self.restoreGeometry(geometry):
            screen = self.screen().availableSize()
            self.resize(min(_FIRST_SIZE[0], screen.width()), min(_FIRST_SIZE[1], screen.height()))

        self.welcome.recent_chosen.connect(self.open)
        self.status.notices_wanted.connect(partial(self.docks.bring_back, "detail"))
        self.workspace.current_changed.connect(self._show_current)
        self.workspace.changed.connect(self._ranks_changed)
        self.workspace.progressed.connect(self._show_progress)
        self.workspace.refused.connect(self._report)
        self.workspace.opened.connect(self._remember)
        self._settings_changed()
        follow_appearance(self._refresh)

    @property
    def is_idle(self) -> bool:
        moving = self.timeline.canvas.motion.is_moving or self.timeline.search.is_busy
        return not self.workspace.openings and not moving and all_idle()

    def open(self, paths: list[Path]) -> None:
        """No paths means the demo."""
        self.messages.dismiss()
        self.take(Opening(paths, self.settings.cache_limit_gb))

    def take(self, opening: Opening) -> None:
        self.workspace.take(opening)
        self.action_table.refresh()

    def ask_for_files(self) -> None:
        self._ask(tr("action.open"), QFileDialog.FileMode.ExistingFiles)

    def ask_for_folder(self) -> None:
        self._ask(tr("action.open_folder"), QFileDialog.FileMode.Directory)

    def close_profile(self) -> None:
        if self.workspace.current:
            self.workspace.close(self.workspace.current)

    def clear_recent(self) -> None:
        self._save(lambda settings: settings.update(recent=[]))

    def show_cache(self) -> None:
        dialog = CacheDialog(self.settings.cache_limit_gb, self)
        dialog.limit_chosen.connect(self._set_cache_limit)
        dialog.open()

    def choose_appearance(self, **choice: str) -> None:
        change_appearance(**choice)
        self._save(lambda settings: settings.update(choice))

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
        if paths := _dropped_paths(event.mimeData()):
            self.open(paths)
        elif urls := event.mimeData().urls():
            self.messages.add(partial(tr, "message.not_local", address=urls[0].toDisplayString()))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.workspace.cancel()
        geometry = bytes(self.saveGeometry().toBase64().data()).decode()
        self._save(lambda settings: settings.update(geometry=geometry, layout=self.docks.layout()))
        super().closeEvent(event)

    def _ask(self, title: str, mode: QFileDialog.FileMode) -> None:
        recent = recent_items(self.settings.get("recent", []))
        dialog = QFileDialog(self, title.rstrip("…"), str(recent[0][0].parent) if recent else "")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setFileMode(mode)
        dialog.filesSelected.connect(self._open_chosen)
        dialog.open()

    def _open_chosen(self, names: list[str]) -> None:
        if names:
            self.open(list(map(Path, names)))

    def _show_current(self) -> None:
        state = self.workspace.current.timeline if self.workspace.current else None
        self.docks.set_shown(state is not None)
        self.messages.refresh()  # restoring a layout also restores whether it showed
        self.timeline.set_state(state)
        self.detail.set_state(state)
        self.timeline.setFocus()
        self._refresh()

    def _show_progress(self) -> None:
        self.welcome.set_progress(self.workspace.fraction)

    def _ranks_changed(self) -> None:
        self.timeline.search.search()
        self._refresh()

    def _refresh(self) -> None:
        profile = self.workspace.current
        self.setWindowTitle(f"{profile.title} – Lanescope" if profile else "Lanescope")
        self.action_table.refresh()

    def _report(self, refusal: RefusedError) -> None:
        self.messages.add(lambda: tr("message.refused", path=refusal.path, cause=refusal.cause(tr)))

    def _remember(self, paths: list[Path]) -> None:
        if paths:
            self._save(partial(add_recent, paths))

    def _set_cache_limit(self, limit_gb: int) -> None:
        self._save(lambda settings: settings.update(cache_limit_gb=limit_gb))

    def _save(self, change: Callable[[dict[str, Any]], object]) -> None:
        try:
            self.settings.update(change)
        except OSError as error:
            path, cause = self.settings.file.path, error.strerror or str(error)
            self.messages.add(partial(tr, "message.not_saved", path=path, cause=cause))
        self._settings_changed()

    def _settings_changed(self) -> None:
        self.welcome.set_recent(recent_items(self.settings.get("recent", [])))
        if aside := self.settings.file.set_aside:
            self.messages.add(partial(tr, "error.set_aside", path=aside))
            self.settings.file.set_aside = None

"""The window's own commands, and the menus that hold every command."""

import re
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from lanescope.app import cluster_actions, compare_actions, findings_actions
from lanescope.app.captures import removal_of_captures
from lanescope.app.docks import BOTTOM, OPERATOR_DOCKS, ROW, TRAINING_DOCKS, Mode
from lanescope.app.help_actions import help_actions
from lanescope.app.recent import recent_items
from lanescope.app.view_files import ask_to_export_view
from lanescope.core.analysis.analysis import Group
from lanescope.core.text import LANGUAGES
from lanescope.widgets.actions import Action
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.dialogs import opened
from lanescope.widgets.graph import commands as graph_commands
from lanescope.widgets.language import current_language, tr
from lanescope.widgets.palette import Choice, Palette
from lanescope.widgets.plain import menu_text
from lanescope.widgets.shortcut_help import ShortcutHelp
from lanescope.widgets.theme import THEMES, theme
from lanescope.widgets.timeline.commands.menus import MENU_BAR
from lanescope.widgets.welcome import recent_title

if TYPE_CHECKING:
    from lanescope.app.window import MainWindow

DOCK_NAMES = (*ROW, *BOTTOM, *OPERATOR_DOCKS, *TRAINING_DOCKS)
_OWN_MENUS = {
    "analysis": (
        *(*findings_actions.MENU, None),
        *("show_system_view", "show_operators", "show_memory", "show_expert", None),
        *(*cluster_actions.MENU, None),
        *("show_flame", "show_sql", "show_kernel_roofline", None, *compare_actions.MENU),
        *(None, "show_in_graph", "refresh_runs", "hardware"),
    ),
    "graph": graph_commands.MENU,
    "help": ("manual", "palette", "shortcuts", None, "about"),
}
# By how their ids start, the commands whose text makes sense only under a menu's.
_MENU_OF = {"dock_": "view", "theme_": "theme", "language_": "language", "clear_recent": "recent"}


def _choice(action: QAction) -> Choice:
    menus = [menu for start, menu in _MENU_OF.items() if action.objectName().startswith(start)]
    titles = [re.sub(r"\(&\w\)|&", "", tr(f"menu.{menu}")) for menu in menus]
    key = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    return Choice(" › ".join([*titles, action.text().replace("&&", "&")]), action.trigger, key)


def window_actions(window: "MainWindow") -> list[Action]:
    workspace = window.workspace

    def is_open() -> bool:
        return workspace.current is not None

    def has_timeline() -> bool:
        return window.docks.mode == Mode.TIMELINE

    def show_palette() -> None:
        table = window.action_table
        table.refresh()
        choices = [
            _choice(table[name])
            for name in table.records
            if name != "palette" and table[name].isEnabled()
        ]
        Palette(window, tr("action.palette"), sorted(choices, key=lambda choice: choice.text))

    def dock(name: str) -> Action:
        return Action(
            f"dock_{name}",
            lambda: window.docks.toggle(name),
            enabled=is_open,
            listed=lambda: window.docks.can_show(name) or (not is_open() and name in ROW),
            checked=lambda: not window.docks.by_name[name].isHidden(),
            text=lambda: tr(f"dock.{name}"),
        )

    def page(name: str, group: Group, keys: tuple[str, ...]) -> Action:
        show = partial(window.system_view.show_table, group)
        return Action(f"show_{name}", show, keys, enabled=has_timeline)

    def forward(name: str, key: str, icon: str) -> Action:
        return Action(
            f"show_{name}",
            lambda: window.docks.focus(name),
            (key,),
            icon,
            lambda: window.docks.can_show(name),
            text=lambda: tr(f"dock.{name}"),
        )

    def language(code: str) -> Action:
        return Action(
            f"language_{code}",
            partial(window.choose_appearance, language=code),
            checked=lambda: current_language() == code,
            text=lambda: LANGUAGES[code],
        )

    def colours(name: str) -> Action:
        choose = partial(window.choose_appearance, theme=name)
        return Action(f"theme_{name}", choose, checked=lambda: theme().name == name)

    return [
        Action("open", window.ask_for_files, ("Ctrl+O",), "file"),
        Action("open_folder", window.ask_for_folder, ("Ctrl+Shift+O",), "folder"),
        Action("add_capture", window.ask_for_capture, enabled=is_open),
        removal_of_captures(workspace),
        Action("export_view", partial(ask_to_export_view, workspace, window), enabled=has_timeline),
        Action(
            "bottom_panel",
            lambda: window.docks.toggle_bottom(),
            ("Q",),
            enabled=has_timeline,
            checked=lambda: window.docks.bottom_is_open,
        ),
        Action("palette", show_palette, ("Ctrl+Shift+P",)),
        Action("shortcuts", lambda: opened(ShortcutHelp(window.action_table, window)), ("?",)),
        Action("demo", lambda: window.open([]), (), "play"),
        Action("close", window.close_profile, ("Ctrl+W",), enabled=is_open),
        Action("cancel_loading", workspace.cancel, (), "close", lambda: workspace.openings),
        Action("clear_recent", lambda: window.preferences.set(recent=[])),
        Action("cache", window.show_cache),
        Action("quit", window.close, ("Ctrl+Q",)),
        Action("reset_layout", lambda: window.docks.reset(), enabled=is_open),
        forward("system_view", "Ctrl+1", "table"),
        page("operators", Group.OPERATORS, ("Ctrl+2",)),
        page("memory", Group.MEMORY, ("Ctrl+3",)),
        page("expert", Group.EXPERT, ("Ctrl+4",)),
        forward("flame", "Ctrl+5", "flame"),
        forward("sql", "Ctrl+6", "sql"),
        forward("kernel_roofline", "Ctrl+7", "operator"),
        Action(
            "full_screen",
            window.toggle_full_screen,
            ("F11",),
            "full_screen",
            checked=window.isFullScreen,
        ),
        Action("hardware", window.show_hardware),
        Action(
            "refresh_runs", window.training.refresh, ("F5",), enabled=lambda: window.training.root
        ),
        Action(
            "show_in_graph",
            lambda: window.graph_links.show_in_graph(),
            ("G",),
            enabled=lambda: window.graph_links.run_of_selection(),
        ),
        *findings_actions.findings_actions(window),
        *help_actions(window),
        *cluster_actions.cluster_actions(window),
        *compare_actions.compare_actions(window),
        *graph_commands.graph_actions(lambda: window.training_docks.graph),
        *map(dock, DOCK_NAMES),
        *map(language, LANGUAGES),
        *map(colours, THEMES),
    ]


class MenuBar(QMenuBar):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__()
        self._window, fill = window, window.action_table.fill
        tops = ("file", "view", *MENU_BAR, "graph", "analysis", "help")
        self.menus = {name: QMenu(self) for name in (*tops, "recent", "theme", "language")}
        file, view = self.menus["file"], self.menus["view"]
        fill(file, ("open", "open_folder"))
        file.addMenu(self.menus["recent"])
        fill(file, ("add_capture", "remove_captures"))
        fill(file, ("demo", None, "export_timeline", "export_view", None))
        fill(file, ("close", "cache", None, "quit"))
        fill(
            view,
            (*(f"dock_{name}" for name in DOCK_NAMES), None, "bottom_panel", "reset_layout"),
        )
        fill(view, ("full_screen", None))
        for name, choices in (("theme", THEMES), ("language", LANGUAGES)):
            fill(self.menus[name], (f"{name}_{choice}" for choice in choices))
            view.addMenu(self.menus[name])
        for name, action_ids in (MENU_BAR | _OWN_MENUS).items():
            fill(self.menus[name], action_ids)
        for name in tops:
            self.addMenu(self.menus[name])
            self.menus[name].aboutToShow.connect(window.action_table.refresh)
        self.follow_mode(None)
        file.aboutToShow.connect(self._list_recent)
        follow_appearance(self._refresh)

    def follow_mode(self, mode: Mode | None) -> None:
        for name in (*MENU_BAR, "graph"):
            self.menus[name].menuAction().setVisible((name == "graph") == (mode == Mode.TRAINING))

    def _refresh(self) -> None:
        for name, menu in self.menus.items():
            menu.setTitle(tr(f"menu.{name}"))

    def _list_recent(self) -> None:
        menu, items = self.menus["recent"], recent_items(self._window.preferences.get("recent", []))
        menu.clear()
        menu.setEnabled(bool(items))
        for paths in items:
            menu.addAction(menu_text(recent_title(paths)), partial(self._window.open, paths))
        self._window.action_table.fill(menu, (None, "clear_recent"))

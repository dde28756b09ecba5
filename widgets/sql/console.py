"""The SQL console: the tables, an editor, and the results beside it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QSplitter, QToolButton, QWidget

from lanescope.core.errors import RefusedError
from lanescope.core.inputs import Found
from lanescope.core.tables.table import Link
from lanescope.widgets.analysis.linking import follow
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.icons import icon
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import Bar, fill_column
from lanescope.widgets.palette import Choice, Palette
from lanescope.widgets.panel import Panel, Wiring
from lanescope.widgets.plain import ElidedLabel, shortened
from lanescope.widgets.preferences import Preferences
from lanescope.widgets.roofline.chip_box import ChipBox
from lanescope.widgets.sql import history
from lanescope.widgets.sql.editor import Editor, is_run_key
from lanescope.widgets.sql.engine import Contents, Engine, Outcome, refusal_text
from lanescope.widgets.sql.results import Results
from lanescope.widgets.sql.runner import Runner
from lanescope.widgets.sql.table_list import TableList
from lanescope.widgets.timeline.state import TimelineState

_ICONS = {
    "run": "play",
    "cancel": "close",
    "examples": "down",
    "history": "down",
    "tables": "table",
}
_EDITOR_WIDTH, _LIST_WIDTH, _RESULTS_WIDTH = 420, 190, 580
_LONGEST_HISTORY_LINE = 1000


class SqlConsole(Panel):
    def __init__(self, preferences: Preferences, find_inputs: Callable[[], Found]) -> None:
        """`find_inputs` gives all that the current profile holds."""
        # It comes into sight once a query needs a chip that the profile does not name.
        self.chips, self._find_inputs = ChipBox(preferences), find_inputs
        self.editor, self.tables, self.results = Editor(), TableList(), Results()
        self.buttons, self.status = {name: QToolButton() for name in _ICONS}, ElidedLabel("quiet")
        for button in self.buttons.values():
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        menus = (self.buttons[name] for name in ("examples", "history", "tables"))
        bar = Bar(self.status, *menus)
        for name in ("cancel", "run"):
            bar.row.insertWidget(0, self.buttons[name])
        self._columns = QSplitter(childrenCollapsible=False, handleWidth=1)
        self._chip_bar = Bar(self.chips)
        writing = fill_column(QWidget(), bar, self._chip_bar, self.editor, stretched=(self.editor,))
        for index, (widget, stretch) in enumerate(
            ((writing, 2), (self.tables, 0), (self.results, 3))
        ):
            self._columns.addWidget(widget)
            self._columns.setStretchFactor(index, stretch)
        super().__init__(self._columns)
        self.setFocusProxy(self.editor)

        self._preferences, self._engine = preferences, self._new_engine()
        self.runner, self._listing = Runner(self), Job(self)
        self._unloaded_count = 0
        self.examples = QMenu(self)
        self.buttons["examples"].setMenu(self.examples)
        self.buttons["examples"].setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.buttons["tables"].setCheckable(True)
        self.tables.hide()
        self._columns.setSizes([_EDITOR_WIDTH, 0, _RESULTS_WIDTH])
        self._connect()
        follow_appearance(self.refresh)

    def _connect(self) -> None:
        self.buttons["run"].clicked.connect(self.run)
        self.buttons["cancel"].clicked.connect(self.cancel)
        self.buttons["history"].clicked.connect(self._show_history)
        self.buttons["tables"].toggled.connect(self._show_tables)
        self.chips.changed.connect(self._take_chip)
        self.runner.changed.connect(self._show_progress)
        self.runner.finished.connect(self._show_outcome)
        self.editor.names_wanted.connect(self._offer_names)
        self.tables.described.connect(self.editor.offer_again)
        self.tables.name_chosen.connect(self.editor.insert_name)
        self.results.link_chosen.connect(self._follow)

    def wiring(self, state: TimelineState) -> Wiring:
        return [(state.cards_added, self._take_cards)]

    def set_state(self, state: TimelineState | None) -> None:
        self.runner.cancel()
        self.results.show_hint("sql.empty" if state else "sql.empty_without_timeline")
        self.tables.offer(None, {})
        self.chips.offer(None, state.cards[0].indexed.source if state and state.cards else None)
        self._chip_bar.setVisible(self.chips.chip is not None)
        self._engine = self._new_engine(state)
        super().set_state(state)

    def refresh(self) -> None:
        for name, button in self.buttons.items():
            button.setText(tr(f"sql.{name}"))
            button.setToolTip(tr(f"sql.{name}_tip"))
            button.setIcon(icon(_ICONS[name], "accent" if name == "run" else "text"))
        self._show_progress()
        self._listing.cancel()
        self.examples.clear()
        self.buttons["examples"].setEnabled(False)
        if not self.waits_for_sight() and any(self._engine.found):
            self._listing.start(self._engine.contents, self._show_contents)

    def run(self) -> None:
        if query := self.editor.query:
            if self._engine.found != self._find_inputs():  # the logs of a run have grown
                self._take_cards()
            self._unloaded_count = len(self.state.unloaded) if self.state else 0
            self._preferences.update(partial(history.add_query, query))
            self.results.clear_message()
            self.runner.start(partial(self._engine.run, query))

    def cancel(self) -> None:
        self.runner.cancel()
        self.results.show_hint("sql.cancelled")

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and self._stops(event):
            event.accept()  # else Esc would clear the timeline's selection
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_run_key(event):
            self.run()
        elif self._stops(event):
            self.cancel()
        else:
            super().keyPressEvent(event)

    def _stops(self, event: QEvent) -> bool:
        is_escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        return is_escape and self.runner.is_running

    def _take_cards(self) -> None:
        """A query that is running goes on with the ranks that it began with."""
        self._engine = self._new_engine(self.state)
        self.refresh()

    def _new_engine(self, state: TimelineState | None = None) -> Engine:
        chip = self.chips.chip
        return Engine(
            state.cards if state else [], self._find_inputs(), chip.name if chip else None
        )

    def _take_chip(self) -> None:
        self._take_cards()
        self.run()

    def _show_contents(self, contents: Contents) -> None:
        self.tables.offer(self._engine, contents.tables)
        first = next(iter(contents.tables), "")
        rows = f"{first} ORDER BY dur_ns DESC" if first == "slices" else first
        self.editor.setPlaceholderText(tr("sql.placeholder", rows=rows) if rows else "")
        for key, query in contents.examples:
            self.examples.addAction(tr(f"sql.example.{key}"), partial(self._try, query))
        self.buttons["examples"].setEnabled(bool(contents.examples))

    def _try(self, query: str) -> None:
        self.editor.set_query(query)
        self.run()

    def _offer_names(self) -> None:
        self.editor.set_names(self.tables.names_for(self.editor.toPlainText()))

    def _show_tables(self, shows: bool) -> None:
        """The results give way."""
        editor, *others = self._columns.sizes()
        self.tables.setVisible(shows)
        self._columns.setSizes([editor, _LIST_WIDTH, sum(others) - _LIST_WIDTH * shows])

    def _show_history(self) -> None:
        choices = [
            Choice(
                shortened(" ".join(query.split()), _LONGEST_HISTORY_LINE),
                partial(self.editor.set_query, query),
            )
            for query in history.past_queries(self._preferences.get(history.KEY, []))
        ]
        window = self.window()  # the dock itself, if it floats
        Palette(window.parentWidget() or window, tr("sql.history_prompt"), choices)

    def _show_progress(self) -> None:
        is_running, seconds = self.runner.is_running, self.runner.elapsed_ns / 1e9
        if self.buttons["run" if is_running else "cancel"].hasFocus():
            self.editor.setFocus()
        self.buttons["run"].setVisible(not is_running)
        self.buttons["cancel"].setVisible(is_running)
        self.status.setText(f"{seconds:.1f} s" if is_running else "")

    def _show_outcome(self, outcome: Outcome) -> None:
        if isinstance(outcome, RefusedError):
            self._chip_bar.setVisible(outcome.code == "no_chip" or self.chips.chip is not None)
            outcome = refusal_text(outcome)
        if isinstance(outcome, str):
            self.results.show_error(outcome)
            return
        left_out = [tr("sql.unloaded", count=self._unloaded_count)] * bool(self._unloaded_count)
        table = replace(outcome, notices=(*left_out, *outcome.notices))
        self.results.show_table(table, self.runner.elapsed_ns)

    def _follow(self, link: Link | None) -> None:
        if self.state:
            follow(self.state, link)

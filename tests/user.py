"""Drives the window with real events."""

import time

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeySequence,
    QMouseEvent,
    QWheelEvent,
)
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QPushButton

from lanescope.app.window import MainWindow
from lanescope.core.settings import Settings
from tests.traces import index_here, write_trace

LEFT = Qt.MouseButton.LeftButton
Modifier = Qt.KeyboardModifier
PLAIN = Modifier.NoModifier
_DIRECT = Qt.FindChildOption.FindDirectChildrenOnly


def _route(menu, entry):
    for action in menu.actions():
        if entry in (action.objectName(), action.text().strip()):
            return [action]
        if (submenu := QMenu.menuInAction(action)) and (rest := _route(submenu, entry)):
            return [action, *rest]
    return []


def _is_offered(menu, entry):
    return any(action.isEnabled() for action in _route(menu, entry)[-1:])


class User:
    def __init__(self, qtbot, folder):
        self.qtbot, self.folder = qtbot, folder
        self.window = MainWindow(Settings())
        with qtbot.waitExposed(self.window):
            self.window.show()
        with qtbot.waitActive(self.window):
            self.window.activateWindow()
        self.timeline = self.window.timeline
        self.canvas = self.timeline.canvas
        # Its toolbar waits for a pause after each move, and so would every step of every test.
        for pause in self.timeline.findChildren(QTimer, options=_DIRECT):
            pause.setInterval(0)

    @property
    def state(self):
        return self.timeline.state

    @property
    def selected(self):
        chosen = self.state.selection.slice
        return chosen and chosen.name

    @property
    def detail(self):
        return self.window.detail.toPlainText()

    @property
    def view_ns(self):
        return self.state.viewport.time_at(0), self.state.viewport.time_at(1)

    @property
    def checked(self):
        return [node.title() for node in self.state.board.checked]

    @property
    def boxed(self):
        """The names of the slices in the selected area."""
        groups = self.state.selection.groups or []
        return sorted(card.trace.slice(int(each)).name for card, ids in groups for each in ids)

    @property
    def message(self):
        return self.window.messages.label.text()

    @property
    def popup(self):
        return QApplication.activePopupWidget()

    @property
    def dialog(self):
        """Once it has the keyboard."""
        dialog = QApplication.activeModalWidget()
        self._activate(dialog)
        return dialog

    def _activate(self, window):
        """Without a window manager, nothing else would."""
        if not window.isActiveWindow():
            with self.qtbot.waitActive(window):
                window.activateWindow()
            # That wait ends as soon as a dialog's parent is active.
            self.qtbot.waitUntil(window.isActiveWindow)

    def settle(self):
        QApplication.processEvents()
        deadline = time.monotonic() + 120
        while not self.window.is_idle:  # waitUntil would look only every 10 ms
            assert time.monotonic() < deadline, "the window never came to rest"
            self.qtbot.wait(1)
        QApplication.processEvents()

    def write(self, events, name=None):
        """Indexed here, which spares the start of a child."""
        path = write_trace(self.folder, events, name)
        index_here(path)
        return path

    def open(self, events, name=None):
        path = self.write(events, name)
        self.drop(path)
        return path

    def open_ranks(self, *ranks):
        for rank, events in enumerate(ranks):
            self.write(events, f"run/rank{rank}.json")
        self.drop(self.folder / "run")

    def drop(self, *paths, wait=True):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        common = (Qt.DropAction.CopyAction, data, LEFT, PLAIN)
        QApplication.sendEvent(self.window, QDragEnterEvent(QPointF(300, 300), *common))
        QApplication.sendEvent(self.window, QDropEvent(QPointF(300, 300), *common))
        if wait:
            self.settle()

    def press(self, keys, times=1):
        combination = QKeySequence(keys)[0]
        for _ in range(times):
            target = QApplication.focusWidget() or self.window
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
        self.settle()

    def type(self, text):
        QTest.keyClicks(QApplication.focusWidget(), text)
        self.settle()

    def trigger(self, action_id):
        self.window.action_table.refresh()
        assert self.window.action_table[action_id].isEnabled()
        self.window.action_table[action_id].trigger()
        self.settle()

    def find(self, name, nth=0, card=0):
        """The card and slice of that name."""
        card = self.state.cards[card]
        every = map(card.trace.slice, range(len(card.trace.columns.start)))
        named = sorted((each for each in every if each.name == name), key=lambda s: s.start_ns)
        return card, named[nth]

    def node(self, title, card=0):
        return next(node for node in self.state.cards[card].root.walk() if node.title() == title)

    def titles(self):
        return [placed.node.title() for placed in self.state.visible()]

    def point_of(self, name, nth=0, card=0):
        card, found = self.find(name, nth, card)
        node = card.node_of(found.lane)
        placed = self.state.board.find(node)
        x = self.state.x_of((found.start_ns + found.end_ns) // 2 + node.shift)
        return QPoint(int(x), placed.row_top(found.depth) + placed.pitch // 2)

    def header_of(self, title, card=0):
        placed = self.state.board.find(self.node(title, card))
        return QPoint(placed.node.level * 12 + 10, placed.top + 11)

    def name_of(self, title, card=0):
        return QPoint(110, self.header_of(title, card).y())

    def at(self, time_us, title, depth=0, card=0):
        """The point of a lane at that time."""
        placed = self.state.board.find(self.node(title, card))
        return QPoint(round(self.state.x_of(time_us * 1000)), placed.row_top(depth) + 8)

    def click(self, widget, point=None, modifier=PLAIN):
        QTest.mouseClick(widget, LEFT, modifier, point or widget.rect().center())
        self.settle()

    def double_click(self, widget, point):
        QTest.mouseDClick(self.window.windowHandle(), LEFT, PLAIN, widget.mapTo(self.window, point))
        self.settle()

    def click_name(self, title, card=0, modifier=PLAIN):
        self.click(self.timeline.headers, self.name_of(title, card), modifier)

    def click_row(self, view, text):
        """Of a list or tree widget."""
        [item] = view.findItems(text, Qt.MatchFlag.MatchExactly)
        self.click(view.viewport(), view.visualItemRect(item).center())

    def click_button(self, text, within=None):
        within = within or self.dialog
        [button] = [
            b for b in within.findChildren(QPushButton) if b.text().replace("&", "") == text
        ]
        self.click(button)
        self._leave_dialog()

    def answer(self, text=None):
        """Types over the dialog's field, and presses Enter."""
        field = self.dialog.focusWidget()
        if text is not None:
            field.selectAll()
            QTest.keyClick(field, Qt.Key.Key_Delete)
            QTest.keyClicks(field, text)
        self.press("Return")
        self._leave_dialog()

    def _leave_dialog(self):
        if not self.popup:
            self._activate(QApplication.activeModalWidget() or self.window)

    def right_click(self, point, widget=None):
        """Gives the menu that opens."""
        widget, reason = widget or self.canvas, QContextMenuEvent.Reason.Mouse
        QTest.mouseClick(widget, Qt.MouseButton.RightButton, PLAIN, point)
        QApplication.sendEvent(widget, QContextMenuEvent(reason, point, widget.mapToGlobal(point)))
        return self.popup

    def lane_menu(self, title, card=0):
        return self.right_click(self.name_of(title, card), self.timeline.headers)

    def slice_menu(self, name, nth=0, card=0):
        return self.right_click(self.point_of(name, nth, card))

    def bar_menu(self, name):
        bar = self.window.menuBar()
        place = bar.actionGeometry(bar.menus[name].menuAction()).center()
        QTest.mouseClick(bar, LEFT, PLAIN, place)
        return self.popup

    def choose(self, menu, entry):
        """Clicks the entry with that action id or text, in whichever submenu. Gives its submenu."""
        for action in _route(menu, entry) or [None]:
            assert action and action.isEnabled(), f"{entry} is not offered"
            assert QTest.qWaitForWindowExposed(menu)  # or it would come up over its own submenu
            QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())
            if menu := QMenu.menuInAction(action):
                self.qtbot.waitUntil(menu.isVisible)
        self.settle()
        return menu

    def offered(self, menu):
        """The ids of the menu's enabled entries. Closes it."""
        ids = {name for name in self.window.action_table.records if _is_offered(menu, name)}
        QTest.keyClick(menu, Qt.Key.Key_Escape)
        return ids

    def select(self, name, nth=0, card=0):
        self.click(self.canvas, self.point_of(name, nth, card))

    def move(self, point, buttons=Qt.MouseButton.NoButton, modifier=PLAIN, widget=None):
        widget = widget or self.canvas
        places = QPointF(point), QPointF(widget.mapToGlobal(point))
        kind, none = QMouseEvent.Type.MouseMove, Qt.MouseButton.NoButton
        QApplication.sendEvent(widget, QMouseEvent(kind, *places, none, buttons, modifier))

    def drag(self, start, end, modifier=PLAIN, widget=None):
        widget = widget or self.canvas
        QTest.mousePress(widget, LEFT, modifier, start)
        for point in ((start + end) / 2, end):
            self.move(point, LEFT, modifier, widget)
        QTest.mouseRelease(widget, LEFT, modifier, end)
        self.settle()

    def wheel(self, point, notches, modifier=PLAIN):
        places = QPointF(point), QPointF(self.canvas.mapToGlobal(point))
        turn = QPoint(), QPoint(0, 120 * notches), Qt.MouseButton.NoButton, modifier
        event = QWheelEvent(*places, *turn, Qt.ScrollPhase.NoScrollPhase, False)
        QApplication.sendEvent(self.canvas, event)
        self.settle()

    def click_link(self, text, panel=None):
        """Without a panel, in Slice Detail."""
        panel = panel or self.window.detail
        cursor = panel.document().find(text)
        while not cursor.isNull() and not cursor.charFormat().isAnchor():
            cursor = panel.document().find(text, cursor)
        cursor.setPosition(cursor.selectionStart() + 1)
        panel.setTextCursor(cursor)
        self.click(panel.viewport(), panel.cursorRect(cursor).center())

    def picture(self):
        return self.canvas.grab().toImage()

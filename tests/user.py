"""Drives the window with real events."""

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from lanescope.app.window import MainWindow
from lanescope.core.settings import Settings
from tests.traces import index_here, write_trace

LEFT = Qt.MouseButton.LeftButton
Modifier = Qt.KeyboardModifier
PLAIN = Modifier.NoModifier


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

    def settle(self):
        QApplication.processEvents()
        self.qtbot.waitUntil(lambda: self.window.is_idle, timeout=120_000)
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

    def click(self, widget, point=None, modifier=PLAIN):
        QTest.mouseClick(widget, LEFT, modifier, point or widget.rect().center())
        self.settle()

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

    def click_link(self, text):
        """In Slice Detail."""
        panel = self.window.detail
        cursor = panel.document().find(text)
        while not cursor.isNull() and not cursor.charFormat().isAnchor():
            cursor = panel.document().find(text, cursor)
        cursor.setPosition(cursor.selectionStart() + 1)
        panel.setTextCursor(cursor)
        self.click(panel.viewport(), panel.cursorRect(cursor).center())

    def picture(self):
        return self.canvas.grab().toImage()

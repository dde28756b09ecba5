"""The manual, in a window of its own. It needs no network and no browser."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QKeySequence, QShortcut, QTextCursor, QTextDocument
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QTextBrowser,
    QTextEdit,
    QVBoxLayout,
    QWidget,
)

from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.help.pages import DOCS, read_pages, typeset
from lanescope.widgets.language import tr
from lanescope.widgets.plain import plain_label
from lanescope.widgets.theme import theme

_MOST_MARKS = 200


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self._pages = read_pages()
        self.search = QLineEdit(clearButtonEnabled=True)
        self.contents = QListWidget()
        self.contents.setObjectName("catalog")
        self.contents.setFixedWidth(210)
        self.contents.addItems([page.title for page in self._pages])
        self.contents.setCurrentRow(0)
        self.hint = plain_label("quiet")
        self.hint.setWordWrap(True)
        self.browser = QTextBrowser(openLinks=False, searchPaths=[str(DOCS)])
        self.browser.document().setDocumentMargin(20)
        side = QVBoxLayout()
        for widget in (self.search, self.contents, self.hint):
            side.addWidget(widget)
        layout = QHBoxLayout(self)
        layout.addLayout(side)
        layout.addWidget(self.browser, 1)
        self.resize(min(1100, parent.width()), min(820, parent.height()))

        self.contents.currentRowChanged.connect(self._show_page)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._find_next)
        self.browser.anchorClicked.connect(self._follow)
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)
        follow_appearance(self._refresh)

    def _refresh(self) -> None:
        self.setWindowTitle(tr("manual.title"))
        self.search.setPlaceholderText(tr("manual.search"))
        self.hint.setText(tr("manual.no_match"))
        self.hint.setVisible(not self._matching_rows())
        place = self.browser.verticalScrollBar().value()
        self._show_page()
        self.browser.verticalScrollBar().setValue(place)

    def _show_page(self) -> None:
        typeset(self._pages[self.contents.currentRow()], self.browser.document())
        self._mark_matches()

    def _matching_rows(self) -> list[int]:
        wanted = self.search.text().casefold()
        return [row for row, page in enumerate(self._pages) if wanted in page.text.casefold()]

    def _filter(self) -> None:
        rows = self._matching_rows()
        for row in range(len(self._pages)):
            self.contents.setRowHidden(row, row not in rows)
        self.hint.setVisible(not rows)
        if rows and self.contents.currentRow() not in rows:
            self.contents.setCurrentRow(rows[0])
        else:
            self._mark_matches()

    def _mark_matches(self) -> None:
        document: QTextDocument = self.browser.document()
        marks: list[QTextEdit.ExtraSelection] = []
        found = document.find(self.search.text())
        while not found.isNull() and len(marks) < _MOST_MARKS:
            mark = QTextEdit.ExtraSelection()
            mark.cursor = found
            mark.format.setBackground(theme().colour("chosen"))
            marks.append(mark)
            found = document.find(self.search.text(), found)
        self.browser.setExtraSelections(marks)
        self._find_first()

    def _find_first(self) -> None:
        self.browser.moveCursor(QTextCursor.MoveOperation.Start)
        self.browser.find(self.search.text())

    def _find_next(self) -> None:
        """Goes on to the next page that has the text, and from the last to the first."""
        if not self.browser.find(self.search.text()) and (rows := self._matching_rows()):
            later = [row for row in rows if row > self.contents.currentRow()]
            self.contents.setCurrentRow((later or rows)[0])
            self._find_first()

    def _follow(self, link: QUrl) -> None:
        names = [page.path.name for page in self._pages]
        if not link.isRelative():
            QDesktopServices.openUrl(link)
        elif link.path() in names:
            self.search.clear()
            self.contents.setCurrentRow(names.index(link.path()))
        self.browser.scrollToAnchor(link.fragment())

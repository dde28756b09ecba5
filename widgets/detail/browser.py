"""Shows a page of names and values. All of its text can be selected and copied."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QContextMenuEvent, QGuiApplication, QTextOption
from PySide6.QtWidgets import QMenu, QSizePolicy, QTextBrowser

from lanescope.widgets.detail.page import Page
from lanescope.widgets.language import tr


class PageBrowser(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setOpenLinks(False)
        self.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self.document().setDocumentMargin(8)
        self._shown: object = None
        self._unfolded: set[str] = set()
        self.anchorClicked.connect(self._follow)

    def subject(self) -> object:
        """While it stays the same, so do the scroll position and what is unfolded."""
        raise NotImplementedError

    def describe(self, page: Page) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        scroll = self.verticalScrollBar().value()
        if self._shown != self.subject():
            self._shown, self._unfolded, scroll = self.subject(), set(), 0
        self._page = Page(self._unfolded, self._unfold)
        self.describe(self._page)
        self.setHtml(self._page.html)
        self.verticalScrollBar().setValue(scroll)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(tr("detail.copy"), self.copy).setEnabled(self.textCursor().hasSelection())
        menu.addAction(tr("detail.copy_all"), self.copy_all)
        menu.popup(event.globalPos())

    def copy_all(self) -> None:
        QGuiApplication.clipboard().setText(self._page.text)

    def _unfold(self, key: str) -> None:
        self._unfolded.add(key)
        self.refresh()

    def _follow(self, address: QUrl) -> None:
        self._page.links[int(address.toString())]()

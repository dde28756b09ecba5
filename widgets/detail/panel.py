"""Slice Detail. All of its text can be selected and copied."""

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QContextMenuEvent, QGuiApplication, QTextOption
from PySide6.QtWidgets import QMenu, QSizePolicy, QTextBrowser

from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.detail.content import describe_card, describe_marker, describe_slice
from lanescope.widgets.detail.page import Page
from lanescope.widgets.language import tr
from lanescope.widgets.shortcut_help import GESTURES
from lanescope.widgets.timeline.state import TimelineState


class DetailPanel(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setOpenLinks(False)
        self.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self.document().setDocumentMargin(8)
        self._state: TimelineState | None = None
        self._shown: object = None
        self._unfolded: set[str] = set()
        self.anchorClicked.connect(self._follow)
        follow_appearance(self._refresh)

    def sizeHint(self) -> QSize:
        return QSize(330, 300)

    def set_state(self, state: TimelineState | None) -> None:
        if self._state:
            self._state.selection.changed.disconnect(self._refresh)
            self._state.times_changed.disconnect(self._refresh)
        self._state = state
        if state:
            state.selection.changed.connect(self._refresh)
            state.times_changed.connect(self._refresh)
        self._refresh()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(tr("detail.copy"), self.copy).setEnabled(self.textCursor().hasSelection())
        menu.addAction(tr("detail.copy_all"), self.copy_all)
        menu.popup(event.globalPos())

    def copy_all(self) -> None:
        QGuiApplication.clipboard().setText(self._page.text)

    def _refresh(self) -> None:
        state = self._state
        card, chosen = (state.selection.card, state.selection.slice) if state else (None, None)
        scroll = self.verticalScrollBar().value()
        if self._shown != (card, chosen):
            self._shown, self._unfolded, scroll = (card, chosen), set(), 0
        self._page = Page(self._unfolded, self._unfold)
        if state and (marker := state.selection.marker):
            describe_marker(self._page, marker, state.origin_ns)
        elif state and card and chosen:
            describe_slice(self._page, state.selection, card, chosen, state.origin_ns)
        elif card:
            describe_card(self._page, card)
        else:
            self._page.note(tr("detail.empty"))
            self._page.heading(tr("detail.moving"))
            for gesture in GESTURES:
                self._page.row(tr(f"gesture.{gesture}"), tr(f"gesture.{gesture}_keys"))
            self._page.row(tr("action.shortcuts"), "?")
        self.setHtml(self._page.html)
        self.verticalScrollBar().setValue(scroll)

    def _unfold(self, key: str) -> None:
        self._unfolded.add(key)
        self._refresh()

    def _follow(self, address: QUrl) -> None:
        self._page.links[int(address.toString())]()

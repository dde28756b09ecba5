"""A drawing that is as tall as it needs to be at its width. It has tooltips, and exports whole."""

from pathlib import Path

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QSplitter, QToolTip, QWidget

from lanescope.widgets.pictures import save_picture
from lanescope.widgets.theme import theme

_LARGEST_PICTURE_SHARE = 0.72


class ScrolledPicture(QWidget):
    """Put `frame` in the layout."""

    arranged = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.frame = QScrollArea(widgetResizable=True)
        self.frame.setFrameShape(QFrame.Shape.NoFrame)
        self.frame.setWidget(self)

    def arrange(self) -> int:
        """Places everything for the present width, and gives the height that it takes."""
        raise NotImplementedError

    def draw(self, painter: QPainter, wanted: QRect) -> None:
        raise NotImplementedError

    def tip_at(self, point: QPoint) -> str:
        raise NotImplementedError

    def rearrange(self) -> None:
        self.setMinimumHeight(self.arrange())
        self.update()
        self.arranged.emit()

    def export(self, path: Path) -> None:
        whole = QRect(0, 0, self.width(), self.minimumHeight())
        save_picture(path, whole.size(), 2.0, lambda painter: self._paint(painter, whole))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), self.tip_at(event.pos()), self)
            return True
        return super().event(event)

    def resizeEvent(self, _: QResizeEvent) -> None:
        self.rearrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._paint(painter, event.rect())

    def _paint(self, painter: QPainter, wanted: QRect) -> None:
        painter.fillRect(wanted, theme().colour("base"))
        painter.setFont(self.font())
        self.draw(painter, wanted)


class PictureOverTable(QSplitter):
    """The picture gets the height that it needs, up to a share, until the divider is dragged."""

    def __init__(self, picture: ScrolledPicture, table: QWidget) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self._picture, self._was_dragged = picture, False
        self.addWidget(picture.frame)
        self.addWidget(table)
        self.setStretchFactor(1, 1)
        self.splitterMoved.connect(self._stop_fitting)
        picture.arranged.connect(self._fit, Qt.ConnectionType.QueuedConnection)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _stop_fitting(self) -> None:
        self._was_dragged = True

    def _fit(self) -> None:
        if not self._was_dragged:
            room = self.height() - self.handleWidth()
            height = min(self._picture.minimumHeight(), round(room * _LARGEST_PICTURE_SHARE))
            self.setSizes([height, room - height])

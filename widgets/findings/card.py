"""One finding in the list: a headline that opens to its evidence."""

import re

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QPushButton, QSizePolicy, QWidget

from lanescope.core.cluster.wording import rough_time
from lanescope.core.findings.ranking import Finding
from lanescope.core.findings.wording import Words
from lanescope.widgets.language import tr
from lanescope.widgets.plain import ElidedLabel, menu_text, paragraphs, plain_label
from lanescope.widgets.theme import theme

_BAR_WIDTH, _BAR_HEIGHT = 44, 6
_CHOOSING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)
# Where a kernel's name may wrap, which would otherwise be cut off.
_BREAKS = re.compile(r"[!-~]{12,24}[_:<,(]|[!-~]{32}")


class FindingCard(QFrame):
    chosen = Signal()
    detail_wanted = Signal()

    def __init__(self, finding: Finding, words: Words, percent: float, detail: str) -> None:
        """`detail` is the text of the link to more. Without it, there is none."""
        super().__init__()
        self.finding, self.words = finding, words
        self.setObjectName("finding")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName(words.title)
        title, self._summary = ElidedLabel("strong"), ElidedLabel("quiet")
        title.setText(words.title)
        title.tip = self._summary.tip = tr("findings.click")
        has_time = finding.stake_ns > 0
        stake = plain_label("strong", rough_time(finding.stake_ns) if has_time else "–")
        share = plain_label("quiet", f"{percent:.1f} %" * has_time)
        share.setMinimumWidth(share.fontMetrics().horizontalAdvance("100.0 %"))
        for label in (stake, share):
            label.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            label.setToolTip(paragraphs(tr("findings.meaning")))
        self.link = QPushButton(menu_text(detail))
        self.link.setObjectName("finding_link")
        self.link.clicked.connect(self.detail_wanted)
        self._body: list[QWidget] = [
            _paragraph("", words.evidence),
            _paragraph("quiet", tr("findings.try", advice=words.advice)),
            *[self.link] * bool(detail),
        ]
        grid = QGridLayout(self)
        grid.setHorizontalSpacing(6)
        grid.setVerticalSpacing(2)
        grid.setContentsMargins(8, 4, 8, 4)
        grid.setColumnStretch(0, 1)
        grid.addWidget(title, 0, 0, 1, 2)
        grid.addWidget(stake, 0, 2)
        grid.addWidget(self._summary, 1, 0)
        grid.addWidget(_ShareBar(percent if has_time else None, finding.is_minor), 1, 1)
        grid.addWidget(share, 1, 2)
        for row, widget in enumerate(self._body, 2):
            grid.addWidget(widget, row, 0, 1, 3)
        grid.setAlignment(self.link, Qt.AlignmentFlag.AlignLeft)
        self.set_open(False)

    def set_open(self, is_open: bool) -> None:
        self.is_open, words = is_open, self.words
        self._summary.setText(words.where if is_open else words.where or words.evidence)
        for widget in self._body:
            widget.setVisible(is_open)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.is_open:
            with QPainter(self) as painter:
                painter.fillRect(0, 0, 3, self.height() - 1, theme().colour("accent"))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.chosen.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _CHOOSING_KEYS:
            self.chosen.emit()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.focusNextPrevChild(event.key() == Qt.Key.Key_Down)
        else:
            super().keyPressEvent(event)


class _ShareBar(QWidget):
    def __init__(self, percent: float | None, is_minor: bool) -> None:
        super().__init__()
        self._percent, self._role = percent, "busy" if is_minor else "accent"
        self.setFixedSize(_BAR_WIDTH, _BAR_HEIGHT)

    def paintEvent(self, _: QPaintEvent) -> None:
        if self._percent is not None:
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), theme().colour("hover"))
                width = max(_BAR_WIDTH * self._percent / 100, 1)
                painter.fillRect(QRectF(0, 0, width, _BAR_HEIGHT), theme().colour(self._role))


def _paragraph(name: str, text: str) -> QLabel:
    label = plain_label(name, _BREAKS.sub(lambda part: f"{part[0]}\u200b", text))
    label.setWordWrap(True)
    policy = label.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
    label.setSizePolicy(policy)
    return label

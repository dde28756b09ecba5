"""Keeps text from a file from being read as markup."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel

_LONGEST_TIP_LINE = 300


def plain_label(name: str = "", text: str = "") -> QLabel:
    """`name` is for the style sheet."""
    label = QLabel(text)
    label.setObjectName(name)
    label.setTextFormat(Qt.TextFormat.PlainText)
    return label


def hint_label(text: str = "") -> QLabel:
    """Stands where there is nothing to show."""
    label = plain_label("hint", text)
    label.setAlignment(Qt.AlignmentFlag.AlignCenter)
    label.setWordWrap(True)
    return label


class ElidedLabel(QLabel):
    """Gives way where there is no room, and then has its whole text as its tooltip."""

    def __init__(self, name: str) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setObjectName(name)
        self.setMinimumWidth(20)
        self.tip = ""

    def paintEvent(self, _: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        self.setToolTip(paragraphs(self.text() * (text != self.text()), self.tip))
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, text)


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def tooltip(*lines: str, title: str = "") -> str:
    def safe(text: str) -> str:
        text = shortened(text, _LONGEST_TIP_LINE)
        return "<br>".join(escape(text[at : at + 100]) for at in range(0, len(text), 100))

    parts = [f"<b>{safe(title)}</b>"] * bool(title) + [safe(line) for line in lines if line]
    return f"<p style='white-space:pre'>{'<br>'.join(parts)}</p>"


def paragraphs(*texts: str, title: str = "") -> str:
    """A tooltip of whole sentences, which Qt wraps."""
    parts = [f"<b>{escape(title)}</b>"] * bool(title) + [escape(text) for text in texts if text]
    return "".join(f"<p>{part}</p>" for part in parts)


def menu_text(text: str) -> str:
    return " ".join(text.split()).replace("&", "&&")

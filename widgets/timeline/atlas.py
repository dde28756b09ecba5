"""Keeps each label rasterised once in one texture, so that all of them take one draw call."""

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QFont, QFontMetrics, QImage, QPainter

from lanescope.core.native.compiler import Array

_WIDEST_TEXT = 1000


def baseline_drop(font: QFont) -> float:
    """From a line's middle to its baseline. Fonts with Chinese would sit low by their metrics."""
    return 0.34 * font.pixelSize()


class Atlas:
    def __init__(self, font: QFont, scale: float) -> None:
        self.scale = scale
        self.side = 2048 if scale <= 1.25 else 4096
        self._font = QFont(font)
        self._font.setPixelSize(round(font.pixelSize() * scale))
        self._font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
        self._metrics = QFontMetrics(self._font)
        self.line_height = 2 * round(0.72 * self._font.pixelSize())
        self._baseline = round(self.line_height / 2 + baseline_drop(self._font))
        self.image = QImage(self.side, self.side, QImage.Format.Format_Alpha8)
        self._places: dict[str, tuple[int, int, int, int]] = {}
        self._x = self._y = 0
        self.image.fill(0)

    def place(self, texts: list[str], widths: Array) -> tuple[Array, range]:
        """For each text its x, y, drawn width and whole width; and the image rows that changed."""
        rooms = np.minimum(widths, _WIDEST_TEXT * self.scale).astype(int).tolist()
        first_changed = self._y
        missing = self._missing(texts, rooms)
        if missing and not self._draw(missing):
            self._clear()
            first_changed, missing = 0, self._missing(texts, rooms)
            self._draw(missing)
        places = [self._places.get(text, (0, 0, 0, 0)) for text in texts]
        last_changed = min(self._y + self.line_height, self.side) if missing else first_changed
        return np.array(places, np.float32).reshape(-1, 4), range(first_changed, last_changed)

    def _missing(self, texts: list[str], rooms: list[int]) -> dict[str, int]:
        missing: dict[str, int] = {}
        for text, room in zip(texts, rooms, strict=True):
            place = self._places.get(text)
            if place is None or place[2] < min(room, place[3]):
                missing[text] = max(room, missing.get(text, 0))
        return missing

    def _draw(self, missing: dict[str, int]) -> bool:
        """Draws about twice what shows, so that long names in narrow slices stay cheap."""
        with QPainter(self.image) as painter:
            painter.setFont(self._font)
            painter.setPen(Qt.GlobalColor.black)
            for text, room in missing.items():
                width = min(2 * room + 40, int(_WIDEST_TEXT * self.scale))
                start = text[: 3 * width // self._font.pixelSize() + 4]
                advance = self._metrics.horizontalAdvance(start) + 1
                whole = advance if start == text else 1 << 20
                width = min(width, advance)
                if self._x + width > self.side:
                    self._x, self._y = 0, self._y + self.line_height
                if self._y + self.line_height > self.side:
                    return False
                painter.setClipRect(self._x, self._y, width, self.line_height)
                painter.drawText(QPoint(self._x, self._y + self._baseline), start)
                self._places[text] = (self._x, self._y, width, whole)
                self._x += width + 1
        return True

    def _clear(self) -> None:
        self.image.fill(0)
        self._places.clear()
        self._x = self._y = 0

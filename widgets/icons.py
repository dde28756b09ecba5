"""Line icons from the resources, in the theme's colours."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from lanescope.resources import FOLDER
from lanescope.widgets.theme import theme

_SIDES = (16, 32, 48)


def icon(name: str, role: str = "text") -> QIcon:
    return _icon(name, getattr(theme(), role), theme().busy)


def picture(name: str, side: int, colour: str = "") -> QPixmap:
    source = (FOLDER / "icons" / f"{name}.svg").read_text(encoding="utf-8")
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(source.replace("currentColor", colour).encode()).render(painter)
    return pixmap


@cache
def _icon(name: str, colour: str, disabled: str) -> QIcon:
    result = QIcon()
    for side in _SIDES:
        result.addPixmap(picture(name, side, colour))
        result.addPixmap(picture(name, side, colour), QIcon.Mode.Selected)
        result.addPixmap(picture(name, side, disabled), QIcon.Mode.Disabled)
    return result

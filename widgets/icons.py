"""Line icons from the resources, in the theme's colours."""

from functools import cache
from math import ceil

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from lanescope.resources import FOLDER
from lanescope.widgets.theme import theme

_SIDE = 16


def icon(name: str, role: str = "text") -> QIcon:
    return _icon(name, getattr(theme(), role), theme().busy)


def picture(name: str, side: int, colour: str = "") -> QPixmap:
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(_source(name).replace("currentColor", colour).encode()).render(painter)
    return pixmap


@cache
def _source(name: str) -> str:
    return (FOLDER / "icons" / f"{name}.svg").read_text(encoding="utf-8")


@cache
def _icon(name: str, colour: str, disabled: str) -> QIcon:
    result = QIcon()
    sharpest = max(2, *(ceil(screen.devicePixelRatio()) for screen in QGuiApplication.screens()))
    for side in (_SIDE, _SIDE * sharpest):
        usual = picture(name, side, colour)
        result.addPixmap(usual)
        result.addPixmap(usual, QIcon.Mode.Selected)
        result.addPixmap(picture(name, side, disabled), QIcon.Mode.Disabled)
    return result

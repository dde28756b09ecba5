"""The program's icon, in each system's format."""

from pathlib import Path

from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from lanescope.resources import FOLDER

SVG = FOLDER / "icons" / "lanescope.svg"
_SIDE = 1024


def write_icons(folder: Path) -> None:
    image = QImage(_SIDE, _SIDE, QImage.Format.Format_RGBA8888)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(SVG.read_bytes()).render(painter)
    picture = Image.frombytes("RGBA", (_SIDE, _SIDE), bytes(image.bits()))
    picture.save(folder / "lanescope.ico")
    picture.save(folder / "lanescope.icns")
    picture.resize((256, 256)).save(folder / "lanescope.png")

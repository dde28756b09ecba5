"""The timeline as a picture: lane names and lanes, as they are in view."""

from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter

from lanescope.widgets.pictures import is_vector, save_picture
from lanescope.widgets.theme import theme
from lanescope.widgets.timeline.header_painting import HeaderPainter
from lanescope.widgets.timeline.painter_surface import paint_frame
from lanescope.widgets.timeline.scene import Scene, label_font
from lanescope.widgets.timeline.state import TimelineState


def export_timeline(state: TimelineState, path: Path, header_width: int, scale: float) -> None:
    """Raises OSError."""
    scale = 1.0 if is_vector(path) else scale

    def draw(painter: QPainter) -> None:
        painter.translate(header_width, 0)
        paint_frame(painter, Scene(state, theme(), scale).frame(), label_font(), is_vector(path))
        painter.translate(-header_width, 0)
        headers = HeaderPainter(painter, state, theme(), header_width)
        headers.paint_lanes()
        headers.paint_corner()
        painter.fillRect(header_width - 1, 0, 1, state.board.height, theme().colour("border"))

    save_picture(path, QSize(header_width + state.width, state.board.height), scale, draw)

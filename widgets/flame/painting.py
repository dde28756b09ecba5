"""Draws a flame graph, on the screen or into a picture."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter

from lanescope.core.flame.layout import Layout
from lanescope.core.flame.matches import Matches
from lanescope.core.native.compiler import Array
from lanescope.core.trace.schema import NONE
from lanescope.core.trace.view.card import Card
from lanescope.core.trace.view.colours import is_dark
from lanescope.widgets.flame.wording import frame_labels, picture_caption
from lanescope.widgets.pictures import save_picture
from lanescope.widgets.theme import LIGHT, theme
from lanescope.widgets.timeline.scene import label_font

ROW_HEIGHT = 18
NARROWEST_FRAME = 2
# QPainter draws no further down than this, in pixels; the rows of a picture fit.
_TALLEST_IMAGE = 32_000
PICTURE_ROWS = 1500
_NARROWEST_LABEL, _INSET, _CAPTION_HEIGHT = 28, 4, 26
_FADED = 0.25
_TEXT_PLACE = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine


class Flame:
    """A layout, with all that gives it its looks."""

    def __init__(self, layout: Layout, cards: Iterable[Card], matches: Matches | None) -> None:
        self.layout, self.matches = layout, matches
        self.card_of = {card.trace: card for card in cards}

    def box(self, depth: int, place: int, width: int) -> QRect:
        [left], [size] = _pixels(self.layout.rows[depth][place : place + 1], width)
        return QRect(left, depth * ROW_HEIGHT, size, ROW_HEIGHT - 1)

    def paint(self, painter: QPainter, width: int, depths: range) -> None:
        painter.setFont(label_font())
        for depth in depths:
            if depth < len(self.layout.rows):
                self._paint_row(painter, width, depth)

    def save(self, path: Path, width: int, scale: float, subject: str) -> None:
        """All its rows, under a caption. Raises OSError."""
        depths, caption = range(len(self.layout.rows)), picture_caption(self.layout, subject)
        size = QSize(width, _CAPTION_HEIGHT + len(depths) * ROW_HEIGHT + _INSET)

        def draw(painter: QPainter) -> None:
            painter.fillRect(0, 0, width, size.height(), theme().colour("base"))
            painter.setFont(label_font())
            painter.setPen(theme().colour("text"))
            _write(painter, QRect(0, 0, width, _CAPTION_HEIGHT), [caption])
            painter.translate(0, _CAPTION_HEIGHT)
            self.paint(painter, width, depths)

        save_picture(path, size, min(scale, _TALLEST_IMAGE / size.height()), draw)

    def _paint_row(self, painter: QPainter, width: int, depth: int) -> None:
        row = self.layout.rows[depth]
        fills, inks = self._colours(row, depth)
        for place, (left, size) in enumerate(zip(*_pixels(row, width), strict=True)):
            box = QRect(left, depth * ROW_HEIGHT, size, ROW_HEIGHT - 1)
            painter.fillRect(box, QColor(fills[place]))
            if size >= _NARROWEST_LABEL:
                painter.setPen(QColor(inks[place]))
                _write(painter, box, frame_labels(self.layout, row[place], self.matches))

    def _colours(self, row: Array, depth: int) -> tuple[list[int], list[int]]:
        """Of each frame, and of its label."""
        colour, is_named = theme().colour, (row["node"] != NONE) & (depth > 0)
        fills = np.where(row["node"] == NONE, colour("hover").rgb(), colour("card").rgb())
        inks = np.where(row["node"] == NONE, colour("quiet_text").rgb(), colour("text").rgb())
        named, strengths = row[is_named], np.ones(is_named.sum())
        if self.matches:
            strengths[~self.matches.is_match[named["name"]]] = _FADED
        elif depth < len(self.layout.outlook.zoom) - 1:
            strengths[:] = _FADED
        is_plain = self.layout.tree.changes is None
        colours = self._timeline_colours(named) if is_plain else _change_colours(named)
        fills[is_named] = _blend(colours, colour("base").rgb(), strengths)
        on_colour = np.where(is_dark(fills[is_named]), 0xFFFFFFFF, LIGHT.colour("text").rgb())
        inks[is_named] = np.where(strengths < 1, colour("quiet_text").rgb(), on_colour)
        return fills.tolist(), inks.tolist()

    def _timeline_colours(self, frames: Array) -> Array:
        tree, colours = self.layout.tree, np.empty(len(frames), np.int64)
        nodes = tree.nodes[frames["node"]]
        for part in np.unique(nodes["part"]).tolist():
            card, is_its = self.card_of[tree.traces[part]], nodes["part"] == part
            names = card.trace.columns.name[nodes["slice"][is_its]]
            colours[is_its] = card.palette[card.name_colours[names]]
        return colours


def _change_colours(frames: Array) -> Array:
    """A tenth more time is plain to see, and three times as much has the full colour."""
    colour, change = theme().colour, frames["change"]
    full = np.where(change > 0, colour("slower").rgb(), colour("faster").rgb())
    strengths = np.sqrt(2 * np.abs(change) / np.maximum(frames["weight"], 1)).clip(max=1)
    return _blend(full, colour("card").rgb(), strengths)


def _pixels(row: Array, width: int) -> tuple[list[int], list[int]]:
    """The left edges and widths. A pixel parts neighbours."""
    lefts, rights = (
        np.rint(edges * width).astype(int) for edges in (row["left"], row["left"] + row["width"])
    )
    return lefts.tolist(), np.maximum(rights - lefts - 1, 1).tolist()


def _blend(colours: Array, ground: int, strengths: Array) -> Array:
    blended = np.full(len(colours), 0xFF000000)
    for shift in (0, 8, 16):
        over, under = colours >> shift & 0xFF, ground >> shift & 0xFF
        blended |= np.rint(under + (over - under) * strengths).astype(np.int64) << shift
    return blended


def _write(painter: QPainter, box: QRect, choices: list[str]) -> None:
    """The first text that fits, or as much as fits of the last."""
    box, metrics = box.adjusted(_INSET, 0, -2, 0), QFontMetrics(painter.font())
    fitting = (text for text in choices if metrics.horizontalAdvance(text) <= box.width())
    text = next(fitting, None) or metrics.elidedText(
        choices[-1], Qt.TextElideMode.ElideRight, box.width()
    )
    painter.drawText(box, _TEXT_PLACE, text)

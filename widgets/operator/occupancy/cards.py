"""A wrapping grid of cards, one for each core, with a tile for each of its units."""

from collections.abc import Iterator

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from lanescope.core.operator.by_unit import unit_title
from lanescope.core.operator.core_grid import CoreGrid, Standing, Tile
from lanescope.core.operator.levels import CYCLES, HIGHEST_LEVEL
from lanescope.widgets.language import tr
from lanescope.widgets.operator.occupancy.legend import LevelLegend
from lanescope.widgets.operator.occupancy.tiles import (
    mark,
    paint_ground,
    spread_lines,
    tile_lines,
    tile_tip,
)
from lanescope.widgets.operator.scrolled_picture import ScrolledPicture
from lanescope.widgets.plain import paragraphs, shortened
from lanescope.widgets.theme import theme

_MARGIN, _CARD_GAP, _PADDING, _TILE_GAP, _NAME_GAP, _LONGEST_NAME = 8, 6, 4, 2, 8, 12
_Align = Qt.AlignmentFlag
_LEFT, _RIGHT = _Align.AlignLeft | _Align.AlignVCenter, _Align.AlignRight | _Align.AlignVCenter


def _name(tile: Tile) -> str:
    return shortened(unit_title(tile.unit), _LONGEST_NAME)


class CoreCards(ScrolledPicture):
    def __init__(self) -> None:
        self.grid = CoreGrid(CYCLES, {}, {}, is_compared=False)
        self.places: dict[int, QRect] = {}
        super().__init__()
        self.show_grid(self.grid)

    def show_grid(self, grid: CoreGrid) -> None:
        self.grid, metrics = grid, self.fontMetrics()
        width_of, self._line = metrics.horizontalAdvance, metrics.height()
        self._mark_width = width_of(str(HIGHEST_LEVEL)) + _PADDING
        self._tile_height = self._line * (2 if grid.is_compared else 1) + _PADDING
        widest = 0
        for tile in {tile for tiles in grid.cores.values() for tile in tiles}:
            first, *rest = map(width_of, tile_lines(grid, tile))
            widest = max(widest, width_of(_name(tile)) + _NAME_GAP + first, *rest)
        self._least_width = widest + self._mark_width + 4 * _PADDING
        self.setMinimumWidth(self._least_width + 2 * _MARGIN)
        self.rearrange()

    def arrange(self) -> int:
        room, grid = self.width() - 2 * _MARGIN, self.grid
        self._legend = LevelLegend(self.fontMetrics(), QPoint(_MARGIN, _MARGIN), _MARGIN + room)
        self._caption_place = self.fontMetrics().boundingRect(
            QRect(_MARGIN, self._legend.bottom + _PADDING, room, 0),
            Qt.TextFlag.TextWordWrap,
            self._caption(),
        )
        self._caption_place.setWidth(room)
        top = self._caption_place.bottom() + _CARD_GAP
        columns = max((room + _CARD_GAP) // (self._least_width + _CARD_GAP), 1)
        across = (room + _CARD_GAP) // columns
        tiles = max(map(len, grid.cores.values()), default=0)
        height = self._line + tiles * (self._tile_height + _TILE_GAP) + _PADDING + _TILE_GAP
        self.places = {
            core: QRect(
                _MARGIN + index % columns * across,
                top + index // columns * (height + _CARD_GAP),
                across - _CARD_GAP,
                height,
            )
            for index, core in enumerate(grid.cores)
        }
        return max((place.bottom() for place in self.places.values()), default=top) + _MARGIN

    def tiles_of(self, core: int) -> Iterator[tuple[Tile, QRect]]:
        inner = self.places[core].adjusted(_PADDING, self._line + _PADDING, -_PADDING, 0)
        inner.setHeight(self._tile_height)
        for index, tile in enumerate(self.grid.cores[core]):
            yield tile, inner.translated(0, index * (self._tile_height + _TILE_GAP))

    def tip_at(self, point: QPoint) -> str:
        tips = (
            tile_tip(self.grid, core, tile)
            for core, card in self.places.items()
            if card.contains(point)
            for tile, place in self.tiles_of(core)
            if place.contains(point)
        )
        is_on_legend = point.y() <= self._caption_place.bottom()
        return next(tips, paragraphs(tr("occupancy.level_tip")) if is_on_legend else "")

    def draw(self, painter: QPainter, wanted: QRect) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._legend.paint(painter)
        painter.setPen(theme().colour("text"))
        painter.drawText(self._caption_place, Qt.TextFlag.TextWordWrap, self._caption())
        for core, place in self.places.items():
            if place.intersects(wanted):
                self._draw_card(painter, core, place)

    def _caption(self) -> str:
        name = tr(f"occupancy.metric.{self.grid.metric.name}")
        title = tr("occupancy.compared", name=name) if self.grid.is_compared else name
        return "  ·  ".join([title, *spread_lines(self.grid)])

    def _draw_card(self, painter: QPainter, core: int, place: QRect) -> None:
        is_idle = all(tile.standing == Standing.IDLE for tile in self.grid.cores[core])
        painter.setPen(
            QPen(theme().colour("border" if is_idle else "busy"), 1, Qt.PenStyle.DashLine)
        )
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(QRectF(place).adjusted(0.5, 0.5, -0.5, -0.5), _PADDING, _PADDING)
        painter.setPen(theme().colour("quiet_text" if is_idle else "text"))
        title = QRect(place.left() + 2 * _PADDING, place.top() + 2, place.width(), self._line)
        painter.drawText(title, _LEFT, tr("occupancy.core", id=core))
        for tile, tile_place in self.tiles_of(core):
            self._draw_tile(painter, tile, tile_place)

    def _draw_tile(self, painter: QPainter, tile: Tile, place: QRect) -> None:
        ink = paint_ground(painter, place, tile.standing, tile.level)
        line = place.adjusted(_PADDING, _PADDING // 2, -_PADDING - self._mark_width, 0)
        line.setHeight(self._line)
        painter.setPen(ink)
        painter.drawText(line, _LEFT, _name(tile))
        for index, text in enumerate(tile_lines(self.grid, tile)):
            painter.drawText(line.translated(0, index * self._line), _RIGHT, text)
        if sign := mark(tile.standing, tile.level):
            badge = QRect(place)
            badge.setLeft(place.right() - self._mark_width)
            painter.drawText(badge, _Align.AlignCenter, sign)
            ink.setAlphaF(0.35)
            painter.fillRect(badge.left(), badge.top() + 2, 1, badge.height() - 4, ink)

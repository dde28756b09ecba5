"""How a unit's tile looks, and what it says."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, qGray

from lanescope.core.operator.amounts import (
    ABSENT,
    amount,
    binary_size,
    exact_percentage,
    percentage,
    signed,
)
from lanescope.core.operator.by_unit import unit_kind, unit_title
from lanescope.core.operator.comparing import difference
from lanescope.core.operator.core_grid import CoreGrid, Standing, Tile
from lanescope.core.operator.levels import HIT_RATE, THROUGHPUT
from lanescope.core.operator.model import Number
from lanescope.widgets.language import tr
from lanescope.widgets.plain import tooltip
from lanescope.widgets.theme import theme

# By level. Those far from the mean are dark, so that lightness alone sets them apart.
_FILLS = (
    "#3d5fc4",
    *("#e3b000", "#f0cd45", "#f9e694"),
    *("#cdeee4", "#aee0d3", "#8dd0c1"),
    *("#c74a30", "#ad3324", "#8f1f1b", "#6e1216"),
)
_DARK_INK, _LIGHT_INK, _DARKEST_LIGHT_FILL = "#1c2128", "#ffffff", 150
_RADIUS = 3


def paint_ground(painter: QPainter, place: QRect, standing: Standing, level: int | None) -> QColor:
    """Gives the colour of text on it."""
    colours, box = theme(), QRectF(place).adjusted(0.5, 0.5, -0.5, -0.5)
    if standing in (Standing.IDLE, Standing.UNKNOWN):
        style = Qt.PenStyle.DotLine if standing == Standing.IDLE else Qt.PenStyle.SolidLine
        painter.setPen(QPen(colours.colour("busy"), 1, style))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        ink = colours.colour("quiet_text")
    else:
        fill = colours.colour("card") if level is None else QColor(_FILLS[level])
        painter.setPen(fill)
        painter.setBrush(fill)
        ink = QColor(_LIGHT_INK if qGray(fill.rgb()) < _DARKEST_LIGHT_FILL else _DARK_INK)
    painter.drawRoundedRect(box, _RADIUS, _RADIUS)
    return ink


def mark(standing: Standing, level: int | None) -> str:
    """What the colour says, for those who cannot see it."""
    return "=" if standing == Standing.EQUAL else "" if level is None else str(level)


def writer(grid: CoreGrid) -> Callable[[Number], str]:
    return {THROUGHPUT: binary_size, HIT_RATE: percentage}.get(grid.metric, amount)


def tile_lines(grid: CoreGrid, tile: Tile) -> list[str]:
    """The first stands beside the unit's name."""
    write, is_idle = writer(grid), tile.standing == Standing.IDLE
    own = tr("occupancy.standing.idle") if is_idle else write(tile.value)
    if not grid.is_compared or (tile.value is None and tile.baseline is None):
        return [own]
    change = difference(tile.value, tile.baseline)
    above = signed(change, exact_percentage if grid.metric == HIT_RATE else write)
    return ["" if change is None else f"Δ {above}", f"{own} ({write(tile.baseline)})"]


def tile_tip(grid: CoreGrid, core: int, tile: Tile) -> str:
    def exact(value: Number) -> str:
        sign = {THROUGHPUT: " B", HIT_RATE: " %"}.get(grid.metric, "")
        return ABSENT if value is None else amount(value) + sign

    facts = [(tr(f"occupancy.metric.{grid.metric.name}"), exact(tile.value))]
    if grid.is_compared:
        change = signed(difference(tile.value, tile.baseline), exact)
        facts += [
            (tr("compare.baseline"), exact(tile.baseline)),
            (tr("compare.difference"), change),
        ]
    standing = tr(f"occupancy.standing.{tile.standing.value}")
    if tile.level is not None:
        kind = unit_kind(tile.unit)
        facts.append((tr("occupancy.mean_of", kind=unit_title(kind)), exact(grid.peers[kind].mean)))
        standing = tr("occupancy.level", level=tile.level, standing=standing)
    title = f"{tr('occupancy.core', id=core)} · {unit_title(tile.unit)}"
    return tooltip(*(f"{name}: {value}" for name, value in facts), standing, title=title)


def spread_lines(grid: CoreGrid) -> list[str]:
    """Levels magnify the smallest spread, so its true size is told."""
    write = writer(grid)
    return [
        tr(
            "occupancy.spread",
            kind=unit_title(kind),
            least=write(peers.least),
            most=write(peers.most),
            percent=amount(float(f"{(peers.most - peers.least) / peers.mean * 100:.3g}")),
        )
        for kind, peers in grid.peers.items()
        if peers.deviation and peers.mean
    ]

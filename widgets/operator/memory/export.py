"""The diagram under a title, as a PNG or SVG file."""

import math
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter

from lanescope.core.errors import RefusedError
from lanescope.core.operator.analysis import OperatorRequest
from lanescope.core.operator.diagram.figures import BANDWIDTH, Figures, Line, Style
from lanescope.core.operator.diagram.layout import Box
from lanescope.core.operator.memory_workload import block_figures
from lanescope.core.operator.model import Block
from lanescope.core.operator.operator import Operator
from lanescope.widgets.operator.memory.picture import Picture
from lanescope.widgets.pictures import save_picture
from lanescope.widgets.theme import theme

_TITLE_MARGIN = 10
# How much more than its least size the picture takes, and the least that leaves a title room.
_AIR, _NARROWEST = 1.12, 760


def export_memory_workload(
    request: OperatorRequest, path: Path, width: int, block: int | None
) -> None:
    """Without a block, the first. Raises RefusedError or OSError."""
    request.require_comparable()
    source, blocks = request.operator.source, [each.block for each in request.operator.memory or ()]
    if not blocks:
        needs = request.translate("analysis.memory-paths.needs")
        raise RefusedError(source.path, "no_memory_diagram", needs=needs)
    if block is not None and block not in blocks:
        ids = [each for each in blocks if each is not None]
        if not ids:
            raise RefusedError(source.path, "only_average_block", block=block)
        raise RefusedError(
            source.path, "no_memory_block", block=block, first=min(ids), last=max(ids)
        )
    chosen = blocks[0] if block is None else block
    figures = block_figures(request, chosen, BANDWIDTH)
    assert figures
    save_diagram(request, chosen, figures, path, width, 1.0)


def save_diagram(
    request: OperatorRequest, block: Block, figures: Figures, path: Path, width: int, scale: float
) -> None:
    """`scale` sharpens a PNG. Raises OSError."""
    picture = Picture(figures)
    room = max(picture.least_size[0] * _AIR, _NARROWEST)
    picture.spread((room - 2 * _TITLE_MARGIN, max(picture.least_size[1] * _AIR, room / 3)))
    lettering, zoom = picture.lettering, width / room
    title: list[Line] = [
        ((lettering.elided(text, style, room - 2 * _TITLE_MARGIN), style),)
        for text, style in _title(request, block)
    ]
    top = lettering.size(title)[1] + _TITLE_MARGIN
    size = QSize(width, math.ceil((top + picture.size[1]) * zoom))

    def draw(painter: QPainter) -> None:
        painter.fillRect(0, 0, size.width(), size.height(), theme().colour("base"))
        painter.scale(zoom, zoom)
        lettering.write(painter, title, Box(0, _TITLE_MARGIN, room, top))
        painter.translate((room - picture.size[0]) / 2, top)
        picture.draw(painter)

    save_picture(path, size, scale, draw)


def _title(request: OperatorRequest, block: Block) -> list[tuple[str, Style]]:
    translate, info = request.translate, request.operator.info
    where = translate("operator.all_cores" if block is None else "operator.block", id=block)
    facts = [translate("dock.memory_workload"), where, *((info.soc, info.op_type) if info else ())]
    lines = [(_name(request.operator), Style.TITLE), (" · ".join(filter(None, facts)), Style.QUIET)]
    if baseline := request.baseline:
        # Two runs of one kernel differ only in where they lie.
        name = (
            baseline.source.path if _name(baseline) == _name(request.operator) else _name(baseline)
        )
        lines.append((translate("memory_workload.baseline", name=name), Style.QUIET))
    return lines


def _name(operator: Operator) -> str:
    return " ".join(((operator.info and operator.info.name) or operator.source.title).split())

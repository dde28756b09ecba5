"""One step from left to right: its total, its phases, and each stream's all-reduce spans."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from lanescope.core.round_numbers import round_step
from lanescope.core.text import natural_key
from lanescope.core.trace.view.colours import BY_NAME, FIXED
from lanescope.core.training.profiler.reading import MILLISECOND
from lanescope.core.training.profiler.steps import GAP, Step
from lanescope.widgets.charts.drawing import CENTRE, Drawing
from lanescope.widgets.language import tr
from lanescope.widgets.plain import tooltip
from lanescope.widgets.theme import LIGHT, theme
from lanescope.widgets.training.profiler.parts import milliseconds

_ROW, _TALLEST_ROW, _AXIS, _MARGIN, _THINNEST = 22, 44, 20, 6, 2
_WIDEST_NAME, _PIXELS_PER_TICK = 160, 90
_COLOURS = {GAP: BY_NAME[1], "tail": BY_NAME[5]}


class _Block(NamedTuple):
    name: str
    offset: int
    duration: int
    colour: int


class StepDiagram(Drawing):
    def __init__(self) -> None:
        super().__init__()
        self.rows: dict[str, list[_Block]] = {}

    def show_step(self, step: Step) -> None:
        phases, offset = [], 0
        for key, time in step.phases.items():
            colour = _COLOURS.get(key, BY_NAME[0])
            phases.append(_Block(tr(f"profiler.phase.{key}"), offset, time, colour))
            offset += time
        self.rows = {
            tr("column.step"): [_Block(tr("profiler.total"), 0, step.total, FIXED["Free"])],
            tr("profiler.phases"): phases,
        }
        for span in sorted(step.spans, key=lambda span: (natural_key(span.stream), span.offset)):
            blocks = self.rows.setdefault(tr("profiler.stream", id=span.stream), [])
            blocks.append(_Block(*span[1:], FIXED["Communication"]))
        self.setMinimumHeight(len(self.rows) * _ROW + _AXIS)
        self.update()

    def draw(self, painter: QPainter) -> None:
        blocks = [block for row in self.rows.values() for block in row]
        start = min([0, *(block.offset for block in blocks)])
        end = max([1, *(block.offset + block.duration for block in blocks)])
        pitch = min((self.height() - _AXIS) / max(len(self.rows), 1), _TALLEST_ROW)
        left = min(self.widest(*self.rows), _WIDEST_NAME) + 3 * _MARGIN
        area = QRectF(left, 0, max(self.width() - left - _MARGIN, 1), pitch * len(self.rows))
        scale = area.width() / (end - start)
        zero = left - start * scale
        self._draw_axis(painter, area, zero, scale * MILLISECOND)
        for index, (name, row) in enumerate(self.rows.items()):
            top = index * pitch + 2
            place = QRectF(_MARGIN, top, left - 2 * _MARGIN, pitch - 4)
            self.write(painter, place, name, "quiet_text")
            for block in row:
                place = QRectF(zero + block.offset * scale, top, block.duration * scale, pitch - 4)
                self._draw_block(painter, place, block)

    def _draw_axis(self, painter: QPainter, area: QRectF, zero: float, per_ms: float) -> None:
        spacing = round_step(_PIXELS_PER_TICK / per_ms)
        for index in range(int((area.right() - zero) / per_ms / spacing) + 1):
            x, text = round(zero + index * spacing * per_ms) + 0.5, f"{index * spacing:,.9g} ms"
            painter.setPen(theme().colour("rule"))
            painter.drawLine(QPointF(x, 0), QPointF(x, area.bottom() + 3))
            width = self.widest(text)
            place = QRectF(min(x - width / 2, self.width() - width), area.bottom(), width, _AXIS)
            self.write(painter, place, text, "quiet_text")

    def _draw_block(self, painter: QPainter, place: QRectF, block: _Block) -> None:
        if not block.duration:
            return
        place.setWidth(max(place.width(), _THINNEST))
        painter.fillRect(place, QColor(block.colour))
        time = milliseconds(block.duration)
        start = tr("profiler.starts_at", time=milliseconds(block.offset))
        self.add_tip(place.adjusted(-2, 0, 2, 0), tooltip(time, start, title=block.name))
        for text in (f"{block.name}  {time}", time):
            if self.widest(text) + _MARGIN <= place.width():
                self.write(painter, place, text, LIGHT.colour("text"), CENTRE)
                return

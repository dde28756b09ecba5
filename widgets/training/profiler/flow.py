"""The way of a batch from the data pipeline to the network, with each queue's figures."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from lanescope.core.training.profiler.advice import slow_stages
from lanescope.core.training.profiler.queues import Queue, Queues
from lanescope.widgets.charts.drawing import CENTRE, Drawing
from lanescope.widgets.language import tr
from lanescope.widgets.plain import tooltip
from lanescope.widgets.theme import theme
from lanescope.widgets.training.profiler.parts import milliseconds

_BOX, _LINE, _ARROW, _MARGIN, _WIDEST_BOX = 30, 17, 26, 6, 190


class _Box(NamedTuple):
    name: str
    lines: list[str]
    is_queue: bool
    is_slow: bool = False


def _queue(key: str, queue: Queue | None) -> _Box:
    lines = [tr("profiler.no_data")]
    if queue and queue.sizes:
        counts = {"empty": queue.empty, "full": queue.full}
        lines = [
            tr(f"profiler.queue_{state}", count=f"{count:,}", total=f"{len(queue.sizes):,}")
            for state, count in counts.items()
            if count is not None
        ]
    return _Box(tr(f"profiler.queue.{key}"), lines, is_queue=True)


class Flow(Drawing):
    def __init__(self) -> None:
        super().__init__()
        self.setMinimumHeight(_BOX + 2 * _LINE + 2 * _MARGIN)
        self.boxes: list[_Box] = []

    def show_queues(self, queues: Queues) -> None:
        def stage(key: str, queue: Queue | None, time: str) -> _Box:
            lines = []
            if queue and time in queue.times:
                lines.append(
                    f"{tr(f'profiler.time.{time}')} {milliseconds(queue.mean_times[time])}"
                )
            is_slow = key in slow_stages(queues)
            lines += [tr("profiler.may_be_slow")] * is_slow
            return _Box(tr(f"profiler.stage.{key}"), lines, False, is_slow)

        self.boxes = [
            stage("processing", queues.host, "fetch"),
            _queue("host", queues.host),
            stage("sending", queues.host, "push"),
            _queue("device", queues.device),
            stage("get_next", queues.device, "wait"),
        ]
        self.update()

    def draw(self, painter: QPainter) -> None:
        pitch = (self.width() - 2 * _MARGIN + _ARROW) / max(len(self.boxes), 1)
        width = min(pitch - _ARROW, _WIDEST_BOX)
        top = (self.height() - self.minimumHeight()) // 2 + _MARGIN - 0.5
        for index, box in enumerate(self.boxes):
            middle = _MARGIN + (index + 0.5) * pitch - _ARROW / 2
            place = QRectF(middle - width / 2, top, width, _BOX)
            self._draw_box(painter, place, box)
            for number, text in enumerate(box.lines):
                line = QRectF(middle - pitch / 2, place.bottom() + 4 + number * _LINE, pitch, _LINE)
                self.write(painter, line, text, "warning" if box.is_slow else "quiet_text", CENTRE)
            if index:
                tip = QPointF(place.left() - 3, place.center().y())
                painter.setPen(QPen(theme().colour("quiet_text"), 1.2))
                for way in (QPointF(pitch - width - 6, 0), QPointF(5, 4), QPointF(5, -4)):
                    painter.drawLine(tip - way, tip)

    def _draw_box(self, painter: QPainter, place: QRectF, box: _Box) -> None:
        colours, radius = theme(), _BOX / 2 if box.is_queue else 4
        border = "warning" if box.is_slow else "busy" if box.is_queue else "counter"
        painter.setPen(QPen(colours.colour(border), 2 if box.is_slow else 1))
        painter.setBrush(colours.colour("group" if box.is_queue else "chosen"))
        painter.drawRoundedRect(place, radius, radius)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        self.write(painter, place.adjusted(4, 0, -4, 0), box.name, alignment=CENTRE)
        self.add_tip(place.adjusted(0, 0, 0, 2 * _LINE), tooltip(*box.lines, title=box.name))

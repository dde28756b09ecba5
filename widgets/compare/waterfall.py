"""From the baseline's step time to the run's, one change to a row."""

from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from lanescope.core.compare.step_changes import Change, StepChanges
from lanescope.core.compare.step_parts import Kind
from lanescope.core.tables.column import Unit
from lanescope.core.units import change_text
from lanescope.widgets.flame.wording import one_line
from lanescope.widgets.language import tr
from lanescope.widgets.pictures import save_titled_picture
from lanescope.widgets.plain import paragraphs
from lanescope.widgets.theme import theme

_THINNEST, _THICKEST, _MARGIN, _GAP = 17, 26, 8, 6
_LABEL_SHARE, _LONGEST_LABEL, _CUT_WIDTH = 0.4, 200, 3
_LONG_NS = 10**7
_PICTURE_WIDTH, _PICTURE_CHANGES = 1000, 18
_LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip | Qt.TextFlag.TextSingleLine
_RIGHT = _LEFT | Qt.AlignmentFlag.AlignRight


class Row(NamedTuple):
    label: str
    amount: str
    # The levels before and after it.
    start_ns: int
    end_ns: int
    # None for the two totals.
    change: Change | None = None


def rows_of(changes: StepChanges, most_changes: int) -> list[Row]:
    level, is_long = changes.baseline_ns, max(changes.baseline_ns, changes.own_ns) >= _LONG_NS
    unit = Unit.MILLISECONDS if is_long else Unit.MICROSECONDS

    def amount(ns: int, sign: str = "") -> str:
        """All in one unit, so that they can be added up by eye."""
        return f"{ns / unit.scale:{sign},.3f} {unit.sign}"

    rows = [Row(tr("comparing.only.baseline"), amount(level), 0, level)]
    for each in changes.largest(max(most_changes, len(Kind)), tr):
        label, after = one_line(each.label, _LONGEST_LABEL), level + each.change_ns
        rows.append(Row(label, amount(each.change_ns, "+"), level, after, each))
        level = after
    return [*rows, Row(tr("comparing.only.current"), amount(level), 0, level)]


def save_waterfall(changes: StepChanges, path: Path, subject: str = "") -> None:
    """As PNG or SVG, by the suffix. Raises OSError."""
    rows = rows_of(changes, _PICTURE_CHANGES)
    size = QSize(_PICTURE_WIDTH, len(rows) * _THICKEST + _MARGIN)
    title = "  ·  ".join(filter(None, (changes.summary(tr), subject)))
    save_titled_picture(path, title, size, lambda painter: _draw(painter, size, rows))


class Waterfall(QWidget):
    # Of the table.
    row_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setMouseTracking(True)
        self.setMinimumHeight((len(Kind) + 2) * _THINNEST)
        self.rows: list[Row] = []
        self._changes: StepChanges | None = None
        self._marked: int | None = None

    def show_changes(self, changes: StepChanges | None) -> None:
        """As many as there is room for."""
        self._changes, room = changes, (self.height() - _MARGIN) // _THINNEST - 2
        self.rows = rows_of(changes, min(room, 2 * _PICTURE_CHANGES)) if changes else []
        self.update()

    def mark(self, table_row: int | None) -> None:
        self._marked = table_row
        self.update()

    def place_of(self, index: int) -> QRect:
        return _place(index, len(self.rows), self.size())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.show_changes(self._changes)
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        row = self._row_at(event.pos())
        QToolTip.showText(event.globalPos(), _tip(row) if row else "", self)
        return True

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        row, shape = self._row_at(event.position().toPoint()), Qt.CursorShape
        self.setCursor(shape.PointingHandCursor if row and row.change else shape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (row := self._row_at(event.position().toPoint())) and row.change:
            self.row_chosen.emit(row.change.row)

    def paintEvent(self, _: QPaintEvent) -> None:
        with QPainter(self) as painter:
            _draw(painter, self.size(), self.rows, self._marked)

    def _row_at(self, point: QPoint) -> Row | None:
        return next((r for n, r in enumerate(self.rows) if self.place_of(n).contains(point)), None)


def _tip(row: Row) -> str:
    if not (change := row.change):
        return paragraphs(row.amount, title=row.label)
    meaning = tr(f"step_changes.tip.{change.kind.name.lower()}")
    return paragraphs(change_text(change.change_ns), meaning, title=row.label)


def _place(index: int, count: int, size: QSize) -> QRect:
    pitch = min((size.height() - _MARGIN) // max(count, 1), _THICKEST)
    return QRect(_MARGIN, _MARGIN // 2 + index * pitch, size.width() - 2 * _MARGIN, pitch)


def _axis(rows: list[Row]) -> tuple[float, float]:
    """It starts above 0 where the changes would be too small to see."""
    low, high = (pick(row.end_ns for row in rows) for pick in (min, max))
    start = low - (high - low) / 4
    return start if low < high and (start > high / 4 or low < 0) else 0, high


def _draw(painter: QPainter, size: QSize, rows: list[Row], marked: int | None = None) -> None:
    colour = theme().colour
    painter.fillRect(QRect(QPoint(), size), colour("base"))
    if not rows:
        return
    painter.setFont(QGuiApplication.font())
    metrics, kinds = painter.fontMetrics(), _kind_labels(rows)
    kind_width, label_width, amount_width = (
        max(map(metrics.horizontalAdvance, texts)) + 2 * _GAP
        for texts in (kinds, [row.label for row in rows], [row.amount for row in rows])
    )
    label_width = min(label_width, round(size.width() * _LABEL_SHARE))
    left, (low, high) = _MARGIN + kind_width + label_width + amount_width, _axis(rows)
    scale = max(size.width() - _MARGIN - left, 1) / max(high - low, 1)
    for index, (row, kind) in enumerate(zip(rows, kinds, strict=True)):
        place = _place(index, len(rows), size)
        if row.change and row.change.row == marked:
            painter.fillRect(place, colour("chosen"))
        if index and (kind or not row.change):
            painter.fillRect(place.left(), place.top(), place.width(), 1, colour("rule"))
        _write(painter, place, kind, colour("quiet_text"))
        text_place = place.adjusted(kind_width if row.change else 0, 0, 0, 0)
        label = metrics.elidedText(row.label, Qt.TextElideMode.ElideRight, label_width - _GAP)
        _write(painter, text_place, label, colour("text"))
        text_place.setRight(left - 2 * _GAP)
        role = "slower" if row.end_ns > row.start_ns else "faster"
        _write(painter, text_place, row.amount, colour(role if row.change else "text"), _RIGHT)

        levels = row.start_ns if row.change else low, row.end_ns
        start, end = (left + round((level - low) * scale) for level in levels)
        bar = QRect(min(start, end), place.top() + 3, max(abs(end - start), 1), place.height() - 5)
        if row is not rows[-1]:
            painter.fillRect(end, bar.bottom(), 1, 7, colour("quiet_text"))
        painter.fillRect(bar, colour(role if row.change else "busy"))
        for cut in (2, 4) if low and not row.change else ():  # the axis does not start at 0
            gap = QRect(left + cut * _CUT_WIDTH, bar.top(), _CUT_WIDTH, bar.height())
            painter.fillRect(gap & bar, colour("base"))


def _kind_labels(rows: list[Row]) -> list[str]:
    """On the first row of each kind."""
    kinds = [row.change.kind.name.lower() if row.change else "" for row in rows]
    pairs = pairwise(["", *kinds])
    return [tr(f"step_changes.short.{now}") if now not in ("", was) else "" for was, now in pairs]


def _write(painter: QPainter, place: QRect, text: str, ink: QColor, flags: int = _LEFT) -> None:
    painter.setPen(ink)
    painter.drawText(place, flags, text)

"""A tile with curves over steps, batches or samples."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any

import numpy as np
import pyqtgraph
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from lanescope.core.tables.charts import Curve, Curves
from lanescope.core.tables.column import Unit
from lanescope.widgets.charts.curves import CurvesChart
from lanescope.widgets.plain import tooltip
from lanescope.widgets.training.profiler.parts import Tile

_LOWEST, _NARROWEST = 150, 220


def curves_of(
    samples: Mapping[str, Sequence[tuple[int, int]]], x_title: str, y_title: str, unit: Unit
) -> Curves:
    curves = (Curve(name, *np.array(pairs).T.copy()) for name, pairs in samples.items())
    return Curves(tuple(curves), x_title, y_title, unit)


class _WholeAxis(pyqtgraph.AxisItem):  # type: ignore[misc]
    """There is no step 1.5."""

    def tickSpacing(self, low: float, high: float, size: float) -> list[tuple[float, float]]:
        levels = super().tickSpacing(low, high, size)[:2]
        return [(step, offset) for step, offset in levels if step == ceil(step)] or [(1, 0)]

    def tickStrings(self, values: list[float], *_: float) -> list[str]:
        return [f"{round(value):,}" for value in values]


class Lines(CurvesChart):
    # The x of the point nearest to a click.
    point_chosen = Signal(int)

    def __init__(self, counts: bool) -> None:
        """`counts` says that its values are whole too."""
        super().__init__()
        self.setMinimumSize(_NARROWEST, _LOWEST)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.plot.setAxisItems(
            {side: _WholeAxis(side) for side in ("bottom", "left")[: 1 + counts]}
        )
        self.plot.showGrid(x=True, y=True, alpha=0.15)
        self.plot.scene().sigMouseClicked.connect(self._choose)

    def eventFilter(self, _: object, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent) or not self._curves.curves:
            return False
        x = self._nearest(QPointF(event.pos()))
        tip = tooltip(*self.values_at(x), title=f"{self._curves.x_title}: {x:,}")
        QToolTip.showText(event.globalPos(), tip, self)
        return True

    def _nearest(self, point: QPointF) -> int:
        places = self._curves.curves[0].x
        return places[np.abs(places - self._box.mapSceneToView(point).x()).argmin()].item()

    def _choose(self, event: Any) -> None:
        if event.button() == Qt.MouseButton.LeftButton and not event.double():
            self.point_chosen.emit(round(self._nearest(event.scenePos())))


class LinesTile(Tile):
    def __init__(self, name: str, *above: QWidget, counts: bool = False) -> None:
        self.chart = Lines(counts)
        super().__init__(*above, self.chart, export=self.chart.export, name=name)

"""An axis whose coordinates are powers of ten."""

import math

import pyqtgraph
from PySide6.QtCore import QRectF

_Ticks = list[tuple[float, list[float]]]
# In pixels: the least room for a label, and for a decade that has lines inside it.
_LABEL_ROOM, _ROOMY_DECADE = 44, 70


class DecadeAxis(pyqtgraph.AxisItem):  # type: ignore[misc]
    def __init__(self, side: str) -> None:
        super().__init__(side)
        self.setStyle(maxTextLevel=0)

    def boundingRect(self) -> QRectF:
        """Wider, since pyqtgraph drops the labels at both ends, which stick out."""
        bounds: QRectF = super().boundingRect()
        return bounds.adjusted(-_LABEL_ROOM / 2, -10, _LABEL_ROOM / 2, 10)

    def tickValues(self, low: float, high: float, size: float) -> _Ticks:
        """The ticks with labels, then those without."""
        if size <= 0 or high <= low:
            return []
        if high - low < 0.7:
            return [(1, _evenly(10**low, 10**high))]
        decade, powers = size / (high - low), range(math.floor(low), math.ceil(high) + 1)

        def multiples(*factors: int) -> list[float]:
            ticks = (power + math.log10(factor) for power in powers for factor in factors)
            return [tick for tick in ticks if low <= tick <= high]

        if high - low < 2:
            return [(1, multiples(1, 2, 5)), (0.1, multiples(3, 4, 6, 7, 8, 9))]
        step = math.ceil(_LABEL_ROOM / decade / (1 if self.orientation == "bottom" else 2))
        labelled = [tick for tick in multiples(1) if tick % step == 0]
        return [(1, labelled), (0.1, multiples(*range(2, 10)) if decade > _ROOMY_DECADE else [])]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [f"{10.0**value:.5g}".replace("e-0", "e-").replace("e+0", "e") for value in values]


def _evenly(low: float, high: float) -> list[float]:
    """The powers of three to seven round numbers, for a view of less than a decade."""
    unit = 10.0 ** math.floor(math.log10((high - low) / 3))
    step = next(
        unit * factor for factor in (5, 2, 1) if factor == 1 or unit * factor * 3 <= high - low
    )
    return [math.log10(n * step) for n in range(math.ceil(low / step), math.floor(high / step) + 1)]

"""Colours that lie between others."""

from collections.abc import Sequence

from PySide6.QtGui import QColor


def mixed(ground: QColor, tint: QColor, share: float) -> QColor:
    pairs = zip(ground.toTuple(), tint.toTuple(), strict=True)  # type: ignore[call-overload]
    return QColor(*(round(under + (over - under) * share) for under, over in pairs))


def along(ramp: Sequence[str], share: float) -> QColor:
    """From the first of evenly spaced colours at 0 to the last at 1."""
    place = share * (len(ramp) - 1)
    below = min(int(place), len(ramp) - 2)
    return mixed(QColor(ramp[below]), QColor(ramp[below + 1]), place - below)

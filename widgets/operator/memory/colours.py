"""The diagram's colours. The scale's lightness runs one way, so it can be read without its hues."""

from PySide6.QtGui import QColor

from lanescope.core.operator.by_unit import unit_kind
from lanescope.core.operator.diagram.topology import BUFFER, COMPUTE, FRAME, MEMORY, Node
from lanescope.core.operator.model import Number
from lanescope.widgets.mixing import along, mixed
from lanescope.widgets.theme import theme

# From idle to peak. The busier a path is, the more it stands out from the ground.
_SCALES = {
    "light": ("#3d9be9", "#6b6be0", "#9a35b0", "#961350", "#570a10"),
    "dark": ("#4c74e6", "#a672e8", "#f47fa6", "#ffb35c", "#fdf28a"),
}
_MEMORY, _CUBE, _VECTOR = "#3f86d9", "#1f9e78", "#c4922a"
# How much of a node's hue its fill has.
_TINTS = {FRAME: 0.07, MEMORY: 0.18, BUFFER: 0.16, COMPUTE: 0.25}


def scale_stops() -> list[QColor]:
    return list(map(QColor, _SCALES[theme().name]))


def share_of_peak(percent: float) -> float:
    return min(max(percent / 100, 0), 1)


def peak_colour(percent: Number) -> QColor:
    if percent is None:
        return theme().colour("busy")
    return along(_SCALES[theme().name], share_of_peak(percent))


def node_colours(node: Node) -> tuple[QColor, QColor]:
    """Its fill and its outline."""
    ground = theme().colour("base")
    hue = QColor({"cube": _CUBE, "vector": _VECTOR}.get(unit_kind(node.unit), _MEMORY))
    outline = 0.25 if node.kind == FRAME else 0.75
    return mixed(ground, hue, _TINTS[node.kind]), mixed(ground, hue, outline)

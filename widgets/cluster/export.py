"""The Summary page's charts as pictures, without a panel. A QApplication must exist."""

from pathlib import Path

from lanescope.core.cluster.cluster import Cluster
from lanescope.widgets.cluster.heat import HeatMap
from lanescope.widgets.cluster.overview import Choices, Overview, telling_figure
from lanescope.widgets.cluster.stacks import StackChart

_BARS_HEIGHT, _HEAT_FRAME, _ROW, _TALLEST_HEAT = 320, 48, 24, 520


def export_rank_summary(
    cluster: Cluster, path: Path, width: int = 1000, step: int | None = None, by: str = ""
) -> None:
    """The cluster must have step times. Raises OSError."""
    overview, chart = Overview(cluster, Choices(step, by)), StackChart()
    chart.show_stacks(overview.stacks)
    chart.resize(width, _BARS_HEIGHT)
    chart.export(path, overview.title)


def export_rank_heat_map(cluster: Cluster, path: Path, width: int = 1000) -> None:
    """Of the figure in which the worst rank stands out. As `export_rank_summary` otherwise."""
    overview, chart = Overview(cluster, Choices(figure=telling_figure(cluster))), HeatMap()
    chart.show_heat(overview.heat)
    chart.resize(width, min(_HEAT_FRAME + _ROW * len(overview.steps), _TALLEST_HEAT))
    chart.export(path, overview.heat_title)

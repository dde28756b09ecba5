"""An operator's roofline as a picture that says whose it is, and what it means."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, Qt

from lanescope.core.errors import RefusedError
from lanescope.core.operator.analysis import OperatorRequest
from lanescope.core.operator.discovery import distinct_titles
from lanescope.core.roofline import wording
from lanescope.core.roofline.operator_chart import plotted
from lanescope.core.roofline.operator_roofline import (
    OperatorRoofline,
    PairedChart,
    operators_of,
    required_roofline,
)
from lanescope.widgets.roofline.plot import RooflinePlot
from lanescope.widgets.roofline.sheet import TitledPlot, save_sheet

# In pixels: what a chart needs across, and its least and greatest height.
_ROOMY, _LOWEST, _HIGHEST = 620, 320, 720


def export_roofline(request: OperatorRequest, path: Path, width: int) -> None:
    """All charts. Raises RefusedError or OSError."""
    request.require_comparable()
    roofline = required_roofline(request)
    if not roofline.sides[0].has_series:
        raise RefusedError.no_data(request.operator.source.path, "roofline")
    across = width // max(min(width // _ROOMY, len(roofline.charts)), 1)
    plots = [RooflinePlot() for _ in roofline.charts]
    try:
        for plot, chart in zip(plots, roofline.charts, strict=True):
            plot.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
            plot.setFixedSize(across, min(max(round(across * 0.56), _LOWEST), _HIGHEST))
            plot.show_chart(plotted(roofline, chart, request.translate))
            plot.show()
        # The axes and the legends find their sizes through these.
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        save_charts(request, roofline, list(zip(roofline.charts, plots, strict=True)), path, width)
    finally:
        for plot in plots:
            plot.hide()
            plot.deleteLater()


def save_charts(
    request: OperatorRequest,
    roofline: OperatorRoofline,
    charts: Sequence[tuple[PairedChart, RooflinePlot]],
    path: Path,
    width: int,
) -> None:
    translate = request.translate
    name, *baseline = distinct_titles(
        [
            replace(each.source, title=(each.info and each.info.name) or each.source.title)
            for each in operators_of(request)
        ]
    )
    lines = [translate("roofline.compared_with", name=each) for each in baseline]
    figures = [
        TitledPlot(chart.title.full(translate), plot, " ".join(wording.skipped(chart, translate)))
        for chart, plot in charts
    ]
    save_sheet(
        path,
        width,
        translate("roofline.picture_title", name=name),
        lines + [" ".join(line).strip() for line in wording.verdicts(roofline, translate)],
        " ".join(wording.caveats(roofline, translate)),
        figures,
    )

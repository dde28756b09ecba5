"""All that the dock shows, computed away from the UI thread."""

from importlib import import_module
from typing import NamedTuple

import numpy as np

from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roofline.chart import KernelChart, point_chart
from lanescope.core.analysis.roofline.coverage import left_out
from lanescope.core.analysis.roofline.listing import point_table
from lanescope.core.analysis.roofline.points import Points, points_of
from lanescope.core.analysis.tables.kernel_roofline import KERNEL_ROOFLINE
from lanescope.core.errors import RefusedError
from lanescope.core.tables.table import Table
from lanescope.core.trace.details import SourceChangedError


class Outcome(NamedTuple):
    points: Points
    table: Table
    chart: KernelChart
    # Which kernels have no roof or no point, and why.
    notes: list[str]


def outcome_of(request: Request) -> Outcome | str:
    """Or a text that says why there is none. Unlike the table, it does without a chip."""
    subject, translate = request.subject, request.translate
    try:
        points = points_of(request, request.chip) if KERNEL_ROOFLINE.applies(subject) else None
    except SourceChangedError:
        return RefusedError(subject.indexed.source.path, "changed_since").text(request.translate)
    except RefusedError as refusal:
        return refusal.text(request.translate)
    if points is None or not points.estimates.size.any():
        title, needs = (
            KERNEL_ROOFLINE.text(part, subject.platform, translate) for part in ("title", "needs")
        )
        return translate("system_view.no_data", title=title, needs=needs)
    # Here, so that the window does not stall on it.
    import_module("lanescope.widgets.roofline.plot")
    notes = [*_without_roof(points), *left_out(points)]
    return Outcome(points, point_table(points), point_chart(points), notes)


def _without_roof(points: Points) -> list[str]:
    if not (chip := points.chip):
        return []
    used = (points.roofs[index] for index in np.unique(points.roof).tolist())
    names = ", ".join(roof.name for roof in used if not roof.peak_tops_s(chip))
    text = points.request.translate("kernel_roofline.no_roof", names=names)
    return [text] * bool(names)

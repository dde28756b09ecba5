"""The tooltip of a chart's points."""

from collections.abc import Mapping
from html import escape

from lanescope.core.training.curves.line import Line, Lines
from lanescope.core.training.curves.moments import relative_text, wall_time_text
from lanescope.widgets.language import tr
from lanescope.widgets.plain import shortened
from lanescope.widgets.training.scalars.drawing import Style

_HEADINGS = ("name", "smoothed", "value", "x.step", "x.relative", "x.wall")


def point_texts(line: Line, index: int) -> list[str]:
    """Smoothed value, value, step, relative time and wall time."""
    series, position = line.series, line.position(index)
    time = float(series.wall_times[position])
    values = (line.text(each[position]) for each in (line.smoothed, series.values))
    return [
        *(text.replace("nan", "NaN").replace("inf", "Inf") for text in values),
        f"{int(series.steps[position]):,}",
        relative_text(time - line.first_time),
        wall_time_text(time),
    ]


def points_tip(lines: Lines, style: Style, points: Mapping[str, int], others: int) -> str:
    """`others` counts the lines that it has no room for."""

    def row(name: str, cells: list[str]) -> str:
        rest = "".join(f"<td align=right>&nbsp;&nbsp;{cell}</td>" for cell in cells)
        return f"<tr><td>{name}</td>{rest}</tr>"

    first, *headings = (f"<b>{tr(f'curves.{key}')}</b>" for key in _HEADINGS)
    rows = [row(first, headings)]
    for name, index in points.items():
        swatch = f"<span style='color:{style.colour(name).name()}'>●</span> "
        rows.append(
            row(swatch + escape(shortened(name, 60)), point_texts(lines.by_name[name], index))
        )
    if others:
        rows.append(row(f"+{others:,}", []))
    return f"<table style='white-space:pre'>{''.join(rows)}</table>"

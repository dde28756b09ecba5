"""The points as a table, and the kernels of each."""

from dataclasses import replace
from functools import partial

import numpy as np

from lanescope.core.analysis.kernels.listing import kernel_listing, scope_notices
from lanescope.core.analysis.kernels.model import TENSORS
from lanescope.core.analysis.roofline.coverage import basis_text, caption_of
from lanescope.core.analysis.roofline.points import TERA_PER_NS, Points
from lanescope.core.analysis.roofline.workload import Basis
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import Column, Unit
from lanescope.core.tables.pairing import Pairing
from lanescope.core.tables.sums import means
from lanescope.core.tables.table import Link, Table
from lanescope.core.tables.texts import Coded
from lanescope.core.trace.schema import NONE

_DIGITS = 4


def point_table(points: Points) -> Table:
    request, estimates, group = points.request, points.estimates, points.group
    translate = request.translate

    def explained(column: Column) -> Column:
        key = f"kernel_roofline.column.{column.id}"
        return replace(column, heading=translate(f"{key}.title"), tip=translate(f"{key}.tip"))

    def share(column_id: str, values: Array) -> Column:
        return explained(Column.of(column_id, Unit.PERCENT, (100 * values).round(2)))

    units = Coded.of([each.unit for each in points.roofs]).at(points.roof)
    sources = Coded.of([basis_text(translate, each) for each in Basis])
    columns = (
        Column.text("type", points.texts("type")),
        share("roof_percent", points.roof_share),
        explained(Column.text("bound", bounds_of(points))),
        Column.of("total_ns", Unit.MICROSECONDS, points.total_ns),
        Column.of("count", Unit.COUNT, points.count),
        Column.text("input_shapes", points.texts("input_shapes")),
        Column.of("ops_per_byte", Unit.REAL, _rounded(points.ops_per_byte)),
        Column.of("tops_s", Unit.REAL, _rounded(points.tops_s)),
        Column.text("unit", units),
        explained(Column.text("precision", estimates.precision.at(group))),
        explained(Column.text("source", sources.at(estimates.basis[group]))),
        Column.of("mean_ns", Unit.MICROSECONDS, means(points.sums[group])),
        explained(Column.of("operations", Unit.REAL, points.operations.round())),
        explained(Column.of("traffic_bytes", Unit.BYTES, points.size)),
        Column.of("bandwidth_gb_per_s", Unit.REAL, _rounded(1000 * points.tb_s)),
        share("gm_percent", points.memory_share),
        *(
            Column.text(
                heading.lower().replace(" ", "_"),
                points.texts(field),
                is_hidden=field.endswith("formats"),
            )
            for field, heading in TENSORS.items()
            if field != "input_shapes"
        ),
        Column.text("core", points.texts("core"), is_hidden=True),
    )
    return Table(
        columns,
        len(points),
        link=partial(_link, points),
        details=partial(_kernels, points),
        caption=caption_of(points),
        notices=scope_notices(request, estimates.kernels),
        pairing=Pairing(
            ("type", "input_shapes", "input_data_types", "core"), ("total_ns", "count")
        ),
    )


def bounds_of(points: Points) -> Coded:
    """Which part of its roof each point lies under."""
    names = [points.request.translate(f"kernel_roofline.{each}") for each in ("memory", "compute")]
    is_compute = points.compute_share >= points.memory_share
    return Coded.of([*names, None]).at(np.where(np.isnan(points.roof_share), 2, is_compute))


def _link(points: Points, row: int) -> Link | None:
    kernels, members = points.estimates.kernels, points.members(row)
    slices = kernels.slice[members]
    if (slices != NONE).any():
        return Link(points.request.trace, tuple(slices[slices != NONE].tolist()))
    link_of = kernel_listing(points.request, kernels, members).link
    return link_of(0) if link_of else None


def _kernels(points: Points, row: int) -> Table:
    """What differs within the group comes first."""
    kernels, members = points.estimates.kernels, points.members(row)
    tops_s = points.estimates.operations[members] / kernels.dur[members] * TERA_PER_NS
    more = [Column.of("tops_s", Unit.REAL, _rounded(tops_s))]
    table = kernel_listing(points.request, kernels, members, more)
    first = ("dur_ns", "start_ns", "tops_s")
    others = (each for each in table.columns if each.id not in first)
    return replace(table, columns=(*map(table.column, first), *others))


def _rounded(values: Array) -> Array:
    """Positive values, to the digits that an estimate deserves."""
    scale = 10.0 ** (_DIGITS - 1 - np.floor(np.log10(values))).clip(0)
    return (values * scale).round() / scale

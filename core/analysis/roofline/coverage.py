"""Says which kernels have a point, and why the others have none."""

import numpy as np

from lanescope.core.analysis.roofline.points import Points
from lanescope.core.analysis.roofline.workload import Basis
from lanescope.core.native.compiler import Array
from lanescope.core.tables.sums import sums_by
from lanescope.core.text import Translate

_NAMED_TYPES = 3


def basis_text(translate: Translate, basis: int) -> str:
    return translate(f"kernel_roofline.basis.{Basis(basis).name.lower()}")


def caption_of(points: Points) -> str:
    translate, chip = points.request.translate, points.chip
    if chip is None:
        return translate("kernel_roofline.estimates")
    return translate("kernel_roofline.estimates_for", chip=chip.title(translate))


def left_out(points: Points) -> list[str]:
    """Their sum, and then a line for each reason, the most time first. Empty if there are none."""
    translate, basis, sums = points.request.translate, points.estimates.basis, points.sums

    def amount(groups: Array) -> dict[str, str]:
        share = sums["total"][groups].sum(dtype=float) / max(sums["total"].sum(dtype=float), 1)
        return {"count": f"{sums['count'][groups].sum():,}", "share": f"{share:.1%}"}

    def line(groups: Array) -> str:
        reason, types = basis_text(translate, basis[groups][0]), _main_types(points, groups)
        text = translate("kernel_roofline.left_out_for", reason=reason, **amount(groups))
        return f"{text} ({types})" if types else text

    is_out = (basis > Basis.MAC_RATIO) & (sums["count"] > 0)
    if not is_out.any():
        return []
    by_reason = [is_out & (basis == reason) for reason in np.unique(basis[is_out])]
    by_reason.sort(key=lambda groups: -sums["total"][groups].sum(dtype=float))
    total = f"{sums['count'].sum():,}"
    whole = translate("kernel_roofline.left_out", total=total, **amount(is_out))
    return [whole, *map(line, by_reason)]


def _main_types(points: Points, groups: Array) -> str:
    types = points.estimates.kernels.type.at(points.estimates.sample[groups])
    sums = sums_by(types.codes, points.sums["total"][groups], len(types.texts))
    codes = np.flatnonzero(sums["count"])
    codes = codes[np.argsort(-sums["total"][codes], kind="stable")]
    names = [types.texts[code] for code in codes[:_NAMED_TYPES]]
    return ", ".join(names + ["…"] * (len(codes) > _NAMED_TYPES))

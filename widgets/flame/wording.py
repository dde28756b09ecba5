"""What a flame graph says about its frames."""

import numpy as np

from lanescope.core.flame.call_tree import CallTree
from lanescope.core.flame.layout import Layout
from lanescope.core.flame.matches import Matches
from lanescope.core.tables.column import MISSING
from lanescope.core.trace.schema import NONE
from lanescope.core.units import change_text, short_time
from lanescope.widgets.language import tr
from lanescope.widgets.plain import shortened, tooltip

_LONGEST_LABEL, _LONGEST_MENTION = 300, 60


def one_line(text: str, length: int = _LONGEST_MENTION) -> str:
    return " ".join(shortened(text, length).split())


def share_text(share: float) -> str:
    return "<0.1%" if 0 < share < 0.0005 else f"{share:.1%}"


def picture_caption(layout: Layout, subject: str) -> str:
    direction = tr("flame.bottom_up" if layout.outlook.is_bottom_up else "flame.top_down")
    cut = [tr("flame.first_rows", count=f"{len(layout.rows):,}")] * layout.goes_deeper
    return "  ·  ".join([subject, direction, *cut])


def frame_name(layout: Layout, frame: np.void) -> str:
    if frame["node"] == NONE:
        return tr("flame.narrow", count=f"{frame['calls']:,}")
    return layout.tree.name(int(frame["name"]), tr)


def frame_labels(layout: Layout, frame: np.void, matches: Matches | None) -> list[str]:
    """The longest first."""
    name = one_line(frame_name(layout, frame), _LONGEST_LABEL)
    if layout.tree.changes is None:
        labels = [f"{name}  ·  {short_time(frame['weight'])}", name]
    else:
        changes = change_text(frame["change"], _sides(frame)[1]), change_text(frame["change"])
        labels = [*(f"{name}  ·  {change}" for change in changes), name]
    if matches and frame["name"] < 0:
        found = tr("flame.layer_matches", share=share_text(matches.share_of(~frame["name"])))
        return [f"{label}  ·  {found}" for label in labels] + labels[-1:]
    return labels


def frame_tip(layout: Layout, depth: int, place: int) -> str:
    lineage = layout.lineage(depth, place)
    layer, frame = lineage[0], lineage[-1]
    name, weight = frame_name(layout, frame), short_time(frame["weight"])
    is_bottom_up = layout.outlook.is_bottom_up
    if layout.tree.changes is not None:
        return tooltip(*_change_lines(layout, frame), title=name)
    lines = [tr("flame.tip.own" if is_bottom_up else "flame.tip.total", time=weight)]
    if depth and frame["node"] != NONE:
        if not is_bottom_up:
            lines.append(tr("flame.tip.own", time=short_time(frame["own"])))
        elif frame["total"] != MISSING:
            lines.insert(0, tr("flame.tip.total", time=short_time(frame["total"])))
        else:
            lines.insert(0, tr("flame.tip.through", name=one_line(frame_name(layout, lineage[1]))))
        lines.append(tr("flame.tip.calls", count=f"{frame['calls']:,}"))
    for whole in [layer] * (depth > 0) + lineage[-2:-1] * (depth > 1):
        share = share_text(frame["weight"] / whole["weight"])
        lines.append(tr("flame.tip.share", share=share, name=one_line(frame_name(layout, whole))))
    if frame["node"] == NONE:
        lines.append(tr("flame.tip.narrow"))
    elif not depth:
        lines.append(tr("flame.tip.layer"))
    return tooltip(*lines, title=name)


def compared_caption(tree: CallTree | None, subject: str) -> str:
    if not tree or not tree.basis:
        return subject
    return "  ·  ".join([subject, tr("comparing.flame.colours"), tree.basis(tr)])


def _sides(frame: np.void) -> tuple[int, int]:
    """The run's time, and the baseline's."""
    own = int(frame["weight"] + frame["change"]) // 2
    return own, own - int(frame["change"])


def _change_lines(layout: Layout, frame: np.void) -> list[str]:
    own, other = _sides(frame)
    key = "flame.tip.own" if layout.outlook.is_bottom_up else "flame.tip.total"
    return [
        tr(key, time=short_time(own)),
        tr("comparing.of_baseline", text=short_time(other)),
        tr("comparing.flame.change", change=change_text(own - other, other)),
        tr("comparing.flame.width"),
    ]

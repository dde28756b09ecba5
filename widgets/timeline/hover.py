"""The tip for what lies under the pointer."""

from lanescope.core.trace.outline import series_name
from lanescope.core.trace.view.board import LANES_TOP, RULER_BOTTOM
from lanescope.core.trace.view.picking import value_at
from lanescope.core.units import plain_number, short_time
from lanescope.widgets.language import tr
from lanescope.widgets.plain import tooltip
from lanescope.widgets.timeline.ruler import marker_at
from lanescope.widgets.timeline.state import TimelineState


def hover_text(state: TimelineState, x: float, y: float) -> str:
    if RULER_BOTTOM <= y < LANES_TOP and (marker := marker_at(state, x)):
        length = marker.end_ns - marker.start_ns
        return tooltip(short_time(length) if length else "", title=marker.name)
    hit = state.hit(x, y)
    if not hit:
        return ""
    node = hit.placed.node
    card, lane = node.card, node.lane
    if hit.slice_id is not None:
        found = card.trace.slice(hit.slice_id)
        if found.lane.holds_instants:
            return tooltip(
                short_time(found.start_ns + node.shift - state.origin_ns), title=found.name
            )
        times = {"duration": short_time(found.dur_ns), "own": short_time(found.self_ns)}
        stream = next((each.title(tr) for each in node.merges if each.lane is found.lane), "")
        return tooltip(tr("timeline.slice_tip", **times), stream, title=found.name)
    if lane and node.is_counter:
        value = value_at(card.trace, lane, state.time_at(x) - node.shift)
        if value is not None:
            low, high = plain_number(lane.low), plain_number(lane.high)
            return tooltip(
                f"{series_name(lane)}: {plain_number(value)}",
                tr("timeline.counter_range", low=low, high=high),
                title=lane.name or "",
            )
    return ""

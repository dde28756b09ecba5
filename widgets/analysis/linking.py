"""Between the timeline's clock and the file's own, which tables keep."""

from lanescope.core.analysis.first_time import first_time
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.subject import Subject
from lanescope.core.tables.table import Link
from lanescope.core.trace.view.area import Area
from lanescope.core.trace.view.card import Card
from lanescope.widgets.language import tr
from lanescope.widgets.timeline.state import TimelineState

_SPAN_MARGIN = 0.05


def request_for(state: TimelineState, card: Card, subject: Subject, area: Area | None) -> Request:
    offsets = {
        process.branch.pid: process.offset
        for process in card.root.children
        if process.offset and process.branch.pid is not None
    }
    shift = card.shift if state.has_timeline else state.origin_ns - first_time(subject)
    span = (area.start_ns - shift, area.end_ns - shift) if area else None
    zero = state.origin_ns - shift
    return Request(subject, span, translate=tr, zero_ns=zero, offsets=offsets)


def follow(state: TimelineState, link: Link | None) -> None:
    card = next((each for each in state.cards if link and each.trace is link.trace), None)
    if not link or not card:
        return
    if link.slices:
        state.selection.reveal_chain(card, link.slices)
        return
    node = None if link.lane is None else card.node_by_id(link.lane)
    if link.span:
        (start, end), shift = link.span, (node or card).shift
        if start < end:
            state.show_range(start + shift, end + shift, _SPAN_MARGIN)
        else:
            state.steer(lambda camera: camera.reveal(start + shift, end + shift))
    if node:
        state.reveal_node(node)

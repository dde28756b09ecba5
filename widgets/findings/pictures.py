"""The timeline and the charts, as pictures for the report."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication

from lanescope.core.analysis.expert.frequency import frequency_lanes
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roles import COLLECTIVES, FRAMEWORK, Role
from lanescope.core.analysis.subject import Subject
from lanescope.core.cluster.model import Place
from lanescope.core.report.page import Picture
from lanescope.core.trace.view.board import LANES_TOP
from lanescope.core.trace.view.card import cards_of
from lanescope.core.trace.view.tree import Node
from lanescope.widgets.jobs import all_idle
from lanescope.widgets.timeline.export import export_timeline
from lanescope.widgets.timeline.state import TimelineState
from lanescope.widgets.timeline.view import HEADER_WIDTH

WIDTH = 1080
_TALLEST, _SHARPNESS, _MARGIN = 900, 1.5, 0.4
# How many lanes to show.
_LANES = {FRAMEWORK: 1, (Role.KERNEL,): 2, COLLECTIVES: 2, (Role.COPY,): 1}
_MOST_COUNTERS = 20


def drawn(export: Callable[[Path], object], is_vector: bool = True) -> Picture:
    with TemporaryDirectory() as folder:
        path = Path(folder, "chart.svg" if is_vector else "chart.png")
        export(path)
        return Picture("svg+xml" if is_vector else "png", path.read_bytes())


def timeline_picture(subject: Subject, place: Place | None = None) -> Picture:
    """All its time, or the place, which is shaded."""
    state, cards = TimelineState(), cards_of(subject.indexed)
    if lanes := _telling_lanes(subject, place):
        cards = [card for card in cards if _prune(card.root, lanes)]
    state.board.fits_heights = True
    state.add_cards(cards)
    state.resize(WIDTH - HEADER_WIDTH, _TALLEST)
    if place and place.span:
        start, end = (time + cards[0].shift for time in place.span)
        state.show_range(start, end, _MARGIN)
        state.shaded = start, end
    state.rearrange()
    while not all_idle():
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    state.resize(WIDTH - HEADER_WIDTH, LANES_TOP + min(state.board.main.content_height, _TALLEST))
    export = partial(export_timeline, state, header_width=HEADER_WIDTH, scale=_SHARPNESS)
    return drawn(export, is_vector=False)


def _prune(node: Node, lanes: set[int]) -> bool:
    """Leaves only the lanes below it, and tells whether any is left."""
    node.children = [child for child in node.children if _prune(child, lanes)]
    node.collapsed &= bool(node.lane)
    return bool(node.children or (node.lane and node.lane.id in lanes))


def _telling_lanes(subject: Subject, place: Place | None) -> set[int]:
    """Of each role, those with the most slices in the place. Empty to leave all as they are."""
    trace, overlap = subject.trace, subject.lanes_with(Role.OVERLAP)
    if not trace.manifest.slices:  # a window folds counters away, and here they are all there is
        return {lane.id for lane in trace.lanes[:_MOST_COUNTERS]}
    if not subject.has(Role.KERNEL):
        return set()
    found = {lane.id for lane in frequency_lanes(subject)}
    found |= {lane.id for lane in overlap if lane.pid == overlap[0].pid}
    request = Request(subject, place.span if place else None)
    for roles, most in _LANES.items():
        for scope in (request, request.whole):
            firsts, ends = scope.runs(*roles)
            counts = np.bincount(trace.slice_rows["lane"][subject.rows_with(*roles)], ends - firsts)
            if counts.any():
                found |= {x for x in np.argsort(-counts)[:most].tolist() if counts[x]}
                break
    if place and place.slice is not None:
        found.add(trace.slice(place.slice).lane.id)
    return found

"""The strips above the lanes: overview, time axis and markers."""

from PySide6.QtGui import QFontMetrics, QGuiApplication

from lanescope.core.trace.view.area import Area
from lanescope.core.trace.view.board import LANES_TOP, OVERVIEW_BOTTOM, RULER_BOTTOM
from lanescope.core.trace.view.frame import Drawing, Inks, faded
from lanescope.core.trace.view.markers import Marker
from lanescope.core.trace.view.sheet import Sheet
from lanescope.core.units import exact_time, short_time
from lanescope.widgets.language import tr
from lanescope.widgets.timeline.state import TimelineState

_MARK_SPACING, _FLAG_WIDTH, _MOST_MARKER_TEXT = 90, 7, 160
RULER_MIDDLE, STRIP_MIDDLE = (
    (OVERVIEW_BOTTOM + RULER_BOTTOM) // 2,
    (RULER_BOTTOM + LANES_TOP) // 2 - 1,
)


def marks_of(state: TimelineState) -> tuple[int, range]:
    """A round time near the view, which the marks are counted from, and the marks."""
    marks = state.viewport.marks(state.origin_ns, state.width // _MARK_SPACING)
    # A mark then needs at most three digits on either side of its point.
    coarse = 1000 ** (len(str(marks.step)) // 3 + 1)
    is_near_zero = abs(marks.start) < coarse or coarse > 10**9
    return 0 if is_near_zero else marks.start // coarse * coarse, marks


def time_filter(state: TimelineState, area: Area) -> str:
    start, end = (short_time(time - state.origin_ns) for time in (area.start_ns, area.end_ns))
    return tr("timeline.time_filter", start=start, end=end)


def overview_window(state: TimelineState) -> tuple[float, float]:
    """Where the view lies within the overview."""
    whole, view = state.camera.whole, state.viewport
    left, right = (
        (edge - whole.start) / whole.span * state.width for edge in (view.start, view.end)
    )
    return left, max(right, left + 2)


def marker_at(state: TimelineState, x: float) -> Marker | None:
    def is_hit(marker: Marker) -> bool:
        left = state.x_of(marker.start_ns)
        return left - 3 <= x <= max(state.x_of(marker.end_ns), left + _FLAG_WIDTH) + 3

    if hits := list(filter(is_hit, state.markers)):
        return min(hits, key=lambda marker: marker.end_ns - marker.start_ns)
    # Its name counts too.
    before = next((m for m in reversed(state.markers) if state.x_of(m.start_ns) <= x), None)
    if before is None:
        return None
    name = QFontMetrics(QGuiApplication.font()).horizontalAdvance(before.name[:80])
    reach = _FLAG_WIDTH + min(name, _MOST_MARKER_TEXT)
    return before if x - state.x_of(before.start_ns) <= reach else None


def plan_strips(sheet: Sheet, state: TimelineState, inks: Inks) -> None:
    sheet.fixed.backdrop(0, 0, state.width, LANES_TOP - 1, inks.chrome)
    for bottom in (OVERVIEW_BOTTOM, LANES_TOP):
        sheet.fixed.backdrop(0, bottom - 1, state.width, bottom, inks.border)
    if state.activity is not None:
        sheet.add_curve(2, OVERVIEW_BOTTOM - 1, state.activity, inks.busy)


def draw_overview(drawing: Drawing, state: TimelineState, inks: Inks) -> None:
    if state.viewport != state.camera.whole:
        left, right = overview_window(state)
        drawing.overlay(left, 0, right, OVERVIEW_BOTTOM - 1, faded(inks.accent, 60))
        for x in (left, right - 1):
            drawing.overlay(x, 0, x + 1, OVERVIEW_BOTTOM - 1, inks.accent)


def draw_ruler(
    drawing: Drawing,
    state: TimelineState,
    inks: Inks,
    metrics: QFontMetrics,
    pointer_x: float | None,
) -> None:
    taken = (0.0, 0.0)
    if pointer_x is not None:
        text = exact_time(state.time_at(pointer_x) - state.origin_ns)
        taken = draw_tag(drawing, state, pointer_x, RULER_MIDDLE, text, inks, metrics)
    base, marks = marks_of(state)
    for mark in marks:
        x = round(state.x_of(state.origin_ns + mark))
        text = "+" * bool(base) + short_time(mark - base) if mark else "0"
        right = x + 6 + metrics.horizontalAdvance(text)
        if not taken[0] < x < taken[1]:
            drawing.backdrop(x, OVERVIEW_BOTTOM + 4, x + 1, RULER_BOTTOM, inks.busy)
        if right <= state.width and (right < taken[0] or x > taken[1]):
            drawing.text(x + 4, right, RULER_MIDDLE, text, inks.quiet_text)


def draw_tag(
    drawing: Drawing,
    state: TimelineState,
    x: float,
    middle: int,
    text: str,
    inks: Inks,
    metrics: QFontMetrics,
) -> tuple[float, float]:
    """Text on the accent colour, centred on x. Returns its edges."""
    width = metrics.horizontalAdvance(text) + 12
    left = min(max(round(x - width / 2), 0), state.width - width)
    drawing.backdrop(left, middle - 8, left + width, middle + 7, inks.accent)
    drawing.text(left + 6, left + width, middle, text, inks.on_accent)
    return left, left + width


def draw_markers(
    drawing: Drawing,
    state: TimelineState,
    inks: Inks,
    taken: tuple[float, float],
    hint_x: float | None,
) -> None:
    """`taken` is where the strip already has a tag."""
    lefts = [state.x_of(marker.start_ns) for marker in state.markers]
    for marker, left, following in zip(state.markers, lefts, [*lefts[1:], 1e30], strict=False):
        right = state.x_of(marker.end_ns)
        if right < -_MOST_MARKER_TEXT or left > state.width:
            continue
        drawing.overlay(left, LANES_TOP - 3, right, LANES_TOP - 1, marker.colour)
        drawing.overlay(left, RULER_BOTTOM + 2, left + _FLAG_WIDTH, RULER_BOTTOM + 9, marker.colour)
        for x in {round(left), round(right)}:
            drawing.overlay(
                x, RULER_BOTTOM + 2, x + 1, state.board.height, faded(marker.colour, 200)
            )
        start = max(left + _FLAG_WIDTH + 3, min(3, right - _MOST_MARKER_TEXT))
        end = min(start + _MOST_MARKER_TEXT, following - 3, taken[0] if start < taken[1] else 1e30)
        drawing.text(start, end, STRIP_MIDDLE, marker.name[:80], inks.selection)
    if hint_x is not None and not marker_at(state, hint_x):
        drawing.text(hint_x + 8, state.width, STRIP_MIDDLE, tr("marker.hint"), inks.quiet_text)

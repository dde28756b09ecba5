"""Areas, locks, time range analysis, markers and mouse modes."""

from functools import partial

from lanescope.core.trace.view.area import Area
from lanescope.core.trace.view.camera import FIT_MARGIN
from lanescope.widgets.actions import Action
from lanescope.widgets.multi_select import Popup
from lanescope.widgets.timeline.commands.base import Commands
from lanescope.widgets.timeline.marker_dialogs import MarkerList


class Selecting(Commands):
    def actions(self) -> list[Action]:
        canvas, is_open = self.view.canvas, self.is_open

        def is_unlocked() -> bool:
            return is_open() and not self.selection.is_locked

        def can_analyse(span: object) -> bool:
            return bool(span) and is_unlocked() and not canvas.selects_rows

        def chart(name: str, of_gaps: bool) -> Action:
            return Action(
                name, lambda: self.state.chart_wanted.emit(of_gaps), enabled=self.has_slice
            )

        def mode(name: str, icon: str, pans: bool) -> Action:
            choose = partial(self._set_pans, pans)
            return Action(name, choose, (), icon, is_open, lambda: canvas.pans_by_default == pans)

        return [
            Action("clear_selection", self._escape, ("Esc",), enabled=is_open),
            Action(
                "select_all", self._select_all, ("Ctrl+A",), enabled=is_unlocked, within=self.view
            ),
            Action(
                "select_namesakes",
                lambda: self.state.select_namesakes(),
                enabled=lambda: self.has_slice() and is_unlocked(),
            ),
            Action(
                "shade_span",
                self._shade,
                ("M",),
                enabled=lambda: self.has_slice() or self.state.shaded,
            ),
            Action("add_marker", self._add_marker, ("K", "Shift+M"), enabled=is_open),
            Action("marker_list", self._list_markers, (), "marker", is_open),
            Action(
                "lock",
                lambda: self.selection.lock(True),
                enabled=lambda: self.selection.box and is_unlocked(),
            ),
            Action(
                "unlock",
                lambda: self.selection.lock(False),
                enabled=lambda: self.selection.is_locked,
            ),
            Action(
                "analyse_area",
                partial(self._analyse_area, False),
                enabled=lambda: can_analyse(self.selection.box),
            ),
            Action(
                "analyse_and_zoom",
                partial(self._analyse_area, True),
                enabled=lambda: can_analyse(self.selection.box),
            ),
            Action(
                "analyse_slice",
                self._analyse_slice,
                enabled=lambda: can_analyse(self.selection.span),
            ),
            Action(
                "end_analysis",
                lambda: self.selection.analyse(None),
                icon="close",
                enabled=lambda: self.selection.analysis,
            ),
            chart("chart_durations", False),
            chart("chart_gaps", True),
            mode("mode_select", "pointer", False),
            mode("mode_pan", "pan", True),
            Action(
                "mode_rows", self._toggle_rows, (), "rows", is_open, lambda: canvas.selects_rows
            ),
        ]

    def _escape(self) -> None:
        if self.view.search.field.hasFocus():
            self.view.search.field.clear()
            self.view.search.submit()
            self.view.canvas.setFocus()
            return
        self.board.checked, self.state.shaded = [], None
        self.selection.select_area(None)
        self.selection.select(None)
        self.state.lanes_changed.emit()

    def _select_all(self) -> None:
        self.selection.select(None)
        self.selection.select_area(self.state.area(*self.board.extent))

    def _shade(self) -> None:
        span = self.selection.span
        self.state.shaded = None if span == self.state.shaded else span
        self.state.view_changed.emit()

    def _add_marker(self) -> None:
        state, area, canvas = self.state, self.selection.box, self.view.canvas
        pointer = canvas.pointer or canvas.menu_point
        if area:
            state.add_marker(area.start_ns, area.end_ns)
        elif (span := self.selection.span) and self.selection.slice:
            state.add_marker(*span, self.selection.slice.name[:200])
        else:
            time = state.time_at(state.width / 2 if pointer is None else pointer.x())
            state.add_marker(time, time)

    def _list_markers(self) -> None:
        Popup(self.view.buttons["marker_list"], MarkerList(self.state, self.view))

    def _analyse(self, start_ns: int, end_ns: int, zooms: bool) -> None:
        self.selection.analyse(Area(start_ns, end_ns, (), self.board.all_lanes))
        if zooms:
            self.state.show_range(start_ns, end_ns, FIT_MARGIN)

    def _analyse_area(self, zooms: bool) -> None:
        if area := self.selection.box:
            self._analyse(area.start_ns, area.end_ns, zooms)

    def _analyse_slice(self) -> None:
        if span := self.selection.span:
            self._analyse(*span, zooms=True)

    def _set_pans(self, pans: bool) -> None:
        self.view.canvas.pans_by_default = pans
        self.view.canvas.show_cursor()

    def _toggle_rows(self) -> None:
        self.view.canvas.selects_rows = not self.view.canvas.selects_rows
        self._set_pans(False)

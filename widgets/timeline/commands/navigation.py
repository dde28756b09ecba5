"""Zooming, searching, and going from slice to slice."""

from functools import partial

from lanescope.core.trace.view.camera import FIT_MARGIN, Camera
from lanescope.core.trace.view.picking import neighbour
from lanescope.core.trace.view.tree import Node
from lanescope.widgets.actions import Action
from lanescope.widgets.language import tr
from lanescope.widgets.palette import Choice, Palette
from lanescope.widgets.timeline.commands.base import Commands
from lanescope.widgets.timeline.motion import ZOOM
from lanescope.widgets.timeline.search_bar import OPTIONS

_BUTTON_ZOOM_STEPS = 6


class Navigation(Commands):
    def actions(self) -> list[Action]:
        bar, is_open = self.view.search, self.is_open

        def has_matches() -> int:
            return self.state.search.total

        def undo_text() -> str:
            return tr("action.undo_zoom", count=len(self.state.camera.history))

        return [
            Action("search", bar.begin, ("Ctrl+F", "/"), "search", is_open),
            Action("search_next", partial(bar.step, 1), ("F3",), "down", has_matches),
            Action("search_previous", partial(bar.step, -1), ("Shift+F3",), "up", has_matches),
            *map(self._search_option, OPTIONS),
            Action(
                "search_hides_others",
                self._toggle_others,
                icon="hide",
                enabled=has_matches,
                checked=lambda: self.state.search.hides_others,
            ),
            Action("show_find", self.view.find_wanted.emit, (), "table", has_matches),
            Action("find_lane", self._find_lane, ("Ctrl+P",), enabled=is_open),
            Action("zoom_in", partial(self._zoom, 1), ("Ctrl+=", "Ctrl++"), "zoom_in", is_open),
            Action("zoom_out", partial(self._zoom, -1), ("Ctrl+-",), "zoom_out", is_open),
            Action("reset_view", self._reset, ("Ctrl+0", "0"), "reset", self._has_moved),
            Action(
                "undo_zoom",
                self._undo,
                ("Backspace",),
                enabled=lambda: self.state.camera.history,
                text=undo_text,
            ),
            Action("fit_selection", self._fit, ("F", "Shift+Z"), "fit", self._fit_target),
            Action("zoom_to_area", self._zoom_to_area, enabled=self._area_span),
            Action("previous_slice", partial(self._go_along, -1), (",",), enabled=self.has_slice),
            Action("next_slice", partial(self._go_along, 1), (".",), enabled=self.has_slice),
            Action("follow_incoming", partial(self._follow, True), ("[",), enabled=self.has_slice),
            Action("follow_outgoing", partial(self._follow, False), ("]",), enabled=self.has_slice),
        ]

    def _search_option(self, option: str) -> Action:
        def is_on() -> bool:
            return getattr(self.state.search.query, option)

        def toggle() -> None:
            self.state.search.change(text=self.view.search.field.text(), **{option: not is_on()})

        return Action(f"search_{option}", toggle, (), option, self.is_open, is_on)

    def _toggle_others(self) -> None:
        self.state.search.hides_others = not self.state.search.hides_others
        self.state.lanes_changed.emit()

    def _find_lane(self) -> None:
        def go_to(node: Node) -> None:
            self.board.checked = [node]
            self.state.reveal_node(node)

        self.list_lanes(
            lambda nodes: [Choice(node.path(tr), partial(go_to, node)) for node in nodes],
            partial(Palette, self.view.window(), tr("action.find_lane")),
        )

    def _zoom(self, direction: int) -> None:
        self.view.canvas.motion.step(ZOOM, direction * _BUTTON_ZOOM_STEPS)

    def _has_moved(self) -> bool:
        camera = self.state.camera
        return bool(camera.history) or camera.viewport != camera.whole

    def _reset(self) -> None:
        self.view.canvas.motion.stop()
        self.state.steer(Camera.reset)

    def _undo(self) -> None:
        self.view.canvas.motion.stop()
        self.state.steer(Camera.undo)

    def _area_span(self) -> tuple[int, int] | None:
        box = self.selection.box
        return (box.start_ns, box.end_ns) if box else None

    def _fit_target(self) -> tuple[int, int] | None:
        marker = self.selection.marker
        return (
            (marker.start_ns, marker.end_ns) if marker else self.selection.span or self._area_span()
        )

    def _fit(self) -> None:
        if span := self._fit_target():
            self.state.show_range(*span, FIT_MARGIN)

    def _zoom_to_area(self) -> None:
        if span := self._area_span():
            self.state.show_range(*span)

    def _go_along(self, step: int) -> None:
        card, chosen = self.selection.card, self.selection.slice
        if card and chosen:
            found = neighbour(card.node_of(chosen.lane).stack, chosen.id, step)
            if found is not None:
                self.selection.reveal(card, found)

    def _follow(self, incoming: bool) -> None:
        def go() -> None:
            ends = [end for _, end in self.selection.flow_ends(incoming) if end]
            if ends and self.selection.card:
                self.selection.reveal(self.selection.card, ends[0].id)

        self.selection.when_known(go)

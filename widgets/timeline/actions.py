"""The timeline's commands."""

from typing import TYPE_CHECKING

from lanescope.widgets.actions import Action
from lanescope.widgets.timeline.motion import ZOOM

if TYPE_CHECKING:
    from lanescope.widgets.timeline.view import TimelineView

_BUTTON_ZOOM_STEPS = 6
MENU = (
    *("search", "search_next", "search_previous", None),
    *("zoom_in", "zoom_out", "fit_selection", "reset_view", None, "clear_selection"),
)


def timeline_actions(view: "TimelineView") -> list[Action]:
    def is_open() -> bool:
        return bool(view.state.cards)

    def zoom(direction: int) -> None:
        view.canvas.motion.step(ZOOM, direction * _BUTTON_ZOOM_STEPS)

    def reset() -> None:
        view.canvas.motion.stop()
        view.state.reset_view()

    def escape() -> None:
        if view.search.field.hasFocus():
            view.search.field.clear()
            view.canvas.setFocus()
        else:
            view.state.selection.select(None)

    def has_matches() -> int:
        return view.search.total

    return [
        Action("search", view.search.begin, ("Ctrl+F", "/"), "search", is_open),
        Action("search_next", lambda: view.search.step(1), ("F3",), "down", has_matches),
        Action("search_previous", lambda: view.search.step(-1), ("Shift+F3",), "up", has_matches),
        Action("zoom_in", lambda: zoom(1), ("Ctrl+=", "Ctrl++"), "zoom_in", is_open),
        Action("zoom_out", lambda: zoom(-1), ("Ctrl+-",), "zoom_out", is_open),
        Action("reset_view", reset, ("Ctrl+0", "0"), "reset", is_open),
        Action(
            "fit_selection",
            lambda: view.state.fit_selection(),
            ("F", "Shift+Z"),
            "fit",
            lambda: view.state.selection.slice,
        ),
        Action("clear_selection", escape, ("Esc",), "", is_open),
    ]

"""Where the timeline's commands appear. None is a separator."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from lanescope.widgets.actions import ActionTable
from lanescope.widgets.language import tr
from lanescope.widgets.plain import menu_text, shortened
from lanescope.widgets.selection import Selection

_MOST_LINKS = 20
_ZOOM = ("fit_selection", "zoom_to_area", "undo_zoom", "reset_view")
_RANGE = ("lock", "unlock", "analyse_area", "analyse_and_zoom", "analyse_slice", "end_analysis")
_SLICE = ("select_namesakes", "chart_durations", "chart_gaps", "recolour")
_BASE = ("set_base", "clear_base", "base_left", "base_right")
_ALIGN = ("align_left", "align_right", "align_clocks")
_OFFSETS = ("offset", "undo_offset", "redo_offset", "reset_offsets")
_PINS = ("pin", "unpin", "pin_by_name", "unpin_by_name", "unpin_all")
_TREE = ("expand_all", "collapse_all", "hide", "show_all", "merge", "unmerge", "alias")
_TOGGLES = ("python_stacks", "flags", "fit_heights")

MENU_BAR = {
    "timeline": (
        *("search", "search_next", "search_previous", "find_lane", None),
        *(
            "zoom_in",
            "zoom_out",
            *_ZOOM,
            None,
            "flows",
            "mode_select",
            "mode_pan",
            "mode_rows",
            None,
        ),
        *("add_marker", "marker_list", "shade_span"),
    ),
    "selection": (
        *("select_all", "clear_selection", None, "previous_slice", "next_slice"),
        *("follow_incoming", "follow_outgoing", None, *_RANGE, None, *_SLICE, "reset_colours"),
    ),
    "lanes": (
        *("filter", "load_all", "load_group", "show_events", None),
        *_PINS,
        None,
        *_TREE,
        None,
        *_TOGGLES,
    ),
    "align": (*_OFFSETS, None, *_BASE, None, *_ALIGN),
}


def context_menu(
    actions: ActionTable, selection: Selection, on_names: bool, has_group: bool, parent: QWidget
) -> QMenu:
    """Only what applies is offered, so the menu stays short."""
    actions.refresh()
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def add(target: QMenu, *ids: str, greyed: tuple[str, ...] = ()) -> None:
        shown = [each for each in ids if actions[each].isEnabled() or each in greyed]
        actions.fill(target, [None, *shown] if shown and not target.isEmpty() else shown)

    def add_lane_commands(target: QMenu) -> None:
        add(target, "show_events")
        add(target, *_PINS)
        add(
            target, *_TREE, "load_group", greyed=("hide", "show_all", "load_group")[: 2 + has_group]
        )
        add(target, *_TOGGLES)

    if on_names:
        add_lane_commands(menu)
        add(menu, *_OFFSETS)
        return menu
    add(menu, *_ZOOM, greyed=("undo_zoom", "reset_view"))
    add(menu, *_RANGE, "mode_rows")
    _add_links(menu, selection)
    add(menu, *_SLICE, "add_marker", "find_in_communication", "show_in_graph")
    menu.addSeparator()
    alignment = menu.addMenu(tr("menu.time_alignment"))
    for ids in (_ALIGN, _BASE, _OFFSETS):
        add(alignment, *ids, greyed=_ALIGN)
    add_lane_commands(menu.addMenu(tr("menu.lane")))
    return menu


def _add_links(menu: QMenu, selection: Selection) -> None:
    """Its entries are made as it opens: the flows arrive a moment after the slice."""
    if not (card := selection.card) or not selection.slice:
        return
    links = menu.addMenu(tr("menu.jump_to_link"))

    def fill() -> None:
        links.clear()
        for incoming, heading in ((True, tr("menu.from")), (False, tr("menu.to"))):
            ends = [(cat, end) for cat, end in selection.flow_ends(incoming) if end]
            if ends:
                links.addAction(heading).setEnabled(False)
            for cat, end in ends[:_MOST_LINKS]:
                text = menu_text(f"{shortened(end.name, 60)}({shortened(cat, 30)})")
                links.addAction(f"    {text}", partial(selection.reveal, card, end.id))
        if links.isEmpty():
            links.addAction(tr("menu.no_links")).setEnabled(False)

    links.aboutToShow.connect(fill)

"""Where a timeline is looking and what it draws, as saved entries. Any of them may be absent."""

from contextlib import suppress
from typing import Any

from lanescope.core.trace.view.card import Card
from lanescope.core.trace.view.saved import Entries, homes_of, key_of
from lanescope.core.trace.view.viewport import Viewport
from lanescope.widgets.timeline.state import TimelineState

RANGE, _TOP, _RANKS = "view range_ns", "view top", "view ranks"
_LANE_FILTER, _FLOWS = "view lane_filter", "view flows"
_SWITCHES = ("hides_python_stacks", "hides_flags", "fits_heights")


def describe(state: TimelineState, home: Card) -> Entries:
    board, viewport = state.board, state.viewport
    edges = [viewport.time_at(edge) - home.run_shift for edge in (0, 1)]
    top = next(board.main.visible(), None) if board.main.scroll else None
    return {
        RANGE: [] if viewport == state.camera.whole else edges,
        _TOP: [homes_of(top.node)[0], key_of(top.node), top.ceiling - top.top] if top else [],
        _RANKS: sorted({card.trace.rank for card in state.cards if card.trace.rank is not None}),
        _LANE_FILTER: sorted(board.lane_filter),
        _FLOWS: sorted(state.flows.shown),
        **{f"view {name}": getattr(board, name) for name in _SWITCHES},
    }


def restore_choices(state: TimelineState, entries: Entries) -> None:
    """What holds whichever ranks are there."""
    for name in _SWITCHES:
        setattr(state.board, name, entries.get(f"view {name}") is True)
    state.board.lane_filter = set(map(str, _list(entries, _LANE_FILTER)))
    state.flows.show(set(map(str, _list(entries, _FLOWS))))
    state.restack()
    state.load([source for source in state.unloaded if source.rank in _list(entries, _RANKS)])


def restore_place(state: TimelineState, home: Card, entries: Entries) -> None:
    """What shifts as ranks arrive."""
    camera, pane = state.camera, state.board.main
    camera.viewport = camera.whole
    with suppress(TypeError, ValueError, OverflowError):
        start, end = (int(edge) + home.run_shift for edge in _list(entries, RANGE))
        camera.viewport = Viewport.around(start, end).within(camera.limits)
    state.rearrange()
    with suppress(TypeError, ValueError, OverflowError):
        fingerprint, key, hidden_part = _list(entries, _TOP)
        for node in pane.nodes:
            if fingerprint in homes_of(node) and key_of(node) == key:
                pane.scroll_to(node, int(hidden_part))
                break
    state.lanes_changed.emit()


def _list(entries: Entries, key: str) -> list[Any]:
    value = entries.get(key)
    return value if isinstance(value, list) else []

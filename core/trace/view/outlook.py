"""Where a timeline is looking and what it draws, as saved entries. Any of them may be absent."""

from contextlib import suppress

from lanescope.core.trace.view.board import Board
from lanescope.core.trace.view.camera import Camera
from lanescope.core.trace.view.card import Card
from lanescope.core.trace.view.saved import Entries, homes_of, listed, listed_texts
from lanescope.core.trace.view.viewport import Viewport

RANGE, RANKS, FLOWS = "view range_ns", "view ranks", "view flows"
_TOP, _LANE_FILTER = "view top", "view lane_filter"
_SWITCHES = ("hides_python_stacks", "hides_flags", "fits_heights")


def describe(board: Board, camera: Camera, flows: set[str], home: Card) -> Entries:
    edges = [camera.viewport.time_at(edge) - home.run_shift for edge in (0, 1)]
    top = next(board.main.visible(), None) if board.main.scroll else None
    return {
        RANGE: [] if camera.viewport == camera.whole else edges,
        _TOP: [homes_of(top.node)[0], top.node.key, top.ceiling - top.top] if top else [],
        RANKS: sorted({card.trace.rank for card in board.cards if card.trace.rank is not None}),
        _LANE_FILTER: sorted(board.lane_filter),
        FLOWS: sorted(flows),
        **{f"view {name}": getattr(board, name) for name in _SWITCHES},
    }


def restore_choices(board: Board, entries: Entries) -> bool:
    """Returns whether any has changed."""
    choices: Entries = {name: entries.get(f"view {name}") is True for name in _SWITCHES}
    choices["lane_filter"] = set(listed_texts(entries, _LANE_FILTER))
    is_news = any(getattr(board, name) != choice for name, choice in choices.items())
    vars(board).update(choices)
    return is_news


def restore_range(camera: Camera, home: Card, entries: Entries) -> None:
    camera.viewport = camera.whole
    with suppress(TypeError, ValueError, OverflowError):
        start, end = (int(edge) + home.run_shift for edge in listed(entries, RANGE))
        camera.viewport = Viewport.around(start, end).within(camera.limits)


def restore_scroll(board: Board, entries: Entries) -> None:
    with suppress(TypeError, ValueError, OverflowError):
        fingerprint, key, hidden_part = listed(entries, _TOP)
        for node in board.main.nodes:
            if fingerprint in homes_of(node) and node.key == key:
                board.main.scroll_to(node, int(hidden_part))
                break

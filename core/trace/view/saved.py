"""What the user made on a timeline, as flat entries filed under each rank's fingerprint.

Entries hold times and lane names, never row numbers. A save writes only the entries that changed,
so two instances on one profile keep each other's work.
"""

import json
import re
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Any

from lanescope.core.errors import RefusedError
from lanescope.core.stored import VERSION, StoredFile, write_atomically
from lanescope.core.trace.view import merging
from lanescope.core.trace.view.board import Board
from lanescope.core.trace.view.card import Card
from lanescope.core.trace.view.markers import Marker
from lanescope.core.trace.view.offsets import bounded
from lanescope.core.trace.view.tree import CARD, PROCESS, Node

Entries = dict[str, Any]
_KIND = "lanescope-view"
_FINGERPRINT = re.compile(r"[0-9a-f]{32}")
_MARKER = "marker "
_EDGES = ("start", "end")
_LARGEST_FILE = 64 << 20
# As much as a text field takes.
_LONGEST_NAME = 32767
# The paths of added captures. They stay on this machine: a colleague's file must not open any.
CAPTURES = "captures"


def listed(entries: Entries, key: str) -> list[Any]:
    value = entries.get(key)
    return value if isinstance(value, list) else []


def listed_texts(entries: Entries, key: str) -> list[str]:
    return [each for each in listed(entries, key) if isinstance(each, str)]


def stored_view(fingerprint: str) -> StoredFile:
    return StoredFile(f"views/{fingerprint}")


def save_changes(file: StoredFile, before: Entries, after: Entries) -> None:
    def change(content: Entries) -> None:
        for key in before.keys() - after.keys():
            content.pop(key, None)
        content.update({key: value for key, value in after.items() if before.get(key) != value})

    file.update(change)


def export_views(path: Path, views: dict[str, Entries]) -> None:
    write_atomically(path, {"version": VERSION, "kind": _KIND, "ranks": _shareable(views)})


def _shareable(views: dict[str, Entries]) -> dict[str, Entries]:
    return {
        fingerprint: {k: value for k, value in entries.items() if k not in ("version", CAPTURES)}
        for fingerprint, entries in views.items()
    }


def read_views(path: Path) -> dict[str, Entries]:
    """What `export_views` wrote. Raises RefusedError."""
    try:
        with path.open("rb") as file:
            content = json.loads(file.read(_LARGEST_FILE))
        if content["kind"] == _KIND and content["version"] > VERSION:
            raise RefusedError(path, "newer_view")
        views = _shareable(content["ranks"])
        is_ours = (content["kind"], content["version"]) == (_KIND, VERSION)
        if not is_ours or not all(map(_FINGERPRINT.fullmatch, views)):
            raise ValueError(path)
    except OSError as error:
        raise RefusedError.unreadable(path, error) from error
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise RefusedError(path, "not_a_view") from error
    return views


def homes_of(node: Node) -> list[str]:
    """The fingerprints that a node is filed under. Any rank of a host may be the first to come."""
    return [each.card.fingerprint for each in (node.children if node.level < CARD else [node])]


def collapsed_key(card: Card) -> str:
    return f"collapsed {card.root.key}"


def run_shifts(board: Board) -> dict[str, int]:
    """Saved times leave them out, since they depend on what else is open."""
    return {card.fingerprint: card.run_shift for card in board.cards}


def number_pins(pins: list[Node], places: dict[Node, int]) -> dict[Node, int]:
    """Reuses the places that they had, which leaves room for pins of ranks that are not open."""
    free, numbered, place = iter(sorted(places[pin] for pin in pins if pin in places)), {}, -1
    for pin in pins:
        place = numbered[pin] = max(next(free, 0), place + 1)
    return numbered


def describe(board: Board, markers: list[Marker], pins: dict[Node, int]) -> dict[str, Entries]:
    """Only what differs from a fresh timeline."""
    views: defaultdict[str, Entries] = defaultdict(dict)
    for node in board.nodes():
        if node.hidden or node.offset or node.collapsed != node.starts_collapsed:
            facts = {"hidden": node.hidden or None, "offset": node.offset or None}
            facts["collapsed"] = None if node.collapsed == node.starts_collapsed else node.collapsed
            own = {f"{fact} {node.key}": v for fact, v in facts.items() if v is not None}
            for home in homes_of(node):
                views[home] |= own
    for pin, place in pins.items():
        for home in homes_of(pin):
            views[home][f"pin {pin.key}"] = place
    for card in board.cards:
        entries, root = views[card.fingerprint], card.root.key
        if card.alias:
            entries[f"alias {root}"] = card.alias
        if card in board.card_filter:
            entries[f"filter {root}"] = True
        merges = [[each.key for each in node.merges] for node in card.root.walk() if node.merges]
        if merges or card.graph_streams:
            entries[f"merges {root}"] = merges
    shifts = run_shifts(board)
    for marker in markers:
        views[marker.home][_MARKER + marker.id] = {
            "start_ns": marker.start_ns - shifts[marker.home],
            "end_ns": marker.end_ns - shifts[marker.home],
            "name": marker.name,
            "colour": f"#{marker.colour & 0xFFFFFF:06x}",
        }
    return dict(views)


def restore_card(board: Board, card: Card, entries: Entries) -> dict[Node, int]:
    """Returns the card's pins with their places. Entries of the wrong type are passed over."""

    def entry(fact: str, key: str, default: Any) -> Any:
        value = entries.get(f"{fact} {key}")
        return value if type(value) is type(default) else default

    root = card.root.key
    card.alias = entry("alias", root, "")[:_LONGEST_NAME]
    if entry("filter", root, False):
        board.card_filter.add(card)
    for node in [node for node in card.root.walk() if node.merges]:
        merging.unmerge(node)
    for streams in _merges(card, entries.get(f"merges {root}")):
        if len(streams) > 1 and not merging.merge_refusal(streams):
            merging.merge([stream.merged_into or stream for stream in streams])
    pins, hosts = {}, [host for host in card.root.ancestors() if host.card is card]
    for node in (*hosts, *card.root.walk()) if entries else ():
        key = node.key
        node.hidden = entry("hidden", key, False)
        node.collapsed = entry("collapsed", key, node.starts_collapsed)
        node.offset = bounded(entry("offset", key, 0)) if CARD <= node.level <= PROCESS else 0
        if (place := entry("pin", key, -1)) >= 0 and not node.merged_into:
            pins[node] = place
    return pins


def _merges(card: Card, saved: object) -> list[list[Node]]:
    if not isinstance(saved, list):
        return card.graph_streams
    groups = (set(map(str, group)) for group in saved if isinstance(group, list))
    found = (map(card.nodes_by_key.get, keys) for keys in groups)
    return [[node for node in nodes if node and node.is_stream] for nodes in found]


def restore_markers(card: Card, entries: Entries) -> list[Marker]:
    markers = []
    for key, value in entries.items():
        if key.startswith(_MARKER):
            with suppress(KeyError, TypeError, ValueError, OverflowError):
                start, end = sorted(int(value[f"{at}_ns"]) + card.run_shift for at in _EDGES)
                colour = 0xFF000000 | int(value["colour"][1:7], 16) & 0xFFFFFF
                name, identity = str(value["name"])[:_LONGEST_NAME], key.removeprefix(_MARKER)
                if -(2**63) < start <= end < 2**63:
                    markers.append(Marker(start, end, name, colour, card.fingerprint, identity))
    return markers

"""Draws one open scope, given the sizes of the open scopes in it."""

from collections.abc import Callable, Mapping

import numpy as np

from lanescope.core.graph.hierarchy import NOTHING
from lanescope.core.graph.layout.contents import Contents
from lanescope.core.graph.layout.drawing import (
    Boxes,
    Drawing,
    Links,
    Routes,
    Sort,
    Style,
    Tags,
    joined,
    rects_around,
    texts,
)
from lanescope.core.graph.layout.layering import Layering
from lanescope.core.graph.layout.lettering import Font, Lettering
from lanescope.core.graph.layout.placing import Placement, Sizes
from lanescope.core.graph.layout.stand_ins import TAG_HEIGHT, stand_ins
from lanescope.core.native.compiler import Array

HEADER, PADDING = 28, 8
# Beside a scope's label, for the sign that opens and closes it.
SIGN_ROOM = 18
_LINE, _CAPTION_LINE, _TEXT_MARGIN, _NARROWEST, _PORT = 28, 14, 12, 56, 10
# Widths come in steps, so that scopes which differ only in their numbers share a layout.
_WIDTH_STEP = 8
_LABEL_PADDING = 8


def draw_scope(
    contents: Contents,
    opened: Mapping[int, Drawing],
    lettering: Lettering,
    place: Callable[[Layering, Sizes], Placement],
) -> Drawing:
    children, layering = contents.children, contents.layering
    count, is_level = len(children), lettering.hierarchy.graph.is_pipeline
    is_open = np.array([child in opened for child in children.tolist()], np.bool_)
    captions = lettering.captions(children)
    extents = closed_sizes(children, captions, lettering)
    # A pipeline's edges run through the middle, so its boxes have as much room below as above.
    frame = HEADER + (HEADER if is_level else PADDING)
    for index in np.flatnonzero(is_open).tolist():
        inner = opened[children[index]]
        extents[index] = max(extents[index, 0], inner.width + 2 * PADDING), inner.height + frame
    beside = stand_ins(contents, is_open, lettering)
    labels = lettering.wire_labels(contents.firsts, contents.counts)
    label_widths = lettering.widths(labels, Font.SMALL)
    has_port = np.array(
        [layering.nodes[-2] in layering.uppers, layering.nodes[-1] in layering.lowers]
    )
    label_sizes = np.column_stack([label_widths + _LABEL_PADDING, np.full(len(labels), TAG_HEIGHT)])
    sizes = np.vstack(
        [extents, np.outer(has_port, [_PORT, _PORT]), label_sizes * (label_widths > 0)[:, None]]
    )
    lefts, rights, stacks = np.zeros((3, len(sizes)))
    ports = np.zeros((len(sizes), 2))
    ports[:count] = np.nan
    lefts[:count], rights[:count], stacks[:count] = beside.room(count)
    for index in np.flatnonzero(is_open).tolist():
        ports[index] = opened[children[index]].ports
    if is_level:  # laid out on its side, and turned over its diagonal
        aside = np.maximum(stacks - sizes[:, 1], 0) / 2
        lengths = sizes[:, 0] + 2 * np.maximum(lefts, rights)
        turned = place(layering, Sizes(sizes[:, 1], sizes[:, 0], aside, aside, lengths, *ports.T))
        swapped = turned.points[:, [1, 0, 3, 2, 5, 4, 7, 6]]
        placed = Placement(turned.height, turned.width, turned.ys, turned.xs, swapped)
    else:
        placed = place(layering, Sizes(sizes[:, 0], sizes[:, 1], lefts, rights, stacks, *ports.T))
    across = placed.ys - placed.height / 2 if is_level else placed.xs - placed.width / 2
    inlet, outlet = across[count : count + 2][has_port][[0, -1]] if has_port.any() else (0, 0)
    rects = rects_around(placed.xs, placed.ys, sizes[:, 0], sizes[:, 1])

    tags, links, routes = beside.beside(rects[:count])
    first, wire_count = len(links.styles), len(labels)
    to_labels = first + len(layering.uppers) - 2 * wire_count + np.arange(wire_count)
    small = Tags(
        rects[count:],
        np.repeat([Sort.PORT, Sort.EDGE_LABEL], [2, wire_count]),
        np.full(2 + wire_count, NOTHING),
        np.append([NOTHING, NOTHING], to_labels),
        texts(["", "", *labels]),
    )
    is_seen = sizes[count:, 0] > 0
    edges, wires = contents.edges, contents.wires
    ropes = Routes(edges, first + layering.rope_starts[wires], first + layering.rope_ends[wires])
    ends = (Routes(edges, at, at + 1) for at in (to_labels[wires], to_labels[wires] + wire_count))
    styles = _styles(layering, lettering.hierarchy.edges.is_control[contents.firsts])
    return Drawing(
        placed.width,
        placed.height,
        Boxes(rects[:count], children, is_open, texts(captions)),
        joined([tags, Tags(*(column[is_seen] for column in small))]),
        joined([links, Links(placed.points, styles | Style.LEVEL * is_level)]),
        joined([routes, ropes, *ends]),
        (inlet, outlet),
    )


def origin_in(rect: Array, inner: Drawing) -> Array:
    """Where a scope's own drawing starts within its open box."""
    return np.array([(rect[0] + rect[2] - inner.width) / 2, rect[1] + HEADER])


def closed_sizes(children: Array, captions: list[str], lettering: Lettering) -> Array:
    hierarchy = lettering.hierarchy
    labels = texts([hierarchy.labels[child] for child in children.tolist()])
    is_scope, widths = hierarchy.is_scope[children], np.zeros(len(children))
    widths[is_scope] = lettering.widths(labels[is_scope].tolist(), Font.SCOPE) + 2 * SIGN_ROOM
    widths[~is_scope] = lettering.widths(labels[~is_scope].tolist(), Font.LABEL)
    caption_widths = lettering.widths(captions, Font.SMALL)
    widths = np.maximum(np.maximum(widths, caption_widths) + 2 * _TEXT_MARGIN, _NARROWEST)
    widths = np.ceil(widths / _WIDTH_STEP) * _WIDTH_STEP
    return np.column_stack([widths, _LINE + _CAPTION_LINE * (caption_widths > 0)])


def _styles(layering: Layering, is_control: Array) -> Array:
    is_box = np.zeros(len(layering.layers), np.bool_)
    is_box[layering.nodes[:-2]] = True
    is_back = layering.is_back[layering.carried]
    arrows = np.where(
        is_back,
        is_box[layering.uppers] * Style.ARROW_AT_START,
        is_box[layering.lowers] * Style.ARROW_AT_END,
    )
    return arrows | is_back * Style.BACK | is_control[layering.carried]

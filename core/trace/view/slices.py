"""Paints rows of slices as lines of texels, one texel a pixel.

A pixel takes the colour of its longest slice, and is paler the more of it is idle. Whatever
touches a pixel shows, however short.
"""

from typing import Annotated, NamedTuple

import numpy as np

from lanescope.core.native.compiler import I32, Array, OutI32, inlined, kernel, writes
from lanescope.core.native.sorting import first_above
from lanescope.core.trace.view.rows import (
    Requests,
    RowData,
    Scale,
    entries_for,
    first_after,
    time_at,
)

Texels = Annotated[Array, writes(np.uint32, 2)]
# A slice with room for text, or an instant with room for a marker.
LABEL = np.dtype([(name, "i4") for name in ("line", "left", "right", "slice", "name")])
_Labels = Annotated[Array, writes(LABEL)]

_FAINTEST, _EDGE, _OPAQUE = 150, 110, 256
_EDGED_WIDTH = 4
# More entries than this in one pixel are passed over.
_MOST_PER_PIXEL = 24


class Colours(NamedTuple):
    """Colours are 0xAARRGGBB."""

    of_name: Annotated[Array, writes(np.uint16)]
    palette: Annotated[Array, writes(np.uint32)]
    background: int
    # Out of 256. Less while a search dims all but its matches.
    strength: int


@inlined
def _blend(colour: int, background: int, strength: int) -> int:
    rest = _OPAQUE - strength
    red_blue = ((colour & 0xFF00FF) * strength + (background & 0xFF00FF) * rest) >> 8
    green = ((colour & 0xFF00) * strength + (background & 0xFF00) * rest) >> 8
    return 0xFF000000 | red_blue & 0xFF00FF | green & 0xFF00


@inlined
def _colour_of(colours: Colours, name: int) -> int:
    # Clamped, so that a damaged index cannot make us read outside the table.
    return colours.palette[colours.of_name[min(name & 0xFFFFFFFF, len(colours.of_name) - 1)]]


@inlined
def _shade(colours: Colours, name: int, strength: int) -> int:
    return _blend(_colour_of(colours, name), colours.background, strength * colours.strength >> 8)


@inlined
def _fill(texels: Array, line: int, low: int, high: int, colour: int) -> None:
    for pixel in range(np.uint64(low), np.uint64(high)):
        texels[np.uint64(line), pixel] = colour


@inlined
def _extent(
    data: RowData, coarse: bool, index: int, origin: int, scale: Scale
) -> tuple[float, float]:
    if coarse:
        start, end = data.slice_buckets[index].start, data.slice_buckets[index].end
    else:
        start, end = data.start[index], data.start[index] + data.dur[index]
    left = (start - origin - scale.fraction) / scale.ns_per_pixel
    return left, (end - origin - scale.fraction) / scale.ns_per_pixel


@inlined
def _pixels(left: float, right: float, width: int) -> tuple[int, int]:
    """The first and last pixel that an extent touches."""
    first = int(max(left, 0.0))
    return first, max(first, int(np.ceil(min(right, width))) - 1)


@inlined
def _seek(data: RowData, coarse: bool, low: int, high: int, time: int) -> int:
    """The first entry that can reach past `time`."""
    return max(first_after(data.start, data.slice_buckets, coarse, low, high, time) - 1, low)


@kernel
def paint_slices(
    data: RowData,
    requests: Requests,
    scale: Scale,
    colours: Colours,
    label_width: int,
    texels: Texels,
    labels: _Labels,
) -> int:
    """Returns the number of labels. A `label_width` below 0 asks for marks that far apart."""
    width, label_count = texels.shape[1], 0
    for request in requests:
        line, origin = request.line, request.origin
        coarse, index, high = entries_for(data, request.row, scale)
        index = _seek(data, coarse, index, high, time_at(origin, scale, 0))
        pixel, crowd, cover, best, best_name, marked = -1, 0, 0.0, 0.0, 0, label_width
        while index < high:
            left, right = _extent(data, coarse, index, origin, scale)
            if left >= width:
                break
            if coarse:
                bucket = data.slice_buckets[index]
                name, longest_id = bucket.name, bucket.longest
                busy = bucket.busy / scale.ns_per_pixel
                longest = bucket.longest_dur / scale.ns_per_pixel
            else:
                name, longest_id = data.name[index], index
                busy = longest = right - left
            index += 1
            if left < 0 and right <= 0:
                continue
            is_edged = longest >= _EDGED_WIDTH and right <= width
            # An edge takes a whole pixel, which the next slice then leaves alone.
            first, last = _pixels(left, np.floor(right) if is_edged else right, width)
            if first != pixel:
                pixel, crowd, cover, best = first, 0, 0.0, -1.0
            share = min(busy, first + 1 - max(left, 0.0))
            cover += share
            if min(longest, share) > best:
                best, best_name = min(longest, share), name
            strength = _FAINTEST + int(min(cover, 1.0) * (_OPAQUE - _FAINTEST))
            texels[line, first] = _shade(colours, best_name, strength)
            crowd += 1
            if last > first:
                _fill(texels, line, first + 1, last, _shade(colours, name, _OPAQUE))
                pixel, crowd, cover, best_name = last, 0, min(busy, right - last, 1.0), name
                best, strength = cover, _FAINTEST + int(cover * (_OPAQUE - _FAINTEST))
                texels[line, last] = _shade(colours, name, _EDGE if is_edged else strength)
            elif crowd == _MOST_PER_PIXEL and index < high:
                index = _seek(data, coarse, index, high, time_at(origin, scale, pixel + 1))
                cover = min(cover, 1.0)

            has_room = last - first >= label_width > 0 or first - marked >= -label_width > 0
            if has_room and label_count < len(labels):
                label = labels[label_count]
                label.line, label.left, label.right = line, first, last + 1
                label.slice, label.name = longest_id, name
                label_count, marked = label_count + 1, first
    return label_count


@kernel
def paint_busy(
    data: RowData, requests: Requests, scale: Scale, colour: int, skips: OutI32, texels: Texels
) -> None:
    """Marks where anything runs. The rows share a line, and pass over what it already shows.

    `skips` starts as zeros. It learns for a pixel how far the line is marked from there on.
    """
    width = texels.shape[1]
    for request in requests:
        line, origin = request.line, request.origin
        coarse, index, high = entries_for(data, request.row, scale)
        pixel, sought = 0, -1
        while index < high:
            begin = pixel
            while pixel < width and texels[line, pixel] == colour:
                pixel = max(pixel + 1, skips[pixel])
            skips[begin] = pixel
            if pixel == width:
                break
            if pixel > sought:
                index = _seek(data, coarse, index, high, time_at(origin, scale, pixel))
            left, right = _extent(data, coarse, index, origin, scale)
            if left >= width:
                break
            index, sought = index + 1, pixel
            if left >= 0 or right > 0:
                first, last = _pixels(left, right, width)
                _fill(texels, line, max(first, min(pixel, last)), last + 1, colour)
                pixel = max(pixel, last)


@kernel
def paint_matches(
    data: RowData, requests: Requests, scale: Scale, colours: Colours, ids: I32, texels: Texels
) -> None:
    """Paints chosen slices, given in ascending order, at full strength over the others."""
    width = texels.shape[1]
    for request in requests:
        row, origin = data.rows[request.row], request.origin
        row_end = row.first + row.count
        index = _seek(data, False, row.first, row_end, time_at(origin, scale, 0))
        at = first_above(ids, 0, len(ids), index - 1)
        high = first_above(ids, at, len(ids), row_end - 1)
        while at < high:
            left, right = _extent(data, False, ids[at], origin, scale)
            if left >= width:
                break
            colour = _colour_of(colours, data.name[ids[at]])
            at += 1
            if left < 0 and right <= 0:
                continue
            is_edged = right - left >= _EDGED_WIDTH and right <= width
            first, last = _pixels(left, np.floor(right) if is_edged else right, width)
            _fill(texels, request.line, first, last + 1, colour)
            if is_edged:
                texels[request.line, last] = _blend(colour, colours.background, _EDGE)
            # On to the last match that starts in this pixel, which may be a long one.
            limit, step = time_at(origin, scale, last + 1), 1
            while step:
                ahead = at + step < high and data.start[ids[at + step]] <= limit
                at, step = (at + step, 2 * step) if ahead else (at, step // 2)

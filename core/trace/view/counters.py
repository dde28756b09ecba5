"""Paints counter series as lines of texels that hold heights.

Red is the top of the filled part and green its bottom, from 0 to 255 up the lane. The fill runs
from zero to the extremes within the pixel, so that no spike is lost.
"""

from lanescope.core.native.compiler import F64, Array, inlined, kernel
from lanescope.core.trace.view.rows import (
    Requests,
    RowData,
    Scale,
    entries_for,
    first_after,
    start_of,
    time_at,
)
from lanescope.core.trace.view.slices import Texels

# A top below its bottom.
NO_VALUE = 0xFF00FF00


@inlined
def _texel(low: float, high: float, floor: float, ceiling: float) -> int:
    # Halved, since the range of two finite values can overflow.
    span = ceiling / 2 - floor / 2 if ceiling > floor else 1.0
    top = int((max(high, 0.0) / 2 - floor / 2) / span * 255 + 0.5)
    bottom = int((min(low, 0.0) / 2 - floor / 2) / span * 255 + 0.5)
    return 0xFF000000 | top << 16 | bottom << 8


@inlined
def _values(data: RowData, coarse: bool, index: int) -> tuple[float, float, float]:
    if coarse:
        bucket = data.sample_buckets[index]
        return bucket.low, bucket.high, bucket.last
    value = data.sample_value[index]
    return value, value, value


@kernel
def paint_counters(
    data: RowData,
    requests: Requests,
    scale: Scale,
    floors: F64,
    ceilings: F64,
    last_ns: int,
    texels: Texels,
) -> None:
    """Each request's range must include zero. The last value holds until `last_ns`."""
    starts: Array = data.sample_time
    for k in range(len(requests)):
        line, origin = requests[k].line, requests[k].origin
        coarse, first, high = entries_for(data, requests[k].row, scale)
        before = time_at(origin, scale, 0)
        index = first_after(starts, data.sample_buckets, coarse, first, high, before)
        held, steady = 0.0, NO_VALUE
        if index > first:
            held = _values(data, coarse, index - 1)[2]
            steady = _texel(held, held, floors[k], ceilings[k])
        for pixel in range(texels.shape[1]):
            limit, texel = time_at(origin, scale, pixel + 1), steady
            if index < high and start_of(starts, data.sample_buckets, coarse, index) <= limit:
                low = top = held
                while (
                    index < high and start_of(starts, data.sample_buckets, coarse, index) <= limit
                ):
                    least, most, held = _values(data, coarse, index)
                    low, top = min(low, least), max(top, most)
                    index += 1
                texel = _texel(low, top, floors[k], ceilings[k])
                steady = _texel(held, held, floors[k], ceilings[k])
            texels[line, pixel] = texel if before < last_ns else NO_VALUE
            before = limit

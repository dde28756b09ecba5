"""The painted texels, against the plain answer for each pixel."""

import random
from fractions import Fraction
from math import ceil, floor

import numpy as np
import pytest

from lanescope.core.trace.view.colours import colour_tables
from lanescope.core.trace.view.counters import NO_VALUE, paint_counters
from lanescope.core.trace.view.picking import slice_between
from lanescope.core.trace.view.rows import REQUEST, RowData, Scale
from lanescope.core.trace.view.slices import (
    LABEL,
    Colours,
    paint_busy,
    paint_matches,
    paint_slices,
)
from lanescope.core.trace.view.stacks import Stack
from tests.traces import complete, event, index_here, write_trace

WIDTH, WHITE, EPOCH = 200, 0xFFFFFFFF, 1_750_000_000_000_000_000


def micros(ns):
    return f"{ns // 1000}.{ns % 1000:03}"


def bursts(chance, count):
    """Disjoint (start, end) pairs whose lengths and gaps span six orders of magnitude."""
    time = EPOCH
    for _ in range(count):
        start = time + int(10 ** (chance.random() ** 6 * 7)) - 1
        time = start + int(10 ** (chance.random() ** 6 * 6)) - 1
        yield start, time


def views(chance, spans):
    for power in range(-3, 24):
        yield chance.choice(spans)[0] - chance.randrange(1 + int(2.0**power * WIDTH)), 2.0**power


def touched(spans, origin, ns_per_pixel):
    pixels = set()
    for start, end in spans:
        left, right = ((time - origin) / Fraction(ns_per_pixel) for time in (start, end))
        if left >= 0 or right > 0:
            last = max(floor(left), ceil(right) - 1)
            pixels.update(range(max(floor(left), 0), min(last + 1, WIDTH)))
    return pixels


def requests(rows, origin):
    return np.array([(row, 0, origin) for row in rows], REQUEST)


def painted(paint):
    texels = np.full((1, WIDTH), WHITE, np.uint32)
    paint(texels)
    return set(np.flatnonzero(texels[0] != WHITE).tolist())


@pytest.mark.parametrize("case", range(3))
def test_busy_pixels_show_and_idle_ones_do_not_at_every_zoom(tmp_path, case):
    chance = random.Random(case)
    lanes = [list(bursts(chance, 1500)) for _ in range(2)]
    events = [
        complete(f"n{start % 5}", micros(start), micros(end - start), tid=tid)
        for tid, spans in enumerate(lanes)
        for start, end in spans
    ]
    trace = index_here(write_trace(tmp_path, events))
    assert trace.columns.rows["level_count"][0] > 2
    data, colours = RowData.of(trace), Colours(*colour_tables(trace, {}), WHITE, 256)
    row = trace.columns.rows[0]
    ids = np.arange(row["count"], dtype=np.int32)
    spans = [(s.start_ns, s.end_ns) for s in map(trace.slice, ids.tolist())]
    for origin, step in views(chance, spans):
        scale, one, labels = Scale(0.0, step), requests([0], origin), np.empty(WIDTH, LABEL)
        every = requests(range(len(trace.columns.rows)), origin)
        skips = np.zeros(WIDTH, np.int32)
        # A wide slice may give up the pixel that it ends in.
        ends = {int((end - origin) // step) for start, end in spans if end - start >= 4 * step}
        wanted = touched(spans, origin, step)
        shown = painted(lambda out: paint_slices(data, one, scale, colours, 9, out, labels))  # noqa: B023
        assert wanted - ends <= shown <= wanted
        shown = painted(lambda out: paint_matches(data, one, scale, colours, ids[::7].copy(), out))  # noqa: B023
        assert touched(spans[::7], origin, step) - ends <= shown <= wanted
        shown = painted(lambda out: paint_busy(data, every, scale, 0, skips, out))  # noqa: B023
        assert shown == touched(lanes[0] + lanes[1], origin, step)


def test_a_pixel_takes_the_colour_of_its_longest_slice(tmp_path):
    events = [complete("Free", n, 0.1) for n in range(500)] + [complete("Computing", 500, 500)]
    trace = index_here(write_trace(tmp_path, events))
    texels, labels = np.zeros((1, 1), np.uint32), np.empty(1, LABEL)
    colours = Colours(*colour_tables(trace, {"Free": 0, "Computing": 0xFF}), 0, 256)
    paint_slices(RowData.of(trace), requests([0], 0), Scale(0.0, 2e6), colours, 0, texels, labels)
    assert texels[0, 0] & 0xFF > 128
    assert (
        trace.slice(slice_between(Stack(RowData.of(trace), 0, 1), 0, 0, 2_000_000)).name
        == "Computing"
    )


def test_no_counter_spike_is_lost_at_any_zoom(tmp_path):
    spike = 7777
    events = [event("C", "c", n, args={"v": 100 if n == spike else 1}) for n in range(1, 20_000)]
    trace = index_here(write_trace(tmp_path, events))
    for power in range(5, 26):
        step, texels = 2.0**power, np.zeros((1, WIDTH), np.uint32)
        wanted, ranges = requests([0], spike * 1000 - int(50.5 * step)), np.array([[0.0], [100.0]])
        last_ns = trace.manifest.last_ns
        paint_counters(RowData.of(trace), wanted, Scale(0.0, step), *ranges, last_ns, texels)
        tops = texels[0] >> 16 & 0xFF
        assert np.flatnonzero(tops == 255)[0] in (49, 50)
        assert set(tops[85:].tolist()) <= {0, 3}
    assert texels[0, 0] == texels[0, -1] == NO_VALUE

"""Slice colours. A name has the same one in every trace, and all are light enough for dark text."""

from collections.abc import Mapping

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.trace.model import Trace

# They differ in lightness as well as hue, and none relies on telling red from green.
BY_NAME = (
    *(0xFF7FB2E5, 0xFFF2A477, 0xFFE9D77F, 0xFFF5B3C4, 0xFF9BD9F5, 0xFF5FC4A8),
    *(0xFFBFCF6A, 0xFFB7A3E3, 0xFFD9B38C, 0xFFA5E0C4, 0xFFDB93C0, 0xFF9DA9F0),
    *(0xFFF7C56B, 0xFF6FC3D1, 0xFFC9CFF2, 0xFFEE9690),
)
# Overlap Analysis, where the colour carries the meaning.
FIXED = {
    "Computing": 0xFF5FA8E8,
    "Communication": 0xFFF0D264,
    "Communication(Not Overlapped)": 0xFFEE8455,
    "Memory(Not Overlapped)": 0xFFB7A3E3,
    "Free": 0xFFC8CCD2,
}
# For flows and markers, which lie over slices and must stand out in both themes.
STRONG = (
    *(0xFFD6246E, 0xFF1E7FE0, 0xFFE07B00, 0xFF0F9D78, 0xFF8E5BE0),
    *(0xFFA08A00, 0xFF00A0B8, 0xFFB5563A, 0xFF7A8699, 0xFFD050D0),
)


def colour_tables(trace: Trace, chosen: Mapping[str, int]) -> tuple[Array, Array]:
    """For each entry of the string table a place in the palette; and the palette."""
    places, named = (trace.columns.text_hash % len(BY_NAME)).astype(np.uint16), {**FIXED, **chosen}
    for index, name in enumerate(named, len(BY_NAME)):
        if (found := trace.text_id(name)) is not None:
            places[found] = index
    return places, np.array([*BY_NAME, *named.values()], np.uint32)


def is_dark(colours: Array) -> Array:
    return 3 * (colours >> 16 & 0xFF) + 6 * (colours >> 8 & 0xFF) + (colours & 0xFF) < 1300

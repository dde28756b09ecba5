"""Slice colours. A name has the same one in every trace, and all are light enough for dark text."""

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
    "Free": 0xFFC8CCD2,
}
PALETTE = np.array([*BY_NAME, *FIXED.values()], np.uint32)


def name_colours(trace: Trace) -> Array:
    """An index into PALETTE for each entry of the string table."""
    colours = (trace.columns.text_hash % len(BY_NAME)).astype(np.uint16)
    for index, name in enumerate(FIXED, len(BY_NAME)):
        if (found := trace.text_id(name)) is not None:
            colours[found] = index
    return colours

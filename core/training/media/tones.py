"""Brightness and contrast of a logged image."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

# Both run from 0 to twice this.
NEUTRAL = 50


def tone_curve(brightness: int, contrast: int) -> NDArray[Any]:
    """The new level for each of a channel's 256."""
    brightened = np.arange(256) / 255 * (brightness / NEUTRAL)
    levels = (brightened - 0.5) * (contrast / NEUTRAL) + 0.5
    return np.rint(levels.clip(0, 1) * 255).astype(np.uint8)

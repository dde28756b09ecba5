"""One picture of the timeline as plain geometry, which OpenGL and QPainter both draw.

Distances are device pixels, and colours 0xAARRGGBB.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from lanescope.core.native.compiler import Array

# A line of texels stretched from `top` to `bottom`, and shown from `ceiling` to `floor`.
# With a colour, the texels are a counter's heights.
BAND = np.dtype(
    [*((name, "f4") for name in ("line", "top", "bottom", "ceiling", "floor")), ("colour", "u4")]
)
# A filled rectangle, or an arrow from the first point to the second.
SHAPE = np.dtype([*((name, "f4") for name in ("x0", "y0", "x1", "y1")), ("colour", "u4")])
# One line of text, which starts at `left` and must not pass `right`.
TEXT = np.dtype([*((name, "f4") for name in ("left", "right", "middle")), ("colour", "u4")])


class Inks(NamedTuple):
    """The theme's colours that the geometry needs."""

    background: int
    card: int
    group: int
    rule: int
    busy: int
    counter: int
    slice_text: int
    quiet_text: int
    selection: int
    flow: int
    pointer: int
    chrome: int
    border: int
    accent: int
    on_accent: int
    warning: int


def faded(colour: int, opacity: int) -> int:
    return colour & 0xFFFFFF | opacity << 24


@dataclass
class Frame:
    width: int
    height: int
    scale: float
    background: int
    texels: Array
    bands: Array
    # Under the bands, and over everything.
    backdrop: Array = field(default_factory=lambda: np.empty(0, SHAPE))
    overlay: Array = field(default_factory=lambda: np.empty(0, SHAPE))
    arrows: Array = field(default_factory=lambda: np.empty(0, SHAPE))
    labels: Array = field(default_factory=lambda: np.empty(0, TEXT))
    texts: list[str] = field(default_factory=list)

    def add_labels(self, labels: Array, texts: Iterable[str]) -> None:
        self.labels = np.concatenate([self.labels, labels])
        self.texts += texts


class Drawing:
    """Collects single shapes and texts, given in logical pixels."""

    def __init__(self, scale: float) -> None:
        self._scale = scale
        self._backdrop: list[tuple[float, ...]] = []
        self._overlay: list[tuple[float, ...]] = []
        self._labels: list[tuple[float, ...]] = []
        self._texts: list[str] = []

    def backdrop(self, x0: float, y0: float, x1: float, y1: float, colour: int) -> None:
        """Opaque."""
        self._backdrop += self._rectangle(x0, y0, x1, y1, colour)

    def overlay(self, x0: float, y0: float, x1: float, y1: float, colour: int) -> None:
        self._overlay += self._rectangle(x0, y0, x1, y1, colour)

    def text(self, left: float, right: float, middle: float, text: str, colour: int) -> None:
        if left < right:
            self._labels.append(
                (*(round(each * self._scale) for each in (left, right, middle)), colour)
            )
            self._texts.append(text)

    def add_to(self, frame: Frame) -> None:
        frame.backdrop = np.concatenate([frame.backdrop, np.array(self._backdrop, SHAPE)])
        frame.overlay = np.concatenate([frame.overlay, np.array(self._overlay, SHAPE)])
        frame.add_labels(np.array(self._labels, TEXT), self._texts)

    def _rectangle(
        self, x0: float, y0: float, x1: float, y1: float, colour: int
    ) -> list[tuple[float, ...]]:
        corners = (round(min(max(each, -9), 1e5) * self._scale) for each in (x0, y0, x1, y1))
        return [(*corners, colour)] if x0 < x1 and y0 < y1 else []


def arrow_heads(arrows: Array, scale: float) -> Array:
    """The corners of a triangle for each arrow, as [arrow, corner, axis]."""
    tips = np.stack([arrows["x1"], arrows["y1"]], axis=1)
    along = tips - np.stack([arrows["x0"], arrows["y0"]], axis=1)
    along *= scale / np.maximum(np.hypot(*along.T), 1e-6)[:, None]
    across = along[:, ::-1] * (3.5, -3.5)
    return np.stack([tips, tips - 8 * along + across, tips - 8 * along - across], axis=1)

"""Which part of its lines a chart shows."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lanescope.core.training.curves.line import Lines, XMode
from lanescope.core.training.curves.span import Span, union

_X_MARGIN, _Y_MARGIN = 0.015, 0.06
_EMPTY = Span(0.0, 1.0)
# From and to, as fractions of what an axis shows.
Part = tuple[float, float]


class Zoom(NamedTuple):
    """Without `x` a chart shows all, and a scale that is not in `y` fits what is in sight."""

    x: Span | None = None
    y: Mapping[str, Span] = {}


class Zooms:
    """A chart's zooms, to go back through."""

    def __init__(self) -> None:
        self._stack = [Zoom()]
        self._x_axis: tuple[XMode, int] | None = None
        self._is_log = False

    @property
    def current(self) -> Zoom:
        return self._stack[-1]

    @property
    def can_undo(self) -> bool:
        return len(self._stack) > 1

    def add(self, zoom: Zoom, replaces: bool = False) -> None:
        if replaces:
            self.undo()
        if zoom != self.current:
            self._stack.append(zoom)

    def undo(self) -> None:
        if self.can_undo:
            self._stack.pop()

    def restore(self) -> None:
        del self._stack[1:]

    def follow(self, lines: Lines) -> bool:
        """Drops what has no meaning on the axes of these lines. False if they are the same."""
        x_axis, is_log = (lines.options.x_mode, lines.origin), lines.options.is_log
        if (x_axis, is_log) == (self._x_axis, self._is_log):
            return False
        kept = self._stack[1:] if x_axis == self._x_axis else []
        self._x_axis, self._is_log = x_axis, is_log
        self.restore()
        for zoom in kept:
            self.add(Zoom(zoom.x))
        return True


class View:
    def __init__(self, lines: Lines, zoom: Zoom, has_own_scales: bool = False) -> None:
        self.lines, self.zoom, self.has_own_scales = lines, zoom, has_own_scales
        self._y: dict[str, Span] = dict(zoom.y)

    @cached_property
    def x_limits(self) -> Span:
        extent = union(line.x_extent for line in self.lines.by_name.values())
        return extent.padded(_X_MARGIN, 1.0) if extent else _EMPTY

    @property
    def x(self) -> Span:
        return self.zoom.x or self.x_limits

    def y(self, name: str) -> Span:
        """The scale of the line with that name."""
        scale = name if self.has_own_scales else ""
        if scale not in self._y:
            self._y[scale] = self._fitted(scale, self.zoom.x)
        return self._y[scale]

    def zoomed(self, across: Part | None, up: Part | None) -> Zoom:
        """It stays within the data, and stops where floats or steps get too few."""
        x, y = self.zoom
        if across:
            part = self.x.part(*across)
            is_in_one_step = self.lines.options.x_mode is XMode.STEP and part.high - part.low < 1
            if not (part.is_too_narrow or is_in_one_step):
                x = part.within(self.x_limits)
        if up:
            y = {}
            for scale in self.lines.by_name if self.has_own_scales else [""]:
                part = self.y(scale).part(*up)
                part = self.y(scale) if part.is_too_narrow else part
                if kept := part.within(self._fitted(scale, None)):
                    y[scale] = kept
        return Zoom(x, y)

    def nearest(self, across: Part, up: float) -> dict[str, int]:
        """Of each line's points in that part, the nearest in height; else the nearest across."""
        window, middle, found = self.x.part(*across), sum(across) / 2, {}
        for name, line in self.lines.by_name.items():
            part, seen = line.between(*window), line.between(*self.x)
            if part.stop > part.start:
                distances = np.abs(self.y(name).fractions(line.curves[-1].heights[part]) - up)
            else:
                part = slice(max(part.start - 1, seen.start), min(part.stop + 1, seen.stop))
                distances = np.abs(self.x.fractions(line.x[part]) - middle)
            if len(distances):
                found[name] = part.start + int(np.fmin(distances, np.inf).argmin())
        return found

    def _fitted(self, scale: str, x: Span | None) -> Span:
        by_name = self.lines.by_name
        lines = [by_name[scale]] if self.has_own_scales else by_name.values()
        extent = union(line.y_extent_in(x) if x else line.y_extent for line in lines)
        if not extent:
            return self._fitted(scale, None) if x else _EMPTY
        reach = 1.0 if self.lines.options.is_log or not extent.size else extent.size / 10
        return extent.padded(_Y_MARGIN, reach)

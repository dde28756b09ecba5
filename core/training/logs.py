"""Joins a run's summary files into its series."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from lanescope.core.errors import RefusedError
from lanescope.core.native.compiler import Array
from lanescope.core.text import natural_key
from lanescope.core.training.log_file import KINDS, SCALARS, LogFile, Points
from lanescope.core.training.log_names import rank_of
from lanescope.core.training.model import Logged, Payloads, Place, Scalars, Series

_Parts = list[tuple[LogFile, list[Points]]]


class Logs:
    def __init__(self) -> None:
        self._files: dict[Path, LogFile] = {}
        # Each series, and the last points of each file that it was made from.
        self._made: dict[tuple[str, str], tuple[list[Points], Series]] = {}

    def read_on(self, paths: Sequence[Path]) -> Logged:
        """Reads only what is new. A series that gained nothing stays the same object."""
        self._files = {path: self._files.get(path) or LogFile(path) for path in paths}
        # The first rank's tags stay plain when others join it, and so keep their thresholds.
        plain = None, min((rank for rank in map(rank_of, paths) if rank is not None), default=None)
        parts: defaultdict[tuple[str, str], _Parts] = defaultdict(list)
        for path, file in self._files.items():
            file.read_on()
            suffix = f" (rank {rank_of(path)})" * (rank_of(path) not in plain)
            for (kind, tag), points in file.points.items():
                parts[kind, tag + suffix].append((file, points))
        self._made = {key: self._series(key, parts[key]) for key in parts}
        found: dict[str, Any] = {kind: {} for kind in KINDS}
        for kind, tag in sorted(parts, key=lambda key: natural_key(key[1])):
            found[kind][tag] = self._made[kind, tag][1]
        files = self._files.values()
        return Logged(
            **found,
            graph=next((file.graph for file in reversed(files) if file.graph), None),
            notices=[notice for file in files for notice in file.notices()],
        )

    def _series(self, key: tuple[str, str], parts: _Parts) -> tuple[list[Points], Series]:
        for _, points in parts:
            if len(points) > 1:
                points[:] = [Points(*map(np.concatenate, zip(*points, strict=True)))]
        written, known = [points[0] for _, points in parts], self._made.get(key)
        if known and list(map(id, known[0])) == list(map(id, written)):
            return known
        return written, _joined(key[0], [file for file, _ in parts], written)


def _latest_of_each_step(steps: Array) -> Array:
    order = np.argsort(steps, kind="stable")
    return order[np.append(steps[order[1:]] != steps[order[:-1]], True)]


def _joined(kind: str, files: list[LogFile], written: list[Points]) -> Series:
    """A later file resumed from its lowest step, so it voids what earlier ones have from there."""
    kept: list[Points] = []
    for points in reversed(written):
        rows = _latest_of_each_step(points.steps)
        if resumed := [each.steps[0] for each in kept if len(each.steps)]:
            rows = rows[points.steps[rows] < resumed[0]]
        kept.insert(0, Points(*(column[rows] for column in points)))
    steps, wall_times, values = map(np.concatenate, zip(*kept, strict=True))
    if kind == SCALARS:
        return Scalars(steps, wall_times, values)
    owners = np.repeat(np.arange(len(files)), [len(each.steps) for each in kept])
    origins = [(file.witness, file.is_tensorboard) for file in files]

    def load_at(index: int) -> Any:
        from lanescope.core.training.payloads import load  # scalars need no protobuf

        witness, is_tensorboard = origins[owners[index]]
        offset, size, position = values[index].tolist()
        if not witness.holds():
            raise RefusedError(witness.path, "log_replaced")
        return load(kind, Place(witness.path, offset, size), position, is_tensorboard)

    return Payloads(steps, wall_times, load_at)

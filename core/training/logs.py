"""Joins a run's summary files into its series."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from lanescope.core.errors import RefusedError
from lanescope.core.native.compiler import Array
from lanescope.core.text import natural_key
from lanescope.core.training.log_file import LogFile, Points
from lanescope.core.training.log_names import rank_of, start_of
from lanescope.core.training.model import KINDS, SCALARS, Logged, Payloads, Place, Scalars, Series

# The processes of one job open their logs within this time of each other.
_LAUNCH_S = 60
_Key = tuple[str, str]


class _Part(NamedTuple):
    """What one file has of a series."""

    file: LogFile
    points: Points
    # The step from which a later file declared it void.
    void_from: int | None


class Logs:
    def __init__(self) -> None:
        self._files: dict[Path, LogFile] = {}
        # Each series, and what it was made from.
        self._made: dict[_Key, tuple[list[_Part], Series]] = {}

    def read_on(self, paths: Sequence[Path]) -> Logged:
        """Reads only what is new. A series that gained nothing stays the same object."""
        self._files = {path: self._files.get(path) or LogFile(path) for path in paths}
        files = list(self._files.values())
        for file in files:
            file.read_on()
        parts = _parts_of(files)
        self._made = {key: self._series(key, parts[key]) for key in parts}
        found: dict[str, Any] = {kind: {} for kind in KINDS}
        for kind, tag in sorted(parts, key=lambda key: natural_key(key[1])):
            if len((series := self._made[kind, tag][1]).steps):
                found[kind][tag] = series
        notices = [notice for file in files for notice in file.notices()]
        if unstepped := [tag for (_, tag), own in parts.items() if any(map(_lacks_steps, own))]:
            details = {"path": paths[0].parent, "tags": ", ".join(unstepped)}
            notices.append(lambda translate: translate("logs.no_steps", **details))
        return Logged(
            **found,
            graph=next((file.graph for file in reversed(files) if file.graph), None),
            others=sorted({plugin for file in files for plugin in file.others}),
            notices=notices,
        )

    def _series(self, key: _Key, parts: list[_Part]) -> tuple[list[_Part], Series]:
        def marks(each: list[_Part]) -> list[object]:
            return [(id(part.points), part.void_from) for part in each]

        known = self._made.get(key)
        return (
            known if known and marks(known[0]) == marks(parts) else (parts, _joined(key[0], parts))
        )


def _parts_of(files: list[LogFile]) -> dict[_Key, list[_Part]]:
    # The first rank's tags stay plain when others join it, and so keep their thresholds.
    ranks = [rank_of(file.path) for file in files]
    plain = None, min((rank for rank in ranks if rank is not None), default=None)
    restarts = [(at, file.restart) for at, file in enumerate(files) if file.restart is not None]
    parts: defaultdict[_Key, list[_Part]] = defaultdict(list)
    for at, (file, rank) in enumerate(zip(files, ranks, strict=True)):
        later = (step for by, step in restarts if by > at and not _overlap(file, files[by]))
        void_from = min(later, default=None)
        for (kind, tag), points in file.points.items():
            if len(points) > 1:
                points[:] = [Points(*map(np.concatenate, zip(*points, strict=True)))]
            name, writer = tag + f" (rank {rank})" * (rank not in plain), 1
            part = _Part(file, points[0], void_from)
            while (kind, name) in parts and _are_twins(parts[kind, name][-1], part):
                name = f"{tag} (writer {(writer := writer + 1)})"
            parts[kind, name].append(part)
    return parts


def _are_twins(earlier: _Part, later: _Part) -> bool:
    return earlier.points.steps[0] == later.points.steps[0] and _overlap(earlier.file, later.file)


def _overlap(earlier: LogFile, later: LogFile) -> bool:
    """Whether they were written side by side. TensorBoard's names have no rank to tell it."""
    start, opened = start_of(earlier.path), start_of(later.path)
    is_launched_with = later.is_tensorboard and start > 0 and opened - start <= _LAUNCH_S
    return is_launched_with and opened <= later.first_time < earlier.last_time


def _lacks_steps(part: _Part) -> bool:
    """TensorBoard's writers put 0 where the script gives no step."""
    steps = part.points.steps
    return part.file.is_tensorboard and len(steps) > 1 and not (steps[-1] or steps.any())


def _latest_of_each_step(steps: Array) -> Array:
    order = np.argsort(steps, kind="stable")
    return order[np.append(steps[order[1:]] != steps[order[:-1]], True)]


def _replaced(written: list[Points], steps: Array, values: Array) -> int:
    """Without the repeats that change nothing, which MindSpore writes at each epoch's end."""
    if len(steps) in (0, sum(len(each.steps) for each in written)):
        return 0
    every, _, theirs = map(np.concatenate, zip(*written, strict=True))
    at = steps.searchsorted(every).clip(max=len(steps) - 1)
    return int(((steps[at] != every) | (values[at].view("i8") != theirs.view("i8"))).sum())


def _joined(kind: str, parts: list[_Part]) -> Series:
    """A later file resumed from its lowest step, so it voids what earlier ones have from there."""
    files, kept, written = [part.file for part in parts], list[Points](), list[Points]()
    resumed = None
    for part in reversed(parts):
        points = part.points
        if _lacks_steps(part):
            points = points._replace(steps=np.arange(len(points.steps)))
        rows = _latest_of_each_step(points.steps)
        for limit in {resumed, part.void_from} - {None}:
            rows = rows[points.steps[rows] < limit]
        resumed = points.steps[rows[0]] if len(rows) else resumed
        kept.insert(0, Points(*(column[rows] for column in points)))
        written.append(points)
    steps, wall_times, values = map(np.concatenate, zip(*kept, strict=True))
    if kind == SCALARS:
        return Scalars(steps, wall_times, values, _replaced(written, steps, values))
    owners = np.repeat(np.arange(len(files)), [len(each.steps) for each in kept])
    origins = [(file.witness, file.is_tensorboard) for file in files]

    def load_at(index: int) -> Any:
        from lanescope.core.training.payloads import load  # scalars need no protobuf

        witness, is_tensorboard = origins[owners[index]]
        offset, size, position = values[index].tolist()
        if not witness.holds():
            raise RefusedError(witness.path, "log_replaced")
        return load(kind, Place(witness.path, offset, size), position, is_tensorboard)

    return Payloads(steps, wall_times, load_at, [file.edition for file in files])

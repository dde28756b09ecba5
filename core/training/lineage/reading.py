"""A run's lineage, from its lineage files. It is read again only when they have changed."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from lanescope.core.text import Translate
from lanescope.core.training.json_values import parsed_or_text
from lanescope.core.training.lineage.column import Cell
from lanescope.core.training.lineage.events import latest_events
from lanescope.core.training.pipeline import Step, step_of
from lanescope.core.training.run import Run

# By column id: the part of the message, and its field.
_TRAINED = {
    "network": ("algorithm", "network"),
    "loss": ("algorithm", "loss"),
    "optimizer": ("hyper", "optimizer"),
    "learning_rate": ("hyper", "learning_rate"),
    "loss_function": ("hyper", "loss_function"),
    "epoch": ("hyper", "epoch"),
    "parallel_mode": ("hyper", "parallel_mode"),
    "device_num": ("hyper", "device_num"),
    "batch_size": ("hyper", "batch_size"),
    "train_dataset_path": ("dataset", "path"),
    "train_dataset_size": ("dataset", "size"),
    "model_path": ("model", "path"),
    "model_size": ("model", "size"),
}
_EVALUATED = {"valid_dataset_path": ("dataset", "path"), "valid_dataset_size": ("dataset", "size")}


@dataclass(eq=False)
class Lineage:
    # By column id.
    values: dict[str, Cell] = field(default_factory=dict)
    metrics: dict[str, Cell] = field(default_factory=dict)
    user_defined: dict[str, Cell] = field(default_factory=dict)
    # Of the data pipeline.
    last_step: Step | None = None
    notices: list[Callable[[Translate], str]] = field(default_factory=list)

    def __bool__(self) -> bool:
        return any(vars(self).values())


_known: WeakKeyDictionary[Run, tuple[object, Lineage]] = WeakKeyDictionary()


def lineage_of(run: Run) -> Lineage:
    """The same object until the files change. Not for the UI thread."""
    paths = run.source.lineages
    stamps, known = list(map(_stamp, paths)), _known.get(run)
    if not known or known[0] != stamps:
        lineage = Lineage()
        for path in paths:
            lineage = _continued(lineage, path)
        known = _known[run] = stamps, lineage
    return known[1]


def cell_of(value: object) -> Cell:
    """From a value as JSON has it. What is no number and no text becomes its JSON text."""
    if value is None or type(value) is float:
        return value
    if type(value) is int:
        return value if abs(value) < 2**63 else float(str(value))
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _stamp(path: Path) -> tuple[object, ...]:
    with suppress(OSError):
        found = path.stat()
        return path, found.st_size, found.st_mtime_ns, found.st_ctime_ns
    return (path,)


def _continued(lineage: Lineage, path: Path) -> Lineage:
    events = latest_events(path, lineage.notices)
    if "train" in events or "dataset_graph" in events:
        lineage = Lineage(notices=lineage.notices)
    if "dataset_graph" in events and events["dataset_graph"].ByteSize():
        lineage.last_step = step_of(events["dataset_graph"])
    if "train" in events:
        lineage.values = _fields(events["train"], _TRAINED)
        lineage.values["model_path"] = _checkpoint(lineage.values["model_path"])
    if "evaluation" in events:
        lineage.values |= _fields(events["evaluation"], _EVALUATED)
        metrics = parsed_or_text(_text(events["evaluation"].metric) or "{}")
        if isinstance(metrics, dict):
            lineage.metrics = {key: cell_of(value) for key, value in metrics.items()}
        else:
            lineage.metrics = {}
            lineage.notices.append(lambda translate: translate("lineage.bad_metric", path=path))
    if "user_info" in events:
        lineage.user_defined.update(_flattened(events["user_info"]))
    return lineage


def _fields(message: Any, places: dict[str, tuple[str, str]]) -> dict[str, Cell]:
    def read(part: Any, name: str) -> Cell:
        value = getattr(part, name) if part.HasField(name) else None
        if isinstance(value, float):  # a float32: 0.02, and not 0.0199999996
            return float(str(np.float32(value)))
        return _text(value) or None if isinstance(value, bytes) else value

    return {key: read(getattr(message, part), name) for key, (part, name) in places.items()}


def _checkpoint(written: Cell) -> Cell:
    paths = parsed_or_text(written) if isinstance(written, str) else None
    return cell_of(paths["ckpt"]) if isinstance(paths, dict) and "ckpt" in paths else written


def _flattened(info: Any, prefix: str = "") -> Iterator[tuple[str, Cell]]:
    for nested in info.user_info:
        yield from _flattened(nested, prefix)
    for entry in info.dicts:
        yield from _flattened(entry.value, f"{prefix}{_text(entry.key)}.")
    for entry in (*info.ints, *info.doubles, *info.texts):
        value = entry.value
        yield prefix + _text(entry.key), _text(value) if isinstance(value, bytes) else value


def _text(data: bytes) -> str:
    return data.decode(errors="replace")

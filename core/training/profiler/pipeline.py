"""The data pipeline's operators, and the queue that each one fills."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lanescope.core.training.json_values import parsed
from lanescope.core.training.profiler.files import File
from lanescope.core.training.profiler.reading import (
    MILLISECOND,
    Cells,
    Reading,
    UnreadableError,
    exact,
    whole,
)

_ROOT = 0
_COLUMNS = (
    *("num_workers", "output_queue_size", "output_queue_average_size", "output_queue_length"),
    *("output_queue_usage_rate", "sample_interval"),
)


@dataclass(frozen=True, eq=False)
class Stage:
    id: int
    type: str
    # The ids of those that feed it.
    children: Sequence[int]
    workers: int | None
    # In nanoseconds, between the samples of `sizes`.
    interval: int | None
    sizes: NDArray[Any] = field(default_factory=lambda: np.empty(0))
    capacity: int | None = None
    mean_size: float | None = None

    @property
    def name(self) -> str:
        return f"{self.type}_{self.id}"

    @property
    def usage(self) -> float | None:
        """From 0 to 1."""
        return (
            self.mean_size / self.capacity if self.capacity and self.mean_size is not None else None
        )


class Pipeline:
    """A root is the last step. Those without children are the sources."""

    def __init__(self, stages: Sequence[Stage]) -> None:
        self.stages = {stage.id: stage for stage in sorted(stages, key=lambda stage: stage.id)}
        self.parents = {child: stage for stage in stages for child in stage.children}

    def feeding(self, stage: Stage) -> list[Stage]:
        return [self.stages[child] for child in stage.children if child in self.stages]


def read_pipeline(reading: Reading) -> Pipeline | None:
    required = "op_id", "op_type", "children_id"
    stages = reading.rows(File.PIPELINE_TABLE, dict.fromkeys(_COLUMNS, ()), required, _from_row)
    # The table was derived from the JSON, which can make up for its damage.
    if reading.faults or not stages:
        derived = reading.document(File.PIPELINE_JSON, lambda found: _derived(reading, found))
        stages = derived or stages
    return Pipeline(stages) if stages else None


def _with_queue(stage: Stage, samples: object, capacity: int | None) -> Stage:
    try:
        sizes = np.array(samples, np.int64).reshape(-1)
    except (ValueError, OverflowError) as error:
        raise UnreadableError(samples) from error
    mean = float(sizes.mean()) if len(sizes) else None
    return replace(stage, sizes=sizes, capacity=capacity, mean_size=mean)


def _list_in(cell: str) -> Any:
    try:
        return parsed(cell)
    except ValueError as error:
        raise UnreadableError(cell) from error


def _from_row(cells: Cells) -> Stage:
    stage = Stage(
        whole(cells.text("op_id")),
        cells.text("op_type"),
        [whole(child) for child in _list_in(cells.row.get("children_id", "[]"))],
        cells.count("num_workers"),
        cells.time("sample_interval", MILLISECOND),
    )
    samples = _list_in(cells.row.get("output_queue_size", "[]"))
    stage = _with_queue(stage, samples, cells.count("output_queue_length"))
    mean = cells.row.get("output_queue_average_size")
    return (
        stage if mean is None or len(stage.sizes) else replace(stage, mean_size=float(exact(mean)))
    )


def _derived(reading: Reading, document: Any) -> list[Stage]:
    def optional(value: object, factor: int = 1) -> int | None:
        return None if value is None else whole(value, factor)

    def stage_of(entry: Any) -> Stage:
        children = [whole(child) for child in entry.get("children") or ()]
        workers = optional(entry.get("num_workers"))
        stage = Stage(whole(entry["op_id"]), str(entry["op_type"]), children, workers, interval)
        queue = (entry.get("metrics") or {}).get("output_queue") or {}
        return _with_queue(stage, queue.get("size") or [], optional(queue.get("length")))

    interval = optional(document.get("sampling_interval"), MILLISECOND)
    stages = reading.each(File.PIPELINE_JSON, document["op_info"], stage_of)
    return list(_from_root({stage.id: stage for stage in stages}))


def _from_root(stages: Mapping[int, Stage]) -> Iterator[Stage]:
    """Leaves out what lies above the root, and bridges over what has no queue."""
    above: set[int] = set()
    waiting = [_ROOT]
    while waiting:
        child = waiting.pop()
        parents = {each.id for each in stages.values() if child in each.children} - above
        above |= parents
        waiting += parents
    kept = {_ROOT} | {each.id for each in stages.values() if each.capacity is not None} - above
    for stage in (each for each in stages.values() if each.id in kept):
        children, seen, waiting = [], {stage.id}, list(stage.children)
        while waiting:
            if (child := waiting.pop(0)) not in seen:
                seen.add(child)
                if child in kept or child not in stages:
                    children.append(child)
                else:
                    waiting += stages[child].children
        yield replace(stage, children=children)

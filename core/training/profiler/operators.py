"""The time of each operator and each type, for every kind of processor."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from lanescope.core.text import natural_key
from lanescope.core.training.json_values import parsed
from lanescope.core.training.profiler.files import File
from lanescope.core.training.profiler.reading import (
    MICROSECOND,
    MILLISECOND,
    Cells,
    Reading,
    is_shortened,
)

_TYPE = {"op_type": ("kernel_type",)}
_FULL_NAME = {"full_op_name": ("full_kernel_name", "op_full_name")}
_PLACES = {"stream_id": "stream", "task_id": "task_id", "block_dim": "block_num"}
_TENSOR_KEYS = "format", "data_type", "shape"
_SERIAL = re.compile(r"-op\d+.*")


@dataclass(frozen=True)
class Operator:
    full_name: str
    name: str
    type: str
    # In nanoseconds: of all its calls, or of one step where they were not counted.
    time: int
    calls: int | None
    # Further cells, by column id.
    facts: Mapping[str, str | int | None] = field(default_factory=dict)
    # Its inputs and outputs, as JSON.
    info: str = ""

    def tensors(self) -> list[tuple[str, ...]]:
        """The name, format, data type and shape of each. What is no such JSON stays as it is."""
        try:
            described = parsed(self.info or "{}")
            return [
                (name, *(_plain(described[name].get(key)) for key in _TENSOR_KEYS))
                for name in sorted(described, key=natural_key)
            ]
        except (ValueError, TypeError, AttributeError):
            return [(self.info, "", "", "")]


def _plain(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, list) else str(value or "")


class OperatorType(NamedTuple):
    name: str
    time: int
    calls: int | None
    operator_count: int | None
    operators: Sequence[Operator] = ()


class Processor(NamedTuple):
    # Picks the text `profiler.processor.<key>`.
    key: str
    # Slowest first, as are their operators.
    types: Sequence[OperatorType]

    @property
    def time(self) -> int:
        return sum(each.time for each in self.types)

    @property
    def operators(self) -> list[Operator]:
        return _slowest_first([operator for each in self.types for operator in each.operators])

    @property
    def is_per_step(self) -> bool:
        """Older Ascend files hold one step's time, and no count of calls."""
        return self.key == "ai_core" and self.types[0].calls is None


def read_operators(reading: Reading) -> list[Processor] | None:
    """The accelerator comes first."""
    found = {
        "ai_core": _ai_core(reading),
        "gpu": _counted(reading, File.GPU_TYPES, File.GPU_OPERATORS, MICROSECOND),
        "gpu_activity": ([], _gpu_activities(reading)),
        "ai_cpu": ([], _ai_cpu(reading)),
        "cpu": _counted(reading, File.CPU_TYPES, File.CPU_OPERATORS, MILLISECOND),
    }
    processors = [Processor(key, list(_by_type(*found[key]))) for key in found]
    return [each for each in processors if each.types] or None


def _slowest_first(operators: Sequence[Operator]) -> list[Operator]:
    return sorted(operators, key=lambda each: -each.time)


def _by_type(stated: list[OperatorType], operators: list[Operator]) -> Iterator[OperatorType]:
    """A type that the file of types lacks is summed from its operators."""
    members = defaultdict(list)
    for operator in _slowest_first(operators):
        members[operator.type].append(operator)
    types = {each.name: each for each in stated}
    for name, own in members.items():
        calls = sum(each.calls or 0 for each in own) or None
        known = types.get(name, OperatorType(name, sum(each.time for each in own), calls, None))
        count = known.operator_count or len({each.full_name for each in own})
        types[name] = known._replace(operator_count=count, operators=own)
    yield from sorted(types.values(), key=lambda each: -each.time)


def _named(cells: Cells, time: int, calls: int | None) -> Operator:
    """Without their columns, name and type come from the full name."""
    full_name = cells.text("full_op_name")
    name = cells.row.get("op_name", full_name.rpartition("/")[2])
    kind = cells.row.get("op_type", _SERIAL.sub("", name))
    return Operator(full_name, name, kind, time, calls, {"subgraph": cells.row.get("subgraph")})


def _ai_core(reading: Reading) -> tuple[list[OperatorType], list[Operator]]:
    def type_of(cells: Cells) -> OperatorType:
        name, count = cells.text("op_type"), cells.count("execution_frequency")
        if (total := cells.time("total_time", MILLISECOND)) is not None:
            return OperatorType(name, total, count or 0, None)
        return OperatorType(name, cells.required_time("execution_time", MILLISECOND), None, count)

    def description_of(cells: Cells) -> Operator:
        operator = _named(cells, 0, None)
        places = {key: cells.row.get(column) for column, key in _PLACES.items()}
        info = cells.row.get("op_info", "")
        return replace(operator, facts={**operator.facts, **places}, info=info)

    def operator_of(cells: Cells) -> Operator:
        mean = cells.required_time("execution_time", MILLISECOND)
        calls = cells.count("execution_frequency")
        operator = described.get(cells.text("full_op_name")) or _named(cells, 0, None)
        return replace(operator, time=mean * (1 if calls is None else calls), calls=calls)

    names = dict.fromkeys(("total_time", "execution_time", "execution_frequency"), ())
    types = reading.rows(File.AI_CORE_TYPES, names | _TYPE, ("op_type",), type_of)
    columns = _TYPE | _FULL_NAME | dict.fromkeys((*_PLACES, "op_name", "subgraph", "op_info"), ())
    descriptions = reading.rows(File.FRAMEWORK, columns, ("full_op_name",), description_of)
    described = {each.full_name: each for each in reversed(descriptions)}
    required = "full_op_name", "execution_time"
    return types, reading.rows(File.AI_CORE_OPERATORS, names | _FULL_NAME, required, operator_of)


def _ai_cpu(reading: Reading) -> list[Operator]:
    """Each launch stands alone."""
    times = {"dispatch_time": "dispatch_ns", "execution_time": "execution_ns"}
    numbers = {"serial_number": "index", "run_start": "run_start_us", "run_end": "run_end_us"}
    rounded: list[str] = []

    def launch_of(cells: Cells) -> Operator:
        kind, time = cells.text("op_type"), cells.required_time("total_time", MILLISECOND)
        facts = {key: cells.time(column, MILLISECOND) for column, key in times.items()}
        facts |= {key: cells.count(column) for column, key in numbers.items()}
        for column in ("run_start", "run_end"):
            if is_shortened(point := cells.row.get(column, "")):
                facts[numbers[column]] = None
                rounded.append(point)
        return Operator(kind, kind, kind, time, 1, facts)

    names = _TYPE | dict.fromkeys((*times, *numbers), ())
    launches = reading.rows(File.AI_CPU_LAUNCHES, names, ("op_type", "total_time"), launch_of)
    if rounded:
        reading.note(File.AI_CPU_LAUNCHES, "rounded_points", value=rounded[0])
    return launches


def _counted(
    reading: Reading, types: File, operators: File, unit: int
) -> tuple[list[OperatorType], list[Operator]]:
    """The files of a CPU and of a GPU are alike."""

    def type_of(cells: Cells) -> OperatorType:
        time, calls = cells.required_time("total_time", unit), cells.count("type_occurrences")
        return OperatorType(cells.text("op_type"), time, calls, None)

    def operator_of(cells: Cells) -> Operator:
        time, calls = cells.required_time("op_total_time", unit), cells.count("op_occurrences")
        operator = _named(cells, time, calls)
        facts = {
            "launch_side": cells.row.get("op_side"),
            "cuda_ns": cells.time("cuda_activity_cost_time", unit),
            "cuda_calls": cells.count("cuda_activity_call_count"),
        }
        return replace(operator, facts={**operator.facts, **facts})

    type_names = {"total_time": ("total_compute_time",), "type_occurrences": ("total_occurrences",)}
    others = "op_name", "op_side", "op_occurrences", "subgraph"
    cuda = "cuda_activity_cost_time", "cuda_activity_call_count"
    names = _TYPE | _FULL_NAME | dict.fromkeys((*others, *cuda), ())
    return (
        reading.rows(types, _TYPE | type_names, ("op_type", "total_time"), type_of),
        reading.rows(operators, names, ("full_op_name", "op_total_time"), operator_of),
    )


def _gpu_activities(reading: Reading) -> list[Operator]:
    """Kernels and copies. Their full name is that of the operator that launched them."""
    texts = {"stream_id": "stream", "grid_dim": "grid", "block_dim": "block"}
    times = {"max_duration": "max_ns", "min_duration": "min_ns"}

    def activity_of(cells: Cells) -> Operator:
        facts: dict[str, str | int | None] = {key: cells.row.get(c) for c, key in texts.items()}
        facts |= {key: cells.time(column, MICROSECOND) for column, key in times.items()}
        name, time = cells.text("name"), cells.required_time("total_duration", MICROSECOND)
        owner, calls = cells.row.get("full_op_name", name), cells.count("occurrences")
        return Operator(owner, name, cells.text("type"), time, calls, facts)

    names = _FULL_NAME | dict.fromkeys((*texts, *times, "occurrences"), ())
    return reading.rows(File.GPU_ACTIVITIES, names, ("name", "type", "total_duration"), activity_of)

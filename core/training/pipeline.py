"""The data pipeline that a lineage file records, in either generation of its naming."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from lanescope.core.training.json_values import parsed_or_text
from lanescope.core.training.lineage.events import latest_events

if TYPE_CHECKING:
    from lanescope.core.training.run import Run

_NULL, _ARGUMENTS = "None", "tensor_op_params"


class Operation(NamedTuple):
    """What a map step applies, or a sampler."""

    name: str
    # In the order of their names. Values are as JSON has them.
    parameters: Mapping[str, Any]


class Step(NamedTuple):
    # As the file has it: `Batch` or `BatchDataset`.
    type: str
    parameters: Mapping[str, Any]
    operations: tuple[Operation, ...]
    sampler: Operation | None
    # Its inputs.
    children: tuple["Step", ...]


class Pipeline(NamedTuple):
    path: Path
    last_step: Step


def latest_pipeline(run: "Run") -> Pipeline | None:
    for path in reversed(run.source.lineages):
        graph = latest_events(path, []).get("dataset_graph")
        if graph is not None and graph.ByteSize():
            return Pipeline(path, step_of(graph))
    return None


def step_of(graph: Any) -> Step:
    """From a DatasetGraph message."""
    parameters = _parameters(graph.parameters)
    return Step(
        str(parameters.pop("op_type", None) or "Dataset"),
        dict(sorted(parameters.items())),
        tuple(_operation(each, "tensor_op_name", "Operation") for each in graph.operations),
        _operation(graph.sampler, "sampler_name", "Sampler") if graph.sampler.ByteSize() else None,
        tuple(map(step_of, graph.children)),
    )


def _operation(message: Any, name_key: str, unnamed: str) -> Operation:
    parameters = _parameters(message.parameters)
    name = str(parameters.pop(name_key, None) or unnamed)
    if isinstance(written := parameters.pop(_ARGUMENTS, None), str):
        written = parsed_or_text(written)
    if written is not None:
        parameters |= written if isinstance(written, dict) else {_ARGUMENTS: written}
    # They are float32, which has seven digits.
    weights = [float(f"{each:.7g}") for each in message.weights]
    lists = {"size": list(message.size), "weights": weights}
    parameters |= {key: values for key, values in lists.items() if values}
    return Operation(name, dict(sorted(parameters.items())))


def _parameters(message: Any) -> dict[str, Any]:
    pairs = [(each.key, _text(each.value)) for each in message.texts]
    pairs += [(each.key, each.value) for each in (*message.bools, *message.ints, *message.doubles)]
    for each in message.lists:
        items = map(_text, each.value.texts)
        pairs.append((each.key, [item and parsed_or_text(item) for item in items]))
    return {key.decode(errors="replace"): value for key, value in pairs}


def _text(data: bytes) -> Any:
    text = data.decode(errors="replace")
    return None if text == _NULL else text

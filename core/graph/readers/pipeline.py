"""A data pipeline as a graph. A map step is a scope that holds its chain of operations."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from lanescope.core.graph.building import GraphBuilder
from lanescope.core.graph.model import Facts, Graph
from lanescope.core.graph.readers.values import written
from lanescope.core.training.pipeline import Step


def read(last_step: Step) -> Graph:
    builder, steps = GraphBuilder(), list(_sources_first(last_step))
    scopes: dict[str, tuple[str, Facts]] = {}
    # The last operator of each step that no step has taken yet.
    ends: list[int] = []
    for step, path in zip(steps, _labels([step.type for step in steps]), strict=True):
        inputs = [ends.pop() for _ in step.children][::-1]
        attributes = _attributes(step.parameters)
        if step.sampler:
            attributes.append(("sampler", step.sampler.name))
            attributes += _attributes(step.sampler.parameters, "sampler.")
        if step.operations:
            scopes[path] = step.type, attributes
        else:
            inputs = [builder.operator(path, step.type, inputs, attributes=attributes)]
        labels = _labels([each.name for each in step.operations])
        for (name, parameters), label in zip(step.operations, labels, strict=True):
            own = _attributes(parameters)
            inputs = [builder.operator(f"{path}/{label}", name, inputs, attributes=own)]
        ends += inputs
    return builder.build(is_pipeline=True, scopes=scopes)


def _sources_first(step: Step) -> Iterator[Step]:
    for child in step.children:
        yield from _sources_first(child)
    yield step


def _labels(names: Sequence[str]) -> list[str]:
    """A name that repeats is numbered: `Map 1`, `Map 2`."""
    plain = [name.replace("/", "_") for name in names]
    totals, seen, labels = Counter(plain), Counter[str](), []
    for name in plain:
        label = name
        while totals[name] > 1 and label in totals:
            seen[name] += 1
            label = f"{name} {seen[name]}"
        labels.append(label)
    return labels


def _attributes(parameters: Mapping[str, Any], prefix: str = "") -> list[tuple[str, str]]:
    return [(prefix + key, written(value)) for key, value in parameters.items()]

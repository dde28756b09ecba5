"""Data lineage: the steps of all the runs' pipelines side by side, from the source on."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from lanescope.core.tables.column import Unit
from lanescope.core.tables.table import Table
from lanescope.core.text import Translate
from lanescope.core.training.lineage.column import Cell, LineageColumn, Stage
from lanescope.core.training.lineage.listing import Row, dataset_mark, named_column, table_of
from lanescope.core.training.lineage.reading import cell_of
from lanescope.core.training.pipeline import Step

# These steps have a column for each of these parameters, so that numbers can be brushed.
_PICKED = {
    "Batch": ("batch_size", "drop_remainder"),
    "Shuffle": ("buffer_size",),
    "Repeat": ("count",),
}
# MindSpore 1.0 ends their names in `Dataset`, which sources still do.
_NO_SOURCES = {*_PICKED, "Map", "Concat", "Zip", "Take", "Skip", "Filter", "Project", "Rename"}
# In the cell of a step that is there, and has no parameters.
_PRESENT = "\N{CHECK MARK}"


def data_table(rows: Sequence[Row], translate: Translate) -> Table:
    chains = [_first_inputs(row.lineage.last_step) for row in rows]
    merges: list[Cell] = [
        ", ".join(_name(step) for step in chain if len(step.children) > 1) or None
        for chain in chains
    ]
    more = {"tip": translate("lineage.merge_tip"), "group": "other", "is_hidden": not any(merges)}
    columns = [
        dataset_mark(rows, translate),
        named_column("merge", merges, Unit.TEXT, translate, **more),
    ]
    lists = [[stage for step in chain for stage in _stages(step)] for chain in chains]
    spellings = [tuple(stage.name for stage in stages) for stages in lists]
    names: list[str] = []
    for spelling in dict.fromkeys(spellings):
        names = _merged(names, spelling)
    seen, ids = Counter[str](), {"run", "tag", "remark", *(column.id for column in columns)}
    for name, stages in zip(names, _aligned(names, lists), strict=True):
        seen[name] += 1
        title = name if seen[name] == 1 else f"{name} ({seen[name]})"
        column = partial(
            LineageColumn.of_cells, tip=translate("lineage.step_tip"), group="steps", stages=stages
        )
        for key in _PICKED.get(name, ()):
            cells = [stage.parameters.get(key) if stage else None for stage in stages]
            columns.append(column(_unused(key, ids), cells, heading=f"{title} · {key}"))
        if name not in _PICKED:
            cells, labels = _summaries(stages)
            columns.append(column(_unused(name, ids), cells, heading=title, labels=labels))
    return table_of(rows, columns, translate)


def _first_inputs(step: Step | None) -> list[Step]:
    chain = []
    while step:
        chain.append(step)
        step = step.children[0] if step.children else None
    return chain[::-1]


def _name(step: Step) -> str:
    short = step.type.removesuffix("Dataset")
    return short if short in _NO_SOURCES else step.type


def _stages(step: Step) -> Iterator[Stage]:
    def stage(name: str, parameters: dict[str, Any]) -> Stage:
        cells = ((key, cell_of(value)) for key, value in parameters.items())
        return Stage(name, {key: "None" if cell is None else cell for key, cell in cells})

    for operation in step.operations:
        yield stage(f"Map_{operation.name}", dict(operation.parameters))
    if not step.operations:
        parameters = dict(step.parameters)
        if sampler := step.sampler:
            parameters["sampler"] = sampler.name
            parameters |= {f"sampler.{key}": value for key, value in sampler.parameters.items()}
        yield stage(_name(step), parameters)


def _merged(known: Sequence[str], new: Sequence[str]) -> list[str]:
    """The shortest list that has both in their order."""
    common = _common_lengths(known, new)
    merged, one, other = [], 0, 0
    while one < len(known) and other < len(new):
        if known[one] == new[other]:
            merged.append(known[one])
            one, other = one + 1, other + 1
        elif common[one + 1][other] >= common[one][other + 1]:
            merged.append(known[one])
            one += 1
        else:
            merged.append(new[other])
            other += 1
    return [*merged, *known[one:], *new[other:]]


def _common_lengths(one: Sequence[str], other: Sequence[str]) -> list[list[int]]:
    """For each pair of tails, how long the longest list is that both have in their order."""
    lengths = [[0] * (len(other) + 1) for _ in range(len(one) + 1)]
    for i in reversed(range(len(one))):
        here, below = lengths[i : i + 2]
        for j in reversed(range(len(other))):
            here[j] = below[j + 1] + 1 if one[i] == other[j] else max(below[j], here[j + 1])
    return lengths


def _aligned(names: Sequence[str], lists: Sequence[Sequence[Stage]]) -> list[list[Stage | None]]:
    """For each name, the stage of each run."""
    columns: list[list[Stage | None]] = [[None] * len(lists) for _ in names]
    for row, stages in enumerate(lists):
        place = -1
        for stage in stages:
            place = names.index(stage.name, place + 1)
            columns[place][row] = stage
    return columns


def _summaries(stages: Sequence[Stage | None]) -> tuple[list[Cell], dict[Cell, str]]:
    """Cells and their labels. Few parameters fit, so those in which runs differ come first."""
    present = [stage.parameters for stage in stages if stage]
    variants: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for parameters in present:
        for key, value in parameters.items():
            variants[key][str(value)] += 1
    order = sorted(variants, key=lambda key: -len(variants[key]))
    differing = {key for key in order if max(variants[key].values()) < len(present)}
    cells: list[Cell] = []
    labels: dict[Cell, str] = {}
    for stage in stages:
        given = stage.parameters if stage else {}
        pairs = [(key, given[key]) for key in order if key in given]
        cell = ", ".join(f"{key}={value}" for key, value in pairs) or _PRESENT
        labels[cell] = ", ".join(str(v) for key, v in pairs if key in differing) or _PRESENT
        cells.append(cell if stage else None)
    return cells, labels


def _unused(wanted: str, taken: set[str]) -> str:
    name, number = wanted, 1
    while name in taken:
        number += 1
        name = f"{wanted}_{number}"
    taken.add(name)
    return name

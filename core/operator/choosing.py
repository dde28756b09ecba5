"""Finds the baseline and the chip that someone named."""

from collections.abc import Sequence
from pathlib import Path

from lanescope.core.errors import RefusedError
from lanescope.core.inputs import find_inputs
from lanescope.core.operator.analysis import OperatorRequest
from lanescope.core.operator.discovery import OperatorSource
from lanescope.core.operator.operator import Operator
from lanescope.core.roofline.chips import Chip, chip_named, chips

_NAMED_PATHS = 5


def chosen_chip(path: Path, name: str | None) -> Chip | None:
    chip = None if name is None else chip_named(name)
    if name is not None and chip is None:
        raise RefusedError(path, "no_such_chip", chip=name, chips=", ".join(chips()))
    return chip


def only_operator(path: Path) -> OperatorSource:
    sources = find_inputs(path).operators
    if len(sources) == 1:
        return sources[0]
    if not sources:
        raise RefusedError(path, "no_operator")
    named = [str(each.path) for each in sources[:_NAMED_PATHS]] + ["…"] * (
        len(sources) > _NAMED_PATHS
    )
    raise RefusedError(path, "several_operators", count=len(sources), places=", ".join(named))


def operator_requests(
    path: Path, sources: Sequence[OperatorSource], baseline: Path | None, chip: str | None
) -> list[OperatorRequest]:
    other, chosen = Operator(only_operator(baseline)) if baseline else None, chosen_chip(path, chip)
    return [OperatorRequest(Operator(source), other, chosen) for source in sources]

"""All that a file or a folder holds: ranks and operators."""

from pathlib import Path
from typing import NamedTuple

from lanescope.core.errors import RefusedError
from lanescope.core.operator.discovery import OperatorSource, find_operators
from lanescope.core.trace.discovery import RankSource, find_ranks


class Found(NamedTuple):
    ranks: list[RankSource]
    operators: list[OperatorSource]


def find_inputs(path: Path) -> Found:
    """Raises RefusedError if there is neither."""
    operators = find_operators(path)
    try:
        ranks = find_ranks(path) if not operators or path.is_dir() else []
    except RefusedError:
        if not operators:
            raise
        ranks = []
    return Found(ranks, operators)

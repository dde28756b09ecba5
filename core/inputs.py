"""All that a file or a folder holds: ranks and operators."""

from pathlib import Path
from typing import NamedTuple

from lanescope.core.errors import RefusedError
from lanescope.core.operator.container import Container, Kind
from lanescope.core.operator.discovery import OperatorSource, find_operators
from lanescope.core.trace.discovery import PLAIN_TRACE, RankSource, find_ranks


class Found(NamedTuple):
    ranks: list[RankSource]
    operators: list[OperatorSource]

    @property
    def leads_with_operators(self) -> bool:
        """Whether every timeline is only an operator's own."""
        folders = {each.path.parent if each.has_container else each.path for each in self.operators}
        return bool(folders) and all(rank.path.parent in folders for rank in self.ranks)


def find_inputs(path: Path) -> Found:
    """Raises RefusedError if there is neither."""
    operators = find_operators(path)
    try:
        ranks = find_ranks(path) if not operators or path.is_dir() else []
    except RefusedError:
        if not operators:
            raise
        ranks = []
    # The simulator saves its trace twice.
    traced = {rank.path.parent for rank in ranks if PLAIN_TRACE.fullmatch(rank.path.name)}
    others = (source for source in operators if source.path.parent not in traced)
    return Found(ranks + [RankSource(each.path) for each in others if _has_trace(each)], operators)


def _has_trace(source: OperatorSource) -> bool:
    try:
        return source.has_container and Container(source.path).started(Kind.TRACE) is not None
    except RefusedError:
        return False

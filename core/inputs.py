"""All that a file or a folder holds: ranks, operators, graph files and training runs."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from lanescope.core.errors import RefusedError
from lanescope.core.graph.discovery import find_graphs
from lanescope.core.operator.container import Container, Kind
from lanescope.core.operator.discovery import OperatorSource, find_operators
from lanescope.core.trace.discovery import PLAIN_TRACE, RankSource, find_ranks
from lanescope.core.trace.profile_folder import Lister, Listing, absolute
from lanescope.core.training.discovery import RunSource, find_runs, joined_runs

if TYPE_CHECKING:
    from lanescope.core.graph.model import GraphSource


class Found(NamedTuple):
    ranks: list[RankSource]
    operators: list[OperatorSource]
    # Those that belong to no run.
    graphs: Sequence["GraphSource"] = ()
    runs: Sequence[RunSource] = ()

    @classmethod
    def joined(cls, parts: Sequence["Found"], paths: Sequence[Path]) -> "Found":
        """What several paths lead to counts once."""

        def distinct(field: str) -> list[Any]:
            every = (each for part in parts for each in getattr(part, field))
            return list({each.path: each for each in every}.values())

        runs = joined_runs([run for part in parts for run in part.runs], paths)
        return cls(distinct("ranks"), distinct("operators"), distinct("graphs"), runs)

    @property
    def own_ranks(self) -> list[RankSource]:
        """Without the timelines of training runs, which the window opens from their run."""
        of_runs = {path for run in self.runs for path in run.timelines}
        return [rank for rank in self.ranks if rank.path not in of_runs]

    @property
    def kind(self) -> str:
        """What it mainly is. An operator's own timeline does not make it a trace."""
        folders = {each.path.parent if each.has_container else each.path for each in self.operators}
        if any(rank.path.parent not in folders for rank in self.own_ranks):
            return "trace"
        return "operator" if folders else "training" if self.runs else "graph"


def find_inputs(path: Path, list_folder: Lister = Listing) -> Found:
    """Raises RefusedError if there is none of them."""
    path, listed = absolute(path), cache(list_folder)
    operators, runs = find_operators(path, listed), find_runs(path, listed)
    if not any(run.summaries or run.lineages or run.profilers for run in runs):
        runs = []
    of_runs = {file for run in runs for file in run.graph_files}
    graphs = [each for each in find_graphs(path, listed) if each.path not in of_runs]
    has_others = operators or runs or graphs
    try:
        ranks = find_ranks(path, listed) if not has_others or path.is_dir() else []
    except RefusedError:
        if not has_others:
            raise
        ranks = []
    # The simulator saves its trace twice.
    traced = {rank.path.parent for rank in ranks if PLAIN_TRACE.fullmatch(rank.path.name)}
    others = (source for source in operators if source.path.parent not in traced)
    ranks += [RankSource(each.path) for each in others if _has_trace(each)]
    found = Found(ranks, operators, graphs, runs)
    return found._replace(ranks=found.own_ranks or ranks)


def _has_trace(source: OperatorSource) -> bool:
    try:
        return source.has_container and Container(source.path).started(Kind.TRACE) is not None
    except RefusedError:
        return False

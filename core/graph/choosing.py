"""Picks among the graphs that a path holds, for the command line."""

from pathlib import Path

from lanescope.core.errors import RefusedError
from lanescope.core.graph.discovery import graphs_of
from lanescope.core.graph.model import GraphSource
from lanescope.core.inputs import Found
from lanescope.core.training.run import Run


def named_graphs(found: Found, is_pipeline: bool = False) -> dict[str, GraphSource]:
    """A run's own graph has the run's name. It reads the logs."""
    named = {each.title: each for each in found.graphs if not is_pipeline}
    for source in found.runs:
        for graph in graphs_of(Run(source)):
            own = graph.title if graph.path in source.graph_files else ""
            if graph.is_pipeline == is_pipeline:
                named[Path(source.name, own).as_posix()] = graph
    return named


def chosen_graphs(
    path: Path, found: Found, name: str | None, is_pipeline: bool = False
) -> dict[str, GraphSource]:
    """Without a name, all. Raises RefusedError if there is none."""
    named = named_graphs(found, is_pipeline)
    if not named:
        raise RefusedError(path, "no_data_graph" if is_pipeline else "no_model_graph")
    if name is None:
        return named
    if (key := Path(name).as_posix()) not in named:
        raise RefusedError(path, "no_such_graph", name=name, names=", ".join(named))
    return {key: named[key]}

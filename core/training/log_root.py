"""The runs under some paths."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from lanescope.core.training.discovery import RunSource, find_runs, joined_runs
from lanescope.core.training.run import Run


class LogRoot:
    def __init__(self, paths: Sequence[Path], sources: Iterable[RunSource]) -> None:
        self.paths, self.runs = tuple(paths), tuple(map(Run, sources))

    def refresh(self) -> bool:
        """Whether anything has changed. A run that is still there stays the same object."""
        sources = joined_runs([run for path in self.paths for run in find_runs(path)], self.paths)
        if sources == [run.source for run in self.runs]:
            return False
        known = {run.source.path: run for run in self.runs}
        runs = tuple(known.get(source.path) or Run(source) for source in sources)
        for run, source in zip(runs, sources, strict=True):
            run.source = source
        self.runs = runs
        return True

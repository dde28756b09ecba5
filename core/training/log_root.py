"""The runs under some paths."""

from collections.abc import Sequence
from pathlib import Path

from lanescope.core.training.discovery import RunSource, find_runs
from lanescope.core.training.run import Run


class LogRoot:
    def __init__(self, paths: Sequence[Path], sources: Sequence[RunSource]) -> None:
        self.paths, self.runs = tuple(paths), tuple(map(Run, sources))

    def refresh(self) -> bool:
        """Whether anything has changed."""
        known = {run.source.path: run for run in self.runs}
        sources = [source for path in self.paths for source in find_runs(path)]
        runs = tuple(known.get(source.path) or Run(source) for source in sources)
        news = [run.follow(source) for run, source in zip(runs, sources, strict=True)]
        has_news, self.runs = any(news) or set(runs) != set(self.runs), runs
        return has_news

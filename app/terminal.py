"""What the commands share: messages, progress and loading, all on standard error."""

import sys
from concurrent.futures import wait
from pathlib import Path

from lanescope.core.errors import RefusedError
from lanescope.core.inputs import find_inputs
from lanescope.core.settings import Settings
from lanescope.core.table_text import printable
from lanescope.core.text import english
from lanescope.core.trace.discovery import RankSource
from lanescope.core.trace.loading import IndexedRank, Loading
from lanescope.core.trace.summary import loud_notices


def complain(message: object) -> None:
    print(f"lanescope: {printable(str(message))}", file=sys.stderr)


def read_settings() -> Settings:
    settings = Settings()
    if settings.file.set_aside:
        complain(english("error.set_aside", path=settings.file.set_aside))
    return settings


def _await(loading: Loading) -> None:
    told = shown = False
    try:
        while wait(loading.futures, timeout=0.25).not_done:
            if loading.compiling and not told:
                complain(english("status.compiling"))
                told = True
            if sys.stderr.isatty():
                print(f"{loading.fraction:4.0%}", end="\r", file=sys.stderr)
                shown = True
    except KeyboardInterrupt:
        loading.cancel()
        raise
    finally:
        print("    \r" * shown, end="", file=sys.stderr)


def load_ranks(path: Path) -> tuple[list[IndexedRank], list[RefusedError]]:
    return load_sources(find_timelines(path))


def find_timelines(*paths: Path) -> list[RankSource]:
    """Refuses the first path if none has any."""
    found = list(map(find_inputs, paths))
    if not (sources := {source.path: source for each in found for source in each.ranks}):
        code = "no_timeline_in_operator" if found[0].operators else "no_timeline_in_logs"
        raise RefusedError(paths[0], code)
    return list(sources.values())


def load_sources(sources: list[RankSource]) -> tuple[list[IndexedRank], list[RefusedError]]:
    """A bad rank is reported and the others go on. Raises if there is no other."""
    loading = Loading(sources, read_settings().cache_limit_gb)
    _await(loading)
    ranks, refusals = loading.outcome()
    for each in refusals if ranks else refusals[:-1]:
        complain(each)
    if not ranks:
        raise refusals[-1]
    for line in loud_notices(ranks):
        complain(line)
    return ranks, refusals

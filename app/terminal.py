"""What the commands share: messages, progress and loading, all on standard error."""

import sys
from concurrent.futures import wait
from pathlib import Path

from lanescope.core.errors import RefusedError
from lanescope.core.settings import Settings
from lanescope.core.table_text import printable
from lanescope.core.text import english
from lanescope.core.trace.discovery import find_ranks
from lanescope.core.trace.loading import IndexedRank, Loading
from lanescope.core.trace.rank_numbers import rank_order
from lanescope.core.trace.summary import notice_lines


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
    """A bad rank is reported and the others go on. Raises if there is no other."""
    loading = Loading(find_ranks(path), read_settings().cache_limit_gb)
    _await(loading)
    ranks, refusals = loading.outcome()
    for each in refusals if ranks else refusals[:-1]:
        complain(each)
    if not ranks:
        raise refusals[-1]
    for indexed in ranks:
        for line, is_quiet in notice_lines(indexed.manifest):
            if not is_quiet:
                complain(f"{indexed.source.path}: {line}")
    return sorted(ranks, key=lambda each: rank_order(each.rank)), refusals

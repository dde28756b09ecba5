"""`lanescope index`: prepares profiles, here or on a Dask cluster, so that they open at once."""

import sys
from argparse import Namespace
from pathlib import Path

from lanescope.app.terminal import complain, find_timelines, load_sources, read_settings
from lanescope.core.errors import RefusedError
from lanescope.core.table_text import printable
from lanescope.core.text import english
from lanescope.core.trace.discovery import RankSource, is_cluster_output


def index(options: Namespace) -> int:
    status = 0
    for path in options.paths:
        try:
            sources = find_timelines(path)
            if options.scheduler is None or is_cluster_output(sources[0]):
                status |= _index_here(path, sources)
            else:
                status |= _index_remotely(path, sources, options.scheduler)
        except RefusedError as refusal:
            complain(refusal)
            status = 1
    return status


def _index_here(path: Path, sources: list[RankSource]) -> bool:
    """Returns whether a rank was refused."""
    ranks, refusals = load_sources(sources)
    if len(ranks) > 1:
        from lanescope.core.cluster.gathering import gather

        sound, limit_gb = [each.source for each in ranks], read_settings().cache_limit_gb
        for refusal in gather(sound, limit_gb, _show_progress).refusals:
            complain(refusal)
    print(printable(english("cli.indexed", path=path, count=len(ranks))))
    return bool(refusals)


def _index_remotely(path: Path, sources: list[RankSource], address: str) -> bool:
    from lanescope.core.cluster.remote import digest_remotely

    outcomes = digest_remotely(path, sources, address, _show_progress)
    refusals = [each for each in outcomes if isinstance(each, RefusedError)]
    digests = (digest for each in outcomes if isinstance(each, list) for digest in each)
    for refusal in (*refusals, *(fault for digest in digests for fault in digest.faults)):
        complain(refusal)
    print(printable(english("cli.digested", path=path, count=len(outcomes) - len(refusals))))
    return bool(refusals)


def _show_progress(fraction: float) -> None:
    if sys.stderr.isatty():
        print(f"{fraction:4.0%}" if fraction < 1 else "    ", end="\r", file=sys.stderr)

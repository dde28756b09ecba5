"""`lanescope report`."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from lanescope.app.commands import load_qt
from lanescope.app.terminal import complain, find_timelines, load_sources, read_settings
from lanescope.core.errors import RefusedError
from lanescope.core.stored import replacing
from lanescope.core.text import english
from lanescope.core.trace.discovery import RankSource

if TYPE_CHECKING:
    from lanescope.core.cluster.cluster import Cluster


def report(options: Namespace) -> int:
    if not load_qt():
        return 1
    baseline = [options.baseline] if options.baseline else []
    for notice in write_report([options.path], baseline, options.output, options.lang):
        complain(notice)
    return 0


def write_report(
    paths: Sequence[Path], baseline: Sequence[Path], output: Path, language: str
) -> list[str]:
    """Returns what was left out. Raises RefusedError."""
    from PySide6.QtWidgets import QApplication

    from lanescope.app.launch import start_application
    from lanescope.core.compare.step_changes import STEP_CHANGES
    from lanescope.widgets.appearance import change_appearance
    from lanescope.widgets.findings.report import Report

    sources, others = find_timelines(*paths), find_timelines(*baseline) if baseline else []
    if output.exists() and any(output.samefile(each.path) for each in (*sources, *others)):
        raise RefusedError(output, "is_input")
    cluster, other = gathered(sources), gathered(others) if others else None
    if other and not other.digests:
        raise RefusedError.no_data(baseline[0], STEP_CHANGES)
    _application = QApplication.instance() or start_application()
    change_appearance(language, "light")
    # A trace without a device has no part in a cluster.
    lone = None if cluster.digests else load_sources(sources[:1])[0][0]
    written = Report(_name(paths), cluster, lone)
    # Before the draft is opened, so that a process that is ended meanwhile leaves none.
    page = written.write(other, _name(baseline))
    try:
        with replacing(output) as file:
            file.write(page)
    except OSError as error:
        raise RefusedError.unwritable(output, error) from error
    return written.notices(other, english)


def gathered(sources: list[RankSource]) -> "Cluster":
    from lanescope.core.cluster.gathering import gather

    cluster = gather(sources, read_settings().cache_limit_gb)
    cluster.require_read()
    return cluster


def _name(paths: Sequence[Path]) -> str:
    """No folders above it: a report is made to be passed on."""
    more = f" (+{len(paths) - 1})" * (len(paths) > 1)
    return paths[0].resolve().name + more if paths else ""

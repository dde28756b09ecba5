"""Saves the current profile's report, in a child: the window neither waits nor changes theme."""

import json
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from lanescope.app.demo_folder import prepare_demo
from lanescope.app.logs import log_file
from lanescope.app.workspace import Profile
from lanescope.core.children import Child
from lanescope.core.errors import RefusedError
from lanescope.widgets.compare.state import comparison_of
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import current_language, tr

if TYPE_CHECKING:
    from lanescope.app.window import MainWindow

_SHOWN_MS = 8_000


def save_report(window: "MainWindow", output: Path) -> None:
    if not (profile := window.workspace.current):
        return
    paths = _paths(profile), _baseline_paths(window, profile)
    job = Job(window)

    def finish(refusal: RefusedError | None) -> None:
        job.deleteLater()
        if refusal:
            window.status.clearMessage()
            window.messages.add(lambda: tr("report.failed", cause=refusal.text(tr)))
        else:
            window.status.showMessage(tr("report.saved", path=output), _SHOWN_MS)

    window.status.showMessage(tr("report.working"))
    job.start(partial(_write, *paths, output, current_language()), finish)


def _paths(profile: Profile) -> list[str]:
    """What was opened, and the captures that were added to it."""
    opened = profile.paths or [prepare_demo()]
    sources = [
        *(card.indexed.source for card in profile.timeline.own_cards),
        *profile.timeline.unloaded,
    ]
    added = (x.folder or x.path for x in sources if not any(map(x.path.is_relative_to, opened)))
    return list(map(str, dict.fromkeys([*opened, *added])))


def _baseline_paths(window: "MainWindow", profile: Profile) -> list[str]:
    baseline = comparison_of(profile.timeline).baseline
    if baseline and baseline.source:
        return [f"{baseline.source.folder or baseline.source.path}"]
    others = (each for each in window.workspace.profiles if each is not profile)
    return next((_paths(x) for x in others if baseline and x.timeline is baseline.timeline), [])


def _write(
    paths: list[str], baseline: list[str], output: Path, language: str
) -> RefusedError | None:
    child = Child("lanescope.app.report_worker", hears_errors=False)
    reply = child.ask([paths, baseline, f"{output}", language]).read()
    status = child.wait()
    match json.loads(reply or b"null"):
        case []:
            return None
        case [path, code, details]:
            return RefusedError(path, code, **details)
    return RefusedError(output, "report_died", status=status, log=log_file())

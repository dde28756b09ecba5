"""The timeline's summary. It comes from the trace's index, which makes opening it instant too."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QCoreApplication, Qt, Signal
from PySide6.QtWidgets import QFormLayout, QWidget

from lanescope.core.errors import CancelledError, RefusedError
from lanescope.core.trace.discovery import RankSource
from lanescope.core.trace.loading import Loading
from lanescope.core.training.profiler.profile import Profile
from lanescope.core.training.profiler.timeline import TimelineSummary, summarise
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.plain import plain_label
from lanescope.widgets.preferences import Preferences
from lanescope.widgets.training.profiler.parts import GAP, Link, Tile, milliseconds

_Outcome = TimelineSummary | RefusedError | None


def _summary(loading: Loading) -> _Outcome:
    try:
        return summarise(loading.futures[0].result().open())
    except RefusedError as refusal:
        return refusal
    except CancelledError:
        return None


class TimelineTile(Tile):
    # The trace's path.
    timeline_wanted = Signal(object)

    def __init__(self, preferences: Preferences) -> None:
        figures, self.open_button = QWidget(), Link()
        super().__init__(figures, controls=[self.open_button])
        self._preferences, self._job = preferences, Job(self)
        self._loading: Loading | None = None
        self._path: Path | None = None
        self.shown: dict[str, str] = {}
        self._form = QFormLayout(figures)
        self._form.setContentsMargins(GAP, 0, GAP, 0)
        self._form.setVerticalSpacing(2)
        self.open_button.clicked.connect(lambda: self.timeline_wanted.emit(self._path))
        if application := QCoreApplication.instance():
            application.aboutToQuit.connect(self._stop)

    def show_profile(self, profile: Profile) -> None:
        self._path = profile.timeline
        self.open_button.setText(tr("profiler.open_timeline"))
        self._stop()
        self._show(profile, None)
        if self._path:
            limit = self._preferences.settings.cache_limit_gb
            self._loading = Loading([RankSource(self._path)], limit)
            self._job.start(partial(_summary, self._loading), partial(self._show, profile))

    def _stop(self) -> None:
        self._job.cancel()
        if self._loading:
            self._loading.cancel()

    def _show(self, profile: Profile, outcome: _Outcome) -> None:
        stated, faults = profile.stated_counts.content, list(profile.stated_counts.faults)
        counts, tips, self.shown = stated, [tr("profiler.tip.timeline")], {}
        if isinstance(outcome, RefusedError):
            faults.append(outcome)
        elif outcome:
            counts, times = outcome.counts, outcome.times
            self.shown[tr("profiler.operator_time")] = milliseconds(sum(times.values()))
            for key in times if len(times) > 1 else ():
                self.shown[f"    {tr(f'profiler.track.{key}')}"] = milliseconds(times[key])
            if stated and stated != counts:
                tips.append(tr("profiler.tip.stated", **stated._asdict()))
            if stated and stated.launches > counts.launches and profile.timeline:
                found = {"count": f"{counts.launches:,}", "total": f"{stated.launches:,}"}
                faults.append(RefusedError(profile.timeline, "partial_timeline", **found))
        elif profile.timeline:
            self.shown[tr("profiler.operator_time")] = tr("table.working")
        for key, count in counts._asdict().items() if counts else ():
            self.shown[tr(f"profiler.count.{key}")] = f"{count:,}"
        self._fill()
        lack = "" if self.shown else tr("profiler.no_timeline")
        self.describe(tr("profiler.timeline"), tips, lack, faults)
        self.open_button.setVisible(
            bool(profile.timeline) and not isinstance(outcome, RefusedError)
        )

    def _fill(self) -> None:
        while self._form.rowCount():
            self._form.removeRow(0)
        for name, text in self.shown.items():
            value = plain_label("quiet" if name.startswith(" ") else "strong", text)
            value.setAlignment(Qt.AlignmentFlag.AlignRight)
            self._form.addRow(plain_label("quiet", name), value)

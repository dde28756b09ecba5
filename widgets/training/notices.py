"""What was wrong with the logs, above whatever shows their data."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from lanescope.core.training.run import Run
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.plain import paragraphs, shortened

_SHOWN, _TIPPED, _LONGEST = 3, 20, 400


class Notices(QLabel):
    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setObjectName("notice")
        self.hide()
        self._job, self._runs = Job(self), list[Run]()

    def show_runs(self, runs: Sequence[Run]) -> None:
        """Their logs are read off the UI thread."""
        if list(runs) != self._runs:
            self._runs = list(runs)
            self._show([])
        self._job.cancel()
        if runs:
            self._job.start(lambda: [each for run in runs for each in run.notices(tr)], self._show)

    def _show(self, notices: list[str]) -> None:
        lines, more = [shortened(each, _LONGEST) for each in notices[:_SHOWN]], notices[_SHOWN:]
        lines += [tr("dashboard.more_notices", count=f"{len(more):,}")] * bool(more)
        self.setText("\n".join(lines))
        self.setToolTip(paragraphs(*more[:_TIPPED]))
        self.setVisible(bool(notices))

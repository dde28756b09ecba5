"""What both pages do: wait for the cluster, say what is missing, and prepare off the UI thread."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtWidgets import QProgressBar, QToolButton, QWidget

from lanescope.core.cluster.cluster import Cluster
from lanescope.core.cluster.model import Place
from lanescope.widgets.cluster.state import ClusterState, cluster_state
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import Bar, fill_column
from lanescope.widgets.panel import Panel, Wiring
from lanescope.widgets.plain import ElidedLabel, hint_label, paragraphs, plain_label
from lanescope.widgets.timeline.state import TimelineState

T = TypeVar("T")
_STEPS, _MOST_NOTICES = 1000, 12


class ClusterPage(Panel, Generic[T]):
    def __init__(self, content: QWidget) -> None:
        self.status, self.stop_button = ElidedLabel("quiet"), QToolButton()
        self.progress = QProgressBar(maximum=_STEPS, textVisible=False)
        self.progress.setFixedWidth(220)
        self.hint = hint_label()
        self.content, self._gathering = content, Bar(self.status, self.progress, self.stop_button)
        self.notice = plain_label("notice")
        self.notice.setWordWrap(True)
        parts = self._gathering, self.notice, content, self.hint
        super().__init__(fill_column(QWidget(), *parts, stretched=parts[2:]))
        # The one that is shown.
        self.cluster: Cluster | None = None
        self._preparing = Job(self)
        self.stop_button.clicked.connect(self._stop_or_resume)
        content.hide()

    def lacks(self, cluster: Cluster) -> str:
        """What to say in place of the page, if anything."""
        raise NotImplementedError

    def offer(self, cluster: Cluster) -> None:
        """Fills the choosers."""
        raise NotImplementedError

    def task(self, cluster: Cluster) -> Callable[[], T]:
        """The work for what is chosen."""
        raise NotImplementedError

    def present(self, prepared: T) -> None:
        raise NotImplementedError

    @property
    def gatherer(self) -> ClusterState | None:
        return cluster_state(self.state) if self.state else None

    def wiring(self, state: TimelineState) -> Wiring:
        return [(cluster_state(state).changed, self._follow)]

    def refresh(self) -> None:
        self.cluster = None
        self._show_hint("")
        self._show_notices(())
        if not self.waits_for_sight() and self.gatherer:
            self.gatherer.request()
        self._follow()

    def prepare(self) -> None:
        if self.cluster and not self.lacks(self.cluster):
            self._preparing.start(self.task(self.cluster), self._take)

    def reveal(self, place: Place | None) -> None:
        if self.gatherer and place:
            self.gatherer.reveal(place)

    def _follow(self) -> None:
        gatherer = self.gatherer
        self._show_progress(gatherer)
        if not gatherer or not (cluster := gatherer.cluster):
            self._show_hint(tr("cluster_page.first_time") if gatherer else "")
        elif cluster is not self.cluster and not self.waits_for_sight():
            self.cluster = cluster
            self._show_notices(cluster.notices(tr))
            if missing := self.lacks(cluster):
                self._show_hint(missing)
            else:
                self._show_hint(tr("table.working"))
                self.offer(cluster)
                self.prepare()

    def _show_progress(self, gatherer: ClusterState | None) -> None:
        done, is_stopped = (gatherer.fraction, gatherer.is_stopped) if gatherer else (None, False)
        self._gathering.setVisible(is_stopped or done is not None)
        self.progress.setVisible(not is_stopped)
        self.progress.setValue(round((done or 0) * _STEPS))
        say = partial(tr, done=f"{done or 0:.0%}")
        self.status.setText(say("cluster_page.stopped" if is_stopped else "cluster_page.reading"))
        self.stop_button.setText(tr("cluster_page.resume" if is_stopped else "cluster_page.stop"))

    def _show_notices(self, notices: Sequence[str]) -> None:
        more = [tr("message.more", count=len(notices) - 1)] * (len(notices) > 1)
        self.notice.setText(" ".join([*notices[:1], *more]))
        self.notice.setToolTip(paragraphs(*notices[:_MOST_NOTICES]))
        self.notice.setVisible(bool(notices))

    def _stop_or_resume(self) -> None:
        if gatherer := self.gatherer:
            (gatherer.resume if gatherer.is_stopped else gatherer.stop)()

    def _show_hint(self, text: str) -> None:
        self._preparing.cancel()
        self.hint.setText(text)
        self.content.hide()
        self.hint.show()

    def _take(self, prepared: T) -> None:
        self.hint.hide()
        self.content.show()
        self.present(prepared)

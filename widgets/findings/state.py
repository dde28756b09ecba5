"""The findings of one profile: the open ranks' first, then the whole cluster's."""

import time
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal

from lanescope.core.analysis.registry import registered
from lanescope.core.analysis.subject import subjects_of
from lanescope.core.findings.diagnosis import Diagnoser, Diagnosis
from lanescope.core.trace.loading import IndexedRank
from lanescope.core.trace.model import Trace
from lanescope.widgets.cluster.state import cluster_state
from lanescope.widgets.jobs import Job
from lanescope.widgets.timeline.state import TimelineState

# What has been found so far is shown this often.
_TURN_SECONDS = 0.5


def findings_state(timeline: TimelineState) -> "FindingsState":
    own = timeline.findChild(FindingsState, options=Qt.FindChildOption.FindDirectChildrenOnly)
    return own or FindingsState(timeline)


class FindingsState(QObject):
    changed = Signal()

    def __init__(self, timeline: TimelineState) -> None:
        super().__init__(timeline)
        self.timeline, self.clusters = timeline, cluster_state(timeline)
        self.diagnosis: Diagnosis | None = None
        self.is_examining = False
        self._diagnoser, self._job, self._card_count = Diagnoser(), Job(self), 0
        self.clusters.changed.connect(self._follow_cluster)

    def request(self) -> None:
        """Does nothing unless ranks have come, or their cluster."""
        cluster = self.clusters.cluster
        if len(self.timeline.cards) != self._card_count or cluster is not self._diagnoser.cluster:
            self._card_count = len(self.timeline.cards)
            if cluster is not self._diagnoser.cluster:
                self._diagnoser = Diagnoser(cluster)
            self._go_on()

    def _follow_cluster(self) -> None:
        self.request()
        self.changed.emit()

    def _go_on(self) -> None:
        self.is_examining = True
        ranks = {card.trace: card.indexed for card in self.timeline.own_cards}
        self._job.start(partial(_take_turn, self._diagnoser, ranks), self._take)

    def _take(self, outcome: tuple[Diagnosis, bool]) -> None:
        diagnosis, self.is_examining = outcome
        self.diagnosis = diagnosis
        if self.is_examining:
            self._go_on()
        timeline = self.timeline
        has_several = len(timeline.cards) + len(timeline.unloaded) > 1
        if (diagnosis.examinations and has_several) or not timeline.has_timeline:
            self.clusters.request()
        self.changed.emit()


def _take_turn(diagnoser: Diagnoser, ranks: dict[Trace, IndexedRank]) -> tuple[Diagnosis, bool]:
    """Also tells whether there is more to do."""
    registered()  # the links name its tables, and loading them would hold up the window
    deadline = time.monotonic() + _TURN_SECONDS
    subjects = [each for trace, indexed in ranks.items() for each in subjects_of(indexed, trace)]
    pending = list(diagnoser.pending(subjects))
    while pending:
        pending.pop(0)()
        if time.monotonic() > deadline:
            break
    return diagnoser.diagnosis(), bool(pending)

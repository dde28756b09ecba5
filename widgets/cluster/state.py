"""The cluster of one profile: gathered in the background, and kept in step with its ranks."""

import threading
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication, QObject, Qt, QTimer, Signal

from lanescope.core.errors import CancelledError, RefusedError
from lanescope.core.settings import Settings
from lanescope.core.tables.table import Link
from lanescope.core.trace.discovery import RankSource
from lanescope.core.trace.rank_numbers import rank_title
from lanescope.core.trace.view.card import Card
from lanescope.widgets.analysis.linking import follow
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.timeline.state import TimelineState

if TYPE_CHECKING:
    from lanescope.core.cluster.cluster import Cluster
    from lanescope.core.cluster.model import Place


def cluster_state(timeline: TimelineState) -> "ClusterState":
    own = timeline.findChild(ClusterState, options=Qt.FindChildOption.FindDirectChildrenOnly)
    return own or ClusterState(timeline)


class _Gathering:
    def __init__(self, sources: list[RankSource]) -> None:
        self.sources, self.fraction, self.cancel = sources, 0.0, threading.Event()

    def run(self) -> "Cluster | RefusedError | None":
        from lanescope.core.cluster.gathering import gather

        report = partial(setattr, self, "fraction")
        try:
            return gather(self.sources, Settings().cache_limit_gb, report, self.cancel)
        except RefusedError as refusal:
            return refusal
        except CancelledError:
            return None
        finally:
            self.cancel.set()


class ClusterState(QObject):
    """Gathering gives way while the window loads ranks, so that the two never index the same."""

    # Also several times a second while `fraction` grows.
    changed = Signal()

    def __init__(self, timeline: TimelineState) -> None:
        super().__init__(timeline)
        self.timeline = timeline
        # After a capture was added, it stays until the next one is ready.
        self.cluster: Cluster | None = None
        # How far gathering is; None while there is none.
        self.fraction: float | None = None
        # By the user, or by a failure. `request` then does nothing until `resume`.
        self.is_stopped = False
        self._is_wanted = False
        # They only grow: a rank that the window refuses is still to be named as left out.
        self._sources: dict[RankSource, None] = {}
        self._gathered = 0
        self._gathering: _Gathering | None = None
        self._waiting: Callable[[Cluster], None] | None = None
        self._awaited: Place | None = None
        self._job, self._poll = Job(self), QTimer(self, interval=200)
        self._poll.timeout.connect(self._show_progress)
        timeline.loading_changed.connect(self._follow_loading)
        timeline.times_changed.connect(self._reveal_awaited)
        timeline.interrupted.connect(self.stop)
        if application := QCoreApplication.instance():
            application.aboutToQuit.connect(self._end)

    def request(self) -> None:
        """From now on, `cluster` follows the ranks of the profile."""
        self._is_wanted, timeline = True, self.timeline
        self._sources |= dict.fromkeys(card.indexed.source for card in timeline.own_cards)
        self._sources |= dict.fromkeys(timeline.unloaded)
        if self._gathering or self.is_stopped or self._gathered == len(self._sources):
            return
        if not timeline.is_loading:
            self._gathering = _Gathering(list(self._sources))
            self._job.start(self._gathering.run, self._take)
            self._poll.start()
        if self.fraction is None:
            self.fraction = 0.0
            self.changed.emit()

    def resume(self) -> None:
        self.is_stopped = False
        self.request()

    def stop(self) -> None:
        self._pause()
        self._awaited = self._waiting = None
        if self.fraction is not None:
            self.fraction, self.is_stopped = None, True
            self.changed.emit()

    def when_ready(self, act: Callable[["Cluster"], None]) -> None:
        """Only the latest wish is kept."""
        self.resume()
        if self.cluster and self.fraction is None:
            act(self.cluster)
        else:
            self._waiting = act

    def card_of(self, source: RankSource, device: str | None) -> Card | None:
        cards = [each for each in self.timeline.cards if each.indexed.source.path == source.path]
        return min(cards, key=lambda each: f"{each.device}" != device, default=None)

    def reveal(self, place: "Place") -> None:
        """Loads its rank if need be."""
        self._awaited, timeline = None, self.timeline
        card = self.card_of(place.source, place.device)
        if card and place.source.has_timeline:
            _show(timeline, card, place)
        elif place.source.has_timeline and (
            timeline.is_loading or place.source in timeline.unloaded
        ):
            self._awaited = place
            timeline.load([place.source])
        else:
            title = partial(rank_title, place.source.path, place.rank, tr)
            timeline.warned.emit(lambda: tr("cluster_page.no_timeline", rank=title()))

    def _end(self) -> None:
        """The program must not end before the children are killed."""
        self.stop()
        self._job.finish()

    def _reveal_awaited(self) -> None:
        if (place := self._awaited) and self.card_of(place.source, place.device):
            self.reveal(place)

    def _follow_loading(self) -> None:
        self._pause()
        if self._is_wanted:
            self.request()

    def _pause(self) -> None:
        """What was gathered so far is in the cache."""
        if self._gathering:
            self._gathering.cancel.set()
        self._gathering = None
        self._job.cancel()
        self._poll.stop()

    def _show_progress(self) -> None:
        if self._gathering and self._gathering.cancel.is_set() and not self._job.is_busy:
            self.stop()  # it failed, and the window has said why
        elif self._gathering:
            self.fraction = max(self._gathering.fraction, self.fraction or 0.0)
            self.changed.emit()

    def _take(self, outcome: "Cluster | RefusedError | None") -> None:
        if isinstance(outcome, RefusedError):
            self.timeline.warned.emit(partial(outcome.text, tr))
        if outcome is None or isinstance(outcome, RefusedError) or not self._gathering:
            self.stop()
            return
        self.cluster, self.fraction, self._gathered = outcome, None, len(self._gathering.sources)
        self._pause()
        self.changed.emit()
        waiting, self._waiting = self._waiting, None
        if waiting:
            waiting(outcome)


def _show(timeline: TimelineState, card: Card, place: "Place") -> None:
    card.root.collapsed = False
    if place.span:
        follow(timeline, Link(card.trace, span=place.span))
    timeline.selection.reveal(card, place.slice)

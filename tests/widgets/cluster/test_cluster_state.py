import threading

import pytest

from lanescope.core.cluster import gathering
from lanescope.core.demo.planting import planted_scenario
from lanescope.core.errors import CancelledError
from lanescope.widgets.cluster.state import cluster_state
from tests.gpu_clusters import write_gpu_cluster
from tests.widgets.cluster.hands import indexed, summary


class Gate:
    """Holds each gathering half done, until it is cancelled or the gate opens."""

    def __init__(self):
        self.cancels, self.is_open, self._gather = [], threading.Event(), gathering.gather

    def __call__(self, sources, limit, progress, cancel):
        self.cancels.append(cancel)
        progress(0.5)
        while not self.is_open.is_set():
            if cancel.wait(0.01):
                raise CancelledError
        return self._gather(sources, limit, progress, cancel)


@pytest.fixture
def gate(user, qtbot, monkeypatch):
    gate = Gate()
    monkeypatch.setattr(gathering, "gather", gate)
    monkeypatch.setattr("lanescope.app.opening.EAGER_RANKS", 1)
    job = indexed(write_gpu_cluster(user.folder / "job", planted_scenario(0, ranks=2), steps=1))
    user.drop(job, wait=False)
    qtbot.waitUntil(lambda: bool(user.state.cards), timeout=60_000)
    user.window.docks.bring_back("cluster_summary")
    qtbot.waitUntil(lambda: cluster_state(user.state).fraction == 0.5, timeout=60_000)
    yield gate
    gate.is_open.set()


def test_gathering_shows_progress_stops_and_resumes(user, gate):
    page = user.window.lazy_panels["cluster_summary"].panel
    assert page.status.text() == "Reading the ranks: 50%"
    user.click(page.stop_button)
    assert gate.cancels[-1].is_set() and page.stop_button.text() == "Resume"
    gate.is_open.set()
    user.click(page.stop_button)
    assert page.bars.isVisible() and not page.status.isVisible()


def test_gathering_gives_way_while_the_window_loads_a_rank(user, gate):
    started = len(gate.cancels)
    user.state.load(user.state.unloaded)
    assert gate.cancels[-1].is_set()
    cluster_state(user.state).request()
    assert len(gate.cancels) == started
    gate.is_open.set()
    user.settle()
    assert len(cluster_state(user.state).cluster.digests) == len(user.state.cards) == 2


@pytest.mark.parametrize("end", ["close_profile", "close"])
def test_gathering_ends_with_the_profile_or_the_window(user, gate, end):
    getattr(user.window, end)()
    assert all(cancel.is_set() for cancel in gate.cancels)
    user.settle()


def test_the_cluster_follows_an_added_capture(user):
    job = indexed(write_gpu_cluster(user.folder / "job", planted_scenario(0, ranks=2), steps=1))
    first, second = sorted(job.iterdir())
    user.drop(first)
    page = summary(user)
    assert page.bars.stacks.labels == ["0"]
    user.window.open([second], adds=True)
    user.settle()
    assert page.bars.stacks.labels == ["0", "1"]

import pytest


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    """Moves end where they always do, only sooner."""
    monkeypatch.setattr("lanescope.widgets.timeline.motion._EASING_SECONDS", 0.002)
    monkeypatch.setattr("lanescope.widgets.timeline.search_bar._TYPING_PAUSE_MS", 1)
    monkeypatch.setattr("lanescope.widgets.timeline.state._REFIT_PAUSE_MS", 1)

import pytest

from lanescope.core.settings import Settings
from lanescope.widgets.appearance import change_appearance
from lanescope.widgets.preferences import Preferences


@pytest.fixture
def preferences(qapp):
    change_appearance("en", "light")
    made = Preferences(Settings(), qapp)
    yield made
    made.save_now()
    made.deleteLater()


@pytest.fixture
def show(qtbot, preferences):
    """Keeps each widget alive: else its closing dialog could hold the last reference to it."""
    widgets = []

    def shown(widget):
        widgets.append(widget)
        qtbot.addWidget(widget)
        widget.resize(850, 650)
        with qtbot.waitExposed(widget):
            widget.show()
        return widget

    return shown

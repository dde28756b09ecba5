"""The real window, and a user's hands on it."""

import os
import sys

import pytest


@pytest.fixture(scope="session")
def qapp():
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtWidgets import QApplication

    from lanescope.app.launch import start_application

    return QApplication.instance() or start_application()


@pytest.fixture
def new_user(qtbot, qapp, tmp_path):
    """Starts windows, and fails if any widget outlives them."""
    from PySide6.QtCore import QEvent

    from lanescope.widgets.appearance import change_appearance
    from tests.user import User

    def windows():
        qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        return {each for each in qapp.topLevelWidgets() if each.objectName() != "qtooltip_label"}

    before, users = windows(), []

    def start():
        users.append(User(qtbot, tmp_path))
        return users[-1]

    change_appearance("en", "light")
    yield start
    for each in users:
        each.window.close()
        each.window.deleteLater()
    assert not windows() - before


@pytest.fixture
def user(new_user):
    return new_user()

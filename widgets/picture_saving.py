"""Saves pictures off the UI thread, since many lines or pixels take seconds."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QWidget

from lanescope.widgets.dialogs import warn_unwritable
from lanescope.widgets.jobs import Job

T = TypeVar("T")


def save_in_background(
    owner: QWidget, path: Path, save: Callable[[], T], saved: Callable[[T], object] = bool
) -> Job:
    """`save` touches no widget, and may raise OSError. Quitting waits for it."""
    window = owner.window()  # a card may be gone before its picture is done
    job = Job(window)

    def work() -> T | OSError:
        try:
            return save()
        except OSError as error:
            return error

    def report(outcome: T | OSError) -> None:
        job.deleteLater()
        if isinstance(outcome, OSError):
            warn_unwritable(window, path, outcome)
        else:
            saved(outcome)

    if application := QCoreApplication.instance():
        application.aboutToQuit.connect(job.finish)
    job.start(work, report)
    return job

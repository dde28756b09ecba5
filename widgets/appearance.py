"""Tells widgets when the language or the theme has changed."""

from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QObject, Signal

from lanescope.widgets.language import set_language
from lanescope.widgets.theme import set_theme


class _Notifier(QObject):
    changed = Signal()


@cache
def _notifier() -> _Notifier:
    return _Notifier()


def follow_appearance(refresh: Callable[[], None]) -> None:
    """Calls a QObject's method now and after each change, for as long as the object lives."""
    _notifier().changed.connect(refresh)
    refresh()


def change_appearance(language: str | None = None, theme: str | None = None) -> None:
    if language:
        set_language(language)
    if theme:
        set_theme(theme)
    _notifier().changed.emit()

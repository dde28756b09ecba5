"""A dock's content that shows something of the current profile."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Signal, SignalInstance
from PySide6.QtWidgets import QSizePolicy, QVBoxLayout, QWidget

from lanescope.widgets.timeline.state import TimelineState

Wiring = list[tuple[SignalInstance, Callable[..., None]]]


class Watcher(QWidget):
    """Puts off its work while nobody looks."""

    def __init__(self) -> None:
        super().__init__()
        self.is_in_sight = self._is_stale = False

    def set_in_sight(self, is_in_sight: bool) -> None:
        """Qt calls a dock visible even while another tab covers it."""
        self.is_in_sight = is_in_sight
        if is_in_sight and self._is_stale:
            self._is_stale = False
            self.refresh()

    def waits_for_sight(self) -> bool:
        """True while nobody looks. It is then refreshed once someone does."""
        self._is_stale |= not self.is_in_sight
        return not self.is_in_sight

    def refresh(self) -> None:
        raise NotImplementedError


class Panel(Watcher):
    # It has something new that the user asked for.
    wants_showing = Signal()
    # Whether it answers a new area itself, so that no other dock need cover it.
    follows_area = False

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(content)
        self.state: TimelineState | None = None

    def sizeHint(self) -> QSize:
        return QSize(600, 230)

    def set_state(self, state: TimelineState | None) -> None:
        for signal, slot in self.wiring(self.state) if self.state else ():
            signal.disconnect(slot)
        self.state = state
        for signal, slot in self.wiring(state) if state else ():
            signal.connect(slot)
        self.refresh()

    def wiring(self, state: TimelineState) -> Wiring:
        raise NotImplementedError

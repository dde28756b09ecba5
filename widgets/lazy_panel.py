"""A panel that is imported and made when it is first needed, so that the window starts sooner."""

from collections.abc import Callable
from functools import cached_property
from pkgutil import resolve_name

from PySide6.QtWidgets import QWidget

from lanescope.widgets.jobs import Job
from lanescope.widgets.panel import Panel, Wiring
from lanescope.widgets.timeline.state import TimelineState


class LazyPanel(Panel):
    def __init__(self, name: str, *arguments: object) -> None:
        """`name` is `module:Class` within the widgets, and `arguments` are for that class."""
        self._placeholder = QWidget()
        super().__init__(self._placeholder)
        self._kind: Callable[[], Callable[..., Panel]] = lambda: resolve_name(
            f"lanescope.widgets.{name}"
        )
        self._arguments, self._importing, self._is_made = arguments, Job(self), False

    @cached_property
    def panel(self) -> Panel:
        panel, layout, self._is_made = self._kind()(*self._arguments), self.layout(), True
        assert layout
        layout.replaceWidget(self._placeholder, panel)
        self._placeholder.hide()
        self.follows_area = panel.follows_area
        panel.wants_showing.connect(self.wants_showing)
        panel.set_state(self.state)
        panel.set_in_sight(self.is_in_sight)
        return panel

    def _make(self, _: object) -> None:
        self.panel.show()

    def wiring(self, state: TimelineState) -> Wiring:
        return []

    def refresh(self) -> None:
        if self._is_made:
            self.panel.set_state(self.state)

    def set_in_sight(self, is_in_sight: bool) -> None:
        self.is_in_sight = is_in_sight
        if self._is_made:
            self.panel.set_in_sight(is_in_sight)
        elif is_in_sight:
            self._importing.start(self._kind, self._make)

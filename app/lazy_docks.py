"""Docks whose panels are made when they are first offered."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from lanescope.app.docks import Docks
from lanescope.widgets.jobs import Job
from lanescope.widgets.panel import Watcher

P = TypeVar("P", bound=Watcher)


class LazyDocks(QObject, Generic[P]):
    offered = Signal()

    def __init__(self, docks: Docks, parent: QObject) -> None:
        super().__init__(parent)
        self.panels: dict[str, P] = {}
        self._docks, self._job = docks, Job(self)
        self._in_sight: dict[str, bool] = {}
        for name, dock in docks.by_name.items():
            dock.visibilityChanged.connect(lambda shows, name=name: self._see(name, shows))

    def _see(self, name: str, is_in_sight: bool) -> None:
        self._in_sight[name] = is_in_sight
        if name in self.panels:
            self.panels[name].set_in_sight(is_in_sight)

    def _offer(self, makers: Mapping[str, Callable[[], P]]) -> None:
        self._docks.offer(set(makers))
        for name in makers.keys() - self.panels.keys():
            panel = self.panels[name] = makers[name]()
            self._docks.by_name[name].setWidget(panel)
            panel.set_in_sight(self._in_sight.get(name, False))
        self.offered.emit()

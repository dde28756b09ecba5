"""Leads from a graph's operator to its slices, and back."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from lanescope.app.training_docks import TrainingDocks
from lanescope.app.workspace import Profile, Workspace
from lanescope.core.training.run import Run

if TYPE_CHECKING:
    from lanescope.core.graph.model import GraphSource


class GraphLinks(QObject):
    def __init__(self, workspace: Workspace, docks: TrainingDocks) -> None:
        super().__init__(workspace)
        self._workspace, self._docks = workspace, docks
        # A timeline that is being opened, and the name of the slices to find in it.
        self._awaited: tuple[Path, str] | None = None
        workspace.opened.connect(self._find_slices)
        docks.slices_wanted.connect(self.show_timeline)
        docks.source_chosen.connect(self._mark_file)

    def show_timeline(self, path: Path, name: str = "") -> None:
        self._awaited = path, name
        if profile := next((p for p in self._workspace.profiles if p.paths == [path]), None):
            self._workspace.show_item(profile, None)
            self._find_slices([path])
        else:
            self._workspace.open([path])

    def run_of_selection(self) -> tuple[Profile, Run, str] | None:
        """The open run whose profiler traced the selected slice, and the slice's name."""
        current = self._workspace.current
        selection = current.timeline.selection if current and not current.shown else None
        if not selection or not selection.card or not selection.slice:
            return None
        path, name = selection.card.indexed.source.path, selection.slice.name
        for profile in self._workspace.profiles:
            for run in (run for root in profile.log_roots for run in root.runs):
                source = run.source
                if path in source.timelines and (source.summaries or source.graph_files):
                    return profile, run, name
        return None

    def show_in_graph(self) -> None:
        if found := self.run_of_selection():
            profile, run, name = found
            self._workspace.show_item(profile, run)
            self._docks.show_operator(name)

    def _find_slices(self, paths: list[Path]) -> None:
        if self._awaited and paths == [self._awaited[0]] and self._workspace.current:
            name, self._awaited = self._awaited[1], None
            if name:
                self._workspace.current.timeline.search.go_to_name(name)

    def _mark_file(self, source: "GraphSource") -> None:
        profile = self._workspace.current
        if profile and source in profile.graphs:
            self._workspace.show_item(profile, source)

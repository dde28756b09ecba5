"""Carries markers, pins, merges, aliases, offsets and the view to a colleague, in a file."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from lanescope.app.workspace import Workspace
from lanescope.core.errors import RefusedError
from lanescope.core.stored import VIEW_SUFFIX
from lanescope.core.trace.view import saved
from lanescope.widgets.dialogs import ask_where_to_save, warn_unwritable
from lanescope.widgets.language import tr


def ask_to_export_view(workspace: Workspace, parent: QWidget) -> None:
    if not (profile := workspace.current):
        return

    def export(path: Path) -> None:
        try:
            saved.export_views(path, profile.keeper.entries())
        except OSError as error:
            warn_unwritable(parent, path, error)

    name = profile.paths[0].name.split(".")[0] if profile.paths else "demo"
    ask_where_to_save(parent, name, (VIEW_SUFFIX[1:],), export)


def import_views(workspace: Workspace, paths: list[Path], profile_follows: bool) -> None:
    for path in paths:
        workspace.save()
        try:
            fingerprints = saved.import_views(path)
        except RefusedError as refusal:
            workspace.refused.emit(refusal)
            continue
        applied = [profile.keeper.reload(fingerprints) for profile in workspace.profiles]
        workspace.changed.emit()
        if not any(applied) and not profile_follows:
            workspace.warned.emit(partial(tr, "message.view_waits", path=path))

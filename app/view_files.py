"""Carries markers, pins, merges, aliases, offsets and the view to a colleague, in a file."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from lanescope.app.workspace import Workspace
from lanescope.core.errors import RefusedError
from lanescope.core.folders import data_folder
from lanescope.core.stored import VIEW_SUFFIX
from lanescope.core.trace.view import saved
from lanescope.widgets.dialogs import ask_where_to_save, not_saved, warn_unwritable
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
    """Adds a colleague's entries to the user's own."""
    for path in paths:
        workspace.save()
        try:
            views = saved.read_views(path)
            _store(workspace, views)
        except RefusedError as refusal:
            workspace.refused.emit(refusal)
            continue
        except OSError as error:
            workspace.warned.emit(not_saved(data_folder(), error))
            continue
        applied = [each for each in workspace.profiles if each.keeper.reload(set(views))]
        for profile in applied:
            workspace.restore_outlook(profile)
        workspace.changed.emit()
        if not applied and not profile_follows:
            workspace.warned.emit(partial(tr, "message.view_waits", path=path))


def _store(workspace: Workspace, views: dict[str, saved.Entries]) -> None:
    for fingerprint, entries in views.items():
        file = saved.stored_view(fingerprint)
        saved.save_changes(file, {}, entries)
        if file.set_aside:
            workspace.warned.emit(partial(tr, "error.set_aside", path=file.set_aside))

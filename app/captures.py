"""Captures that were added to a profile come back with it, until the user removes them."""

from lanescope.app.workspace import Workspace
from lanescope.widgets.actions import Action


def removal_of_captures(workspace: Workspace) -> Action:
    def remove() -> None:
        if profile := workspace.current:
            profile.keeper.captures = []
            workspace.open(profile.paths)

    def has_captures() -> bool:
        profile = workspace.current
        return bool(profile and profile.keeper.captures and not profile.label)

    return Action("remove_captures", remove, enabled=has_captures)

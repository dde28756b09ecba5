"""The commands that look at all ranks together."""

from functools import partial
from typing import TYPE_CHECKING

from lanescope.app.docks import Mode
from lanescope.core.trace.schema import COLLECTIVE_PREFIXES
from lanescope.widgets.actions import Action
from lanescope.widgets.language import tr

if TYPE_CHECKING:
    from lanescope.app.window import MainWindow

MENU = ("show_cluster_summary", "show_communication", "find_in_communication")
_COLLECTIVE_NAMES = ("hcom_", "hccl", *COLLECTIVE_PREFIXES)


def cluster_actions(window: "MainWindow") -> list[Action]:
    def has_ranks() -> bool:
        state = window.timeline.state
        return len(state.own_cards) + len(state.unloaded) > 1

    def has_collective() -> bool:
        card, chosen = window.timeline.state.selection.card, window.timeline.state.selection.slice
        if not card or not chosen:
            return False
        return chosen.lane.id in card.groups or chosen.name.startswith(_COLLECTIVE_NAMES)

    def find() -> None:
        from lanescope.widgets.cluster.communication import CommunicationPanel

        window.docks.bring_back("communication")
        panel = window.lazy_panels["communication"].panel
        assert isinstance(panel, CommunicationPanel)
        panel.find_selection()

    def align() -> None:
        from lanescope.widgets.cluster.aligning import align_clocks

        align_clocks(window.timeline)

    def page(name: str, key: str) -> Action:
        return Action(
            f"show_{name}",
            lambda: window.docks.focus(name),
            (key,),
            enabled=lambda: window.docks.mode == Mode.TIMELINE,
            text=partial(tr, f"dock.{name}"),
        )

    return [
        page("cluster_summary", "Ctrl+8"),
        page("communication", "Ctrl+9"),
        Action("find_in_communication", find, enabled=has_collective),
        Action("align_clocks", align, enabled=has_ranks),
    ]

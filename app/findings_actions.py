"""The commands that show the findings, lead on from them, and save them as a report."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from lanescope.app.docks import Mode
from lanescope.widgets.actions import Action
from lanescope.widgets.dialogs import ask_where_to_save
from lanescope.widgets.language import tr

if TYPE_CHECKING:
    from lanescope.app.window import MainWindow
    from lanescope.core.cluster.model import Place

MENU = ("show_findings", "save_report")


def findings_actions(window: "MainWindow") -> list[Action]:
    def shows_timeline() -> bool:
        return window.docks.mode == Mode.TIMELINE

    def lead_on(command: str, place: "Place | None") -> None:
        if command in window.action_table.records:
            window.action_table.records[command].run()
            return
        if place:
            window.timeline.state.load([place.source])
            window.system_view.turn_to(place.source)
        window.system_view.show_table(command)

    def listen() -> None:
        if window.workspace.current:
            window.workspace.current.timeline.command_wanted.connect(lead_on)

    def save(output: Path) -> None:
        from lanescope.app.report_saving import save_report

        save_report(window, output)

    window.workspace.opened.connect(listen)
    return [
        Action(
            "show_findings",
            lambda: window.docks.focus("findings"),
            enabled=shows_timeline,
            text=partial(tr, "dock.findings"),
        ),
        Action(
            "save_report",
            partial(ask_where_to_save, window, "report.html", ("html",), save),
            icon="export",
            enabled=shows_timeline,
        ),
    ]

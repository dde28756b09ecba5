"""The commands of the Help menu that open the manual and the About box."""

from PySide6.QtWidgets import QWidget

from lanescope.app.logs import log_file
from lanescope.widgets.actions import Action
from lanescope.widgets.dialogs import opened


def help_actions(window: QWidget) -> list[Action]:
    def show_manual() -> None:
        from lanescope.widgets.help.manual import Manual

        manual = window.findChild(Manual) or Manual(window)
        manual.show()
        manual.raise_()
        manual.activateWindow()

    def show_about() -> None:
        from lanescope.widgets.help.about import About  # reading package metadata is slow to load

        opened(About(window, log_file()))

    return [Action("manual", show_manual, ("F1",), "help"), Action("about", show_about)]

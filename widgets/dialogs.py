"""Small questions. None blocks: the answer goes to a function."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QColorDialog,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QLineEdit,
    QMessageBox,
    QToolButton,
    QWidget,
)

from lanescope.core.errors import reason
from lanescope.widgets.icons import icon
from lanescope.widgets.language import tr

D = TypeVar("D", bound=QDialog)
_Button = QDialogButtonBox.StandardButton
_FILE_DIALOG_ARROWS = {"backButton": "left", "forwardButton": "right", "toParentButton": "up"}


def opened(dialog: D) -> D:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()
    return dialog


class FormDialog(QDialog):
    """Add rows to `form`, then call `ask`."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(380)
        self.form = QFormLayout(self, verticalSpacing=10)
        self.buttons = QDialogButtonBox(_Button.Ok | _Button.Cancel)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def add_field(self, label: str, text: str) -> QLineEdit:
        field = QLineEdit(text)
        field.selectAll()
        self.form.addRow(label, field)
        return field

    def add_button(self, text: str, pressed: Callable[[], object]) -> None:
        button = self.buttons.addButton(text, QDialogButtonBox.ButtonRole.ResetRole)
        button.setAutoDefault(False)
        button.clicked.connect(lambda: pressed())

    def ask(self, answered: Callable[[], object]) -> None:
        self.form.addRow(self.buttons)
        self.accepted.connect(answered)
        opened(self)


def ask_colour(parent: QWidget, current: int, chosen: Callable[[int], object]) -> None:
    dialog = QColorDialog(QColor(current), parent)
    dialog.colorSelected.connect(lambda colour: chosen(colour.rgb()))
    opened(dialog)


def file_dialog(parent: QWidget, title: str, folder: str = "") -> QFileDialog:
    """Where the system has none, Qt's own has black arrows, and two labels only in English."""
    dialog = QFileDialog(parent, title, folder)
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, tr("file.folder"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, tr("file.type"))
    for name, arrow in _FILE_DIALOG_ARROWS.items():
        for button in dialog.findChildren(QToolButton, name):
            button.setIcon(icon(arrow))
    return dialog


def ask_where_to_save(
    parent: QWidget, name: str, suffixes: tuple[str, ...], chosen: Callable[[Path], object]
) -> None:
    """The path that is chosen ends in one of the suffixes."""
    dialog = file_dialog(parent, tr("file.save"))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    filters = [f"{suffix.upper()} (*.{suffix})" for suffix in suffixes]
    dialog.setNameFilters(filters)
    dialog.setDefaultSuffix(suffixes[0])
    dialog.selectFile(name)
    dialog.filterSelected.connect(
        lambda text: dialog.setDefaultSuffix(suffixes[filters.index(text)])
    )

    def finish(text: str) -> None:
        path = Path(text)
        if path.suffix[1:].lower() not in suffixes:
            path = Path(f"{text}.{dialog.defaultSuffix()}")
            if path.exists():  # the dialog has asked only about the name as it was typed
                warn(parent, tr("file.exists", path=path))
                return
        chosen(path)

    dialog.fileSelected.connect(finish)
    opened(dialog)


def warn(parent: QWidget, text: str) -> None:
    box = QMessageBox(QMessageBox.Icon.Warning, "Lanescope", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    opened(box)


def not_saved(path: Path, error: OSError) -> Callable[[], str]:
    """A function, so that the message follows the language."""
    return partial(tr, "message.not_saved", path=path, cause=reason(error))


def warn_unwritable(parent: QWidget, path: Path, error: OSError) -> None:
    warn(parent, not_saved(path, error)())

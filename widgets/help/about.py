"""What this program is, and what a report of a fault should say about it."""

import platform
from importlib.metadata import version
from pathlib import Path

from PySide6.QtCore import Qt, qVersion
from PySide6.QtGui import QFontDatabase, QGuiApplication, QIcon
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from lanescope.core.folders import cache_folder, data_folder
from lanescope.widgets.dialogs import opened
from lanescope.widgets.help.pages import DOCS
from lanescope.widgets.icons import picture
from lanescope.widgets.language import tr
from lanescope.widgets.plain import plain_label
from lanescope.widgets.timeline.gl_surface import has_opengl, opengl_renderer

# Only an installer carries other people's code, and so only it has this file.
NOTICES = DOCS / "third-party-notices.txt"
_ICON_SIDE = 72


class About(QDialog):
    def __init__(self, parent: QWidget, log_file: Path) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("action.about"))
        self._name = f"Lanescope {version('lanescope')}"
        self.facts = {
            tr("about.system"): f"{platform.system()} {platform.release()}, {platform.machine()}",
            tr("about.built_on"): f"Python {platform.python_version()}, Qt {qVersion()}",
            "OpenGL": (has_opengl() and opengl_renderer()) or tr("about.no_opengl"),
            tr("about.data"): str(data_folder()),
            tr("about.cache"): str(cache_folder()),
            tr("about.log"): str(log_file),
        }
        form = QFormLayout(horizontalSpacing=14, verticalSpacing=6)
        form.addRow(plain_label("headline", self._name))
        summary = plain_label("", tr("about.summary"))
        summary.setContentsMargins(0, 0, 0, 10)
        form.addRow(summary)
        for name, fact in self.facts.items():
            label = plain_label("", fact)
            label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            form.addRow(plain_label("quiet", name), label)
        emblem = QLabel()
        emblem.setPixmap(QIcon(picture("lanescope", 256)).pixmap(_ICON_SIDE))
        top = QHBoxLayout()
        top.addWidget(emblem, 0, Qt.AlignmentFlag.AlignTop)
        top.addLayout(form)
        layout = QVBoxLayout(self)
        layout.setSpacing(18)
        layout.setSizeConstraint(QVBoxLayout.SizeConstraint.SetFixedSize)
        layout.setContentsMargins(20, 20, 20, 14)
        layout.addLayout(top)
        layout.addWidget(self._buttons())

    def _buttons(self) -> QDialogButtonBox:
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        role = QDialogButtonBox.ButtonRole.ActionRole
        buttons.addButton(tr("about.copy"), role).clicked.connect(self._copy)
        if NOTICES.exists():
            buttons.addButton(tr("about.licences"), role).clicked.connect(self._show_notices)
        buttons.button(QDialogButtonBox.StandardButton.Close).setFocus()
        return buttons

    def _copy(self) -> None:
        lines = (f"{name}: {fact}" for name, fact in self.facts.items())
        QGuiApplication.clipboard().setText("\n".join([self._name, *lines]))

    def _show_notices(self) -> None:
        dialog = QDialog(self)
        dialog.setWindowTitle(tr("about.licences"))
        text = QPlainTextEdit(NOTICES.read_text(encoding="utf-8"), readOnly=True)
        text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        QVBoxLayout(dialog).addWidget(text)
        dialog.resize(820, 600)
        opened(dialog)

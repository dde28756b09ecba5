"""Every key and mouse gesture, in one list."""

import re

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from lanescope.widgets.actions import ActionTable
from lanescope.widgets.language import tr

GESTURES = ("zoom", "pan", "scroll", "select", "area", "drag_zoom", "same_name")


class ShortcutHelp(QDialog):
    def __init__(self, actions: ActionTable, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("action.shortcuts"))
        self.rows = [(tr(f"gesture.{name}"), tr(f"gesture.{name}_keys")) for name in GESTURES]
        for action in map(actions.__getitem__, actions.records):
            keys = [
                key.toString(QKeySequence.SequenceFormat.NativeText) for key in action.shortcuts()
            ]
            if keys:
                # Without the count that Undo Zoom carries.
                self.rows.append((re.sub(r"\s*[(（]\d+[)）]$", "", action.text()), ", ".join(keys)))
        tree = QTreeWidget(columnCount=2)
        tree.setHeaderHidden(True)
        tree.setUniformRowHeights(True)
        tree.setRootIsDecorated(False)
        tree.setAlternatingRowColors(True)
        tree.addTopLevelItems([QTreeWidgetItem(list(row)) for row in self.rows])
        tree.setColumnWidth(0, 270)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(tree)
        self.resize(640, min(680, parent.height()))

"""Controls for the bars of the pages. Their texts follow the language."""

from collections.abc import Sequence

from PySide6.QtWidgets import QComboBox, QHBoxLayout, QWidget

from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.language import tr
from lanescope.widgets.plain import plain_label


class Captioned(QWidget):
    def __init__(self, key: str, *controls: QWidget) -> None:
        super().__init__()
        self._key, self._caption, self._first = key, plain_label("quiet"), controls[0]
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for widget in (self._caption, *controls):
            row.addWidget(widget)
        follow_appearance(self._describe)

    def _describe(self) -> None:
        self._caption.setText(tr(self._key))
        self._first.setAccessibleName(tr(self._key))


class Switch(QComboBox):
    """The text of a choice is `<prefix>.<choice>`."""

    def __init__(self, prefix: str, choices: Sequence[str]) -> None:
        super().__init__()
        self._prefix = prefix
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        for choice in choices:
            self.addItem("", choice)
        follow_appearance(self._describe)

    def _describe(self) -> None:
        for index in range(self.count()):
            self.setItemText(index, tr(f"{self._prefix}.{self.itemData(index)}"))

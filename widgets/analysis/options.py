"""A box for each option of a table. Each table keeps its choices."""

from collections import defaultdict

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QWidget

from lanescope.core.analysis.analysis import Analysis
from lanescope.widgets.language import tr


class Options(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.boxes: dict[str, QComboBox] = {}
        self._table_id = ""
        self._chosen: defaultdict[str, dict[str, str]] = defaultdict(dict)
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(0, 0, 0, 0)

    def chosen_for(self, analysis: Analysis) -> dict[str, str]:
        return self._chosen[analysis.id]

    def offer(self, analysis: Analysis) -> None:
        self._table_id = analysis.id
        while self.boxes:
            self.boxes.popitem()[1].deleteLater()
        for option, choices in analysis.options.items():
            box = self.boxes[option] = QComboBox()
            for choice in choices:
                box.addItem(tr(f"option.{option}.{choice}"), choice)
            box.setCurrentIndex(choices.index(self.chosen_for(analysis).get(option, choices[0])))
            box.currentIndexChanged.connect(self._take)
            self._row.addWidget(box)
        self.setVisible(bool(self.boxes))

    def _take(self) -> None:
        self._chosen[self._table_id] = {name: box.currentData() for name, box in self.boxes.items()}
        self.changed.emit()

"""The pieces that the pages are built from."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QSplitter, QToolButton, QWidget

from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.charts.picture_button import PictureButton
from lanescope.widgets.cluster.chart import Chart
from lanescope.widgets.icons import icon
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import Bar, fill_column
from lanescope.widgets.plain import ElidedLabel, hint_label


def split(orientation: Qt.Orientation, shares: Mapping[QWidget, int]) -> QSplitter:
    splitter = QSplitter(orientation, childrenCollapsible=False, handleWidth=1)
    for widget in shares:
        splitter.addWidget(widget)
    splitter.setSizes([1000 * share for share in shares.values()])
    return splitter


class Chooser(QComboBox):
    """Chooses a key by its text. `activated` tells of the user's choices only."""

    def __init__(self) -> None:
        super().__init__(maxVisibleItems=20)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setMinimumWidth(70)
        self.setMaximumWidth(180)
        self._keys: list[str] = []

    @property
    def key(self) -> str:
        return self._keys[self.currentIndex()] if self._keys else ""

    def offer(self, texts: Mapping[str, str]) -> None:
        """The choice stays if it is still there."""
        chosen, self._keys = self.key, list(texts)
        self.clear()
        self.addItems(list(texts.values()))
        self.view().setMinimumWidth(self.sizeHint().width())
        self.setEnabled(len(texts) > 1)
        self.choose(chosen)

    def choose(self, key: str) -> None:
        self.setCurrentIndex(self._keys.index(key) if key in self._keys else 0)


class ChartTile(QWidget):
    """A chart under its controls, with the buttons that zoom out and export."""

    def __init__(self, name: str, chart: Chart, *controls: QWidget) -> None:
        """`name` is offered for exported files."""
        super().__init__()
        self.chart, self.caption, self.hint = chart, ElidedLabel("quiet"), hint_label()
        self.title = ""
        self.whole_button, self.picture_button = QToolButton(), PictureButton(name, self.export)
        bar = Bar(self.caption, self.whole_button, self.picture_button)
        for place, control in enumerate(controls):
            bar.row.insertWidget(place, control)
        fill_column(self, bar, chart, self.hint, stretched=(chart, self.hint))
        self.whole_button.clicked.connect(chart.reset_zoom)
        chart.zoomed.connect(self.show_zoom)
        follow_appearance(self.show_zoom)

    def describe(self, title: str, caption: str = "", tip: str = "", missing: str = "") -> None:
        """`title` is for the exported picture. `missing` stands in for the chart."""
        self.title, self.caption.tip = title, tip
        self.caption.setText(caption)
        self.hint.setText(missing)
        self.hint.setVisible(bool(missing))
        self.chart.setVisible(not missing)
        self.picture_button.setEnabled(not missing)
        self.show_zoom()

    def export(self, path: Path) -> None:
        self.chart.export(path, self.title)

    def show_zoom(self) -> None:
        self.whole_button.setIcon(icon("fit"))
        self.whole_button.setToolTip(tr("cluster_page.whole"))
        self.whole_button.setEnabled(self.chart.across.is_zoomed or self.chart.down.is_zoomed)
        self.chart.update()

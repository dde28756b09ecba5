"""Pages of charts under the controls that they share, beside the lists that choose them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDoubleSpinBox, QSlider, QSplitter, QWidget

from lanescope.core.training.curves.line import Options, XMode
from lanescope.core.training.curves.points import points_table
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.dialogs import ask_where_to_save
from lanescope.widgets.icon_button import IconButton
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import Bar, fill_column
from lanescope.widgets.pictures import SUFFIXES
from lanescope.widgets.plain import ElidedLabel, paragraphs, plain_label
from lanescope.widgets.tables.output import Exporter
from lanescope.widgets.training.card_grid import CardGrid
from lanescope.widgets.training.controls import Switch
from lanescope.widgets.training.file_names import file_name
from lanescope.widgets.training.scalars.card import ChartCard, Choices, Content

_SIDE_WIDTH = 220


class Board(QSplitter):
    # The name of a card.
    threshold_wanted = Signal(str)

    def __init__(
        self,
        side: QWidget,
        content_of: Callable[[str], Content],
        source_of: Callable[[str, str], tuple[str, str]],
        *more_controls: QWidget,
    ) -> None:
        """`source_of` gives the run and the tag of a line, from its card's name and its own."""
        super().__init__(childrenCollapsible=False)
        self._content_of, self._source_of = content_of, source_of
        self._choices: defaultdict[str, Choices] = defaultdict(Choices)
        self.grid = CardGrid(self._new_card)
        self._x_label, self._smoothing_label = plain_label("quiet"), plain_label("quiet")
        self.x_mode = Switch("curves.x", [mode.value for mode in XMode])
        self.note = ElidedLabel("quiet")
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(99)
        self.slider.setFixedWidth(130)
        self.weight = QDoubleSpinBox(maximum=0.99, singleStep=0.01)
        self.weight.setKeyboardTracking(False)
        self.box_zoom = IconButton("zoom_in", "curves.box_zoom", is_checkable=True)
        self.box_zoom.setChecked(True)
        bar = Bar()
        smoothing = self._smoothing_label, self.slider, self.weight
        for group in ((self._x_label, self.x_mode), smoothing, more_controls):
            for widget in group:
                bar.row.addWidget(widget)
            bar.row.addSpacing(12 * bool(group))
        bar.row.addWidget(self.box_zoom)
        bar.row.addWidget(self.note, 1)
        self.addWidget(side)
        self.addWidget(fill_column(QWidget(), bar, self.grid, stretched=(self.grid,)))
        self.setStretchFactor(1, 1)
        self.setSizes([_SIDE_WIDTH, 1])

        self.slider.valueChanged.connect(lambda value: self.weight.setValue(value / 100))
        self.weight.valueChanged.connect(lambda value: self.slider.setValue(round(value * 100)))
        self.weight.valueChanged.connect(self.fill_cards)
        self.x_mode.currentIndexChanged.connect(self.fill_cards)
        self.box_zoom.toggled.connect(self.fill_cards)
        self.grid.enlarged.connect(side.setHidden)
        follow_appearance(self._refresh)

    def show_names(self, names: Sequence[str]) -> None:
        self.grid.show_names(names)
        self.fill_cards()

    def start_afresh(self) -> None:
        """For other data, to which the zooms do not apply."""
        self.grid.clear()
        for choices in self._choices.values():
            choices.zooms.restore()

    def fill_cards(self) -> None:
        for card in self.grid.cards.values():
            self._fill(card)
        self._refresh()

    def save(self, card: ChartCard) -> None:
        name, suffixes = file_name(card.title.text()), (*SUFFIXES, "csv", "json")
        ask_where_to_save(card, name, suffixes, partial(self._save, card))

    def _new_card(self, name: str) -> ChartCard:
        card = ChartCard(name, self._choices[name])
        card.threshold.clicked.connect(lambda: self.threshold_wanted.emit(name))
        card.export.clicked.connect(lambda: self.save(self.grid.cards[name]))
        self._fill(card)
        return card

    def _fill(self, card: ChartCard) -> None:
        options = Options(XMode(self.x_mode.currentData()), self.weight.value())
        card.chart.set_drags_box(self.box_zoom.isChecked())
        card.show_content(self._content_of(card.name), options)

    def _save(self, card: ChartCard, path: Path) -> None:
        if path.suffix[1:].lower() in SUFFIXES:
            card.chart.export(path, card.caption)
        else:
            lines = card.chart.lines.by_name
            series = {self._source_of(card.name, name): lines[name].series for name in lines}
            table = points_table(series, smoothed=[line.smoothed for line in lines.values()])
            Exporter(self).export_table(table, path, None)

    def _refresh(self) -> None:
        self._x_label.setText(tr("curves.x_axis"))
        self._smoothing_label.setText(tr("curves.smoothing"))
        self.slider.setToolTip(paragraphs(tr("curves.smoothing_tip")))
        self.note.setText(
            tr("curves.drag_zooms" if self.box_zoom.isChecked() else "curves.drag_pans")
        )
        self.note.tip = tr("curves.gestures")

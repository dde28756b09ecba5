"""Logged tensors: a table of one step, or histograms over all."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QSpinBox, QStackedLayout, QWidget

from lanescope.core.training.media.slicing import SliceError, default_slice, part_of, part_table
from lanescope.core.training.media.tensor_values import (
    MOST_DECIMALS,
    Statistics,
    histogram_of,
    statistics,
    value_text,
)
from lanescope.core.training.model import Payloads, Tensor
from lanescope.widgets.dialogs import ask_where_to_save
from lanescope.widgets.icon_button import IconButton
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import fill_column, two_rows
from lanescope.widgets.plain import ElidedLabel, paragraphs, plain_label
from lanescope.widgets.tables.output import Exporter
from lanescope.widgets.training.controls import Captioned, Switch
from lanescope.widgets.training.file_names import file_name
from lanescope.widgets.training.hint_stack import HintStack
from lanescope.widgets.training.media.histograms import AngleControls, HistogramView
from lanescope.widgets.training.media.page import MediaPanel
from lanescope.widgets.training.media.tensor_grid import TensorGrid
from lanescope.widgets.training.media.view import Choices, StepView, View

_Loaded = tuple[Tensor, Statistics]


class TensorTable(StepView[_Loaded]):
    def __init__(self, choices: Choices) -> None:
        self.grid, self.field = TensorGrid(), QLineEdit(choices.slice or "")
        self.table_stack = HintStack(self.grid)
        self.shape, self.facts = ElidedLabel("quiet"), plain_label()
        self.facts.setWordWrap(True)
        self.facts.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.field.setMaximumWidth(150)
        heading = two_rows(self.shape, self.field, self.facts, top_margin=0)
        self._decimals = MOST_DECIMALS
        content = fill_column(QWidget(), heading, self.table_stack, stretched=(self.table_stack,))
        super().__init__(choices, content)
        self.field.editingFinished.connect(self._choose_slice)

    @staticmethod
    def decode(payload: Tensor) -> _Loaded:
        return payload, statistics(payload.values)

    def present(self, loaded: _Loaded) -> None:
        (values, dtype), facts = loaded
        text = self.choices.slice or default_slice(values.shape)
        if not self.field.isModified():
            self.field.setText(text)
        self.field.setToolTip(paragraphs(tr("tensors.slice_tip"), title=tr("tensors.slice")))
        self.field.setAccessibleName(tr("tensors.slice"))
        self.shape.setText(tr("tensors.shape", shape=list(values.shape), dtype=dtype))
        self.facts.setText(_summary(facts, dtype))
        try:
            if not values.size or not (part := part_of(values, text)).values.size:
                self.table_stack.say(tr("tensors.empty"))
                return
        except SliceError as error:
            self.table_stack.say(tr("tensors.invalid.title") + "\n" + error.text(tr))
            return
        self.table_stack.say("")
        if not self.grid.show_part(part, dtype, facts, self._decimals):
            self.facts.setText(self.facts.text() + "\n" + tr("tensors.too_long"))

    def set_decimals(self, decimals: int) -> None:
        self._decimals = decimals
        self._present_again()

    def buttons(self, tag: str) -> Sequence[QWidget]:
        self.export_button = IconButton("export", "table.export")
        self.export_button.clicked.connect(lambda: self._ask_to_export(tag))
        return (self.export_button,)

    def export(self, path: Path) -> None:
        if self.loaded:
            table = part_table(self.grid.cells.part, self.loaded[0].dtype)
            # It goes on when the card has gone.
            Exporter(self.window()).export_table(table, path, None)

    def _ask_to_export(self, tag: str) -> None:
        if self.grid.isVisible():
            name = f"{file_name(tag)}_{self.shown_step}"
            ask_where_to_save(self, name, ("csv", "json"), self.export)

    def _choose_slice(self) -> None:
        if self.field.isModified():
            self.field.setModified(False)
            self.choices.slice = self.field.text().strip() or None
            self._present_again()

    def _present_again(self) -> None:
        if self.loaded:
            self.present(self.loaded)


def _summary(facts: Statistics, dtype: str) -> str:
    names = *(tr(f"tensors.{name}") for name in ("min", "max", "mean")), "NaN", "+Inf", "-Inf"
    is_whole = "int" in dtype
    ends = (value_text(dtype, None)(end) if is_whole else f"{end:.6g}" for end in facts[:2])
    numbers = [*ends, f"{facts.mean:.6g}"] if facts.mean == facts.mean else ["–"] * 3
    numbers += [f"{count:,}" for count in facts[3:]]
    # Joined, so that a line never breaks between a name and its number.
    pairs = (
        "\u2060".join(f"{name}\xa0{number}") for name, number in zip(names, numbers, strict=True)
    )
    return "    ".join(pairs)


class TensorView(View):
    """Only the one of its two views that shows is read."""

    def __init__(self, choices: Choices) -> None:
        super().__init__()
        self.table, self.histograms = TensorTable(choices), HistogramView(choices)
        self._series: Payloads[Tensor] | None = None
        self._buttons: dict[QWidget, View] = {}
        self._views = QStackedLayout(self)
        self._views.addWidget(self.table)
        self._views.addWidget(self.histograms)

    def show_series(self, series: Payloads[Tensor]) -> None:
        if series is not self._series:
            self._series = series
            self._spreads = Payloads(
                series.steps,
                series.wall_times,
                lambda at: histogram_of(series.load(at)),
                series.edition,
            )
            self._feed()

    def set_view(self, shows_table: bool) -> None:
        self._views.setCurrentWidget(self.table if shows_table else self.histograms)
        self._feed()

    def buttons(self, tag: str) -> Sequence[QWidget]:
        self._buttons = {b: v for v in (self.table, self.histograms) for b in v.buttons(tag)}
        for button, view in self._buttons.items():
            if view is not self._views.currentWidget():
                button.hide()
        return list(self._buttons)

    def _feed(self) -> None:
        current = self._views.currentWidget()
        for button, view in self._buttons.items():
            button.setVisible(view is current)
        if self._series and current is self.table:
            self.table.show_series(self._series)
        elif self._series:
            self.histograms.show_series(self._spreads)


class TensorsPanel(MediaPanel[TensorView]):
    kind = "tensors"
    per_page, columns = 4, 2

    def make_view(self, choices: Choices) -> TensorView:
        return TensorView(choices)

    def make_controls(self) -> Sequence[QWidget]:
        self.mode, self.angles = Switch("tensors.mode", ("table", "histogram")), AngleControls(self)
        self.decimals = QSpinBox(maximum=MOST_DECIMALS, value=MOST_DECIMALS)
        self._decimals_control = Captioned("tensors.decimals", self.decimals)
        for widget in self.angles.widgets:
            widget.hide()
        self.mode.currentIndexChanged.connect(self._switch)
        self.decimals.valueChanged.connect(self.reconfigure)
        return Captioned("tensors.view", self.mode), self._decimals_control, *self.angles.widgets

    def configure(self, view: TensorView) -> None:
        view.set_view(self.mode.currentData() == "table")
        view.table.set_decimals(self.decimals.value())
        view.histograms.chart.set_depth(self.angles.depth)

    def _switch(self) -> None:
        shows_table = self.mode.currentData() == "table"
        self._decimals_control.setVisible(shows_table)
        for widget in self.angles.widgets:
            widget.setVisible(not shows_table)
        self.reconfigure()

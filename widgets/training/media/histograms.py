"""How the values of each tag are spread, over the steps."""

import threading
from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QSlider, QWidget

from lanescope.core.training.media.ridges import RidgeReader, Ridges
from lanescope.core.training.model import Histogram, Payloads
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.charts.picture_button import PictureButton
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import fill_column
from lanescope.widgets.plain import ElidedLabel
from lanescope.widgets.training.controls import Captioned, Switch
from lanescope.widgets.training.file_names import file_name
from lanescope.widgets.training.hint_stack import HintStack, refusal_text
from lanescope.widgets.training.media.page import MediaPanel
from lanescope.widgets.training.media.ridge_chart import RidgeChart
from lanescope.widgets.training.media.ridge_layout import DEPTHS
from lanescope.widgets.training.media.view import Choices, View, place_slider, position_of

# How long a card reads before it shows what it has.
_ROUND_S = 0.15
# With more steps, the user can choose a stretch of them.
_FEW_STEPS = 20
# Not the turn of the other cards, which a long series would keep waiting.
_turn = threading.Lock()


class HistogramView(View):
    def __init__(self, choices: Choices) -> None:
        super().__init__()
        self._choices, self._reader, self._job = choices, RidgeReader(), Job(self)
        self._series: Payloads[Histogram] | None = None
        self._ridges: Ridges | None = None
        self.chart = RidgeChart()
        self.stack = HintStack(self.chart)
        self.warning, self.status = ElidedLabel("warning"), ElidedLabel("quiet")
        self.first, self.last = (QSlider(Qt.Orientation.Horizontal) for _ in range(2))
        self._span = QWidget()
        row = QHBoxLayout(self._span)
        row.setContentsMargins(0, 0, 0, 0)
        for key, slider in (("histograms.first", self.first), ("histograms.last", self.last)):
            row.addWidget(Captioned(key, slider))
            slider.valueChanged.connect(partial(self._slide, slider))
        footer = fill_column(QWidget(), self.warning, self.status, self._span, stretched=())
        footer.setContentsMargins(8, 0, 8, 4)
        fill_column(self, self.stack, footer, stretched=(self.stack,))
        follow_appearance(self._describe)

    def show_series(self, series: Payloads[Histogram]) -> None:
        if series is not self._series:
            self._series, first_step = series, self._choices.first_step
            first = 0 if first_step is None else position_of(series, first_step)
            place_slider(self.first, series, first)
            place_slider(self.last, series, position_of(series, self._choices.last_step))
            self._read()

    def buttons(self, tag: str) -> Sequence[QWidget]:
        self.picture_button = PictureButton(file_name(tag), partial(self.chart.export, title=tag))
        return (self.picture_button,)

    def _slide(self, moved: QSlider, position: int) -> None:
        if series := self._series:
            if self.first.value() > self.last.value():
                place_slider(self.last if moved is self.first else self.first, series, position)
            first, last = self.first.value(), self.last.value()
            self._choices.first_step = int(series.steps[first]) if first else None
            is_at_end = last == self.last.maximum()
            self._choices.last_step = None if is_at_end else int(series.steps[last])
            self._read()

    def _read(self) -> None:
        if series := self._series:
            span = range(self.first.value(), self.last.value() + 1)
            self._job.start(partial(_read_in_turn, self._reader, series, span), self._take)

    def _take(self, ridges: Ridges) -> None:
        self._ridges = ridges
        if len(ridges.steps):
            self.chart.show_ridges(ridges)
        self._describe()
        if ridges.unread:
            self._read()

    def _describe(self) -> None:
        ridges, series = self._ridges, self._series
        for widget in (self.status, self._span):
            widget.setVisible(bool(series and len(series.steps) > _FEW_STEPS))
        self.warning.setVisible(bool(ridges and (ridges.refusals or ridges.invalid)))
        if not (ridges and series):
            return
        damage = refusal_text(ridges.refusals[0]) if ridges.refusals else ""
        self.stack.say("" if len(ridges.steps) else damage)
        problems = {"damaged": len(ridges.refusals), "invalid": ridges.invalid}
        said = (tr(f"histograms.{key}", count=f"{n:,}") for key, n in problems.items() if n)
        self.warning.setText(" · ".join(said))
        self.warning.tip = damage
        ends = {end: f"{series.steps[getattr(self, end).value()]:,}" for end in ("first", "last")}
        parts = [tr("histograms.span", **ends)]
        if ridges.unread:
            parts.append(tr("histograms.reading", done=f"{1 - ridges.unread / ridges.asked:.0%}"))
        elif len(ridges.steps) < ridges.asked:
            parts.append(tr("histograms.thinned", shown=len(ridges.steps), all=f"{ridges.asked:,}"))
        self.status.setText(" · ".join(parts))
        self.status.tip = tr("histograms.thinned_tip")


def _read_in_turn(reader: RidgeReader, series: Payloads[Histogram], span: range) -> Ridges:
    with _turn:
        return reader.read(series, span, _ROUND_S)


class AngleControls:
    """Offset or overlaid, and by what they are offset."""

    def __init__(self, panel: MediaPanel[Any]) -> None:
        self.angle = Switch("histograms.angle", ("offset", "overlay"))
        self.axis = Switch("media.axis", DEPTHS)
        self.widgets = (
            Captioned("histograms.view", self.angle),
            Captioned("histograms.depth", self.axis),
        )
        self.angle.currentIndexChanged.connect(lambda index: self.axis.setEnabled(not index))
        for switch in (self.angle, self.axis):
            switch.currentIndexChanged.connect(panel.reconfigure)

    @property
    def depth(self) -> str | None:
        return self.axis.currentData() if self.angle.currentData() == "offset" else None


class HistogramsPanel(MediaPanel[HistogramView]):
    kind = "histograms"

    def make_view(self, choices: Choices) -> HistogramView:
        return HistogramView(choices)

    def make_controls(self) -> Sequence[QWidget]:
        self.angles = AngleControls(self)
        return self.angles.widgets

    def configure(self, view: HistogramView) -> None:
        view.chart.set_depth(self.angles.depth)

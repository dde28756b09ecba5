"""A chart with its title, buttons and remarks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from lanescope.core.training.curves.line import Options
from lanescope.core.training.curves.view import Zooms
from lanescope.core.training.model import Scalars
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.icon_button import IconButton
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import fill_column
from lanescope.widgets.plain import ElidedLabel
from lanescope.widgets.training.card_grid import Card
from lanescope.widgets.training.scalars.drawing import Style
from lanescope.widgets.training.scalars.threshold_dialog import threshold_text
from lanescope.widgets.training.scalars.zooming import ZoomingChart


class Content(NamedTuple):
    title: str
    # By the names of the lines.
    series: Mapping[str, Scalars]
    style: Style = Style()
    can_have_threshold: bool = False


@dataclass
class Choices:
    """What the user has done to a chart. It outlasts the card."""

    is_log: bool = False
    zooms: Zooms = field(default_factory=Zooms)


class ChartCard(Card):
    def __init__(self, name: str, choices: Choices) -> None:
        super().__init__(name)
        self._choices, self._content, self._options = choices, Content("", {}), Options()
        self.chart = ZoomingChart(choices.zooms)
        self.undo, self.restore = (
            IconButton("undo", "curves.undo"),
            IconButton("fit", "curves.restore"),
        )
        self.log = IconButton("log_scale", "curves.log", is_checkable=True)
        self.log.setChecked(choices.is_log)
        self.threshold = IconButton("threshold", "threshold.set")
        self.export = IconButton("export", "curves.export")
        self.bounds, self.flag = ElidedLabel("quiet"), ElidedLabel("warning")
        remarks = fill_column(QWidget(), self.bounds, self.flag, stretched=())
        remarks.setContentsMargins(8, 0, 8, 0)
        buttons = self.undo, self.restore, self.log, self.threshold, self.export
        self.fill(self.chart, remarks, buttons=buttons)
        self.setContentsMargins(1, 1, 1, 3)

        self.undo.clicked.connect(self.chart.undo)
        self.restore.clicked.connect(self.chart.restore)
        self.log.toggled.connect(self._set_log)
        self.chart.zoomed.connect(self._show_state)
        self.chart.lines_changed.connect(self._show_state)
        follow_appearance(self._show_state)

    @property
    def caption(self) -> str:
        """The title of its picture, which has no controls to tell how it was made."""
        weight = self.chart.lines.options.weight
        smoothing = f"{tr('curves.smoothing')} {weight:g}" * bool(weight)
        return " · ".join(
            filter(None, (self.title.text(), smoothing, self.bounds.text(), self.flag.text()))
        )

    def show_content(self, content: Content, options: Options) -> None:
        self._content, self._options = content, options
        self.title.setText(content.title)
        self.threshold.setVisible(content.can_have_threshold)
        options = options._replace(is_log=self._choices.is_log)
        self.chart.show_lines(content.series, options, content.style)

    def _set_log(self, is_log: bool) -> None:
        self._choices.is_log = is_log
        self.show_content(self._content, self._options)

    def _show_state(self) -> None:
        for button in (self.undo, self.restore):
            button.setVisible(self._choices.zooms.can_undo)
        lines = self.chart.lines.by_name.values()
        invalid = sum(len(line.invalid_x) for line in lines)
        left_out = sum(line.left_out for line in lines)
        replaced = sum(line.series.replaced for line in lines)
        flags = {"curves.invalid": invalid, "curves.left_out": left_out, "logs.replaced": replaced}
        self.flag.setText(" · ".join(tr(key, count=f"{n:,}") for key, n in flags.items() if n))
        tips = {"curves.invalid_tip": invalid, "logs.replaced_tip": replaced}
        self.flag.tip = " ".join(tr(key) for key, count in tips.items() if count)
        bounds = threshold_text(self.chart.chart_style.threshold)
        self.bounds.setText(bounds and tr("threshold.remark", bounds=bounds))
        for remark in (self.bounds, self.flag):
            remark.setVisible(bool(remark.text()))

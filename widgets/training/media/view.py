"""The content of a card, on its own page or on the dashboard."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QWidget

from lanescope.core.errors import RefusedError, attempt
from lanescope.core.training.curves.moments import wall_time_text
from lanescope.core.training.model import Payloads, Series
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import fill_column, two_rows
from lanescope.widgets.plain import ElidedLabel, plain_label
from lanescope.widgets.training.hint_stack import HintStack, refusal_text
from lanescope.widgets.training.turns import in_turn

T = TypeVar("T")


@dataclass
class Choices:
    """What the user chose for a tag. It outlasts the card, and None follows the log."""

    step: int | None = None
    first_step: int | None = None
    last_step: int | None = None
    slice: str | None = None
    is_actual_size: bool = False


def position_of(series: Series, step: int | None) -> int:
    """Of that step or else the one before it. None is the last."""
    if step is None:
        return len(series.steps) - 1
    return max(int(series.steps.searchsorted(step, "right")) - 1, 0)


def place_slider(slider: QSlider, series: Series, position: int) -> None:
    """Without a signal."""
    slider.blockSignals(True)
    slider.setMaximum(len(series.steps) - 1)
    slider.setPageStep(max(len(series.steps) // 10, 1))
    slider.setValue(position)
    slider.blockSignals(False)


class View(QWidget):
    def show_series(self, series: Payloads[Any]) -> None:
        """Again whenever the log grows."""
        raise NotImplementedError

    def buttons(self, tag: str) -> Sequence[QWidget]:
        """For its card's heading."""
        return ()


class StepView(View, Generic[T]):
    """One step at a time, which is read when the slider reaches it."""

    def __init__(self, choices: Choices, content: QWidget) -> None:
        super().__init__()
        self.choices, self.stack = choices, HintStack(content)
        # What is on show.
        self.loaded: T | None = None
        self._series: Payloads[Any] | None = None
        self._asked: tuple[int, float, object] | None = None
        self._failure: RefusedError | None = None
        self._loading = Job(self)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.step, self.time = ElidedLabel(""), plain_label("quiet")
        footer = two_rows(self.step, self.time, self.slider, top_margin=4)
        fill_column(self, self.stack, footer, stretched=(self.stack,))
        self.slider.valueChanged.connect(self._slide)
        follow_appearance(self._describe)

    @staticmethod
    def decode(payload: Any) -> T:
        """Runs off the UI thread, and may raise RefusedError."""
        raise NotImplementedError

    def present(self, loaded: T) -> None:
        """Also after each change of language or theme."""
        raise NotImplementedError

    @property
    def shown_step(self) -> int:
        return self._asked[0] if self._asked else 0

    def show_series(self, series: Payloads[Any]) -> None:
        self._series = series
        place_slider(self.slider, series, position_of(series, self.choices.step))
        self.slider.setEnabled(len(series.steps) > 1)
        self._load(series)

    def _slide(self, position: int) -> None:
        if series := self._series:
            is_last = position == self.slider.maximum()
            self.choices.step = None if is_last else int(series.steps[position])
            self._load(series)

    def _load(self, series: Payloads[Any]) -> None:
        position, decode = self.slider.value(), self.decode

        def read() -> T:
            return in_turn(lambda: decode(series.load(position)))

        wanted = int(series.steps[position]), float(series.wall_times[position]), series.edition
        if wanted != self._asked or self._failure:
            self._asked = wanted
            self._show_moment()
            self._loading.start(partial(attempt, read), self._take)

    def _take(self, outcome: T | RefusedError) -> None:
        if isinstance(outcome, RefusedError):
            self.loaded, self._failure = None, outcome
        else:
            self.loaded, self._failure = outcome, None
        self._describe()

    def _show_moment(self) -> None:
        if self._asked:
            self.step.setText(tr("media.step", step=f"{self._asked[0]:,}"))
            self.time.setText(wall_time_text(self._asked[1]))

    def _describe(self) -> None:
        self._show_moment()
        self.slider.setAccessibleName(tr("media.axis.step"))
        if self._failure:
            self.stack.say(refusal_text(self._failure))
        elif self.loaded is not None:
            self.stack.say("")
            self.present(self.loaded)

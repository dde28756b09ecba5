"""What the sections of the profiler's page are made of."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QToolTip,
    QWidget,
)

from lanescope.core.errors import RefusedError
from lanescope.core.training.profiler.profile import Profile
from lanescope.core.training.profiler.reading import MILLISECOND
from lanescope.widgets.charts.picture_button import PictureButton
from lanescope.widgets.icons import icon
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import Bar, fill_column
from lanescope.widgets.plain import ElidedLabel, paragraphs, plain_label

T = TypeVar("T")
GAP = 6


def milliseconds(ns: float) -> str:
    return f"{ns / MILLISECOND:,.4f} ms"


def fault_lines(faults: Iterable[RefusedError]) -> str:
    return "\n".join(f"{fault.path.name}: {fault.cause(tr)}" for fault in faults)


class Section(QScrollArea, Generic[T]):
    """It scrolls where there is too little room, and so never makes the window larger."""

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        content = QWidget()
        self.grid = QGridLayout(content)
        self.grid.setContentsMargins(GAP, GAP, GAP, GAP)
        self.grid.setSpacing(GAP)
        self.setWidget(content)

    @staticmethod
    def prepare(profile: Profile) -> T:
        """Runs off the UI thread."""
        raise NotImplementedError

    def present(self, profile: Profile, prepared: T) -> None:
        raise NotImplementedError


class Tile(QFrame):
    """A title above a content, or above the reason why there is none."""

    def __init__(
        self,
        *rows: QWidget,
        export: Callable[[Path, str], object] | None = None,
        name: str = "",
        controls: Sequence[QWidget] = (),
    ) -> None:
        """The last row takes the spare room. `export` is given the title too."""
        super().__init__()
        self.setObjectName("chart_card")
        self.title, self.help = ElidedLabel("strong"), QToolButton()
        self.help.clicked.connect(self._explain)
        self.notice, self.hint = plain_label("warning"), plain_label("quiet")
        for label in (self.notice, self.hint):
            label.setWordWrap(True)
            label.setMargin(GAP)
            label.setMinimumWidth(1)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._controls = list(controls)
        if export:
            self.picture_button = PictureButton(name, lambda path: export(path, self.title.text()))
            self._controls.append(self.picture_button)
        heading = Bar(self.title, *self._controls, self.help)
        heading.setObjectName("")
        self.content = fill_column(QWidget(), *rows, stretched=rows[-1:])
        parts = heading, self.notice, self.content, self.hint
        fill_column(self, *parts, stretched=(self.content, self.hint))
        self.setContentsMargins(3, 1, 3, 4)

    def describe(
        self,
        title: str,
        tips: Sequence[str] = (),
        lack: str = "",
        faults: Sequence[RefusedError] = (),
    ) -> None:
        """With `lack`, that is said in place of the content, unless a fault explains it."""
        self.title.setText(title)
        self.help.setIcon(icon("help", "quiet_text"))
        self.help.setToolTip(paragraphs(*tips))
        self.help.setVisible(bool(tips))
        self.notice.setText(fault_lines(faults))
        self.notice.setVisible(bool(faults))
        self.hint.setText("" if faults else lack)
        self.hint.setVisible(bool(lack))
        for widget in (self.content, *self._controls):
            widget.setVisible(not lack)

    def _explain(self) -> None:
        QToolTip.showText(self.help.mapToGlobal(self.help.rect().bottomLeft()), self.help.toolTip())


class Figures(QWidget):
    """Values in a row, each under its name."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(GAP, 0, GAP, GAP)
        self._row.setSpacing(24)
        self._row.addStretch()
        self._labels: list[tuple[ElidedLabel, ElidedLabel, QWidget]] = []
        self.shown: dict[str, str] = {}

    def show_figures(self, figures: dict[str, str]) -> None:
        self.shown = figures
        while len(self._labels) < len(figures):
            name, value = ElidedLabel("quiet"), ElidedLabel("strong")
            pair = fill_column(QWidget(), name, value, stretched=())
            self._row.insertWidget(len(self._labels), pair)
            self._labels.append((name, value, pair))
        for index, (*_, pair) in enumerate(self._labels):
            pair.setVisible(index < len(figures))
        for (name, value, _), texts in zip(self._labels, figures.items(), strict=False):
            name.setText(texts[0])
            value.setText(texts[1])


class Choice(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)

    def offer(self, texts: Mapping[str, str]) -> None:
        """By key. The choice stays if it is still among them."""
        chosen = self.currentData()
        self.clear()
        for key, text in texts.items():
            self.addItem(text, key)
        self.setCurrentIndex(max(self.findData(chosen), 0))


class Link(QToolButton):
    """Leads to another view."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("leads_on")
        self.setCursor(Qt.CursorShape.PointingHandCursor)

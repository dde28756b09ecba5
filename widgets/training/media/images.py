"""Logged images, step by step."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QSlider, QWidget

from lanescope.core.training.media.tones import NEUTRAL
from lanescope.core.training.model import Image
from lanescope.widgets.dialogs import ask_where_to_save
from lanescope.widgets.icon_button import IconButton
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.picture_saving import save_in_background
from lanescope.widgets.pictures import save_png
from lanescope.widgets.plain import plain_label
from lanescope.widgets.theme import theme
from lanescope.widgets.training.controls import Captioned
from lanescope.widgets.training.file_names import file_name
from lanescope.widgets.training.media.page import MediaPanel
from lanescope.widgets.training.media.pixels import adjusted, decoded, shrunk
from lanescope.widgets.training.media.view import Choices, StepView

_MARGIN = 6


class Picture(QWidget):
    """Enlarged without smoothing, so that each pixel stays one colour."""

    resized = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.image, self.is_actual = QImage(), False

    @property
    def room(self) -> QSize:
        return (self.size() - QSize(2 * _MARGIN, 2 * _MARGIN)).expandedTo(QSize(1, 1))

    def show_image(self, image: QImage, is_actual: bool) -> None:
        self.image, self.is_actual = image, is_actual
        self.setMinimumSize(image.size() if is_actual else QSize(0, 0))
        self.update()

    def paintEvent(self, _: QPaintEvent) -> None:
        size = self.image.size()
        if not self.is_actual:
            size = size.scaled(self.room, Qt.AspectRatioMode.KeepAspectRatio)
        spare = self.size() - size
        place = QRectF(spare.width() // 2, spare.height() // 2, 0, 0)
        place.setSize(QSizeF(size.expandedTo(QSize(1, 1))))
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme().colour("base"))
            painter.setPen(theme().colour("border"))
            painter.drawRect(place.adjusted(-1, -1, 0, 0))
            painter.drawImage(place, self.image)

    def resizeEvent(self, _: QResizeEvent) -> None:
        self.resized.emit()


class ImageView(StepView[QImage]):
    def __init__(self, choices: Choices) -> None:
        self.picture, area = Picture(), QScrollArea(widgetResizable=True)
        area.setFrameShape(QFrame.Shape.NoFrame)
        area.setWidget(self.picture)
        super().__init__(choices, area)
        self._tones, self._adjusting = (NEUTRAL, NEUTRAL), Job(self)
        self.picture.resized.connect(self._adjust)

    @staticmethod
    def decode(payload: Image) -> QImage:
        return decoded(payload.encoded)

    def present(self, loaded: QImage) -> None:
        self.picture.setToolTip(tr("images.size", width=loaded.width(), height=loaded.height()))
        self._adjust()

    def set_tones(self, brightness: int, contrast: int) -> None:
        self._tones = brightness, contrast
        self._adjust()

    def buttons(self, tag: str) -> Sequence[QWidget]:
        self.actual_size = IconButton("actual_size", "images.actual_size", is_checkable=True)
        self.actual_size.setChecked(self.choices.is_actual_size)
        self.actual_size.toggled.connect(self._choose_size)
        self.save_button = IconButton("picture", "images.save")
        self.save_button.clicked.connect(lambda: self._ask_to_save(tag))
        return self.actual_size, self.save_button

    def save(self, path: Path) -> None:
        """At its own size, with the brightness and contrast that it shows."""
        if (image := self.loaded) is not None:
            tones = self._tones
            save_in_background(self, path, lambda: save_png(path, adjusted(image, *tones)))

    def _ask_to_save(self, tag: str) -> None:
        if self.loaded is not None:
            ask_where_to_save(self, f"{file_name(tag)}_{self.shown_step}", ("png",), self.save)

    def _choose_size(self, is_actual: bool) -> None:
        self.choices.is_actual_size = is_actual
        self._adjust()

    def _adjust(self) -> None:
        if (image := self.loaded) is None:
            return
        tones, is_actual = self._tones, self.choices.is_actual_size
        room = image.size() if is_actual else self.picture.room * self.devicePixelRatioF()
        self._adjusting.start(
            lambda: adjusted(shrunk(image, room.width(), room.height()), *tones),
            lambda result: self.picture.show_image(result, is_actual),
        )


class ToneControl(Captioned):
    def __init__(self, name: str) -> None:
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(2 * NEUTRAL)
        self.slider.setMaximumWidth(140)
        self.reset, self._number = IconButton("undo", f"images.reset_{name}"), plain_label()
        self._number.setFixedWidth(self._number.fontMetrics().horizontalAdvance("1000"))
        super().__init__(f"images.{name}", self.slider, self._number, self.reset)
        self.slider.valueChanged.connect(self._show_value)
        self.slider.setValue(NEUTRAL)
        self.reset.clicked.connect(lambda: self.slider.setValue(NEUTRAL))

    def _show_value(self, value: int) -> None:
        self._number.setNum(value)
        self.reset.setEnabled(value != NEUTRAL)


class ImagesPanel(MediaPanel[ImageView]):
    kind = "images"

    def make_view(self, choices: Choices) -> ImageView:
        return ImageView(choices)

    def make_controls(self) -> Sequence[QWidget]:
        self.brightness, self.contrast = ToneControl("brightness"), ToneControl("contrast")
        for control in (self.brightness, self.contrast):
            control.slider.valueChanged.connect(self.reconfigure)
        return self.brightness, self.contrast

    def configure(self, view: ImageView) -> None:
        view.set_tones(self.brightness.slider.value(), self.contrast.slider.value())

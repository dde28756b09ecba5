"""Decodes and adjusts a logged image. Any thread may."""

import numpy as np
from PySide6.QtCore import QBuffer, QByteArray, Qt
from PySide6.QtGui import QImage, QImageReader

from lanescope.core.errors import RefusedError
from lanescope.core.training.media.tones import NEUTRAL, tone_curve

MOST_PIXELS = 50_000_000
# Qt reads others too, and among them SVG, which can name other files.
_FORMATS = (b"png", b"jpeg", b"gif", b"bmp")
_LONGEST_SIDE, _STRIP = 32_767, 64
_RGBA = QImage.Format.Format_RGBA8888


def decoded(encoded: bytes) -> QImage:
    """Its size is checked before anything is unpacked. Raises RefusedError."""
    buffer = QBuffer()
    buffer.setData(QByteArray(encoded))
    buffer.open(QBuffer.OpenModeFlag.ReadOnly)
    if (kind := QImageReader.imageFormat(buffer)).data() not in _FORMATS:
        raise RefusedError("", "image_damaged")
    reader = QImageReader(buffer, kind)
    width, height = reader.size().width(), reader.size().height()
    if width * height > MOST_PIXELS or max(width, height) > _LONGEST_SIDE:
        limits = {"most": f"{MOST_PIXELS:,}", "side": f"{_LONGEST_SIDE:,}"}
        raise RefusedError(
            "", "image_too_large", width=f"{width:,}", height=f"{height:,}", **limits
        )
    if (image := reader.read()).isNull():
        raise RefusedError("", "image_damaged")
    return image


def adjusted(image: QImage, brightness: int, contrast: int) -> QImage:
    if brightness == contrast == NEUTRAL:
        return image
    width, curve = image.width(), tone_curve(brightness, contrast)
    result = QImage(image.size(), _RGBA)
    rows = np.frombuffer(result.bits(), np.uint8).reshape(-1, width, 4)
    # In strips, since Qt holds the GIL while it converts.
    for top in range(0, len(rows), _STRIP):
        part = rows[top : top + _STRIP]
        strip = image.copy(0, top, width, len(part)).convertToFormat(_RGBA)
        pixels = np.frombuffer(strip.constBits(), np.uint8).reshape(part.shape)
        part[:], part[..., 3] = curve.take(pixels), pixels[..., 3]
    return result


def shrunk(image: QImage, width: int, height: int) -> QImage:
    """Averaged, where a painter would drop pixels."""
    if image.width() <= width and image.height() <= height:
        return image
    share = min(width / image.width(), height / image.height())
    return image.scaled(
        max(round(image.width() * share), 1),
        max(round(image.height() * share), 1),
        mode=Qt.TransformationMode.SmoothTransformation,
    )

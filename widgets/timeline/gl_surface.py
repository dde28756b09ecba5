"""Draws frames with OpenGL 3.3: a handful of draw calls, whatever is in view."""

import logging
import os
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QGuiApplication,
    QHideEvent,
    QOffscreenSurface,
    QOpenGLContext,
    QSurfaceFormat,
)
from PySide6.QtOpenGL import (
    QOpenGLBuffer,
    QOpenGLShader,
    QOpenGLShaderProgram,
    QOpenGLTexture,
    QOpenGLVertexArrayObject,
)
from PySide6.QtOpenGLWidgets import QOpenGLWidget
from PySide6.QtWidgets import QWidget
from shiboken6 import VoidPtr

from lanescope.core.native.compiler import Array
from lanescope.core.trace.view.frame import Frame
from lanescope.resources import FOLDER
from lanescope.widgets.timeline import vertices
from lanescope.widgets.timeline.atlas import Atlas
from lanescope.widgets.timeline.vertices import VERTEX

log = logging.getLogger(__name__)

_TRIANGLES, _UNSIGNED_BYTE, _FLOAT = 0x0004, 0x1401, 0x1406
_BLEND, _COLOR_BUFFER, _RENDERER = 0x0BE2, 0x4000, 0x1F01
_SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "software", "swiftshader", "basic render")
_ZERO, _ONE, _SRC_ALPHA, _ONE_MINUS_SRC_ALPHA = 0, 1, 0x0302, 0x0303
_ATTRIBUTES = {
    "position": (_FLOAT, 2),
    "uv": (_FLOAT, 2),
    "extra": (_FLOAT, 1),
    "colour": (_UNSIGNED_BYTE, 4),
}
_Texture = QOpenGLTexture


def surface_format() -> QSurfaceFormat:
    wanted = QSurfaceFormat()
    wanted.setVersion(3, 3)
    wanted.setProfile(QSurfaceFormat.OpenGLContextProfile.CoreProfile)
    return wanted


def has_opengl() -> bool:
    # Off screen, a context may work where an OpenGL widget stays blank.
    is_on_screen = QGuiApplication.platformName() != "offscreen"
    return (
        is_on_screen and os.environ.get("LANESCOPE_OPENGL") != "0" and opengl_renderer() is not None
    )


@cache
def opengl_renderer() -> str | None:
    """The driver's name for itself, or None if it cannot do OpenGL 3.3."""
    context, surface = QOpenGLContext(), QOffscreenSurface()
    context.setFormat(surface_format())
    if not context.create() or context.isOpenGLES() or context.format().version() < (3, 3):
        return None
    surface.setFormat(context.format())
    surface.create()
    if not context.makeCurrent(surface):
        return None
    renderer = str(context.functions().glGetString(_RENDERER))
    context.doneCurrent()
    return renderer


def _pointer(array: Array) -> Any:
    return VoidPtr(array.view(np.uint8))  # type: ignore[arg-type]


def _new_texture(width: int, height: int, texture_format: _Texture.TextureFormat) -> _Texture:
    texture = _Texture(_Texture.Target.Target2D)
    texture.setFormat(texture_format)
    texture.setSize(width, height)
    texture.setMinMagFilters(_Texture.Filter.Nearest, _Texture.Filter.Nearest)
    texture.setWrapMode(_Texture.WrapMode.ClampToEdge)
    texture.allocateStorage()
    return texture


def _upload(texture: _Texture, top: int, pixels: Array, layout: _Texture.PixelFormat) -> None:
    height, width = pixels.shape
    texture.setData(0, top, 0, width, height, 1, layout, _Texture.PixelType.UInt8, _pointer(pixels))


class GlSurface(QOpenGLWidget):
    # The driver rejected our shaders.
    failed = Signal()

    def __init__(self, next_frame: Callable[[], Frame], font: QFont, parent: QWidget) -> None:
        super().__init__(parent)
        self.setFormat(surface_format())
        # We clear the frame ourselves; Qt would clear it first, with depth and stencil.
        self.setUpdateBehavior(QOpenGLWidget.UpdateBehavior.PartialUpdate)
        self.is_software = True
        self._next_frame, self._font = next_frame, font
        self._programs: dict[str, QOpenGLShaderProgram] = {}
        self._texels: _Texture | None = None
        self._text: tuple[Atlas, _Texture] | None = None

    def initializeGL(self) -> None:
        """Runs again, with a new context, if the widget moves to another window."""
        renderer = str(opengl_renderer()).lower()
        self.is_software = any(name in renderer for name in _SOFTWARE_RENDERERS)
        self._array, self._buffer = QOpenGLVertexArrayObject(), QOpenGLBuffer()
        self._array.create()
        self._buffer.create()
        self._buffer.setUsagePattern(QOpenGLBuffer.UsagePattern.StreamDraw)
        for name in ("shape", "slices", "counter", "text"):
            program, stage = QOpenGLShaderProgram(), QOpenGLShader.ShaderTypeBit
            for kind, file in ((stage.Vertex, "quad.vert"), (stage.Fragment, f"{name}.frag")):
                program.addShaderFromSourceFile(kind, str(FOLDER / "shaders" / file))
            if not program.link():
                log.warning("Shader %s: %s", name, program.log())
                self._programs.clear()
                self.failed.emit()
                return
            self._programs[name] = program
        self._array.bind()
        self._buffer.bind()
        offset = 0
        for location, (field, (number_type, size)) in enumerate(_ATTRIBUTES.items()):
            program.enableAttributeArray(location)
            program.setAttributeBuffer(location, number_type, offset, size, VERTEX.itemsize)
            offset += VERTEX[field].itemsize
        self._array.release()

    def hideEvent(self, _: QHideEvent) -> None:
        """Textures need their context to be freed, and hiding comes before any loss of it."""
        if self._texels:
            self.makeCurrent()
            self._texels.destroy()
            if self._text:
                self._text[1].destroy()
            self._texels = self._text = None
            self.doneCurrent()

    def paintGL(self) -> None:
        if not self._programs:
            return
        frame, gl = self._next_frame(), self.context().functions()
        ground = QColor(frame.background)
        gl.glClearColor(ground.redF(), ground.greenF(), ground.blueF(), 1)
        gl.glClear(_COLOR_BUFFER)
        gl.glBlendFuncSeparate(_SRC_ALPHA, _ONE_MINUS_SRC_ALPHA, _ZERO, _ONE)
        self._array.bind()
        self._buffer.bind()

        gl.glDisable(_BLEND)
        self._draw("shape", frame, vertices.rectangles(frame.backdrop))
        self._bind_texels(frame.texels)
        self._draw("slices", frame, vertices.bands(frame, False))
        gl.glEnable(_BLEND)
        self._draw("counter", frame, vertices.bands(frame, True))
        if frame.texts:
            self._draw("text", frame, self._bind_text(frame))
        self._draw("shape", frame, vertices.rectangles(frame.overlay))
        if len(frame.arrows):
            self._draw("shape", frame, vertices.arrows(frame))
        self._array.release()

    def _draw(self, shader: str, frame: Frame, triangles: Array) -> None:
        if len(triangles):
            program, gl = self._programs[shader], self.context().functions()
            program.bind()
            gl.glUniform2f(program.uniformLocation("size"), frame.width, frame.height)
            self._buffer.allocate(_pointer(triangles), triangles.nbytes)
            gl.glDrawArrays(_TRIANGLES, 0, len(triangles))

    def _bind_texels(self, texels: Array) -> None:
        (height, width), texture = texels.shape, self._texels
        if not texture or texture.width() < width or texture.height() < height:
            if texture:
                texture.destroy()
            texture = _new_texture(width + 256, height + 64, _Texture.TextureFormat.RGBA8_UNorm)
            self._texels = texture
        # As if it were RGBA, which spares a conversion. The shaders swap red and blue.
        _upload(texture, 0, texels, _Texture.PixelFormat.RGBA)
        texture.bind()

    def _bind_text(self, frame: Frame) -> Array:
        if not self._text or self._text[0].scale != frame.scale:
            if self._text:
                self._text[1].destroy()
            atlas = Atlas(self._font, frame.scale)
            self._text = (
                atlas,
                _new_texture(atlas.side, atlas.side, _Texture.TextureFormat.R8_UNorm),
            )
        atlas, texture = self._text
        places, changed = atlas.place(frame.texts, frame.labels["right"] - frame.labels["left"])
        if changed:
            pixels = np.frombuffer(atlas.image.bits(), np.uint8).reshape(atlas.side, atlas.side)
            _upload(
                texture,
                changed.start,
                pixels[changed.start : changed.stop],
                _Texture.PixelFormat.Red,
            )
        texture.bind()
        return vertices.labels(frame, places, atlas.line_height)

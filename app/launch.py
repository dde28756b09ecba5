"""Starts Qt and the window."""

import gc
import logging
import os
import signal
import sys
from argparse import Namespace
from functools import partial
from pathlib import Path

import shiboken6
from PySide6.QtCore import (
    QEventLoop,
    QMessageLogContext,
    Qt,
    QTimer,
    QtMsgType,
    qInstallMessageHandler,
)
from PySide6.QtGui import QIcon, QSurfaceFormat
from PySide6.QtWidgets import QApplication

from lanescope.app.commands import info_instead
from lanescope.app.file_events import FileEvents
from lanescope.app.logs import log_file
from lanescope.app.opening import Opening
from lanescope.app.terminal import complain
from lanescope.app.unexpected import reporting_errors
from lanescope.app.view_files import import_views
from lanescope.app.window import MainWindow
from lanescope.core.errors import RefusedError
from lanescope.core.settings import Settings
from lanescope.core.stored import VIEW_SUFFIX
from lanescope.core.text import LANGUAGES, english
from lanescope.widgets.appearance import change_appearance
from lanescope.widgets.help.error_dialog import ErrorDialogs
from lanescope.widgets.icons import picture
from lanescope.widgets.language import system_language
from lanescope.widgets.pictures import save_png
from lanescope.widgets.theme import THEMES, system_theme
from lanescope.widgets.timeline.gl_surface import surface_format

_CHINESE_FONTS = {"win32": "Microsoft YaHei UI", "darwin": "PingFang SC"}


def start_application() -> QApplication:
    # Or a dock that floats would lose its OpenGL context.
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_ShareOpenGLContexts)
    # macOS shares nothing between contexts of different profiles.
    QSurfaceFormat.setDefaultFormat(surface_format())
    application = QApplication(["lanescope"])
    application.setDesktopFileName("lanescope")
    application.setStyle("Fusion")
    # Left to itself, Qt may take Chinese characters from a Japanese or a bold font.
    font = application.font()
    font.setFamilies([font.family(), _CHINESE_FONTS.get(sys.platform, "Noto Sans CJK SC")])
    application.setFont(font)
    application.setWindowIcon(QIcon(picture("lanescope", 256)))
    return application


def launch(options: Namespace, settings: Settings, openings: list[Opening]) -> int:
    qInstallMessageHandler(partial(_log_qt_message, options))
    application = start_application()
    language, theme = settings.get("language", ""), settings.get("theme", "")
    change_appearance(
        options.lang or (language if language in LANGUAGES else system_language()),
        options.theme or (theme if theme in THEMES else system_theme()),
    )
    window = MainWindow(settings)
    # What lives now lives to the end, and visiting it would stall each full collection.
    gc.freeze()
    gc.enable()
    # An idle window never collects, and would keep a closed profile's memory and index.
    collecting = QTimer(window, singleShot=True, interval=200)
    collecting.timeout.connect(lambda: gc.collect())
    window.workspace.closed.connect(collecting.start)
    if sys.platform == "darwin":
        application.installEventFilter(FileEvents(window, window.open, options.paths))
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    refusals: list[RefusedError] = []
    window.workspace.refused.connect(refusals.append)
    views = [path for path in options.paths if path.suffix == VIEW_SUFFIX]
    import_views(window.workspace, views, bool(openings))
    for opening in openings:
        window.workspace.take(opening)
    if options.screenshot:  # wherever the pointer happens to be, it stays out of the picture
        window.setWindowFlag(Qt.WindowType.WindowTransparentForInput)
    window.show()
    try:
        if not options.screenshot:
            with reporting_errors(ErrorDialogs(window, window.messages, log_file()).happened.emit):
                return application.exec()
        with reporting_errors(_complain_of_error):
            _wait_until_drawn(window)
        for refusal in refusals:
            complain(refusal)
        _save_picture(window, options.screenshot)
        return int(bool(refusals) and not window.workspace.profiles)
    finally:
        # Left to the end of the interpreter, Qt would call back into freed objects.
        window.workspace.stop()
        window.preferences.save_now()
        window.hide()
        shiboken6.delete(window)
        qInstallMessageHandler(None)


def _wait_until_drawn(window: MainWindow) -> None:
    """Twice in a row: the last result is laid out only afterwards, which may start more work."""
    loop, timer, was_ready = QEventLoop(), QTimer(interval=5), False

    def look() -> None:
        nonlocal was_ready
        is_ready = window.is_idle
        if is_ready and was_ready:
            loop.exit()
        was_ready = is_ready

    timer.timeout.connect(look)
    timer.start()
    loop.exec()
    timer.stop()


def _save_picture(window: MainWindow, path: Path) -> None:
    try:
        save_png(path, window.grab().toImage())
    except OSError as error:
        raise RefusedError.unwritable(path, error) from error


def _complain_of_error(cause: str, is_new: bool) -> None:
    if is_new:
        complain(english("error.unexpected", cause=cause, log=log_file()))


def _log_qt_message(
    options: Namespace, kind: QtMsgType, _: QMessageLogContext, message: str
) -> None:
    logging.getLogger("qt").warning(message)
    # Qt would abort next. Before it has a screen, this is how it says that none can be reached.
    if kind == QtMsgType.QtFatalMsg and not QApplication.primaryScreen():
        complain(english("cli.no_connection", log=log_file()))
        status = 1 if options.screenshot else info_instead(options)
        sys.stdout.flush()
        os._exit(status)

"""What a frozen build leaves out."""

import re
import sys
from pathlib import PurePath

from lanescope.core.text import LANGUAGES

# numba, since the kernels come compiled, and optional imports of our dependencies.
EXCLUDED_MODULES = [
    *("tkinter", "readline", "curses", "setuptools", "pkg_resources", "distutils", "PIL"),
    *("pydoc_data", "numpy.f2py", "numba"),
    *("pyqtgraph.opengl", "pyqtgraph.examples", "pyqtgraph.jupyter"),
    *(f"PySide6.Qt{name}" for name in ("Network", "Test", "UiTools", "PrintSupport", "DBus")),
]
_QT_LIBRARIES = {
    *("Core", "Gui", "Widgets", "Svg", "OpenGL", "OpenGLWidgets"),
    *("DBus", "XcbQpa", "WaylandClient", "WlShellIntegration"),
}
_QT_PLUGINS = {
    *("qxcb", "qwayland", "qwindows", "qcocoa", "qoffscreen"),
    *("qxcb-glx-integration", "qxcb-egl-integration", "qxdgdesktopportal"),
    *("qt-plugin-wayland-egl", "xdg-shell", "adwaita", "bradient"),
    *("composeplatforminputcontextplugin", "ibusplatforminputcontextplugin"),
    *("qsvg", "qsvgicon", "qjpeg", "qgif"),
}
_QT_LIBRARY = re.compile(r"(?:^|/)(?:libQt6(\w+)\.so|Qt6(\w+)\.dll|Qt(\w+)(?:\.framework|$))")
_QT_TRANSLATIONS = [f"qtbase_{language}.qm" for language in LANGUAGES]


def is_wanted(name: str, source: str) -> bool:
    """For a file of the build, by its place there and where it comes from."""
    path = PurePath(name.replace("\\", "/"))
    if path.parts[0] == "PySide6" and "plugins" in path.parts:
        return path.stem.removeprefix("lib") in _QT_PLUGINS
    if path.parts[0] == "PySide6" and "translations" in path.parts:
        return path.name in _QT_TRANSLATIONS
    if library := _QT_LIBRARY.search(path.as_posix()):
        return library[library.lastindex or 0] in _QT_LIBRARIES
    # Qt's software OpenGL is older than 3.3, so QPainter draws in its place.
    return path.name != "opengl32sw.dll" and not _is_of_the_system(path, source)


def _is_of_the_system(path: PurePath, source: str) -> bool:
    """The package depends on these: an old copy would keep a new graphics driver from loading."""
    is_library = len(path.parts) == 1 and not path.name.startswith("libpython")
    return sys.platform == "linux" and is_library and source.startswith(("/lib", "/usr/lib"))

"""Gathers the licences of everything that an installer carries."""

import platform
import re
import sys
import sysconfig
from importlib.metadata import Distribution, distribution, version
from pathlib import Path

from packaging.requirements import Requirement
from places import PACKAGING

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_RULE = "=" * 79
_QT = """\
Qt and Qt for Python (PySide6, Shiboken6) are copyright The Qt Company Ltd. and others. They are
used unchanged, under the GNU Lesser General Public License, version 3, which follows together with
the GNU General Public License that it builds on. They are separate shared libraries, in the
folders PySide6 and shiboken6, and you may replace them with compatible ones.

Source: https://download.qt.io/official_releases/qt/
        https://download.qt.io/official_releases/QtForPython/
The parts of Qt that others wrote, with their notices:
        https://doc.qt.io/qt-6/licenses-used-in-qt.html
"""


def shipped_distributions() -> list[Distribution]:
    """All that Lanescope needs on this system, directly or not."""
    found: dict[str, Distribution] = {}
    waiting = [distribution("lanescope")]
    while waiting:
        for need in map(Requirement, waiting.pop().requires or ()):
            if not need.marker or need.marker.evaluate({"extra": ""}):
                needed = distribution(need.name)
                if found.setdefault(needed.name.lower(), needed) is needed:
                    waiting.append(needed)
    return [found[name] for name in sorted(found)]


def _licence_texts(package: Distribution) -> list[str]:
    return [
        Path(file.locate()).read_text(encoding="utf-8", errors="replace")
        for file in package.files or ()
        if file.parts[0].endswith(".dist-info") and _LICENCE_FILE.search("/".join(file.parts[1:]))
    ]


def _python_licence() -> str:
    folders = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    file = next(file for folder in folders for file in folder.glob("LICENSE*.txt"))
    return file.read_text(encoding="utf-8")


def write_notices(path: Path) -> None:
    kept = sorted((PACKAGING / "licences").iterdir(), reverse=True)
    sections = {
        f"Python {platform.python_version()}": [_python_licence()],
        f"Qt and Qt for Python {version('shiboken6')}": [
            _QT,
            *(file.read_text(encoding="utf-8") for file in kept),
        ],
    }
    # PyInstaller's loader is in the program.
    for package in (*shipped_distributions(), distribution("pyinstaller")):
        if not package.name.lower().startswith(("pyside6", "shiboken6")):
            if not (texts := _licence_texts(package)):
                raise SystemExit(f"{package.name} comes with no licence text to pass on")
            sections[f"{package.name} {package.version}"] = texts
    parts = ["Lanescope includes this software.", "\n".join(f"  {name}" for name in sections)]
    for name, texts in sections.items():
        parts += [f"{_RULE}\n{name}\n{_RULE}", *texts]
    path.write_text("\n\n".join(parts), encoding="utf-8")

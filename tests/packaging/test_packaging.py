"""The parts of packaging/ that need no build. packaging/check_deb.py tries the whole."""

import runpy
import sys
from configparser import ConfigParser
from pathlib import Path
from xml.etree import ElementTree

import pytest

PACKAGING = Path(__file__).parents[2] / "packaging"
is_wanted = runpy.run_path(PACKAGING / "trimming.py")["is_wanted"]
edited = runpy.run_path(PACKAGING / "frozen" / "user_path.py")["edited"]


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("PySide6/Qt/lib/libQt6Widgets.so.6", True),
        ("PySide6/Qt/lib/libQt6Quick.so.6", False),
        ("libQt6Quick.so.6", False),
        ("PySide6/QtWidgets.abi3.so", True),
        ("PySide6\\Qt6Core.dll", True),
        ("PySide6\\Qt6Network.dll", False),
        ("PySide6\\plugins\\platforms\\qwindows.dll", True),
        ("PySide6\\translations\\qtbase_zh_CN.qm", True),
        ("PySide6/Qt/translations/qtbase_de.qm", False),
        ("PySide6/Qt/lib/QtGui.framework/Versions/A/QtGui", True),
        ("PySide6/Qt/lib/QtPdf.framework/Resources", False),
        ("QtPdf", False),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6/Qt/plugins/platformthemes/libqgtk3.so", False),
        ("lanescope/resources/translations/zh_CN.qm", True),
    ],
)
def test_qt_is_trimmed_on_every_system(name, wanted):
    assert is_wanted(name, f"/environment/{name}") == wanted


@pytest.mark.skipif(sys.platform != "linux", reason="only the .deb has dependencies")
def test_the_systems_libraries_stay_out_but_python_comes():
    assert not is_wanted("libstdc++.so.6", "/lib/x86_64-linux-gnu/libstdc++.so.6")
    assert is_wanted("libpython3.11.so.1.0", "/usr/lib/x86_64-linux-gnu/libpython3.11.so.1.0")


@pytest.mark.parametrize("path", ["", r"%USERPROFILE%\bin;;C:\工具;", "C:\\long;" * 500 + "D:\\"])
def test_the_users_path_gains_one_entry_and_is_then_as_it_was(path):
    folder = r"C:\Users\张 三\Lanescope"
    added = edited(edited(path, folder.upper() + "\\", True), folder, True)
    assert added == f"{path};{folder}".removeprefix(";")
    assert edited(added, folder, False) == path


def test_the_menu_entry_opens_our_own_file_types_and_no_others():
    entry = ConfigParser(interpolation=None)
    entry.read(PACKAGING / "linux" / "lanescope.desktop", encoding="utf-8")
    types = ElementTree.parse(PACKAGING / "linux" / "file-types.xml").getroot()
    assert entry["Desktop Entry"]["MimeType"] == "".join(f"{each.get('type')};" for each in types)

"""The hardware monitor's window, on a stand-in driver."""

from itertools import combinations, count
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QImage

from lanescope.core.hardware.host import CpuTimes
from lanescope.core.hardware.queries import Queries
from lanescope.core.settings import Settings
from lanescope.widgets.appearance import change_appearance
from lanescope.widgets.hardware.window import HardwareWindow
from lanescope.widgets.jobs import all_idle
from lanescope.widgets.preferences import Preferences
from tests.ascend_driver import Driver, chip_lines, output, wait_until_ended


@pytest.fixture
def driver(tmp_path, monkeypatch):
    return Driver(tmp_path, monkeypatch)


@pytest.fixture
def open_monitor(qtbot, qapp):
    preferences, windows = Preferences(Settings(), qapp), []

    def show():
        windows.append(HardwareWindow(preferences, None))
        windows[-1].show()
        return windows[-1]

    change_appearance("en", "light")
    show.preferences, show.windows = preferences, windows
    yield show
    for window in windows:
        window.close()
        window.deleteLater()
    preferences.save_now()
    preferences.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def cells(view, column):
    table = view.model.table
    return table.column(column).cells(table.rows) if table.columns else []


def test_without_chips_there_is_a_plain_message(open_monitor, qtbot, monkeypatch, tmp_path):
    monkeypatch.setattr(Queries, "npu_smi", lambda _: None)
    window = open_monitor()
    qtbot.waitUntil(lambda: "idle" in cells(window.breakdown, "cpu_state"))
    assert window.no_chips.isVisible()
    assert not window.chips.isVisible()
    assert window.no_chips.text().startswith("No Ascend processor")
    for chart, text in ((window.tiles, "100 %"), (window.memory, "Available")):
        chart.export(tmp_path / "chart.png", "Load")
        chart.export(tmp_path / "chart.svg", "Load")
        assert QImage(tmp_path / "chart.png").width() == 2 * chart.width()
        assert text in "".join(ElementTree.parse(tmp_path / "chart.svg").getroot().itertext())
    change_appearance("zh_CN")
    assert "昇腾" in window.no_chips.text()
    change_appearance("en")


@pytest.mark.parametrize("cores", [2, 384])
def test_every_core_is_in_sight_and_can_be_chosen(open_monitor, qtbot, monkeypatch, cores):
    busy, ticks = np.arange(cores) % 101, count()
    rates = np.column_stack([busy, 100 - busy])
    monkeypatch.setattr(CpuTimes, "now", lambda: CpuTimes(("user", "idle"), rates * next(ticks)))
    window = open_monitor()
    tiles = window.tiles
    qtbot.waitUntil(lambda: tiles.busy == pytest.approx(busy.tolist()))
    places = tiles.places()
    assert all(tiles.rect().contains(each) and each.width() > 12 for each in places)
    assert not any(one.intersects(other) for one, other in combinations(places[:60], 2))
    qtbot.mouseClick(tiles, Qt.MouseButton.LeftButton, pos=places[-1].center())
    qtbot.waitUntil(lambda: cells(window.breakdown, "core_percent") == rates[-1].tolist())
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Left):
        qtbot.keyClick(tiles, key)
    qtbot.waitUntil(lambda: cells(window.breakdown, "core_percent") == rates[-2].tolist())


def test_chips_keep_their_values_and_the_chosen_row_on_a_failure(open_monitor, driver, qtbot):
    driver.install_library()
    driver.prints(output([chip_lines(0, 0), chip_lines(0, 1)], ["| 0 1 | 5 | <b>x | 10 |"]))
    window = open_monitor()
    addresses = ["192.0.2.10", "192.0.2.11"]
    qtbot.waitUntil(lambda: cells(window.chips, "ip_address") == addresses and all_idle())
    assert cells(window.chips, "state") == ["Free", "Busy"]
    assert cells(window.processes, "process") == ["<b>x"]
    window.chips.grid.selectRow(1)
    driver.runs("exit 1")
    window.monitor.timer.timeout.emit()
    qtbot.waitUntil(window.chips.notice.isVisible)
    assert cells(window.chips, "ai_core_percent") == [37, 37]
    assert all(each.startswith("Failed") for each in cells(window.chips, "query"))
    assert window.chips.grid.currentIndex().row() == 1


def test_it_polls_only_while_it_is_seen(open_monitor, driver, qtbot):
    driver.prints("")
    window = open_monitor()
    for calls, leave in enumerate((window.showMinimized, window.close), 1):
        qtbot.waitUntil(lambda calls=calls: driver.calls >= calls and all_idle())
        assert window.monitor.timer.isActive()
        leave()
        assert not window.monitor.timer.isActive()
        window.showNormal()


@pytest.mark.parametrize("is_deleted", [False, True])
def test_no_process_is_left_behind(open_monitor, driver, qtbot, qapp, is_deleted):
    driver.hangs()
    window = open_monitor()
    qtbot.waitUntil(lambda: driver.hung_pid > 0 and bool(window.tiles.busy))
    window.monitor.timer.timeout.emit()
    open_monitor.windows.pop().deleteLater() if is_deleted else window.close()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    wait_until_ended(driver.hung_pid)
    assert driver.calls == 1


def test_the_interval_is_kept(open_monitor, qtbot):
    window = open_monitor()
    assert (window.interval.minimum(), window.interval.maximum()) == (3, 300)
    assert window.monitor.timer.interval() == 5000
    qtbot.keyClick(window.interval, Qt.Key.Key_Up)
    assert window.monitor.timer.interval() == open_monitor().monitor.timer.interval() == 6000
    open_monitor.preferences.save_now()
    assert Settings().get("hardware_interval_s", 0) == 6
    open_monitor.preferences.set(hardware_interval_s=10**30)
    assert open_monitor().interval.value() == 300

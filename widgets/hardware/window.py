"""The hardware monitor's window. It polls only while it is on screen."""

import platform

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QSpinBox, QSplitter, QTabWidget, QWidget

from lanescope.core.hardware.tables import chip_table, clock, cpu_table, process_table
from lanescope.core.tables.table import Table
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.hardware.core_tiles import CoreTiles
from lanescope.widgets.hardware.memory_ring import MemoryRing
from lanescope.widgets.hardware.monitor import Monitor
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import Bar, fill_column
from lanescope.widgets.plain import ElidedLabel, hint_label, plain_label
from lanescope.widgets.preferences import Preferences
from lanescope.widgets.tables.view import TableView

_INTERVAL, _DEFAULT_S, _SHORTEST_S, _LONGEST_S = "hardware_interval_s", 5, 3, 300


class HardwareWindow(QWidget):
    def __init__(self, preferences: Preferences, parent: QWidget | None) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self._preferences, self.monitor = preferences, Monitor(self)
        self.status, self._interval_label = ElidedLabel("quiet"), plain_label("quiet")
        self.interval = QSpinBox(minimum=_SHORTEST_S, maximum=_LONGEST_S)
        self.interval.setKeyboardTracking(False)
        self.interval.setValue(min(max(preferences.get(_INTERVAL, _DEFAULT_S), 0), _LONGEST_S))
        self.tiles, self.memory = CoreTiles(), MemoryRing()
        self.breakdown = TableView("cpu", can_filter=False)
        self.chips, self.processes = TableView("chips"), TableView("processes")
        self._tabs, self.no_chips = QTabWidget(documentMode=True), hint_label()
        self._arrange()

        self.monitor.timer.setInterval(1000 * self.interval.value())
        self.interval.valueChanged.connect(self._set_interval)
        self.monitor.host_changed.connect(self._show_host)
        self.monitor.chips_changed.connect(self._show_chips)
        self.tiles.chosen_changed.connect(self._show_host)
        if application := QCoreApplication.instance():
            application.aboutToQuit.connect(self.monitor.stop)
        QShortcut(QKeySequence.StandardKey.Close, self, self.close)
        follow_appearance(self._refresh)

    def showEvent(self, _: QShowEvent) -> None:
        self._poll_if_seen()

    def hideEvent(self, _: QHideEvent) -> None:
        self.monitor.stop()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.WindowStateChange:
            self._poll_if_seen()

    def _poll_if_seen(self) -> None:
        if self.isVisible() and not self.isMinimized():
            self.monitor.start()
        else:
            self.monitor.stop()

    def _arrange(self) -> None:
        host = QSplitter(childrenCollapsible=False, handleWidth=1)
        for part in (self.tiles.under_its_bar(), self.breakdown, self.memory.under_its_bar()):
            host.addWidget(part)
        host.setSizes([4700, 3000, 2300])
        self._tabs.addTab(self.chips, "")
        self._tabs.addTab(self.processes, "")
        self._tabs.hide()
        parts = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        parts.addWidget(host)
        parts.addWidget(self._tabs)
        parts.setSizes([5200, 4800])
        self.no_chips.setStyleSheet("border-top: 1px solid palette(mid)")
        bar = Bar(self.status, self._interval_label, self.interval)
        fill_column(self, bar, parts, self.no_chips, stretched=(parts,))
        self.tiles.setFocus()
        self.resize(1120, 660)

    def _set_interval(self, seconds: int) -> None:
        self.monitor.timer.setInterval(1000 * seconds)
        self._preferences.set(**{_INTERVAL: seconds})

    def _refresh(self) -> None:
        self.setWindowTitle(tr("hardware.title"))
        self._interval_label.setText(tr("hardware.interval"))
        self.interval.setSuffix(tr("hardware.seconds"))
        self.interval.setToolTip(tr("hardware.interval_tip", low=_SHORTEST_S, high=_LONGEST_S))
        self.tiles.title.setText("CPU")
        self.memory.title.setText(tr("hardware.memory"))
        self.memory.setToolTip(tr("hardware.memory_tip"))
        self._show_host()
        self._show_chips()

    def _show_host(self) -> None:
        self.memory.show_parts(self.monitor.memory)
        if not (cpu := self.monitor.cpu):
            self.breakdown.show_hint(tr("hardware.measuring"))
            return
        cores, busy = range(len(cpu.seconds)), f"{cpu.busy_percent():.1f}"
        read_at = clock(self.monitor.read_at)
        self.status.setText(tr("hardware.status", host=platform.node(), time=read_at))
        self.tiles.title.setText(tr("hardware.cpu", count=len(cores), busy=busy))
        self.tiles.show_load([cpu.busy_percent(core) for core in cores])
        _renew(self.breakdown, cpu_table(cpu, self.tiles.chosen, tr), tr("hardware.breakdown"))

    def _show_chips(self) -> None:
        chips = self.monitor.chips
        has_chips = bool(chips and chips.readings)
        self._tabs.setVisible(has_chips)
        self.no_chips.setVisible(not has_chips)
        if not chips:
            self.no_chips.setText(tr("hardware.looking"))
            return
        table, processes = chip_table(chips, self.monitor.addresses, tr), process_table(chips, tr)
        causes = table.notices or (tr("hardware.no_npu_smi"),)
        self.no_chips.setText("\n".join((tr("hardware.no_chips"), *causes)))
        self._tabs.setTabText(0, tr("hardware.chips", count=table.row_count))
        self._tabs.setTabText(1, tr("hardware.processes", count=processes.row_count))
        _renew(self.chips, table, "npu-smi info")
        _renew(self.processes, processes, "npu-smi info", empty=tr("hardware.no_processes"))


def _renew(view: TableView, table: Table, caption: str, empty: str = "") -> None:
    """While the rows are the same ones, the scroll and the current row stay."""
    if table.row_count and table.row_count == view.model.table.row_count:
        place = view.grid.currentIndex().row()
        view.caption.setText(caption)
        view.update_table(table, view.model.table_row(place) if place >= 0 else None)
    else:
        view.show_table(table, caption, empty=empty)

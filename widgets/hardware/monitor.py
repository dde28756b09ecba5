"""Takes the readings, on a timer, between `start` and `stop`."""

import time
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from lanescope.core.hardware.chips import Chips
from lanescope.core.hardware.host import CpuTimes, memory_bytes
from lanescope.core.hardware.npu_smi import ChipKey
from lanescope.core.hardware.queries import Queries
from lanescope.widgets.jobs import Job

# The CPU's load takes two readings, and nobody wants to wait a whole interval for the first.
_FIRST_LOOK_MS = 500


class Monitor(QObject):
    host_changed = Signal()
    chips_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        # Each is None until it has been read.
        self.cpu: CpuTimes | None = None
        self.chips: Chips | None = None
        self.memory: dict[str, int] = {}
        self.addresses: dict[ChipKey, str] = {}
        self.read_at = 0.0
        self.timer = QTimer(self)
        self.timer.setTimerType(Qt.TimerType.PreciseTimer)
        self.timer.timeout.connect(self.poll)
        self._first_look = QTimer(self, interval=_FIRST_LOOK_MS, singleShot=True)
        self._first_look.timeout.connect(self._poll_host)
        self._times: CpuTimes | None = None
        self._host_job, self._chip_job, self._address_job = Job(self), Job(self), Job(self)
        self._queries = Queries()
        self._addressed: set[ChipKey] = set()

    def start(self) -> None:
        if not self.timer.isActive():
            self._queries, self._times, self._addressed = Queries(), None, set()
            # Not through a method of ours, which Qt no longer calls by then.
            self._ending = self.destroyed.connect(partial(_cancel, self._queries))
            self.timer.start()
            self._poll_host()
            self._poll_chips()

    def stop(self) -> None:
        if self.timer.isActive():
            self.timer.stop()
            self._first_look.stop()
            for job in (self._host_job, self._chip_job, self._address_job):
                job.cancel()
            self._queries.cancel()
            QObject.disconnect(self._ending)

    def poll(self) -> None:
        self._poll_host()
        if not self._chip_job.is_busy:  # a newer query would discard the slow one's answer
            self._poll_chips()

    def _poll_host(self) -> None:
        self._host_job.start(lambda: (CpuTimes.now(), memory_bytes()), self._take_host)

    def _poll_chips(self) -> None:
        known = self.chips or Chips()
        self._chip_job.start(partial(known.after, self._queries.npu_smi), self._take_chips)

    def _take_host(self, reading: tuple[CpuTimes, dict[str, int]]) -> None:
        earlier, (self._times, self.memory) = self._times, reading
        if earlier and (spent := self._times.since(earlier)):
            self.cpu, self.read_at = spent, time.time()
        else:
            self._first_look.start()
        self.host_changed.emit()

    def _take_chips(self, chips: Chips) -> None:
        self.chips = chips
        # Addresses hardly change, and each query starts an interpreter.
        if chips.readings.keys() - self._addressed and not self._address_job.is_busy:
            self._addressed = set(chips.readings)
            self._address_job.start(self._queries.addresses, self._take_addresses)
        self.chips_changed.emit()

    def _take_addresses(self, addresses: dict[ChipKey, str]) -> None:
        self.addresses |= addresses
        self.chips_changed.emit()


def _cancel(queries: Queries, *_: object) -> None:
    queries.cancel()

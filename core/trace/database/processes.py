"""The processes and lanes of a profiler database, named and numbered as in the text export."""

from enum import Enum

from lanescope.core.text import natural_key
from lanescope.core.trace.database.cells import NULL
from lanescope.core.trace.indexer.catalog import Catalog
from lanescope.core.trace.schema import OVERLAP_PROCESS, LaneKind

_WORD_MASK = 2**32 - 1
_DEVICE_BITS = _INDEX_BITS = 5


class Process(Enum):
    """Its name and its sort index."""

    PYTHON = "Python", 0
    MSTX = "MSTX", 1
    GC = "Python GC", 2
    OS_RUNTIME = "OS Runtime API", 3
    CANN = "CANN", 7
    HARDWARE = "Ascend Hardware", 13
    FREQUENCY = "AI Core Freq", 14
    COMMUNICATION = "Communication", 15
    DDR = "DDR", 16
    HBM = "HBM", 17
    LLC = "LLC", 18
    MEMORY = "NPU MEM", 19
    SOC = "Stars Soc Info", 20
    ACC_PMU = "Acc PMU", 21
    QOS = "QoS", 22
    OVERLAP = OVERLAP_PROCESS, 23
    NIC = "NIC", 24
    ROCE = "RoCE", 25
    PCIE = "PCIe", 26
    HCCS = "HCCS", 27

    def __init__(self, title: str, sort_index: int) -> None:
        self.title, self.sort_index = title, sort_index


def os_pid_of(global_tid: int) -> int:
    return 0 if global_tid == NULL else global_tid >> 32 & _WORD_MASK


class Processes:
    def __init__(self, catalog: Catalog, os_pid: int, device: int) -> None:
        self._catalog, self._os_pid = catalog, os_pid
        # For host processes, and for rows that name none.
        self.device = device
        self._described: set[str] = set()
        self._communication: set[tuple[str, str, int | None]] = set()

    def thread(self, process: Process, global_tid: int) -> int:
        pid = self._pid(process, os_pid_of(global_tid), self.device)
        tid = global_tid & _WORD_MASK
        return self._lane(pid, str(tid), name=f"Thread {tid}", sort_index=tid)

    def stream(self, device: int, stream: int) -> int:
        pid, stream = self._work_pid(Process.HARDWARE, device), 0 if stream == NULL else stream
        return self._lane(pid, str(stream), name=f"Stream {stream}", sort_index=stream)

    def communication(self, device: int, group: str, plane: int | None = None) -> int:
        """The lane of a group's ops, or of one of its planes."""
        pid, plane = self._work_pid(Process.COMMUNICATION, device), 0 if plane == NULL else plane
        self._communication.add((pid, group, plane))
        name = f"Group {group or 0} Communication" if plane is None else f"Plane {plane}"
        return self._lane(pid, _communication_tid(group, plane), name=name)

    def counter(self, process: Process, device: int, **fields: str | None) -> int:
        pid = self._pid(process, self._os_pid, device)
        return self._catalog.lane(LaneKind.COUNTER, pid, None, **fields)

    def order_communication(self) -> None:
        """Each group, then its planes."""
        lanes = sorted(
            self._communication,
            key=lambda lane: (lane[0], natural_key(lane[1]), lane[1], lane[2] is not None, lane[2]),
        )
        for index, (pid, group, plane) in enumerate(lanes):
            self._catalog.describe_thread(pid, _communication_tid(group, plane), sort_index=index)

    def _lane(self, pid: str, tid: str, **description: object) -> int:
        known = len(self._catalog.lanes)
        lane = self._catalog.lane(LaneKind.THREAD, pid, tid)
        if lane >= known:
            self._catalog.describe_thread(pid, tid, **description)
        return lane

    def _work_pid(self, process: Process, device: int) -> str:
        pid = self._pid(process, self._os_pid, device)
        self._catalog.overlap_pids[pid] = self._pid(Process.OVERLAP, self._os_pid, device)
        return pid

    def _pid(self, process: Process, os_pid: int, device: int) -> str:
        # A device number too large for its bits continues above the others.
        excess, device = divmod((self.device if device == NULL else device) & _WORD_MASK, 32)
        packed = ((excess << 32 | os_pid) << _INDEX_BITS | process.sort_index) << _DEVICE_BITS
        pid = str(os_pid if process == Process.PYTHON else packed | device)
        if pid not in self._described:
            self._described.add(pid)
            label = "CPU" if process.sort_index <= Process.CANN.sort_index else "NPU"
            self._catalog.describe_process(
                pid, name=process.title, labels=label, sort_index=process.sort_index
            )
        return pid


def _communication_tid(group: str, plane: int | None) -> str:
    return (group or "0") + ("" if plane is None else f"/{plane}")

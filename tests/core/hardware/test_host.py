"""The CPU's shares, and the memory's parts."""

from types import SimpleNamespace

import numpy as np
import psutil

from lanescope.core.hardware.host import CpuTimes, memory_bytes

STATES = ("user", "idle", "iowait", "guest")


def test_shares_come_from_the_time_between_two_readings():
    before = CpuTimes(STATES, np.full((3, 4), 100.0))
    # A guest's time is also user time; iowait may step back; the last core counted nothing.
    gained = [[0.3, 0.1, 0, 0.2], [0, 0.4, -5, 0], [0, 0, 0, 0]]
    spent = CpuTimes(STATES, before.seconds + gained).since(before)
    assert spent.percent(0).round(6).tolist() == [75, 25, 0, 50]
    assert spent.percent().round(6).tolist() == [37.5, 62.5, 0, 25]
    assert [round(spent.busy_percent(core), 6) for core in range(3)] == [75, 0, 0]


def test_readings_of_different_cores_are_not_compared():
    assert CpuTimes(STATES, np.ones((2, 4))).since(CpuTimes(STATES, np.ones((3, 4)))) is None


def test_other_memory_is_never_negative(monkeypatch):
    for used, others in ((50, 10), (70, 0)):
        memory = SimpleNamespace(total=100, used=used, available=40)
        monkeypatch.setattr(psutil, "virtual_memory", lambda memory=memory: memory)
        assert memory_bytes() == {"used": used, "available": 40, "others": others}

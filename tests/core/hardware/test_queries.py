"""Asking a stand-in driver that works, fails, hangs or crashes."""

import pytest

from lanescope.core.hardware import queries
from lanescope.core.hardware.chips import Chips
from lanescope.core.hardware.queries import Queries
from lanescope.core.hardware.tables import chip_table
from lanescope.core.text import english
from tests.ascend_driver import Driver, chip_lines, output, wait_until_ended

FIRST_CARD = {(0, 0): "192.0.2.10", (0, 1): "192.0.2.11"}


@pytest.fixture
def driver(tmp_path, monkeypatch):
    return Driver(tmp_path, monkeypatch)


def cells(chips, column):
    table = chip_table(chips, {}, english)
    return table.column(column).cells(table.rows)


def test_a_machine_without_npu_smi(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(queries, "_DRIVER_PROGRAMS", str(tmp_path))
    assert Chips().after(Queries().npu_smi) == Chips()


def test_state_and_health():
    healths = ["OK", "Warning", "Alarm", "Critical", "UNKNOWN", "Odd"]
    rows = [chip_lines(npu, 0, health) for npu, health in enumerate(healths)]
    chips = Chips().after(lambda: output(rows, ["| 1 0 | 5 | python | 10 |"]))
    assert cells(chips, "state") == ["Free", "Busy", "Free", "Free", "Unavailable", "Free"]
    assert cells(chips, "health")[::2] == ["Normal", "Major alarm", "Absent or not started"]
    assert cells(chips, "memory_percent") == [25] * 6
    assert chip_table(chips, {}, english).notices[0].endswith("5/0 (Odd)")


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("echo dcmi failed >&2; exit 3", "failed with status 3. dcmi failed"),
        (r"printf '\377 nonsense'", "listed no chip"),
        (None, "could not be started"),
    ],
)
def test_a_failed_query_keeps_the_values_and_marks_them(driver, script, cause):
    ask = Queries().npu_smi
    driver.prints(output([chip_lines(0, 0)]))
    chips = Chips().after(ask)
    driver.runs(script) if script else driver.program.write_bytes(b"\0")
    chips = chips.after(ask)
    assert cells(chips, "ai_core_percent") == [37]
    assert cells(chips, "query")[0].startswith("Failed")
    assert cause in chip_table(chips, {}, english).notices[0]
    driver.prints(output([chip_lines(0, 0, busy=5)]))
    chips = chips.after(ask)
    assert (cells(chips, "ai_core_percent"), cells(chips, "query")) == ([5], ["OK"])
    assert not chip_table(chips, {}, english).notices


def test_only_the_chip_that_is_not_read_is_marked():
    chips = Chips().after(lambda: output([chip_lines(0, 0), chip_lines(1, 0)]))
    chips = chips.after(lambda: output(["| 0 broken |", chip_lines(1, 0)]))
    assert [each.is_stale for each in chips.readings.values()] == [True, False]
    assert chips.failure.details == {"count": 1}


def test_a_query_that_hangs_is_ended_with_all_that_it_started(driver, monkeypatch):
    monkeypatch.setattr(queries, "TIMEOUT_S", 0.5)
    driver.hangs()
    assert Chips().after(Queries().npu_smi).failure.code == "timeout"
    if driver.hung_pid:
        wait_until_ended(driver.hung_pid)


@pytest.mark.parametrize("users_own", ["", "/opt/driver"])
def test_npu_smi_does_not_get_a_frozen_builds_libraries(driver, monkeypatch, users_own):
    driver.runs('printf %s "$LD_LIBRARY_PATH"')
    assert Queries().npu_smi() == str(driver.folder)
    monkeypatch.setattr("sys.frozen", True, raising=False)
    if users_own:
        monkeypatch.setenv("LD_LIBRARY_PATH_ORIG", users_own)
    assert Queries().npu_smi() == users_own


def test_nothing_starts_after_a_cancel(driver):
    driver.prints("")
    cancelled = Queries()
    cancelled.cancel()
    assert Chips().after(cancelled.npu_smi).failure
    assert (cancelled.addresses(), driver.calls) == ({}, 0)


def test_addresses(driver):
    driver.install_library()
    assert Queries().addresses() == FIRST_CARD | {(32, 0): "2001:db8::7"}


def test_a_library_that_does_not_load_gives_no_address(driver):
    (driver.folder / "libdcmi.so").write_text("not a library")
    assert Queries().addresses() == {}


@pytest.mark.parametrize("fault", ["crash", "hang"])
def test_a_faulty_library_costs_only_the_addresses_still_to_come(driver, monkeypatch, fault):
    driver.install_library()
    monkeypatch.setenv("DCMI_FAULT", fault)
    monkeypatch.setattr(queries, "TIMEOUT_S", 1)
    assert Queries().addresses() == FIRST_CARD

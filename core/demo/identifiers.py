"""Ids and times as the profiler writes them, shared by a rank's files."""

from lanescope.core.demo.hardware import DEVICES_PER_HOST

NO_ID = 2**32 - 1


def device_id(rank: int) -> int:
    return rank % DEVICES_PER_HOST


def python_pid(rank: int) -> int:
    return 2_400_100 + 100 * device_id(rank)


def derived_pid(rank: int, sort_index: int) -> int:
    """The pid of any process but Python."""
    return python_pid(rank) << 10 | sort_index << 5 | device_id(rank)


def timestamp(epoch_ns: int) -> str:
    """Microseconds, cut from the digits because a float cannot hold them."""
    digits = str(epoch_ns)
    return f"{digits[:-3]}.{digits[-3:]}"


def time_cell(epoch_ns: int) -> str:
    """The profiler ends a time in a CSV file with a tab, so that spreadsheets do not round it."""
    return f"{timestamp(epoch_ns)}\t"

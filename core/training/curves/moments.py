"""When a step was logged, as a date and as text."""

from datetime import datetime

MINUTE, HOUR, DAY = 60, 3600, 86400
# The times that every system can write as a date.
_EARLIEST, _LATEST = DAY, 2**33


def local_time(seconds: float) -> datetime | None:
    is_known = _EARLIEST <= seconds <= _LATEST
    return datetime.fromtimestamp(seconds).astimezone() if is_known else None


def time_unit(seconds: float) -> tuple[int, str]:
    """The one that suits a length of time: its seconds and its sign."""
    units = (DAY, "d"), (HOUR, "h"), (MINUTE, "min")
    return next((unit for unit in units if abs(seconds) >= 5 * unit[0]), (1, "s"))


def wall_time_text(seconds: float) -> str:
    moment = local_time(seconds)
    return f"{moment:%Y-%m-%d %H:%M:%S}" if moment else f"{seconds:g} s"


def relative_text(seconds: float) -> str:
    unit, sign = time_unit(seconds)
    return f"{seconds / unit:,.5g} {sign}"

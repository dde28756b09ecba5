"""A profiler database's sampled values. Tracks have the text export's names, but values stay as
they are stored, so each series names its own unit."""

from functools import partial
from typing import NamedTuple

from lanescope.core.trace.database.cells import NULL
from lanescope.core.trace.database.lookup import Memo
from lanescope.core.trace.database.processes import Process
from lanescope.core.trace.database.profile import Profile


class _Counters(NamedTuple):
    process: Process
    # For each value column, its track and series. Both may refer to the table's key columns.
    # None takes whatever columns the table has, since they vary by version.
    tracks: dict[str, tuple[str, str]] | None = None
    keys: tuple[str, ...] = ()


_TABLES = {
    "AICORE_FREQ": _Counters(Process.FREQUENCY, {"freq": ("AI Core Freq", "MHz")}),
    "NPU_MEM": _Counters(
        Process.MEMORY, {"ddr": ("{type}/DDR", "B"), "hbm": ("{type}/HBM", "B")}, ("type",)
    ),
    "HBM": _Counters(
        Process.HBM, {"bandwidth": ("HBM {hbmId}/{type}", "{type}(B/s)")}, ("hbmId", "type")
    ),
    "DDR": _Counters(
        Process.DDR, {"read": ("DDR/Read", "Read(B/s)"), "write": ("DDR/Write", "Write(B/s)")}
    ),
    "LLC": _Counters(
        Process.LLC,
        {
            "hitRate": ("LLC {llcId} {mode}/Hit Rate", "Hit Rate(%)"),
            "throughput": ("LLC {llcId} {mode}/Throughput", "Throughput(B/s)"),
        },
        ("llcId", "mode"),
    ),
    "ACC_PMU": _Counters(
        Process.ACC_PMU,
        {
            "readBwLevel": ("read_bandwidth", "value"),
            "writeBwLevel": ("write_band_width", "value"),
            "readOstLevel": ("read_ost", "value"),
            "writeOstLevel": ("write_ost", "value"),
        },
        ("accId",),
    ),
    "SOC_BANDWIDTH_LEVEL": _Counters(
        Process.SOC,
        {"l2BufferBwLevel": ("L2 Buffer Bw Level",) * 2, "mataBwLevel": ("Mata Bw Level",) * 2},
    ),
    "NIC": _Counters(Process.NIC),
    "ROCE": _Counters(Process.ROCE),
    "PCIE": _Counters(Process.PCIE),
    "HCCS": _Counters(Process.HCCS),
    "QOS": _Counters(Process.QOS),
}
SCANNED = tuple(_TABLES)
_DEVICE, _TIME, _ACCELERATOR = "deviceId", "timestampNs", "accId"
_TEXT_KEYS = ("type", "mode", "name", "eventName")
_SPELLINGS = {"app": "APP", "device": "Device", "read": "Read", "write": "Write"}


def read(profile: Profile) -> None:
    for table, counters in _TABLES.items():
        if counters.tracks is None:
            others = [name for name in profile.scanner.file.columns(table) if name != _DEVICE]
            keys = tuple(name for name in others if name in _TEXT_KEYS or name.endswith("Id"))
            values = [name for name in others if name not in (*keys, _TIME)]
            counters = counters._replace(keys=keys)
        else:
            values = list(counters.tracks)
        lanes = {value: Memo.of(partial(_lane, profile, counters, value)) for value in values}
        for rows in profile.scanner.scan(table, _TIME, _DEVICE, *counters.keys, reals=values):
            owners = [rows[column] for column in (_DEVICE, *counters.keys)]
            for value in values:
                profile.sink.samples(rows[_TIME], rows[value], lanes[value](*owners))


def _lane(profile: Profile, counters: _Counters, value: str, device: int, *keys: int) -> int:
    def word(column: str, key: int) -> str:
        if column not in _TEXT_KEYS:
            return "" if key == NULL else str(key)
        text = profile.strings.text(key)
        return _SPELLINGS.get(text, text)

    words = {column: word(column, key) for column, key in zip(counters.keys, keys, strict=True)}
    if counters.tracks is None:
        owner = " ".join(filter(None, (counters.process.title, *words.values())))
        track, series = f"{owner}/{value}", "value"
    else:
        track, series = (text.format_map(words) for text in counters.tracks[value])
    accelerator = words.get(_ACCELERATOR) or None
    return profile.processes.counter(
        counters.process, device, name=track, series=series, accelerator=accelerator
    )

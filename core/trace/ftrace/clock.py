"""Ftrace counts time from boot, and a profile from 1970. `start_info` has one moment in both."""

import re
from pathlib import Path

from lanescope.core.trace.ftrace.names import CPUS, TASKS
from lanescope.core.trace.model import Trace
from lanescope.core.trace.profile_folder import Listing, json_object
from lanescope.core.trace.schema import TIME_LIMIT

# The year 2001 on the one clock, and 31 years without a restart on the other.
EARLIEST_EPOCH_NS = 10**18
_START_INFO = re.compile(r"start_info(\.\d+)?")
_WHOLE_NUMBER = re.compile(r"[0-9]{1,19}")


def counts_from_boot(trace: Trace) -> bool:
    """False for ftrace that its converter has already moved, and for all other traces."""
    is_early = trace.manifest.last_ns + (trace.manifest.base_time_ns or 0) < EARLIEST_EPOCH_NS
    return is_early and {lane.pid for lane in trace.lanes} in ({CPUS}, {TASKS}, {CPUS, TASKS})


def boot_time_ns(profile: Path) -> int | None:
    """When the profile's host started, on the profile's clock."""
    own = Listing(profile)
    raw = [Listing(profile / name) for name in own.folders if name.startswith("PROF_")] or [own]
    places = [*raw, *(Listing(each.path / name) for each in raw for name in each.folders)]
    files = [
        each.path / name for each in places for name in filter(_START_INFO.fullmatch, each.files)
    ]
    for file in sorted(files, key=lambda file: file.name):  # the host's comes before the devices'
        info = json_object(file)
        moment = [str(info.get(key)) for key in ("collectionTimeBegin", "clockMonotonicRaw")]
        if all(map(_WHOLE_NUMBER.fullmatch, moment)):
            boot = 1000 * int(moment[0]) - int(moment[1])
            if 0 < boot < TIME_LIMIT - EARLIEST_EPOCH_NS:
                return boot
    return None

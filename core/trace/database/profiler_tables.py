"""The Ascend profiler's export, from PyTorch, MindSpore or msprof."""

from lanescope.core.trace.database import counter_tables, device_tables, host_tables
from lanescope.core.trace.database.profile import Profile
from lanescope.core.trace.database.scanner import Scanner
from lanescope.core.trace.indexer.builder import IndexBuilder

SCANNED = (*device_tables.SCANNED, *host_tables.SCANNED, *counter_tables.SCANNED)


def read(scanners: dict[int, Scanner], builder: IndexBuilder) -> None:
    for part, scanner in scanners.items():
        profile = Profile(scanner, part, builder)
        profile.describe()
        host_tables.read(profile, task_devices=device_tables.read(profile))
        counter_tables.read(profile)

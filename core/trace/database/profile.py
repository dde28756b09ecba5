"""What the readers of one profiler database's tables share, and what it says about itself."""

import json
from typing import Any

from lanescope.core.native.compiler import Array
from lanescope.core.trace.database.cells import to_integer, to_text
from lanescope.core.trace.database.lookup import Lookup
from lanescope.core.trace.database.processes import Processes, os_pid_of
from lanescope.core.trace.database.rows import Origin, offsets_of
from lanescope.core.trace.database.scanner import Batch, Scanner
from lanescope.core.trace.database.sink import Column, Sink
from lanescope.core.trace.database.strings import Strings
from lanescope.core.trace.indexer.builder import IndexBuilder
from lanescope.core.trace.rank_numbers import NO_ID

QUEUE_FLOW, BACKWARD_FLOW, FRAMEWORK_FLOW = "async_task_queue", "fwdbwd", "async_npu"
LAUNCH_FLOW, MARKER_FLOW = "HostToDevice", "MsTx"
# What `add_slices` needs of a table.
SPAN = ("rowid", "startNs", "endNs")
_LISTED_TABLES = ("NPU_INFO", "RANK_DEVICE_MAP", "SESSION_TIME_INFO")


class Profile:
    def __init__(self, scanner: Scanner, part: int, builder: IndexBuilder) -> None:
        self.scanner, self._part, self._manifest = scanner, part, builder.manifest
        self.catalog, self.scratch, self.sink = builder.catalog, builder.scratch, Sink(builder)
        self.strings = Strings(scanner, self.catalog)
        threads = (self._first_id(table, "globalTid") for table in ("PYTORCH_API", "CANN_API"))
        os_pids = [os_pid_of(thread) for thread in threads if thread is not None]
        devices = (self._first_id(table, "deviceId") for table in ("TASK", "RANK_DEVICE_MAP"))
        self.processes = Processes(
            self.catalog,
            os_pids[0] if os_pids else self._first_id("TASK", "globalPid") or 0,
            next((device for device in devices if device is not None), 0),
        )

    def add_slices(self, origin: Origin, rows: Batch, **fields: Column) -> Array:
        offsets = offsets_of(self._part, origin, rows["rowid"])
        return self.sink.slices(rows["startNs"], rows["endNs"], offset=offsets, **fields)

    def lookup(self, table: str, key: str, value: str) -> Lookup:
        batches = self.scanner.scan(table, key, value)
        return Lookup(self.scratch, ((rows[key], rows[value]) for rows in batches))

    def describe(self) -> None:
        manifest, scanner = self._manifest, self.scanner
        if manifest.rank is None:
            manifest.rank = self._first_id("RANK_DEVICE_MAP", "rankId")
        for name, uid in scanner.rows("HOST_INFO", "hostName", "hostUid", clause="LIMIT 1"):
            manifest.host, manifest.host_uid = to_text(name) or None, to_text(uid) or None
        for name, value in scanner.rows("META_DATA", "name", "value"):
            manifest.file_info[to_text(name)] = _as_json(value)
        for table in _LISTED_TABLES:
            if columns := scanner.file.columns(table):
                rows = [
                    dict(zip(columns, row, strict=True)) for row in scanner.rows(table, *columns)
                ]
                manifest.file_info[table] = json.dumps(rows, default=to_text)

    def _first_id(self, table: str, column: str) -> int | None:
        ids = [to_integer(cell) for (cell,) in self.scanner.rows(table, column, clause="LIMIT 1")]
        return ids[0] if ids and 0 <= ids[0] != NO_ID else None


def _as_json(value: Any) -> str:
    """Some values are JSON already, and others plain text."""
    try:
        json.loads(text := to_text(value))
    except (ValueError, RecursionError):
        return json.dumps(text)
    return text

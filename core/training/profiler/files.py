"""Which files of a profiler's folder belong to which device."""

import os
import re
from collections import defaultdict
from enum import Enum
from pathlib import Path
from typing import NamedTuple


class File(Enum):
    """Patterns of names. `#` stands for the device's number."""

    INFO = "profiler_info_#.json"
    STEPS = "step_trace_raw_#_detail_time.csv"
    BOUNDARIES = "step_trace_point_info(?:_#)?.json"
    AI_CORE_TYPES = "aicore_intermediate_#_type.csv"
    AI_CORE_OPERATORS = "aicore_intermediate_#_detail.csv"
    FRAMEWORK = "framework_raw_#.csv"
    AI_CPU_LAUNCHES = "aicpu_intermediate_#.csv"
    CPU_TYPES = "cpu_op_type_info_#.csv"
    CPU_OPERATORS = "cpu_op_detail_info_#.csv"
    GPU_TYPES = "gpu_op_type_info_#.csv"
    GPU_OPERATORS = "gpu_op_detail_info_#.csv"
    GPU_ACTIVITIES = "gpu_activity_data_#.csv"
    SENDER = "device_queue_profiling_#.txt"
    ITERATOR = "dataset_iterator_profiling_#.txt"
    ASCEND_GET_NEXT = "minddata_aicpu_#.txt"
    GPU_GET_NEXT = "minddata_getnext_profiling_#.txt"
    PIPELINE_TABLE = "minddata_pipeline_raw_#.csv"
    PIPELINE_JSON = "pipeline_profiling_#.json"
    HOST_LOAD = "minddata_cpu_utilization_#.json"
    TIMELINE = "(?:ascend_|gpu_|cpu_)?timeline_display_#.json"
    TIMELINE_SUMMARY = "(?:ascend_|gpu_|cpu_)?timeline_summary_#.json"


class DeviceFiles(NamedTuple):
    folder: Path
    device: int
    # Each with what differs once it has been written again.
    entries: tuple[tuple[File, Path, tuple[int, int]], ...]


_EVERY_DEVICE = -1
_PATTERNS = {
    kind: re.compile(kind.value.replace(".", r"\.").replace("#", "([0-9]{1,9})"), re.IGNORECASE)
    for kind in File
}


def devices_in(folder: Path) -> list[DeviceFiles]:
    """Where two files are of one kind, the one to prefer comes last."""
    found = defaultdict(list)
    try:
        names = os.listdir(folder)  # noqa: PTH208 (most names are never made into paths)
    except OSError:
        return []
    # An accelerator's timeline holds the host's operators too.
    for name in sorted(names, key=lambda name: (not name.startswith("cpu_"), name)):
        for kind, pattern in _PATTERNS.items():
            if match := pattern.fullmatch(name):
                device = int(match[1] or _EVERY_DEVICE)
                found[device].append((kind, folder / name, _version(folder / name)))
    shared = found.pop(_EVERY_DEVICE, [])
    return [DeviceFiles(folder, n, (*shared, *found[n])) for n in sorted(found)]


def _version(path: Path) -> tuple[int, int]:
    try:
        status = path.stat()
    except OSError:  # reading it will say why
        return 0, 0
    return status.st_size, status.st_mtime_ns

"""What a trace's metadata says about its processes. Needs no numpy, so `info` starts fast."""

import re

from lanescope.core.trace.manifest import Manifest

HARDWARE = "Ascend Hardware"
GROUP_LANE = re.compile(r"Group (.+) Communication")
_NPU_LABEL = re.compile(r"NPU(?: (\d{1,9}))?")
_PID = re.compile(r"[0-9]{1,20}")


def process_values(manifest: Manifest, name: str) -> dict[str, str]:
    return {pid: value for kind, pid, _, value in manifest.metadata if kind == name}


def thread_names(manifest: Manifest) -> dict[tuple[str | None, str | None], str]:
    rows = manifest.metadata
    return {(pid, tid): value for kind, pid, tid, value in rows if kind == "thread_name"}


def npu_processes(manifest: Manifest) -> dict[str, int]:
    """The device of each. Their pids are `os_pid << 10 | sort_index << 5 | device`."""
    names, labels, orders = (
        process_values(manifest, f"process_{name}") for name in ("name", "labels", "sort_index")
    )
    numbers = {pid: int(pid) for pid in {**names, **labels} if _PID.fullmatch(pid)}
    owners = {number >> 10 for pid, number in numbers.items() if names.get(pid) == HARDWARE}
    devices = {}
    for pid, number in numbers.items():
        label = _NPU_LABEL.fullmatch(labels.get(pid, ""))
        # Other vendors say NPU too, so the pid must show the formula.
        fits = number >> 10 in owners or (number >> 10 and orders.get(pid) == f"{number >> 5 & 31}")
        if names.get(pid) == HARDWARE or (label and fits):
            devices[pid] = int(label[1]) if label and label[1] else number & 31
    return devices


def hardware_processes(manifest: Manifest) -> dict[str, int]:
    """Of `npu_processes`, those whose lanes are streams."""
    names = process_values(manifest, "process_name")
    return {pid: n for pid, n in npu_processes(manifest).items() if names.get(pid) == HARDWARE}


def devices_with_streams(manifest: Manifest) -> list[int]:
    with_threads = {pid for pid, _ in thread_names(manifest)}
    return sorted({n for pid, n in hardware_processes(manifest).items() if pid in with_threads})

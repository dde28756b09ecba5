"""Turns a step record into its entries of communication.json and communication_matrix.json."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from lanescope.core.demo.hardware import Link
from lanescope.core.demo.program import Operation
from lanescope.core.demo.records import Collective, PlaneTask, StepRecord

Entry = dict[str, Any]

_TRANSPORTS = {
    "RDMA": Link.ROCE,
    "HCCS": Link.HCCS,
    "PCIE": None,
    "SDMA": Link.HCCS,  # It repeats the links inside a server.
    "SIO": None,
}
_MATRIX_TRANSPORTS = {Link.ON_CHIP: "LOCAL", Link.HCCS: "HCCS", Link.ROCE: "RDMA"}
_LARGE_PACKET_BYTES = {Link.HCCS: 32_000_000, Link.ROCE: 1_000_000}
# The ops shown as examples of a link, by their place in the order of its bandwidth.
_BOTTOM_EXAMPLES = 3


def communication_step(record: StepRecord) -> Entry:
    step: Entry = {}
    for section, ops in _sections(record):
        step[section] = {f"{op.name}@{op.group.hash}": _entry([op]) for op in ops}
        for op, entry in zip(ops, step[section].values(), strict=True):
            entry["Communication Time Info"]["Start Timestamp(us)"] = op.launch.start / 1000
        if ops:
            step[section]["Total Op Info"] = _entry(ops)
    return step


def matrix_step(record: StepRecord) -> Entry:
    return {section: _matrices(ops) for section, ops in _sections(record)}


def _sections(record: StepRecord) -> Iterator[tuple[str, list[Collective]]]:
    for section, is_collective in (("p2p", False), ("collective", True)):
        ops = record.collectives
        yield (
            section,
            [x for x in ops if (x.exchange.operation is Operation.ALL_REDUCE) == is_collective],
        )


def _entry(ops: list[Collective]) -> Entry:
    elapsed = sum(op.launch.end - op.launch.start for op in ops)
    transit, wait, synchronization = map(sum, zip(*map(_times, ops), strict=True))
    sent = [task for op in ops for task in op.tasks if task.link]
    return {
        "Communication Time Info": {
            "Elapse Time(ms)": elapsed / 1e6,
            "Transit Time(ms)": transit / 1e6,
            "Wait Time(ms)": wait / 1e6,
            "Synchronization Time(ms)": synchronization / 1e6,
            "Idle Time(ms)": (elapsed - transit - wait) / 1e6,
            "Wait Time Ratio": round(wait / (wait + transit), 4),
            "Synchronization Time Ratio": round(synchronization / (synchronization + transit), 4),
        },
        "Communication Bandwidth Info": {
            transport: _bandwidth([task for task in sent if task.link is link])
            for transport, link in _TRANSPORTS.items()
        },
    }


def _times(op: Collective) -> tuple[int, int, int]:
    """Transit, waiting, and the waiting before the first transfer, on the busiest plane."""
    planes = defaultdict[int, list[PlaneTask]](list)
    for task in op.tasks:
        planes[task.plane].append(task)
    times = []
    for tasks in planes.values():
        waits = [task.end - task.start for task in tasks if task.name == "Notify_Wait"]
        sent = [task for task in tasks if task.link in _LARGE_PACKET_BYTES]
        times.append((_duration(sent), sum(waits), waits[0]))
    return max(times)


def _bandwidth(tasks: list[PlaneTask]) -> Entry:
    sizes: dict[str, tuple[int, float]] = {}
    for task in tasks:
        count, time_ms = sizes.get(key := str(task.size / 1e6), (0, 0))
        sizes[key] = count + 1, time_ms + (task.end - task.start) / 1e6
    large = sum(task.size > _LARGE_PACKET_BYTES[task.link] for task in tasks if task.link)
    return _transit(tasks) | {
        "Large Packet Ratio": round(large / max(len(tasks), 1), 4),
        "Size Distribution": sizes,
    }


def _matrices(ops: list[Collective]) -> Entry:
    links = defaultdict[tuple[str, str, str, Link], dict[str, list[PlaneTask]]](dict)
    for op in ops:
        kind, position = op.exchange.operation.lower(), op.group.ranks.index
        for task in op.tasks:
            if task.link:
                ends = f"{position(task.source)}-{position(task.destination)}"
                links[kind, op.group.hash, ends, task.link].setdefault(op.name, []).append(task)
    matrices = defaultdict[str, Entry](dict)
    for (kind, group, ends, link), by_op in links.items():
        transport = {"Transport Type": _MATRIX_TRANSPORTS[link]}
        cells = [transport | _transit(tasks) | {"Op Name": name} for name, tasks in by_op.items()]
        cells.sort(key=lambda cell: cell["Bandwidth(GB/s)"])
        total = _transit([task for tasks in by_op.values() for task in tasks])
        examples = {"top1": cells[-1], "middle": cells[len(cells) // 2]}
        examples |= {f"bottom{n}": cell for n, cell in enumerate(cells[:_BOTTOM_EXAMPLES], 1)}
        examples["total"] = transport | total | {"Op Name": ""}
        for example, cell in examples.items():
            matrices[f"{kind}-{example}@{group}"][ends] = cell
    return matrices


def _transit(tasks: list[PlaneTask]) -> Entry:
    size, duration = sum(task.size for task in tasks), _duration(tasks)
    return {
        "Transit Size(MB)": size / 1e6,
        "Transit Time(ms)": duration / 1e6,
        "Bandwidth(GB/s)": round(size / max(duration, 1), 4),
    }


def _duration(tasks: list[PlaneTask]) -> int:
    return sum(task.end - task.start for task in tasks)

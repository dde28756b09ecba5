"""The `[memory]` instants that PyTorch would have written with `profile_memory`."""

import random
from collections.abc import Iterator
from typing import Any

Event = dict[str, Any]
_CUDA = 1
_WEIGHTS_BYTES, _SEGMENT_BYTES, _BLOCK_BYTES = 2**30, 20 * 2**20, 512
_FIRST_ADDRESS = 0x7F00_0000_0000
_MEAN_LIFE_IN_ALLOCATIONS = 40


def memory_events(events: list[Event]) -> Iterator[Event]:
    """Each `aten::empty` allocates, and all is freed again, so that repeats do not pile up."""
    kernel = next((event for event in events if event.get("cat") == "kernel"), None)
    if kernel is None or any(event.get("name") == "[memory]" for event in events):
        return
    ops = [event for event in events if event.get("name", "").startswith("aten::empty")]
    ops.sort(key=lambda op: op["ts"])
    chance, changes, address = random.Random(0), [], _FIRST_ADDRESS
    for index in range(len(ops)):
        size = _BLOCK_BYTES * round(2 ** chance.uniform(0, 16))
        life = 1 + int(chance.expovariate(1 / _MEAN_LIFE_IN_ALLOCATIONS))
        changes += [(index, 0, size, address), (min(index + life, len(ops) - 1), 1, -size, address)]
        address += size
    allocated = reserved = _WEIGHTS_BYTES
    for index, _, size, address in sorted(changes):
        op = ops[index]
        allocated += size
        reserved = max(reserved, -(-allocated // _SEGMENT_BYTES) * _SEGMENT_BYTES)
        yield {
            "ph": "i",
            "cat": "cpu_instant_event",
            "s": "t",
            "name": "[memory]",
            "pid": op["pid"],
            "tid": op["tid"],
            "ts": op["ts"] + op["dur"] / 2,
            "args": {
                "Total Reserved": reserved,
                "Total Allocated": allocated,
                "Bytes": size,
                "Addr": address,
                "Device Id": kernel["args"]["device"],
                "Device Type": _CUDA,
            },
        }

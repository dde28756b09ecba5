"""Synthetic `visualize_data.bin` files for tests."""

import json
import struct

SOURCE, TRACE, LINES, INSTRUCTIONS, INFO, PIPES, FIGURES, PATHS, TABLES = range(1, 10)
OCCUPANCY, ROOFLINE, CACHE_LINES, STALLS = range(12, 16)


def record(kind, payload, path="", version=0x5A):
    """`payload` is bytes, or anything that json can write. Only a source file has a path."""
    data = payload if isinstance(payload, bytes) else json.dumps(payload).encode()
    pad = -len(data) % 4
    header = struct.pack("<QBBBB", len(data) + pad, kind, pad, version, 0x5A)
    return header + path.encode().ljust(4096 * (kind == SOURCE), b"\0") + data + bytes(pad)


def info(name="add", op_type="vector", **more):
    rows = [{"value": ["0", "vector0", "4.5"]}, {"value": ["1", "vector0", "NA"]}]
    blocks = {"head_name": ["Block ID", "Core Type", "Duration (μs)"], "row": rows}
    fields = {"name": name, "soc": "Ascend910B4", "op_type": op_type, "duration": 5, "block_dim": 2}
    return record(INFO, {**fields, "block_detail": blocks, **more})


def write_operator(path, *records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"".join(records))
    return path

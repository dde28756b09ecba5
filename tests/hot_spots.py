"""Synthetic records of source lines, instructions, cache lines and stall reasons."""

from tests.operator_files import stored
from tests.operators import (
    CACHE_LINES,
    INSTRUCTIONS,
    LINES,
    SOURCE,
    STALLS,
    info,
    record,
)

CORES = ["core0.veccore0", "core0.veccore1"]
MAIN, HEADER = "/src/add.cpp", "/cann/copy.h"
TEXT = b"void add() {\n\tcopy(<b>x</b>);\n  sum(\xff);\n}\n"


def operator_of(path, *records):
    return stored(path, info(), *records)


def source(text=TEXT, path=MAIN):
    return record(SOURCE, text, path)


def lines(files, codes=None, cores=CORES):
    """`files` has the rows of each path."""
    content = {"Cores": cores, "Files": [{"Source": p, "Lines": r} for p, r in files.items()]}
    return record(LINES, content | ({"Files Dtype": {"Lines": codes}} if codes else {}))


def instructions(rows, version=0, codes=None, cores=CORES):
    types = {"Instructions Dtype": {"Instructions": codes}} if codes else {}
    return record(INSTRUCTIONS, {"Cores": cores, "Instructions": rows, **types}, version=version)


def line(number, cycles, *ranges, **more):
    spans = [[hex(first), hex(last)] for first, last in ranges]
    return {"Line": number, "Cycles": cycles, "Address Range": spans, **more}


def instruction(address, origin, cycles=(1, 1), text="NOP"):
    named = {"Address": hex(address), "Source": text, "Pipe": "VECTOR"}
    return named | {"AscendC Inner Code": origin, "Cycles": list(cycles)}


def program(version=0, scale=1, filler=0):
    """Line 2 calls a header that is not embedded. `filler` instructions come first."""
    main = [
        line(2, [10 * scale, 90], (0x10, 0x14), **{"Instructions Executed": [9, 9]}),
        line(3, [50, 5], (0x18, 0x18), (0x20, 0x20), **{"Instructions Executed": [20, 20]}),
    ]
    rows = [
        *(instruction(0x100 + 4 * n, "", (0, 0)) for n in range(filler)),
        instruction(0x10, f"{MAIN}:2", (2 * scale, 20), "MOV X1"),
        instruction(0x14, f"{HEADER}:70", (8 * scale, 70), "COPY [X1]"),
        instruction(0x18, f"{MAIN}:3", (40, 4), "VADD"),
        instruction(0x1C, "", (0, 0)),
        instruction(0x20, f"{MAIN}:3", (10, 1), "VADD"),
    ]
    files = {HEADER: [line(70, [8 * scale, 70], (0x14, 0x14))], MAIN: main}
    return source(), lines(files), instructions(rows, version)


def cache_lines(counts):
    """`counts` has the hits and the misses of each id."""
    rows = [
        {
            "Cacheline Id": line_id,
            "Hit": {"Value": [hits, 0.25], "Address Range": [["0x10", "0x1f"], ["0x40", "0x40"]]},
            "Miss": {"Value": [misses, "0.5"], "Address Range": []},
        }
        for line_id, (hits, misses) in counts.items()
    ]
    return record(CACHE_LINES, {"Cacheline Records": rows})


def stalls(**counts):
    return record(STALLS, {"top_stall_reason_table": counts})


def rows_of(table):
    return [dict(zip((c.id for c in table.columns), row, strict=True)) for row in table.cells()]

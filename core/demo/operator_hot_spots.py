"""The demo operator's cycles by instruction and by line, and its L2 accesses by cache line."""

import random
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from lanescope.core.demo.operator_run import L2_REQUEST_BYTES, STEP_K, K, Run, UnitRun
from lanescope.core.demo.operator_source import EPILOGUE, KERNEL, sources
from lanescope.core.demo.operator_workload import Json

_FIRST_ADDRESS, _INSTRUCTION_BYTES = 0x1240_0000, 4
_CACHE_LINES, _CROWDED_EVERY = 512, 16
_METRICS = {"Cycles": 1, "Instructions Executed": 1, "Process Bytes": 1, "L2Cache Hit Rate": 4}


class _Instruction(NamedTuple):
    # The start of its source line.
    statement: str
    pipe: str
    text: str
    # Of its pipe's cycles, and of the bytes that the pipe exchanges with L2.
    share: float
    per_tile: int


def _programs(run: Run) -> dict[str, list[_Instruction]]:
    """By path: what the Cube runs, and what the Vector units run."""
    steps, a = K // STEP_K, run.a_bytes / (run.a_bytes + run.b_bytes)
    # L0B takes its bytes at half the speed.
    a_load = run.a_bytes / (run.a_bytes + 2 * run.b_bytes)
    wait = ("s.WaitUntilFree", "Scalar", "WAIT_FLAG MTE1, MTE2, X7", 0.1, steps)
    barrier = ("PipeBarrier", "Scalar", "BAR ALL", 0.1, steps)
    cube = [
        ("for (int k", "Scalar", "ADD X3, X3, #64", 0.05, steps),
        ("for (int k", "Scalar", "CMP X3, #4096", 0.05, steps),
        ("auto &s", "Scalar", "AND X7, X7, X9", 0.05, steps),
        *[wait] * run.version.is_tuned,
        ("DataCopy(s.a1", "Scalar", "MADD X4, X1, X10, X3", 0.15, steps),
        ("DataCopy(s.a1", "MTE2", "MOV_OUT_TO_L1 [X11], [X4], X20", a, steps),
        ("DataCopy(s.b1", "Scalar", "MADD X5, X3, X12, X2", 0.15, steps),
        ("DataCopy(s.b1", "MTE2", "MOV_OUT_TO_L1 [X13], [X5], X21", 1 - a, steps),
        *[barrier] * (not run.version.is_tuned),
        ("LoadData(s.a2", "MTE1", "LOAD_2D L0A[X14], [X11], X22", a_load, steps),
        ("LoadData(s.b2", "MTE1", "LOAD_2D L0B[X15], [X13], X23", 1 - a_load, steps),
        ("s.WaitUntilLoaded", "Scalar", "WAIT_FLAG MTE1, CUBE, X7", 0.3, steps),
        ("Mmad(", "Scalar", "MOV X24, X3", 0.13, steps),
        ("Mmad(", "CUBE", "MMAD.F16.F32 [X16], [X14], [X15], X24", 1, steps),
        ("Fixpipe(", "Scalar", "MADD X6, X1, X12, X2", 0.01, 1),
        ("Fixpipe(", "FIXP", "FIX_L0C_TO_OUT [X6], [X16], X25", 1, 1),
        ("CrossCoreSetFlag", "Scalar", "SET_CROSS_CORE FIXP, #3", 0.01, 1),
    ]
    vector = [
        ("CrossCoreWaitFlag", "Scalar", "WAIT_CROSS_CORE #3", 0.6, 1),
        ("DataCopy(h.local", "Scalar", "MADD X4, X1, X12, X2", 0.4, 1),
        ("DataCopy(h.local", "MTE2", "MOV_OUT_TO_UB [X8], [X4], X20", 1, 1),
        ("Add(", "VECTOR", "VADD.F32 [X8], [X8], [X9], X21", 0.5, 1),
        ("LeakyRelu(h", "VECTOR", "VLRELU.F32 [X8], [X8], X10, X21", 0.5, 1),
        ("DataCopy(h.global", "MTE3", "MOV_UB_TO_OUT [X4], [X8], X20", 1, 1),
    ]
    return {KERNEL: [*map(_Instruction._make, cube)], EPILOGUE: [*map(_Instruction._make, vector)]}


def _figures(instructions: list[_Instruction], unit: UnitRun, runs_them: bool) -> list[float]:
    """In the order of `_METRICS`."""
    cycles = executed = size = misses = 0
    for each in instructions if runs_them else ():
        cycles += round(each.share * unit.busy[each.pipe])
        executed += each.per_tile * unit.tiles
        if each.pipe == "MTE2":
            size, misses = round(each.share * unit.read_bytes), round(each.share * unit.read_misses)
        elif each.pipe in ("MTE3", "FIXP"):
            size, misses = unit.written_bytes, unit.write_misses
    hit_rate = round(100 - 100 * misses * L2_REQUEST_BYTES / size, 1) if size else -1
    return [cycles, executed, size, hit_rate]


def hot_spots(run: Run) -> tuple[Json, Json]:
    """The records of lines and of instructions."""

    def metrics(instructions: list[_Instruction], path: str) -> Json:
        cells = [
            _figures(instructions, unit, unit.is_cube == (path == KERNEL)) for unit in run.units
        ]
        found = dict(zip(_METRICS, zip(*cells, strict=True), strict=True))
        # A line that moves nothing has no such figures.
        return found if any(found["Process Bytes"]) else dict(list(found.items())[:2])

    files: list[Json] = []
    listed: list[Json] = []
    for path, program in _programs(run).items():
        texts, lines = [line.strip() for line in sources(run.version)[path].splitlines()], []
        for statement, group in groupby(program, lambda each: each.statement):
            number = next(n for n, text in enumerate(texts, 1) if text.startswith(statement))
            own, first = list(group), len(listed)
            for each in own:
                address = f"{_FIRST_ADDRESS + len(listed) * _INSTRUCTION_BYTES:#x}"
                named = {"Address": address, "Pipe": each.pipe.upper(), "Source": each.text}
                origin = {"AscendC Inner Code": f"{path}:{number}"}
                listed.append(named | origin | metrics([each], path))
            span = [listed[first]["Address"], listed[-1]["Address"]]
            lines.append({"Line": number, "Address Range": [span], **metrics(own, path)})
        files.append({"Source": path, "Lines": lines})
    units = "cubecore0", "veccore0", "veccore1"
    cores = {"Cores": [f"core{n}.{unit}" for n in range(len(run.cores)) for unit in units]}
    return (
        cores | {"Files Dtype": {"Lines": _METRICS}, "Files": files},
        cores | {"Instructions Dtype": {"Instructions": _METRICS}, "Instructions": listed},
    )


def cache_lines(run: Run) -> Json:
    """The baseline's narrow tiles walk down B with a stride that crowds a few lines."""
    chance = random.Random(run.version.name)
    copy = next(row for row in hot_spots(run)[1]["Instructions"] if row["Pipe"] == "MTE2")
    records: list[Json] = [{"Cacheline Id": line} for line in range(_CACHE_LINES)]
    for side, total, crowding in (
        ("Hit", sum(unit.hits for unit in run.units), 0.3),
        ("Miss", sum(unit.misses for unit in run.units), 6),
    ):
        weights = [0.7 + 0.6 * chance.random() for _ in records]
        if not run.version.is_tuned:
            weights[::_CROWDED_EVERY] = [each * crowding for each in weights[::_CROWDED_EVERY]]
        sums = [0.0, *accumulate(weights)]
        edges = [round(total * each / sums[-1]) for each in sums]
        for record, (low, high) in zip(records, pairwise(edges), strict=True):
            record[side] = {
                "Value": [high - low, round((high - low) / total, 5)],
                "Address Range": [[copy["Address"]] * 2],
            }
    return {"Cacheline Records": records}

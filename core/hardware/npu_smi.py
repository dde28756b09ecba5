"""Reads the tables that `npu-smi info` prints."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import groupby

# The NPU's id and the chip's on it. Neither is unique alone.
ChipKey = tuple[int, int]
HEALTHY, ABSENT = "OK", "UNKNOWN"
_ID = "[0-9]{1,10}"
_FIRST_CELL = re.compile(rf"({_ID})\s+(.+)")
_NUMBER = re.compile(r"-?[0-9]{1,12}(\.[0-9]+)?")


@dataclass(frozen=True)
class Process:
    pid: int
    name: str
    memory_mb: float | None


@dataclass(frozen=True)
class Chip:
    npu: int
    chip: int
    # What npu-smi calls Device or Phy-ID.
    physical_id: float | None
    name: str
    health: str
    bus_id: str | None
    power_w: float | None
    temperature_c: float | None
    ai_core_percent: float | None
    # Of HBM, where the chip has it.
    used_mb: float | None
    total_mb: float | None
    processes: tuple[Process, ...] = ()

    @property
    def key(self) -> ChipKey:
        return self.npu, self.chip


def read_chips(output: str) -> tuple[list[Chip], int]:
    """The chips, and how many entries could not be read."""
    chips: list[Chip] = []
    processes: defaultdict[ChipKey, list[Process]] = defaultdict(list)
    process_headings: list[str] = []
    unread = 0
    for rows in _blocks(output):
        if "Process id" in rows[0]:
            process_headings = rows[0]
        elif process_headings:
            for row in rows:
                if found := _process(row, process_headings):
                    processes[found[0]].append(found[1])
                else:
                    unread += not row[0].startswith("No running")
        elif not rows[0][0].lower().startswith("npu"):
            for at in range(0, len(rows), 2):
                chip = _chip(*rows[at : at + 2]) if at + 1 < len(rows) else None
                chips += [chip] if chip else []
                unread += not chip
    return [replace(chip, processes=tuple(processes[chip.key])) for chip in chips], unread


def _blocks(output: str) -> list[list[list[str]]]:
    """The cells of the lines between each two rules."""
    lines = (line.strip() for line in output.splitlines())
    table = (line for line in lines if line.startswith(("+", "|")))
    return [
        [[cell.strip() for cell in line[1:].removesuffix("|").split("|")] for line in block]
        for is_rule, block in groupby(table, lambda line: line[0] == "+")
        if not is_rule
    ]


def _number(word: str) -> float | None:
    return float(word) if _NUMBER.fullmatch(word) else None


def _chip(first: list[str], second: list[str]) -> Chip | None:
    # Ascend 950 has id and name in a cell each, and leaves both blank on the second line.
    named, ids = _FIRST_CELL.fullmatch(" ".join(first[:-2])), " ".join(second[:-2]).split() or ["0"]
    readings, load = first[-1].split(), re.sub(r"\s*/\s*", "/", second[-1]).split()
    is_whole = len(first) == len(second) and len(readings) > 1 and len(load) > 1
    if not (named and is_whole and re.fullmatch(_ID, ids[0])):
        return None
    # HBM comes last, where there is any.
    used, _, total = load[-1].partition("/")
    return Chip(
        npu=int(named[1]),
        chip=int(ids[0]),
        physical_id=_number(ids[1]) if ids[1:] else None,
        name=named[2],
        health=first[-2],
        bus_id=None if second[-2] == "NA" else second[-2],
        power_w=_number(readings[0]),
        temperature_c=_number(readings[1]),
        ai_core_percent=_number(load[0]),
        used_mb=_number(used),
        total_mb=_number(total),
    )


def _process(row: list[str], headings: list[str]) -> tuple[ChipKey, Process] | None:
    at, surplus = headings.index("Process id"), len(row) - len(headings)
    if surplus < 0 or len(headings) < at + 3:
        return None
    ids, pid = " ".join(row[:at]).split(), row[at]
    if not ids or not all(re.fullmatch(_ID, word) for word in (*ids, pid)):
        return None
    # The name may itself hold the cells' separator.
    name, memory = "|".join(row[at + 1 : at + 2 + surplus]), row[at + 2 + surplus]
    return (int(ids[0]), int(ids[1]) if ids[1:] else 0), Process(int(pid), name, _number(memory))

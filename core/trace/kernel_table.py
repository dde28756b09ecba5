"""Joins a kernel's slice to its row of kernel_details.csv or op_summary_*.csv."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice, product
from pathlib import Path

from lanescope.core.errors import RefusedError
from lanescope.core.profile_csv import ProfileCsv, Row, nanoseconds, shows_nanoseconds
from lanescope.core.trace.devices import is_task_lane
from lanescope.core.trace.loading import IndexedRank
from lanescope.core.trace.model import Slice, Trace
from lanescope.core.trace.processes import npu_processes
from lanescope.core.trace.profile_folder import table_files
from lanescope.core.trace.rank_numbers import NO_ID

NAME, START, DURATION = "Name", "Start Time(us)", "Duration(us)"
DEVICE = "Device_id"
# As kernel_details.csv names them, with the names of op_summary and of other versions.
COLUMNS: dict[str, tuple[str, ...]] = {
    NAME: ("Op Name",),
    START: ("Task Start Time(us)",),
    DURATION: ("Task Duration(us)",),
    "Type": ("OP Type",),
    "Accelerator Core": ("Task Type",),
    "Wait Time(us)": ("Task Wait Time(us)",),
    "Block Dim": ("Block Num",),
    "Mix Block Dim": ("Mix Block Num",),
    **dict.fromkeys(("Step Id", DEVICE, "OP State", "HF32 Eligible"), ()),
    **{f"{owner} ID": () for owner in ("Model", "Task", "Stream", "Context")},
    **{
        f"{side} {what}": ()
        for side in ("Input", "Output")
        for what in ("Shapes", "Data Types", "Formats")
    },
}
# Tasks that share the streams with kernels and have no row.
OTHER_TASK = re.compile(
    r"(MEMCPY|MEM|EVENT|NOTIFY|PROFILING|PROFILER|MODEL|STREAM|LABEL|CAPTURE)_[A-Z_]+"
    r"|[A-Z_]+_SQE|[SR]DMA(Send)?|Notify[ _](Wait|Record)|Write[ _]Value|Reduce_Inline|Memcpy"
)
TOLERANCE_NS = 1
_SAMPLED_ROWS = 32


@dataclass(frozen=True)
class KernelRow:
    values: dict[str, str] = field(default_factory=dict)
    # The key of a text, without placeholders, that says why there are no values.
    problem: str | None = None


def kernel_files(folder: Path) -> list[Path]:
    return table_files(folder, "kernel_details", "op_summary")


def kernel_columns(indexed: IndexedRank, trace: Trace, slice: Slice) -> KernelRow | None:
    """None if the slice is no kernel, or the profile has no row for it."""
    folder = indexed.source.folder
    if folder is None or OTHER_TASK.fullmatch(slice.name) or not is_task_lane(trace, slice.lane):
        return None
    try:
        tables = [ProfileCsv(file, COLUMNS, (NAME, START)) for file in kernel_files(folder)]
        return _join(tables, slice, npu_processes(trace.manifest).get(f"{slice.lane.pid}"))
    except RefusedError as refusal:
        fault = "no_columns" if refusal.code == "no_columns" else "unreadable"
        return KernelRow(problem=f"kernel_table.{fault}")


def _join(tables: list[ProfileCsv], kernel: Slice, device: int | None) -> KernelRow | None:
    low, high = kernel.start_ns - TOLERANCE_NS, kernel.start_ns + TOLERANCE_NS

    def fits(row: Row) -> bool:
        return row.get(NAME) == kernel.name and _is_near(row.get(START), kernel.start_ns)

    checks: list[Callable[[Row], bool]] = [
        lambda row: _is_near(row.get(DURATION), kernel.dur_ns),
        lambda row: row.get(DEVICE, f"{device}") == f"{device}",
        lambda row: row.get("Stream ID", kernel.lane.tid) == kernel.lane.tid,
    ]
    is_rounded = any(map(_is_rounded, tables))
    rows = [row for table in tables for row in table.rows_between(_start, low, high) if fits(row)]
    if is_rounded or not any(all(check(row) for check in checks) for row in rows):
        # The profiler sorts by start; a person may have sorted by something else.
        searches = product(tables, {f"{low // 1000}", f"{high // 1000}"})
        rows = [row for table, text in searches for row in table.rows_containing(text) if fits(row)]
    if is_rounded:
        # Another run of this kernel may have been rounded to this start.
        rows = list(filter(checks[0], rows))
    for check in checks:
        rows = list(filter(check, rows)) or rows
    if rows and all(row == rows[0] for row in rows):
        return KernelRow(_shown(rows[0]))
    if is_rounded:
        return KernelRow(problem="kernel_table.rounded")
    return KernelRow(problem="kernel_table.ambiguous") if rows else None


def _start(row: Row) -> int | None:
    return nanoseconds(row.get(START))


def _is_near(cell: str | None, time_ns: int) -> bool:
    found = nanoseconds(cell)
    return found is not None and abs(found - time_ns) <= TOLERANCE_NS


def _is_rounded(table: ProfileCsv) -> bool:
    starts = [row[START] for row in islice(table.rows(), _SAMPLED_ROWS) if START in row]
    return bool(starts) and not any(map(shows_nanoseconds, starts))


def _shown(row: Row) -> dict[str, str]:
    return {
        column: cell
        for column, cell in row.items()
        if column not in (NAME, START, DURATION)
        and not (column.endswith(" ID") and cell == f"{NO_ID}")
    }

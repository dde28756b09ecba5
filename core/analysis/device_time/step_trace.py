"""The profiler's own figures for each step, for what the kernels cannot tell."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import numpy as np

from lanescope.core.analysis.subject import Subject
from lanescope.core.errors import RefusedError
from lanescope.core.native.compiler import Array
from lanescope.core.profile_csv import ProfileCsv, Row, nanoseconds, thousandths
from lanescope.core.tables.column import MISSING
from lanescope.core.trace.database.file import DAMAGE, DatabaseFile
from lanescope.core.trace.exports import OUTPUT_FOLDERS
from lanescope.core.trace.profile_folder import table_files

# The file's columns, by their ids here.
FIGURES = {
    "computing_ns": "Computing",
    "communication_not_overlapped_ns": "Communication(Not Overlapped)",
    "overlapped_ns": "Overlapped",
    "communication_ns": "Communication",
    "free_ns": "Free",
    "stage_ns": "Stage",
    "bubble_ns": "Bubble",
    "communication_not_overlapped_and_exclude_receive_ns": (
        "Communication(Not Overlapped and Exclude Receive)"
    ),
    "preparing_ns": "Preparing",
}
_STEP, _DEVICE = "Step", "Device_id"
_COLUMNS = dict.fromkeys((_STEP, _DEVICE, *FIGURES.values()), ())
_NEEDED = (_STEP, "Computing")
_TABLE = "StepTraceTime"


def step_trace_files(subject: Subject) -> list[Path]:
    if not subject.folder:
        return []
    databases = (subject.folder / name / "analysis.db" for name in OUTPUT_FOLDERS)
    files = [x for x in table_files(subject.folder, "step_trace_time") if _has_content(x)]
    return files or list(filter(Path.is_file, databases))


def _has_content(path: Path) -> bool:
    with suppress(OSError):
        return path.stat().st_size > 0
    return True  # so that reading it gives the cause


def recorded_steps(subject: Subject) -> tuple[Array, dict[str, Array]]:
    """Each row's step, which is MISSING for a profile without steps, and the FIGURES."""
    rows = [
        [thousandths(path, row, column) for column in (_STEP, *FIGURES.values())]
        for path in step_trace_files(subject)
        for row in _rows(path)
        if "Computing" in row or nanoseconds(row.get(_STEP)) is not None  # else it is a note
        if subject.device in (None, row.get(_DEVICE, subject.device))
    ]
    cells = np.array([MISSING if cell is None else cell for row in rows for cell in row], np.int64)
    steps, *figures = cells.reshape(-1, len(FIGURES) + 1).T
    steps = np.where(steps == MISSING, MISSING, steps // 1000)
    return steps, dict(zip(FIGURES, figures, strict=True))


def _rows(path: Path) -> Iterable[Row]:
    if path.suffix != ".db":
        table = ProfileCsv(path, _COLUMNS, _NEEDED)
        if table.ends_within_a_row():
            raise RefusedError(path, "cut_table")
        return table.rows()
    names = {_STEP: "step", _DEVICE: "deviceId"}
    names |= {name: key.removesuffix("_ns") for key, name in FIGURES.items()}
    try:
        with DatabaseFile(path) as file:
            wanted = ", ".join(file.selection(_TABLE, column) for column in names.values())
            found = (
                file.query(f"SELECT {wanted} FROM {_TABLE}").fetchall() if file.has(_TABLE) else []
            )
    except DAMAGE as error:
        raise RefusedError(path, "damaged_database", cause=str(error)) from error
    cells = (zip(names, row, strict=True) for row in found)
    return [{name: f"{cell}" for name, cell in row if cell not in (None, "")} for row in cells]

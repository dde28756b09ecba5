"""The profiler's own figures for each step, for what the kernels cannot tell."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from lanescope.core.analysis.subject import Subject
from lanescope.core.errors import RefusedError
from lanescope.core.native.compiler import Array
from lanescope.core.profile_csv import ProfileCsv, Row, nanoseconds
from lanescope.core.tables.column import MISSING
from lanescope.core.trace.database.file import DAMAGE, DatabaseFile
from lanescope.core.trace.exports import OUTPUT_FOLDERS
from lanescope.core.trace.profile_folder import table_files
from lanescope.core.trace.schema import TIME_LIMIT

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
    return table_files(subject.folder, "step_trace_time") or list(filter(Path.is_file, databases))


def recorded_steps(subject: Subject) -> tuple[Array, dict[str, Array]]:
    """Each row's step, which is MISSING for a profile without steps, and the FIGURES."""
    rows = [
        [_number(path, row, column) for column in (_STEP, *FIGURES.values())]
        for path in step_trace_files(subject)
        for row in _rows(path)
        if "Computing" in row and subject.device in (None, row.get(_DEVICE, subject.device))
    ]
    steps, *figures = np.array(rows, np.int64).reshape(-1, len(FIGURES) + 1).T
    return np.where(steps == MISSING, MISSING, steps // 1000), dict(
        zip(FIGURES, figures, strict=True)
    )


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


def _number(path: Path, row: Row, column: str) -> int:
    """In thousandths."""
    if column not in row:
        return MISSING
    number = nanoseconds(row[column])
    if number is None or abs(number) > TIME_LIMIT:
        raise RefusedError(path, "not_a_number", column=column, value=row[column])
    return number

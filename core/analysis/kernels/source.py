"""Picks where a subject's kernels come from."""

from pathlib import Path

from lanescope.core.analysis.kernels.from_csv import csv_kernels
from lanescope.core.analysis.kernels.from_database import database_kernels
from lanescope.core.analysis.kernels.from_slices import KERNEL_ROLES, slice_kernels
from lanescope.core.analysis.kernels.model import Kernels
from lanescope.core.analysis.roles import COLLECTIVES, ON_STREAMS, Role
from lanescope.core.analysis.subject import Subject, kept
from lanescope.core.trace.database.rows import Origin, row_at
from lanescope.core.trace.formats import DATABASE
from lanescope.core.trace.kernel_table import kernel_files


def has_kernels(subject: Subject) -> bool:
    return subject.has(*KERNEL_ROLES) or bool(_files(subject))


def may_communicate(subject: Subject) -> bool:
    """Only reading a kernel table tells whether it has ops."""
    return subject.has(*COLLECTIVES) or (not subject.has(Role.KERNEL) and bool(_files(subject)))


@kept
def kernels_of(subject: Subject) -> Kernels:
    """Raises RefusedError or SourceChangedError."""
    if _has_profiler_tasks(subject):
        return database_kernels(subject)
    files = _files(subject)
    return csv_kernels(subject, files) if files else slice_kernels(subject)


def _files(subject: Subject) -> list[Path]:
    return kernel_files(subject.folder) if subject.folder else []


def _has_profiler_tasks(subject: Subject) -> bool:
    trace = subject.trace
    firsts = trace.slice_rows["first"][subject.rows_with(*ON_STREAMS, Role.COLLECTIVE)]
    if trace.manifest.format != DATABASE or not len(firsts):
        return False
    return row_at(int(trace.columns.offset[firsts].max()))[1] <= Origin.COMMUNICATION_OP

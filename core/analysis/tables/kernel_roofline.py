"""One roofline of every kernel in a profile, estimated from shapes and counters."""

from dataclasses import replace

from lanescope.core.analysis.analysis import ASCEND, Analysis, Group
from lanescope.core.analysis.kernels.model import TENSORS
from lanescope.core.analysis.kernels.source import has_kernels
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roofline.coverage import left_out
from lanescope.core.analysis.roofline.listing import point_table
from lanescope.core.analysis.roofline.points import points_of
from lanescope.core.analysis.roofline.roofs import soc_of
from lanescope.core.analysis.subject import Subject
from lanescope.core.errors import RefusedError
from lanescope.core.profile_csv import ProfileCsv
from lanescope.core.roofline.chips import required_chip
from lanescope.core.tables.table import Table
from lanescope.core.trace.formats import DATABASE
from lanescope.core.trace.kernel_table import COLUMNS, NAME, kernel_files


def _may_have_shapes(subject: Subject) -> bool:
    if subject.trace.manifest.format == DATABASE:
        return has_kernels(subject)
    files = kernel_files(subject.folder) if subject.folder else []
    try:
        headers = [ProfileCsv(file, COLUMNS, (NAME,)).columns for file in files]
    except RefusedError:  # computing the table says what is wrong with the file
        return True
    return any(TENSORS["input_shapes"] in header for header in headers)


def _table(request: Request) -> Table:
    subject = request.subject
    chip = required_chip(subject.indexed.source.path, request.chip, soc_of(subject))
    points = points_of(request, chip)
    table = point_table(points)
    return replace(table, notices=(*table.notices, *left_out(points)))


KERNEL_ROOFLINE = Analysis(
    "kernel-roofline", Group.OPERATORS, 60, _table, _may_have_shapes, ASCEND, needs_chip=True
)
ANALYSES = (KERNEL_ROOFLINE,)

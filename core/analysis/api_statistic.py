"""The profiler's own summary of CANN calls, for a profile that has no timeline."""

import numpy as np

from lanescope.core.analysis.subject import Subject
from lanescope.core.errors import RefusedError
from lanescope.core.native.compiler import Array
from lanescope.core.profile_csv import ProfileCsv, thousandths
from lanescope.core.tables.sums import SUMS
from lanescope.core.tables.texts import Coded
from lanescope.core.trace.profile_folder import table_files

_NAME, _COUNT, _TIMES = "API Name", "Count", ("Time(us)", "Min(us)", "Max(us)")
_NEEDED = (_NAME, _COUNT, *_TIMES)


def has_api_statistic(subject: Subject) -> bool:
    return subject.folder is not None and bool(table_files(subject.folder, "api_statistic"))


def api_statistic(subject: Subject) -> tuple[Coded, Array]:
    """Names and their sums, largest total first."""
    assert subject.folder is not None
    names, sums = [], []
    for path in table_files(subject.folder, "api_statistic"):
        for row in ProfileCsv(path, dict.fromkeys(_NEEDED, ()), _NEEDED).rows():
            if _NAME not in row:  # a note or a total under the table
                continue
            numbers = {column: thousandths(path, row, column) for column in _NEEDED[1:]}
            if bad := [column for column, number in numbers.items() if number is None]:
                raise RefusedError(path, "not_a_number", column=bad[0], value="")
            count, total, least, most = (number or 0 for number in numbers.values())
            names.append(row[_NAME])
            sums.append((count // 1000, total, 0, least, most))
    found = np.array(sums, SUMS)
    order = np.argsort(-found["total"], kind="stable")
    return Coded.of(names).at(order), found[order]

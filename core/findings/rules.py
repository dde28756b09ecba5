"""The time behind the expert rules."""

from collections.abc import Callable

import numpy as np

from lanescope.core.analysis.expert.findings import RuleTable
from lanescope.core.analysis.expert.host_rules import (
    affinity_api,
    affinity_optimizer,
    online_compilation,
)
from lanescope.core.analysis.expert.kernel_rules import aclnn, aicpu, fusion
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roles import Platform
from lanescope.core.analysis.subject import Subject
from lanescope.core.findings.idle import gaps_of
from lanescope.core.findings.kinds import Kind
from lanescope.core.findings.ledger import Ledger, Suspects
from lanescope.core.tables.column import MISSING
from lanescope.core.tables.texts import Coded

# Each with the column that names a match.
_RULES: dict[Kind, tuple[Callable[[Request], RuleTable], str]] = {
    Kind.ONLINE_COMPILATION: (online_compilation, "name"),
    Kind.AFFINITY_OPTIMIZER: (affinity_optimizer, "replacement_optimizer"),
    Kind.AFFINITY_API: (affinity_api, "replacement_api"),
    Kind.AICPU: (aicpu, "name"),
    Kind.FUSION: (fusion, "fused_operator"),
    Kind.FREQUENT_ACLNN: (aclnn, "name"),
}
_ON_KERNELS = (Kind.AICPU, Kind.FUSION)


def claim_rule(ledger: Ledger, subject: Subject, kind: Kind) -> None:
    """Claims the time of the kernels that match, or the time that the device waited for them."""
    if subject.platform != Platform.ASCEND:
        return
    compute, name_column = _RULES[kind]
    table = compute(Request(subject))
    starts, ends = table.runs()
    rows, column = np.flatnonzero(starts != MISSING), table.column(name_column)
    assert table.slices and column.texts is not None
    starts, ends, gaps = starts[rows], ends[rows], gaps_of(subject)
    if kind == Kind.FREQUENT_ACLNN:  # what running often costs is the wait before each run
        before = gaps.end.searchsorted(starts)
        is_after_gap = np.append(gaps.end, MISSING)[before] == starts
        starts, ends = np.where(is_after_gap, np.append(gaps.start, 0)[before], starts), starts
    within = ledger.device.computing if kind in _ON_KERNELS else gaps.late
    names = Coded(column.values(rows), column.texts)
    ledger.claim(kind, Suspects(starts, ends, within, table.slices(rows), names))

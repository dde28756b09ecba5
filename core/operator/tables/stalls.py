"""Why warps stood still."""

from collections.abc import Sequence
from dataclasses import replace

from lanescope.core.operator.analysis import OperatorAnalysis, OperatorRequest
from lanescope.core.operator.comparing import Field, compared_table
from lanescope.core.operator.container import Kind
from lanescope.core.operator.hot_spots.presence import having
from lanescope.core.operator.hot_spots.records import parsed, parsed_baseline
from lanescope.core.operator.model import Number
from lanescope.core.tables.column import Unit
from lanescope.core.tables.table import Table


def stall_reasons(request: OperatorRequest) -> Table:
    notices: list[str] = []
    own = parsed(request.operator, Kind.STALLS)
    other = parsed_baseline(request, Kind.STALLS, notices)
    table = compared_table(
        [Field("stall_reason", Unit.TEXT)],
        [Field("count", Unit.COUNT), Field("percent", Unit.PERCENT)],
        _rows(own),
        None if other is None else _rows(other),
        request.translate,
    )
    return replace(table, notices=tuple(notices))


def _rows(counts: Sequence[tuple[str, Number]]) -> list[tuple[str, Number, Number]]:
    total = sum(count or 0 for _, count in counts)
    return [
        (reason, count, round(100 * count / total, 2) if total and count is not None else None)
        for reason, count in sorted(counts, key=lambda pair: -(pair[1] or 0))
    ]


ANALYSES = (OperatorAnalysis("stall-reasons", 90, stall_reasons, having(Kind.STALLS)),)

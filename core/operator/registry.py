"""Every registered table of an operator."""

from functools import cache

from lanescope.core.operator import tables
from lanescope.core.operator.analysis import OperatorAnalysis
from lanescope.core.packages import listed_in


@cache
def operator_tables() -> dict[str, OperatorAnalysis]:
    return {each.id: each for each in sorted(listed_in(tables), key=lambda each: each.place)}

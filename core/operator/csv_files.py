"""Tells which of an operator's tables a CSV file is."""

import re
from pathlib import Path

_NAME = re.compile(
    r"(OpBasicInfo|PipeUtilization|ArithmeticUtilization|Memory|MemoryL0|MemoryUB|L2Cache"
    r"|ResourceConflictRatio)(_\d+)?\.csv"
)


def table_of(path: Path) -> str | None:
    found = _NAME.fullmatch(path.name)
    return found[1] if found else None

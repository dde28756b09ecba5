"""Numbers as a spreadsheet spells them: with a decimal comma, or with their digits in groups."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path

from lanescope.core.errors import RefusedError

_GROUPED = re.compile(r"-?[1-9]\d{0,2}([.,\s'’])\d{3}(?:\1\d{3})*(?:(?!\1)([.,])\d+)?")
_DECIMAL = re.compile(r"-?\d+([.,])\d+([eE][-+]?\d+)?")
# After a number that could be read in two ways, so that it is read in neither.
_DOUBT = "?"


class Notation:
    """Of one file. `samples` gives its first cells, which tell what `1.800` or `1,800` means."""

    def __init__(self, delimiter: str, samples: Callable[[], Iterable[str]]) -> None:
        self.allows_decimal_commas, self._samples = delimiter != ",", samples

    def plain(self, cell: str) -> str:
        """As the profiler would spell it, if it is a number and that can be told."""
        if grouped := _GROUPED.fullmatch(cell):
            sign, decimal_sign = grouped.groups()
            if sign == "." and not self.allows_decimal_commas:
                return cell
            if decimal_sign or sign in self._shown[0]:
                cell = cell.replace(sign, "")
            elif sign == self.doubtful_sign:
                return cell + _DOUBT * (sign == ".")
        is_local = self.allows_decimal_commas and _DECIMAL.fullmatch(cell)
        return cell.replace(",", ".") if is_local else cell

    @cached_property
    def doubtful_sign(self) -> str:
        """The one that the file's other numbers do not have before their decimals, if any."""
        if not self.allows_decimal_commas:
            return ","
        decimal_signs = self._shown[1]
        return "." if "," in decimal_signs else "," * bool(decimal_signs)

    @cached_property
    def _shown(self) -> tuple[set[str], set[str]]:
        """The signs between groups, and before decimals, in numbers that leave no doubt."""
        between, before = set(), set()
        for cell in self._samples():
            if grouped := _GROUPED.fullmatch(cell):
                if grouped[2]:
                    between.add(grouped[1])
                    before.add(grouped[2])
            elif decimal := _DECIMAL.fullmatch(cell):
                before.add(decimal[1])
        return between, before


def not_a_number(path: Path, column: str, cell: str) -> RefusedError:
    if _GROUPED.fullmatch(written := cell.removesuffix(_DOUBT)):
        return RefusedError(path, "ambiguous_number", column=column, value=written)
    return RefusedError(path, "not_a_number", column=column, value=cell)

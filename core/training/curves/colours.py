"""Numbers the colours of lines."""

from collections.abc import Sequence
from itertools import count

from lanescope.core.trace.view.colours import STRONG


class Colours:
    """A name keeps its number, unless it comes back to find that another has taken it."""

    def __init__(self) -> None:
        self.chosen: dict[str, int] = {}
        self._earlier: dict[str, int] = {}

    def choose(self, names: Sequence[str]) -> None:
        # Higher numbers are shades of the lower ones, which a few lines should not have to share.
        limit, numbers, taken = max(len(STRONG), len(names)), {}, set()
        for name in sorted(names, key=lambda name: name not in self.chosen):
            number = self._earlier.get(name, limit)
            if number < limit and number not in taken:
                numbers[name] = number
                taken.add(number)
        free = (number for number in count() if number not in taken)
        self.chosen = {name: numbers[name] if name in numbers else next(free) for name in names}
        self._earlier |= self.chosen

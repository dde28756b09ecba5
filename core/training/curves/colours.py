"""Numbers the colours of lines."""

from collections.abc import Sequence
from itertools import count


class Colours:
    """A name keeps its number, unless it comes back to find that another has taken it."""

    def __init__(self) -> None:
        self.chosen: dict[str, int] = {}
        self._earlier: dict[str, int] = {}

    def choose(self, names: Sequence[str]) -> None:
        numbers = {name: self.chosen[name] for name in names if name in self.chosen}
        taken = set(numbers.values())
        for name in names:
            if name in self._earlier and self._earlier[name] not in taken:
                numbers[name] = self._earlier[name]
                taken.add(numbers[name])
        free = (number for number in count() if number not in taken)
        self.chosen = {name: numbers[name] if name in numbers else next(free) for name in names}
        self._earlier |= self.chosen

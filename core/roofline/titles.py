"""The charts that msprof stores: their tabs, their order and their older titles."""

from typing import NamedTuple

from lanescope.core.text import Translate

UNIT, TRANSFER, PIPELINE, OTHER = TABS = "unit", "transfer", "pipeline", "other"


class Known(NamedTuple):
    tab: str
    # What tells it from the others of its tab.
    part: str
    spellings: tuple[str, ...]


_KNOWN = (
    Known(UNIT, "", ("Memory Unit",)),
    Known(UNIT, "GM/L2", ("GM/L2", "HBM/L2")),
    Known(UNIT, "Cube", ("Memory Unit(Cube)",)),
    Known(UNIT, "Vector", ("Memory Unit(Vector)",)),
    Known(TRANSFER, "Cube", ("Memory Transfer(Cube)", "Memory Pipe Cube")),
    Known(TRANSFER, "Vector", ("Memory Transfer(Vector)", "Memory Pipe Vector")),
    Known(PIPELINE, "Cube", ("Pipeline(Cube)", "Pipe Line Cube")),
    Known(PIPELINE, "Vector", ("Pipeline(Vector)", "Pipe Line Vector")),
)


class Title(NamedTuple):
    """The same for all spellings of a chart. Titles sort into display order."""

    place: int
    tab: str
    part: str

    @classmethod
    def of(cls, stored: str) -> "Title":
        for place, known in enumerate(_KNOWN):
            if squeezed(stored) in map(squeezed, known.spellings):
                return cls(place, known.tab, known.part)
        return cls(len(_KNOWN), OTHER, stored)

    def short(self, translate: Translate) -> str:
        return self.part or translate(f"roofline.tab.{self.tab}")

    def full(self, translate: Translate) -> str:
        if self.tab == OTHER or not self.part:
            return self.short(translate)
        return f"{translate(f'roofline.tab.{self.tab}')} ({self.part})"


def squeezed(text: str) -> str:
    return "".join(text.casefold().split())

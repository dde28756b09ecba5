"""Colours SQL, without waiting for DuckDB to load."""

import re

from PySide6.QtGui import QSyntaxHighlighter

from lanescope.widgets.theme import theme

_KEYWORDS = """all and anti as asc asof between by case cast cross current desc describe distinct
else end except exclude exists false filter following from full group having ilike in inner
intersect is join lateral left like limit not null nulls offset on or order outer over partition
pivot preceding qualify recursive right row rows select semi show summarize tables then true
unbounded union unpivot using values when where window with"""
# What may go on for several lines: by its opening, the pattern of its rest, and its colour.
_ENCLOSED = {
    "'": (re.compile("[^']*'"), "warning"),
    '"': (re.compile('[^"]*"'), "text"),
    "/*": (re.compile(r".*?\*/"), "quiet_text"),
}
_OPENINGS = list(_ENCLOSED)
# Each group is named after its colour.
_TOKEN = re.compile(
    rf"""(?P<opening>['"]|/\*) | (?P<quiet_text>--.*) | (?P<flow>\b\d[\d_]*\.?\d*(?:e[-+]?\d+)?)
    | (?P<accent>\b(?:{"|".join(_KEYWORDS.split())})\b)""",
    re.VERBOSE | re.IGNORECASE,
)
_BEYOND_16_BITS = re.compile("[\U00010000-\U0010ffff]")
_NOTHING_OPEN = -1


class Highlighter(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        """A block's state is which of `_OPENINGS` is still open at its end."""
        text = _BEYOND_16_BITS.sub("__", text)  # Qt counts those twice
        at, state = 0, self.previousBlockState()
        if state != _NOTHING_OPEN:
            at, state = self._enclose(text, 0, 0, state)
        while found := _TOKEN.search(text, at):
            if found.lastgroup == "opening":
                at, state = self._enclose(text, *found.span(), _OPENINGS.index(found[0]))
            else:
                at = found.end()
                self.setFormat(found.start(), len(found[0]), theme().colour(f"{found.lastgroup}"))
        self.setCurrentBlockState(state)

    def _enclose(self, text: str, start: int, inside: int, state: int) -> tuple[int, int]:
        """Where it ends, and the state there."""
        rest, colour = _ENCLOSED[_OPENINGS[state]]
        closed = rest.match(text, inside)
        end = closed.end() if closed else len(text)
        self.setFormat(start, end - start, theme().colour(colour))
        return end, _NOTHING_OPEN if closed else state

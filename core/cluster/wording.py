"""What the texts about a cluster and about its findings share."""

from collections.abc import Iterable
from functools import reduce

from lanescope.core.text import Translate
from lanescope.core.units import short_time


def sentences(texts: Iterable[str], translate: Translate) -> str:
    """One after the other. Not every language has a space between them."""

    def join(first: str, second: str) -> str:
        return translate("findings.sentences", first=first, second=second) if first else second

    return reduce(join, texts, "")


def rough_time(ns: float, is_signed: bool = False) -> str:
    """To three digits."""
    return ("+" if is_signed and ns > 0.5 else "") + short_time(round(float(f"{ns:.3g}")))

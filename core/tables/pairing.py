"""What a table declares so that it can be set beside a baseline's."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Pairing:
    """Columns go by id, and those that a table lacks are passed over.

    Rows with equal keys become one. Then `percent` and what adds up are summed, `min_…` keeps the
    least, `max_…` and `peak_…` keep the most, and all else is a mean, weighted by the count.
    """

    # What makes a row the same row in another run. With none declared, rows pair in order.
    keys: tuple[str, ...] = ()
    # What grows with the length of a capture. The first one's change ranks the rows.
    adds_up: tuple[str, ...] = ()
    # What means are weighted by, in place of the count.
    weight: str = ""
    keeps_order: bool = False
    # If rows are single events, they are counted. What adds up gives a total and a mean, `peaks`
    # give their largest value, and other figures a mean.
    has_events: bool = False
    peaks: tuple[str, ...] = ()


def events_by(*keys: str, adds_up: tuple[str, ...] = ("dur_ns",)) -> Pairing:
    return Pairing(keys, adds_up, has_events=True)

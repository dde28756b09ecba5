"""What is known of a job once its ranks are side by side. A member is a place in `digests`."""

from enum import StrEnum
from typing import NamedTuple

from lanescope.core.cluster.digest import record_type
from lanescope.core.native.compiler import Array
from lanescope.core.trace.discovery import RankSource

# One collective, across the ranks that recorded it. `last` is the row of `Cluster.ops` that
# arrived last, or NONE if there is only one; `transfer_ns` is that op's duration, and
# `waited_ns` is how much longer the others took, together.
COLLECTIVE = record_type(("group", "name", "last", "count"), ("step", "transfer_ns", "waited_ns"))


class Place(NamedTuple):
    """On one rank's timeline: a slice, else a stretch of its file's time, else just the rank."""

    source: RankSource
    rank: int | None
    device: str | None = None
    slice: int | None = None
    span: tuple[int, int] | None = None


class Group(NamedTuple):
    # Unique, untranslated and readable, such as `tp (0-7)`. It is the option `group`.
    name: str
    role: str
    # All of its ranks if a profile lists them, else those that were seen in it.
    ranks: tuple[int, ...]
    members: tuple[int, ...]

    @property
    def is_complete(self) -> bool:
        return len(self.members) >= len(self.ranks)


class Cause(StrEnum):
    """Its text is `cluster.cause.<value>`."""

    COMPUTE = "compute"
    HOST = "host"
    LINK = "link"


class SlowRank(NamedTuple):
    member: int
    rank: int | None
    # Whether it stands out from jitter. If not, `cause` is None.
    is_slow: bool
    cause: Cause | None
    # The waiting of all the others that goes back to it, summed over them.
    charged_ns: int
    # How long it held up the job: what a typical other rank lost. By cause, they add up to it.
    delay_ns: int
    by_cause: dict[Cause, int]
    # Its own waiting for others.
    waited_ns: int
    # Of its matched collectives, those at which it arrived last.
    last_count: int
    matched_count: int
    # The steps in which it was slow.
    steps: tuple[int, ...]
    # The row of `Cluster.ops` at which it cost most, and the stretch that led up to it.
    op: int | None
    place: Place
    # The other end, if one of its links is slow.
    peer: int | None = None


class SlowLink(NamedTuple):
    # Ranks. `target` is None if all links of `source` are slow, or if the other end is unknown.
    source: int
    target: int | None
    transport: str
    gb_per_s: float
    usual_gb_per_s: float
    delay_ns: int


class SlowGroup(NamedTuple):
    """Its transfers take longer than those of groups like it, and no file tells on which link."""

    group: int
    factor: float
    delay_ns: int


class Clocks(NamedTuple):
    """By member."""

    # How far its clock is ahead of the reference's: subtract it to align. MISSING if no
    # collective ties it to the reference.
    offset_ns: Array
    # How far the ends of its collectives then typically lie from their partners'.
    error_ns: Array
    # The collectives that this rests on.
    matched: Array
    reference: int

"""The small summary of one device of one rank. Times are the file's own, in ns."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from lanescope.core.errors import RefusedError
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING
from lanescope.core.trace.discovery import RankSource
from lanescope.core.trace.schema import NONE

# As the table `steps` has them.
FIGURES = (
    "computing_ns",
    "communication_not_overlapped_ns",
    "memory_not_overlapped_ns",
    "overlapped_ns",
    "communication_ns",
    "free_ns",
    "stage_ns",
    "bubble_ns",
    "communication_not_overlapped_and_exclude_receive_ns",
    "preparing_ns",
)
# As the profiler's communication files have them.
TIMES = ("transit_ns", "wait_ns", "synchronization_ns", "idle_ns")
# The kinds of op that have one partner.
SEND, RECEIVE, BATCH = POINT_TO_POINT = ("send", "receive", "batchsendrecv")
# The role of the ranks that run the same layers of a pipeline.
STAGE = "stage"


def record_type(codes: tuple[str, ...], numbers: tuple[str, ...]) -> np.dtype[np.void]:
    """A code is a place in some list, or NONE. A number may be MISSING."""
    return np.dtype([*((name, "i8") for name in numbers), *((name, "i4") for name in codes)])


def records(dtype: np.dtype[np.void], count: int = 0, /, **fields: object) -> Array:
    """The fields that are not given have no value."""
    made = np.empty(count, dtype)
    for name in dtype.names or ():
        made[name] = fields.get(name, MISSING if dtype[name].itemsize == 8 else NONE)
    return made


# A profile without steps has one row, whose `step` is MISSING.
STEP = record_type(("slice",), ("step", "start", "end", *FIGURES))
# One rank's part in a collective. `name` and `kind` are places in `texts`, `group` in `groups`.
# `computed`, `communicated` and `free` divide all the device's time before `start`, and
# `hidden` is the computing during the op. In `transmitting`, its planes do more than wait.
OP = record_type(
    ("group", "name", "kind", "slice"),
    (
        *("step", "start", "end", "sequence", "bytes", *TIMES),
        *("computed", "communicated", "free", "hidden", "transmitting"),
    ),
)
# What an op sent over one transport, in packets of one size. `op` is a place in `ops`.
# The first row of an op and transport has their totals, and the others have 0 there.
TRANSFER = record_type(
    ("op", "transport"),
    ("bytes", "transit_ns", "large_ppm", "packet_bytes", "packets", "packets_ns"),
)
# `source` and `target` are places in the group or, if `is_global` is 1, ranks.
LINK = record_type(
    ("group", "name", "transport", "source", "target", "is_global"), ("step", "bytes", "transit_ns")
)


class OwnGroup(NamedTuple):
    """A communication group, as one rank knows it."""

    # The same on all its ranks, though other groups may share it. Empty for a GPU's stream,
    # whose group only timing can tell.
    key: str
    # Its part in the parallel strategy, such as `tp`.
    role: str = ""
    # Empty if the profile does not say.
    ranks: tuple[int, ...] = ()
    # Its id in the communication files.
    hash: str = ""
    # Its id on the timeline, or the stream's.
    lane: str = ""


@dataclass(frozen=True, eq=False)
class Digest:
    # For a rank that only `cluster_analysis_output` knows, that folder, without a timeline.
    source: RankSource
    rank: int | None
    # As `Subject.device`.
    device: str | None = None
    # The name of a `Platform`.
    platform: str = "ASCEND"
    host: str = ""
    # The first and last time of the capture, if it has any.
    span: tuple[int, int] | None = None
    # `world` and the sizes `tp`, `cp`, `ep`, `dp` and `pp`, as far as the profile says.
    sizes: dict[str, int] = field(default_factory=dict)
    groups: tuple[OwnGroup, ...] = ()
    texts: tuple[str, ...] = ()
    steps: Array = field(default_factory=lambda: records(STEP))
    # In start order.
    ops: Array = field(default_factory=lambda: records(OP))
    transfers: Array = field(default_factory=lambda: records(TRANSFER))
    links: Array = field(default_factory=lambda: records(LINK))
    # The files that were not read in full.
    faults: tuple[RefusedError, ...] = ()

"""What a reader hands to the indexer: one fixed-size record per event or counter sample."""

from typing import Annotated

import numpy as np

from lanescope.core.native.compiler import Array, reads, writes

RECORD = np.dtype(
    [
        ("ts", "i8"),
        # A slice's duration, a sample's float bits, or the hashed id of what pairs or flows.
        ("value", "i8"),
        ("offset", "i8"),
        # A slice's correlation; for a flow point, once bound, its slice.
        ("link", "i8"),
        ("lane", "i4"),
        ("name", "i4"),
        ("cat", "i4"),
        ("phase", "i2"),
        ("flags", "i2"),
    ]
)
Records = Annotated[Array, reads(RECORD)]
OutRecords = Annotated[Array, writes(RECORD)]
EMPTY_TEXT = 0

# Phases. Neighbours are compared as ranges.
SLICE = 0
INSTANT = 1
UNCLOSED_ASYNC = 2
SAMPLE = 3
BEGIN = 4
END = 5
END_FLOW = 6  # follows an END that carries a flow; `link` is the flow's id
FLAG_BEGIN = 7
FLAG_END = 8
ASYNC_BEGIN = 9
ASYNC_END = 10
FLOW_START = 11
FLOW_STEP = 12
FLOW_END = 13
OWN_FLOW = 14  # carried by the slice with the same time and offset
# Phases from here on are the reader's own, and are not indexed.
READER_PHASES = 15

# Flags.
HAS_ARGS = 1
BINDS_NEXT = 2
FLOWS_IN = 4
FLOWS_OUT = 8
BOUND = 16
WAS_ASYNC = 32
BINDS_OWN = 64  # a flow point on the slice with the same time and offset
MAY_BE_ALONE = 128  # a flow point that is no orphan without a partner
COMPUTES = 256
COMMUNICATES = 512

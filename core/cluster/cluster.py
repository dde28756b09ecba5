"""The ranks of one job, side by side."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from lanescope.core.analysis.subject import Subject, subjects_of
from lanescope.core.cluster.digest import OP, STEP, Digest, records
from lanescope.core.cluster.model import COLLECTIVE, Clocks, Group, Place, SlowLink, SlowRank
from lanescope.core.errors import RefusedError
from lanescope.core.native.compiler import Array
from lanescope.core.settings import Settings
from lanescope.core.tables.column import MISSING
from lanescope.core.text import Translate, english
from lanescope.core.trace.loading import Loading
from lanescope.core.trace.schema import NONE


class Cluster:
    """`gather` computes all of it, so that reading is quick on any thread.

    Tables take the options `step` (a number), `group` (a `Group.name`), `op` (a collective's
    name, or `total`) and, for `rank-summary`, `by` (a key of `strategy`).
    """

    def __init__(self, digests: Sequence[Digest], refusals: Sequence[RefusedError] = ()) -> None:
        # In rank order.
        self.digests = list(digests)
        # What was left out, each with its file and cause.
        self.refusals = list(refusals)
        # By member; MISSING for a trace without a rank.
        self.ranks = np.array([MISSING if x.rank is None else x.rank for x in digests], np.int64)
        # The fields of STEP, and `member`.
        self.step_rows: Array = records(STEP)
        # Ascending numbers.
        self.steps: list[int] = []
        self.groups: list[Group] = []
        # For `tp`, `dp`, `pp`, `stage`, `host` and so on, where known: the members of each set.
        self.strategy: dict[str, list[tuple[int, ...]]] = {}
        # What `name`, `kind` and `transport` are places in.
        self.texts: list[str] = []
        # The fields of OP, `member`, and `collective`, which is a row of `collectives`.
        self.ops: Array = records(OP)
        self.collectives: Array = records(COLLECTIVE)
        # One for each member, worst first.
        self.slow_ranks: list[SlowRank] = []
        self.slow_links: list[SlowLink] = []

    @cached_property
    def clocks(self) -> Clocks:
        unknown = np.full(len(self.digests), MISSING)
        return Clocks(unknown, unknown, np.zeros(len(self.digests), np.int64), 0)

    def notices(self, translate: Translate = english) -> tuple[str, ...]:
        return tuple(each.text(translate) for each in self.refusals)

    def place(self, member: int, row: np.void | None = None) -> Place:
        """`row` is one of the member's `ops` or `step_rows`."""
        digest = self.digests[member]
        place = Place(digest.source, digest.rank, digest.device)
        if row is None or row["start"] == MISSING:
            return place
        span = int(row["start"]), int(row["end"])
        return place._replace(slice=None if row["slice"] == NONE else int(row["slice"]), span=span)

    def op_at(self, member: int, slice_id: int) -> int | None:
        """The row of `ops` for a slice."""
        rows = np.flatnonzero((self.ops["member"] == member) & (self.ops["slice"] == slice_id))
        return int(rows[0]) if len(rows) else None

    def subject(self, member: int) -> Subject:
        """Opens the rank, and indexes it if need be. Raises RefusedError."""
        digest = self.digests[member]
        indexed = Loading([digest.source], Settings().cache_limit_gb).futures[0].result()
        return next(x for x in subjects_of(indexed, indexed.open()) if x.device == digest.device)

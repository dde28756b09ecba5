"""The ranks of one job, side by side."""

from collections.abc import Sequence

import numpy as np

from lanescope.core.analysis.subject import Subject, subjects_of
from lanescope.core.cluster.blame.verdict import verdict_on
from lanescope.core.cluster.clocks import clocks_of
from lanescope.core.cluster.digest import FIGURES, STAGE, Digest
from lanescope.core.cluster.matching.joining import Joining
from lanescope.core.cluster.model import Place
from lanescope.core.cluster.strategy import strategy_of
from lanescope.core.errors import RefusedError
from lanescope.core.settings import Settings
from lanescope.core.tables.column import MISSING
from lanescope.core.tables.texts import Coded
from lanescope.core.text import Translate, english
from lanescope.core.trace.discovery import RankSource
from lanescope.core.trace.loading import Loading
from lanescope.core.trace.schema import NONE


class Cluster(Joining):
    """All of it is computed at once, so that reading is quick on any thread.

    Tables take the options `step` (a number), `group` (a `Group.name`), `op` (a collective's
    name, or `total`) and, for `rank-summary`, `by` (a key of `strategy`).
    """

    def __init__(
        self,
        digests: Sequence[Digest],
        refusals: Sequence[RefusedError] = (),
        other_jobs: Sequence[Sequence[RankSource]] = (),
    ) -> None:
        """`digests` are in rank order."""
        super().__init__(digests)
        # What was left out, each with its file and cause.
        self.refusals = list(refusals)
        # Captures that lie among the ranks but are not of this job. Each can be gathered alone.
        self.other_jobs = list(other_jobs)
        numbers = np.union1d(self.step_rows["step"], self.ops["step"])
        self.steps: list[int] = numbers[numbers != MISSING].tolist()
        # For `tp`, `dp`, `pp`, `stage`, `host` and so on, where known: the members of each set.
        self.strategy = strategy_of(digests, self.groups)
        stages = np.full(len(digests), NONE)
        for stage, members in enumerate(self.strategy.get(STAGE, ())):
            stages[list(members)] = stage
        # Worst first. `slow_ranks` has one for each member.
        self.slow_ranks, self.slow_links, self.slow_groups = verdict_on(self, stages, self.place)
        self.clocks = clocks_of(self)
        self.coded_texts = Coded.of(self.texts)

    @property
    def world_size(self) -> int:
        """As far as any file tells."""
        told = [each.sizes.get("world", 0) for each in self.digests]
        seen = [rank + 1 for group in self.groups for rank in group.ranks[-1:]]
        return max([*told, *seen, int(self.ranks.max(initial=NONE)) + 1])

    @property
    def waited_for_absent_ns(self) -> int:
        """How long even the last rank to arrive waited, in groups that lack ranks."""
        is_partial = np.array([not each.is_complete for each in self.groups], np.bool_)
        lasts = self.collectives["last"][is_partial[self.collectives["group"]]]
        ops = self.ops[lasts[lasts != NONE]]
        ops = ops[ops["transmitting"] != MISSING]
        return int((ops["end"] - ops["start"] - ops["transmitting"]).sum())

    @property
    def has_step_times(self) -> bool:
        return any((self.step_rows[figure] > 0).any() for figure in FIGURES)

    def require_read(self) -> None:
        """Raises RefusedError if every rank was refused."""
        if self.refusals and not self.digests:
            raise self.refusals[-1]

    def notices(self, translate: Translate = english) -> tuple[str, ...]:
        others = [source.path for job in self.other_jobs for source in job]
        left_out = [translate("cluster.other_jobs", count=len(others), path=x) for x in others[:1]]
        return *(each.text(translate) for each in self.refusals), *left_out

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
        rows = np.flatnonzero(self.digests[member].ops["slice"] == slice_id)
        first = sum(len(each.ops) for each in self.digests[:member])
        return first + int(rows[0]) if len(rows) else None

    def subject(self, member: int) -> Subject:
        """Opens the rank, and indexes it if need be. Raises RefusedError."""
        digest = self.digests[member]
        indexed = Loading([digest.source], Settings().cache_limit_gb).futures[0].result()
        for subject in subjects_of(indexed, indexed.open()):
            if subject.device == digest.device:
                return subject
        raise RefusedError(digest.source.path, "changed_since")

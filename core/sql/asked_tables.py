"""The tables that are not of one rank: of all ranks together, and of operators, graphs and runs."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from lanescope.core.asking.answering import answers, available
from lanescope.core.asking.question import Question
from lanescope.core.cluster.analysis import cluster_tables
from lanescope.core.inputs import Found
from lanescope.core.operator.registry import operator_tables
from lanescope.core.sql.analysis_tables import joined_source
from lanescope.core.sql.cancelling import Cancellation
from lanescope.core.sql.sources import Source


@dataclass(frozen=True)
class _QuestionOfFound(Question):
    """It is about what is open, which may come from several paths."""

    given: Found = field(kw_only=True)

    @cached_property
    def found(self) -> Found:
        return self.given


@dataclass(frozen=True)
class AskedTables:
    # What a refusal names.
    path: Path
    found: Found

    def ids(self, has_devices: bool = False) -> list[str]:
        """Only a digest of each rank would tell which tables of all ranks have data."""
        without_ranks = self._question(self.found._replace(ranks=[]))
        return [*(cluster_tables() if has_devices else ()), *available(without_ranks)]

    def source(self, table_id: str, chip: str | None, cancellation: Cancellation) -> Source | None:
        """None if no table has that id. Raises RefusedError if its data is missing or bad."""
        if not (self.found.ranks and table_id in cluster_tables()) and table_id not in self.ids():
            return None
        chip = chip if table_id in operator_tables() else None
        found = answers(self._question(self.found, chip, cancellation), table_id)
        return joined_source([(None, each.place, each.table) for each in found])

    def _question(
        self, found: Found, chip: str | None = None, cancellation: Cancellation | None = None
    ) -> Question:
        cancel = cancellation.event if cancellation else None
        return _QuestionOfFound(self.path, lambda _: [], chip=chip, cancel=cancel, given=found)

"""The console's slow work. Only worker threads call it, so only they import DuckDB."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from lanescope.core.analysis.subject import Subject
from lanescope.core.errors import CancelledError, RefusedError
from lanescope.core.sql.cancelling import Cancellation
from lanescope.core.tables.table import Table
from lanescope.core.trace.rank_numbers import rank_order
from lanescope.core.trace.view.card import Card
from lanescope.widgets.language import tr

if TYPE_CHECKING:
    from lanescope.core.sql.database import Database
    from lanescope.core.sql.examples import Example

# The type of each column; or why the table cannot be had.
Described = dict[str, str] | str


class Contents(NamedTuple):
    # What each table is, by its name.
    tables: dict[str, str]
    examples: list["Example"]


class Engine:
    def __init__(self, cards: Iterable[Card]) -> None:
        ranks = {card.trace: Subject(card.indexed, card.trace) for card in cards}.values()
        self.ranks = sorted(ranks, key=lambda each: rank_order(each.trace.rank))

    @cached_property
    def _database(self) -> "Database":
        from lanescope.core.sql.database import Database

        return Database(self.ranks)

    def contents(self) -> Contents:
        from lanescope.core.sql.examples import examples_for
        from lanescope.core.sql.trace_views import VIEWS

        platform, analyses = self.ranks[0].platform, self._database.analyses()
        tables = {name: tr(f"sql.view.{name}") for name in VIEWS}
        tables |= {name: each.text("title", platform, tr) for name, each in analyses.items()}
        return Contents(tables, examples_for(self._database))

    def describe(self, name: str) -> Described:
        try:
            source = self._database.source(name, translate=tr)
        except RefusedError as refusal:
            return refusal.text(tr)
        assert source
        return {column: kind.type for column, kind in source.columns.items()}

    def run(self, text: str, cancellation: Cancellation) -> Table | str:
        """The result, or why there is none."""
        from lanescope.core.sql.connection import QueryError
        from lanescope.core.sql.query import Query
        from lanescope.core.sql.results import result_table

        try:
            return result_table(Query(self._database, text, cancellation, tr), tr)
        except QueryError as error:
            return str(error)
        except RefusedError as refusal:
            return refusal.text(tr)
        except CancelledError:
            return tr("sql.cancelled")

"""The console's slow work. Only worker threads call it, so only they import DuckDB."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from lanescope.core.analysis.subject import Subject
from lanescope.core.errors import CancelledError, RefusedError
from lanescope.core.inputs import Found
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
# The result, or why there is none.
Outcome = Table | RefusedError | str


def refusal_text(refusal: RefusedError) -> str:
    return tr("sql.choose_chip") if refusal.code == "no_chip" else refusal.text(tr)


class Contents(NamedTuple):
    # What each table is, by its name.
    tables: dict[str, str]
    examples: list["Example"]


class Engine:
    def __init__(self, cards: Iterable[Card], found: Found, chip: str | None) -> None:
        self.found, self._chip = found, chip
        ranks = {card.trace: Subject(card.indexed, card.trace) for card in cards}.values()
        self.ranks = sorted(ranks, key=lambda each: rank_order(each.trace.rank))

    @cached_property
    def _database(self) -> "Database":
        from lanescope.core.sql.asked_tables import AskedTables
        from lanescope.core.sql.database import Database

        first = next((each.path for kind in self.found for each in kind), Path())
        return Database(self.ranks, AskedTables(first, self.found), self._chip)

    def contents(self) -> Contents:
        from lanescope.core.sql.examples import examples_for

        return Contents(self._database.titles(tr), examples_for(self._database))

    def describe(self, name: str) -> Described:
        try:
            source = self._database.source(name, Cancellation(), tr)
        except RefusedError as refusal:
            return refusal_text(refusal)
        assert source
        return {column: kind.type for column, kind in source.columns.items()}

    def run(self, text: str, cancellation: Cancellation) -> Outcome:
        from lanescope.core.sql.connection import QueryError
        from lanescope.core.sql.query import Query
        from lanescope.core.sql.results import result_table

        try:
            return result_table(Query(self._database, text, cancellation, tr), tr)
        except QueryError as error:
            return str(error)
        except RefusedError as refusal:
            return refusal
        except CancelledError:
            return tr("sql.cancelled")

"""One profile's search: its query, its matches, and the place among them."""

import re
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from lanescope.core.errors import CancelledError
from lanescope.core.tables.slice_rows import SliceRows
from lanescope.core.trace.search import Query, Search, SearchError
from lanescope.core.trace.view.area import Area, SliceGroup, confined
from lanescope.core.trace.view.card import Card
from lanescope.widgets.jobs import Job
from lanescope.widgets.selection import Selection


class SearchResults(QObject):
    # The matches changed; and only the place among them did.
    changed = Signal()
    stepped = Signal()
    # The query was set from elsewhere than the search field.
    asked = Signal()

    def __init__(self, selection: Selection, parent: QObject) -> None:
        super().__init__(parent)
        self.query = Query("")
        self.hides_others = False
        self.rows: SliceRows | None = None
        self.position: int | None = None
        # The text key of why the search failed.
        self.problem: str | None = None
        self._selection = selection
        self._cards: list[Card] = []
        self._running: Search | None = None
        self._steps_owed = 0
        self._searching, self._stepping = Job(self), Job(self)
        selection.scope_changed.connect(self._rescope)

    @property
    def total(self) -> int:
        return len(self.rows) if self.rows else 0

    @property
    def is_running(self) -> bool:
        return self._running is not None

    def set_cards(self, cards: list[Card]) -> None:
        self._cards = [card for card in cards if card is card.siblings[0]]
        if self.query.text:
            if self._stepping.is_busy:  # searching again would lose the jump that is on its way
                self._steps_owed = (self.position or 0) + 1
            self.run()

    def change(self, **fields: object) -> None:
        query = replace(self.query, **fields)  # type: ignore[arg-type]
        if query != self.query:
            self.query, self._steps_owed = query, 0
            self.run()

    def go_to_name(self, name: str) -> None:
        self.change(**vars(Query(name, whole_name=True)))
        self.asked.emit()
        self.step(1)

    def stop(self) -> None:
        self._searching.cancel()
        self._stepping.cancel()
        if self._running:
            self._running.cancel()
            self._running = None

    def run(self) -> None:
        self.stop()
        try:
            is_wanted = self.query.text and self.query.pattern
        except (re.error, OverflowError, RecursionError):
            self._show("search.bad_pattern")
            return
        if not is_wanted:
            self._show(None)
            return
        self.problem = None
        search = self._running = Search(self.query)
        cards, scope = self._cards, self._selection.scope
        self._searching.start(lambda: _find(search, cards, scope), self._show)
        self.stepped.emit()

    def step(self, steps: int) -> None:
        """Without a match yet, it waits for one: the search, or a rank, may be on its way."""
        self._steps_owed = steps if self.is_running or not self.total else 0
        if not self._steps_owed:
            before = (-1 if steps > 0 else 0) if self.position is None else self.position
            self.go_to((before + steps) % self.total)

    def go_to(self, position: int) -> None:
        if (rows := self.rows) and 0 <= position < len(rows):
            self.position = position
            reveal = self._selection.reveal
            self._stepping.start(lambda: rows.slice_at(position), lambda found: reveal(*found))
        self.stepped.emit()

    def _rescope(self) -> None:
        self._steps_owed = 0
        self.run()

    def _show(self, outcome: SliceRows | str | None) -> None:
        self._running = self.position = None
        self.rows = outcome if isinstance(outcome, SliceRows) else None
        self.problem = outcome if isinstance(outcome, str) else None
        self.changed.emit()
        if self._steps_owed:
            self.step(self._steps_owed)


def _find(search: Search, cards: list[Card], scope: Area | None) -> SliceRows | str | None:
    try:
        found = search.run([card.trace for card in cards])
    except CancelledError:
        return None
    except SearchError as error:
        return error.args[0]
    groups = list(map(SliceGroup, cards, found))
    return SliceRows(confined(groups, scope) if scope else groups)

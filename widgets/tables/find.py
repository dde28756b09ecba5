"""Find: every match of the search, in a table."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox

from lanescope.core.tables.slice_rows import SliceRows
from lanescope.core.tables.table import Table
from lanescope.core.trace.rank_numbers import rank_title
from lanescope.core.trace.view.area import SliceGroup
from lanescope.core.trace.view.card import Card
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.panel import Panel, Wiring
from lanescope.widgets.plain import shortened
from lanescope.widgets.tables.view import TableView
from lanescope.widgets.timeline.ruler import time_filter
from lanescope.widgets.timeline.state import TimelineState

_COLUMNS = ("name", "start_ns", "dur_ns", "rank", "lane")


def _title(card: Card) -> str:
    """The matches of a rank with several devices are one group."""
    if card.device is None:
        return card.root.title(tr)
    return rank_title(card.indexed.source.path, card.trace.rank, tr)


def _offer(box: QComboBox, everything: str, choices: list[tuple[str, str]]) -> None:
    """The choice stays if it is still among these texts and their keys."""
    chosen = box.currentData()
    with QSignalBlocker(box):
        box.clear()
        box.addItem(everything)
        for text, key in choices:
            box.addItem(text, key)
        box.setCurrentIndex(max(box.findData(chosen), 0) if chosen else 0)


class FindPanel(Panel):
    def __init__(self) -> None:
        self.table = TableView("find")
        super().__init__(self.table)
        self.hosts, self.ranks = QComboBox(), QComboBox()
        for place, box in enumerate((self.hosts, self.ranks)):
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
            self.table.controls.insertWidget(place, box)
        self._groups: list[SliceGroup] = []
        self._rows: SliceRows | None = None
        self._job = Job(self)
        self.hosts.currentIndexChanged.connect(self._list_ranks)
        self.ranks.currentIndexChanged.connect(self._fill)
        self.table.row_chosen.connect(self._reveal)
        follow_appearance(self.refresh)

    def wiring(self, state: TimelineState) -> Wiring:
        return [(state.search.changed, self.refresh), (state.times_changed, self.refresh)]

    def refresh(self) -> None:
        """Sorting millions of matches waits until someone looks."""
        self._job.cancel()
        self._rows = None
        rows = self.state.search.rows if not self.waits_for_sight() and self.state else None
        self._groups = rows.groups if rows else []
        empty = "find.empty" if rows is None else "search.nothing"
        self.table.show_hint(tr("table.working" if rows else empty))
        if rows:
            hosts = list(dict.fromkeys(filter(None, (card.host for card, _ in self._groups))))
            _offer(self.hosts, tr("find.all_hosts"), [(host, host) for host in hosts])
            self.hosts.setVisible(bool(hosts))
            self._list_ranks()

    def _on_host(self) -> list[SliceGroup]:
        host = self.hosts.currentData()
        return [group for group in self._groups if host in (None, group.card.host)]

    def _list_ranks(self) -> None:
        ranks = [
            (f"{shortened(_title(card), 30)} ({len(ids):,})", card.fingerprint)
            for card, ids in self._on_host()
        ]
        _offer(self.ranks, tr("find.all_ranks"), ranks)
        self._fill()

    def _fill(self) -> None:
        if not (state := self.state):
            return
        groups, index = self._on_host(), self.ranks.currentIndex()
        rows, origin = (
            SliceRows(groups[index - 1 : index] if index > 0 else groups),
            state.origin_ns,
        )

        def show(table: Table) -> None:
            self._rows, scope = rows, state.selection.scope
            caption = tr("find.caption", count=f"{table.row_count:,}")
            self.table.show_table(
                table, f"{time_filter(state, scope)}  ·  {caption}" if scope else caption
            )

        self._rows = None
        self._job.start(lambda: rows.table(_COLUMNS, origin, tr), show)

    def _reveal(self, row: int) -> None:
        if self.state and self._rows:
            self.state.selection.reveal(*self._rows.slice_at(row))

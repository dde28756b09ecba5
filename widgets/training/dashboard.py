"""One run at a glance: a card for each kind of thing that it has logged."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QPushButton, QToolButton, QVBoxLayout, QWidget

from lanescope.core.graph.discovery import graphs_of
from lanescope.core.training.run import Run
from lanescope.widgets.icons import icon
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import Bar, fill_column
from lanescope.widgets.plain import ElidedLabel, plain_label
from lanescope.widgets.training.dashboard_cards import (
    GraphCard,
    PreviewCard,
    ScalarCard,
    SeriesCard,
)
from lanescope.widgets.training.media.histograms import HistogramView
from lanescope.widgets.training.media.images import ImageView
from lanescope.widgets.training.media.tensors import TensorTable
from lanescope.widgets.training.media.texts import TextView
from lanescope.widgets.training.panel import RunPanel

_CARDS: dict[str, Callable[[], PreviewCard]] = {
    "scalars": ScalarCard,
    "histograms": partial(SeriesCard, "histograms", HistogramView),
    "graph": partial(GraphCard, "graph"),
    "images": partial(SeriesCard, "images", ImageView),
    "tensors": partial(SeriesCard, "tensors", TensorTable),
    "texts": partial(SeriesCard, "texts", TextView),
    "pipeline": partial(GraphCard, "pipeline"),
}
# Any row's count of cards divides it.
_COLUMNS = 12


class _Overview(NamedTuple):
    run: Run
    # Series by tag or graphs by title, for each kind that has any.
    kinds: dict[str, Mapping[str, Any]]
    unread: Sequence[str]


class DashboardPanel(RunPanel[_Overview]):
    def prepare(self, run: Run) -> _Overview:
        logged, graphs = run.logged, graphs_of(run)
        found: dict[str, Mapping[str, Any]] = {
            "graph": {each.title: each for each in graphs if not each.is_pipeline},
            "pipeline": {each.title: each for each in graphs if each.is_pipeline},
        }
        kinds = {kind: found[kind] if kind in found else getattr(logged, kind) for kind in _CARDS}
        present = {kind: items for kind, items in kinds.items() if items}
        return _Overview(run, present, logged.others)

    def build(self) -> QWidget:
        self._run: Run | None = None
        self.cards: dict[str, PreviewCard] = {}
        self.path, self.missing = ElidedLabel("quiet"), ElidedLabel("quiet")
        self.profiler_button = QToolButton()
        self.profiler_button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.empty, self.profiler_link = plain_label("quiet"), QPushButton()
        self.profiler_link.setObjectName("primary")
        self._area, self._nothing = QWidget(), QWidget()
        self._grid = QGridLayout(self._area)
        self._grid.setContentsMargins(6, 6, 6, 6)
        self._grid.setSpacing(6)
        column = QVBoxLayout(self._nothing)
        column.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self.empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.empty.setWordWrap(True)
        column.addWidget(self.empty)
        column.addWidget(self.profiler_link, alignment=Qt.AlignmentFlag.AlignHCenter)
        for button in (self.profiler_button, self.profiler_link):
            button.clicked.connect(lambda: self._open("step_profile"))
        bar, middle = (
            Bar(self.path, self.missing, self.profiler_button),
            (self._area, self._nothing),
        )
        bar.row.setSpacing(16)
        return fill_column(QWidget(), bar, *middle, stretched=middle)

    def present(self, prepared: _Overview) -> None:
        run, kinds, unread = prepared
        if run is not self._run:
            for card in self.cards.values():
                card.forget()
        self._run, has_profile = run, bool(run.source.profilers)
        self.path.setText(tr("dashboard.path", path=run.source.path))
        missing = [tr(f"dashboard.card.{kind}") for kind in _CARDS if kind not in kinds]
        listed = tr("dashboard.separator").join
        remarks = [tr("dashboard.not_logged", kinds=listed(missing))] * bool(missing and kinds)
        remarks += [tr("logs.others", plugins=listed(unread))] * bool(unread)
        self.missing.setText(" · ".join(remarks))
        self.missing.setVisible(bool(remarks))
        self.profiler_button.setIcon(icon("flame"))
        self.profiler_button.setText(tr("dock.step_profile"))
        self.profiler_button.setEnabled(has_profile)
        self.profiler_button.setToolTip(
            tr("runs.profiler_tip" if has_profile else "runs.no_profiler")
        )
        self.empty.setText(tr("dashboard.only_profile" if has_profile else "dashboard.empty"))
        self.profiler_link.setText(tr("dashboard.open_profiler"))
        self.profiler_link.setVisible(has_profile)
        self._nothing.setVisible(not kinds)
        self._area.setVisible(bool(kinds))
        if list(kinds) != list(self.cards):
            self._arrange(list(kinds))
        for kind, items in kinds.items():
            self.cards[kind].show_items(items)
        # Only now, since their readers would slow down the making of the others.
        for card in self.cards.values():
            card.show_chosen()

    def _arrange(self, kinds: list[str]) -> None:
        """Two rows, each filled whatever its count of cards."""
        old = self.cards
        for card in old.values():
            self._grid.removeWidget(card)
        self.cards = {
            kind: old.pop(kind) if kind in old else self._new_card(kind) for kind in kinds
        }
        for card in old.values():
            card.hide()
            card.deleteLater()
        upper = len(kinds) if len(kinds) < 3 else len(kinds) // 2
        for row, members in enumerate((kinds[:upper], kinds[upper:])):
            self._grid.setRowStretch(row, bool(members))
            for place, kind in enumerate(members):
                span = _COLUMNS // len(members)
                self._grid.addWidget(self.cards[kind], row, place * span, 1, span)
        for column in range(_COLUMNS):
            self._grid.setColumnStretch(column, 1)

    def _new_card(self, kind: str) -> PreviewCard:
        card = _CARDS[kind]()
        card.opened.connect(partial(self._open, kind))
        return card

    def _open(self, page: str) -> None:
        if isinstance(card := self.cards.get(page), GraphCard):
            self.state.graph_wanted.emit(card.source)
        else:
            self.state.page_wanted.emit(self._run, page)

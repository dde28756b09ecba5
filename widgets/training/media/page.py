"""What the pages of images, text, histograms and tensors share: a card for each chosen tag."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, Generic, TypeVar
from weakref import WeakKeyDictionary

from PySide6.QtWidgets import QSplitter, QWidget

from lanescope.core.training.model import Payloads
from lanescope.core.training.run import Run
from lanescope.widgets.layouts import Bar, fill_column
from lanescope.widgets.training.card_grid import Card, CardGrid
from lanescope.widgets.training.media.view import Choices, View
from lanescope.widgets.training.panel import RunPanel
from lanescope.widgets.training.tag_list import TagList

V = TypeVar("V", bound=View)
_Tags = Mapping[str, Payloads[Any]]


class MediaCard(Card, Generic[V]):
    def __init__(self, tag: str, view: V) -> None:
        super().__init__(tag)
        self.view = view
        self.fill(view, buttons=view.buttons(tag))


class MediaPanel(RunPanel[tuple[Run, _Tags]], Generic[V]):
    # Which of `Logged`.
    kind: str
    per_page, columns = 6, 3

    def make_view(self, choices: Choices) -> V:
        raise NotImplementedError

    def make_controls(self) -> Sequence[QWidget]:
        """Those that all its cards follow."""
        return ()

    def configure(self, view: V) -> None:
        """Tells a view what the controls say."""

    @property
    def views(self) -> dict[str, V]:
        return {tag: card.view for tag, card in self.grid.cards.items()}

    def prepare(self, run: Run) -> tuple[Run, _Tags] | None:
        tags = getattr(run.logged, self.kind)
        return (run, tags) if tags else None

    def build(self) -> QWidget:
        self._run: Run | None = None
        self._series: _Tags = {}
        self._choices: WeakKeyDictionary[Run, defaultdict[str, Choices]] = WeakKeyDictionary()
        self.tags, self.grid = TagList(), CardGrid(self._make_card, self.per_page, self.columns)
        bar, controls = Bar(), self.make_controls()
        for control in controls:
            bar.row.addWidget(control)
        bar.row.setSpacing(16)
        bar.row.addStretch()
        rows = [bar] * bool(controls)
        splitter = QSplitter(childrenCollapsible=False)
        splitter.addWidget(self.tags)
        splitter.addWidget(fill_column(QWidget(), *rows, self.grid, stretched=(self.grid,)))
        splitter.setStretchFactor(1, 1)
        splitter.setSizes([self.tags.sizeHint().width(), 1])
        self.tags.changed.connect(self._show_chosen)
        self.grid.page.valueChanged.connect(self._feed)
        self.grid.enlarged.connect(self.tags.setHidden)
        return splitter

    def present(self, prepared: tuple[Run, _Tags]) -> None:
        if prepared[0] is not self._run:
            self.grid.clear()
        self._run, self._series = prepared
        self.tags.show_names(list(self._series))
        self._show_chosen()

    def reconfigure(self) -> None:
        for view in self.views.values():
            self.configure(view)

    def _show_chosen(self) -> None:
        self.grid.show_names(self.tags.chosen)
        self._feed()

    def _feed(self) -> None:
        """After all cards are made, which their readers would slow down."""
        for tag, view in self.views.items():
            view.show_series(self._series[tag])

    def _make_card(self, tag: str) -> MediaCard[V]:
        assert self._run
        view = self.make_view(self._choices.setdefault(self._run, defaultdict(Choices))[tag])
        self.configure(view)
        return MediaCard(tag, view)

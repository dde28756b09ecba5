"""Cards in pages. Only those of the page in sight exist, and one can fill the page."""

from collections.abc import Callable, Sequence
from math import ceil, sqrt
from typing import Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.icon_button import IconButton
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import Bar, fill_column
from lanescope.widgets.plain import ElidedLabel, hint_label, plain_label


class Card(QFrame):
    """A title and buttons above a content. Call `fill` once."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName("chart_card")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.name, self.title = name, ElidedLabel("strong")
        self.title.setText(name)
        self.full_screen = IconButton("full_screen", "cards.full_screen", is_checkable=True)

    def fill(self, *rows: QWidget, buttons: Sequence[QWidget] = ()) -> None:
        """The first row takes the spare room."""
        heading = Bar(self.title, *buttons, self.full_screen)
        heading.setObjectName("")
        heading.row.setSpacing(0)
        fill_column(self, heading, *rows, stretched=rows[:1])


C = TypeVar("C", bound=Card)


class CardGrid(QWidget, Generic[C]):
    # A card now fills the page, or no longer does.
    enlarged = Signal(bool)

    def __init__(self, make_card: Callable[[str], C], per_page: int = 6, columns: int = 3) -> None:
        super().__init__()
        self._make_card, self._per_page, self._columns = make_card, per_page, columns
        self._names: Sequence[str] = ()
        # Those of this page, by name.
        self.cards: dict[str, C] = {}
        # The key of what it says when there is no card.
        self.empty_text = "cards.none"
        self.hint, self._area = hint_label(), QWidget()
        self._grid = QGridLayout(self._area)
        self._grid.setContentsMargins(6, 6, 6, 6)
        self._grid.setSpacing(6)

        self.page = QSpinBox(minimum=1, maximum=1)
        self.page.setKeyboardTracking(False)
        self.page.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.page.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.previous, self.next = (
            IconButton("left", "cards.previous"),
            IconButton("right", "cards.next"),
        )
        self._pager, self._page_count = QWidget(), plain_label("quiet")
        row = QHBoxLayout(self._pager)
        row.setContentsMargins(0, 0, 0, 4)
        row.setAlignment(Qt.AlignmentFlag.AlignCenter)
        for widget in (self.previous, self.page, self._page_count, self.next):
            row.addWidget(widget)
        fill_column(self, self.hint, self._area, self._pager, stretched=(self.hint, self._area))

        self.previous.clicked.connect(self.page.stepDown)
        self.next.clicked.connect(self.page.stepUp)
        self.page.valueChanged.connect(self._show_page)
        self._escape = QShortcut(QKeySequence("Escape"), self, self._shrink)
        self._escape.setEnabled(False)
        follow_appearance(self._arrange)

    def show_names(self, names: Sequence[str]) -> None:
        """The page stays, and so do the cards that are still on it."""
        self._names = names
        self.page.setMaximum(max(ceil(len(names) / self._per_page), 1))
        self._show_page()

    def clear(self) -> None:
        """So that every card is made anew, as for another run."""
        self.show_names(())

    def _show_page(self) -> None:
        first = (self.page.value() - 1) * self._per_page
        names, old = self._names[first : first + self._per_page], self.cards
        self.cards = {name: old.pop(name, None) or self._new_card(name) for name in names}
        for card in old.values():
            self._grid.removeWidget(card)
            card.hide()
            card.deleteLater()
        self._arrange()

    def _new_card(self, name: str) -> C:
        card = self._make_card(name)
        card.full_screen.toggled.connect(self._arrange)
        return card

    def _shrink(self) -> None:
        for card in self.cards.values():
            card.full_screen.setChecked(False)

    def _arrange(self) -> None:
        cards, pages = list(self.cards.values()), self.page.maximum()
        large = [card for card in cards if card.full_screen.isChecked()]
        shown = large or cards
        # A short last page keeps the shape of the others.
        places = self._per_page if pages > 1 and not large else max(len(shown), 1)
        columns = min(ceil(sqrt(places)), self._columns)
        rows = ceil(places / columns)
        for card in cards:
            self._grid.removeWidget(card)
        for index, card in enumerate(shown):
            self._grid.addWidget(card, *divmod(index, columns))
        for card in cards:
            card.setVisible(card in shown)
        for index in range(self._per_page):
            self._grid.setRowStretch(index, index < rows)
            self._grid.setColumnStretch(index, index < columns)
        self.hint.setText(tr(self.empty_text))
        self.hint.setVisible(not cards)
        self._area.setVisible(bool(cards))
        self._pager.setVisible(pages > 1 and not large)
        self._page_count.setText(f"/ {pages:,}")
        self.previous.setEnabled(self.page.value() > 1)
        self.next.setEnabled(self.page.value() < pages)
        if self._escape.isEnabled() != bool(large):
            self._escape.setEnabled(bool(large))
            self.enlarged.emit(bool(large))

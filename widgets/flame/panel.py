"""Flame Graph: the selection's slices, merged by their path of names."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QButtonGroup, QLineEdit, QToolButton, QWidget

from lanescope.core.flame.call_tree import CallTree
from lanescope.core.flame.layout import Layout, Outlook, lay_out
from lanescope.core.flame.matches import Matches, find_matches
from lanescope.core.tables.table import Link
from lanescope.core.trace.model import Slice
from lanescope.core.trace.view.card import Card
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.charts.picture_button import PictureButton
from lanescope.widgets.compare.state import comparison_of
from lanescope.widgets.compare.switch import CompareSwitch
from lanescope.widgets.flame.canvas import FlameCanvas
from lanescope.widgets.flame.painting import NARROWEST_FRAME, PICTURE_ROWS, Flame
from lanescope.widgets.flame.source import Chosen, Source, source_of
from lanescope.widgets.flame.wording import compared_caption, share_text
from lanescope.widgets.icons import icon
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import Bar, fill_column
from lanescope.widgets.panel import Panel, Wiring
from lanescope.widgets.picture_saving import save_in_background
from lanescope.widgets.plain import ElidedLabel, paragraphs, plain_label
from lanescope.widgets.timeline.state import TimelineState

_SEARCH_WIDTH = 170


class FlamePanel(Panel):
    follows_area = True

    def __init__(self) -> None:
        content = QWidget()
        super().__init__(content)
        self.canvas, self.caption = FlameCanvas(), ElidedLabel("quiet")
        self.search, self.found = QLineEdit(clearButtonEnabled=True), plain_label()
        self.search.setMaximumWidth(_SEARCH_WIDTH)
        self.top_down, self.bottom_up, self.reset = (QToolButton() for _ in range(3))
        self.export_button = PictureButton("flame-graph", self._export)
        directions = QButtonGroup(self)
        for button in (self.top_down, self.bottom_up):
            button.setCheckable(True)
            directions.addButton(button)
        self.top_down.setChecked(True)
        buttons = (self.top_down, self.bottom_up, self.reset, self.export_button)
        self.compare_switch = CompareSwitch()
        bar = Bar(self.caption, self.found, self.search, self.compare_switch, *buttons)
        fill_column(content, bar, self.canvas, stretched=(self.canvas,))

        self._outlook = Outlook()
        # The selected slice, unless it was selected from here.
        self._chosen: Chosen | None = None
        self._last_selected: Slice | None = None
        self._is_revealing = False
        self._source: Source | None = None
        self._tree: CallTree | None = None
        # People come back to the whole profile, and it takes the longest.
        self._whole: tuple[Source, CallTree] | None = None
        self._layout: Layout | None = None
        self._matches: Matches | None = None
        self._palette: object = None
        self._merging, self._placing, self._searching = Job(self), Job(self), Job(self)

        self.bottom_up.toggled.connect(self._turn)
        self.compare_switch.toggled.connect(self.refresh)
        self.reset.clicked.connect(lambda: self._zoom(()))
        self.search.textChanged.connect(self._find)
        self.canvas.zoom_wanted.connect(self._zoom)
        self.canvas.reveal_wanted.connect(self._reveal)
        self.canvas.width_changed.connect(self._place)
        self.canvas.bottom_reached.connect(self._deepen)
        follow_appearance(self._reword)

    def wiring(self, state: TimelineState) -> Wiring:
        return [
            (state.selection.changed, self._follow_slice),
            (state.selection.area_changed, self.refresh),
            (state.view_changed, self._follow_colours),
            (comparison_of(state).changed, self.refresh),
        ]

    def set_state(self, state: TimelineState | None) -> None:
        self._chosen, self._last_selected = (
            _selected(state),
            state.selection.slice if state else None,
        )
        self._whole = self._palette = None
        self._begin(None)
        super().set_state(state)

    def refresh(self) -> None:
        if not self.state or self.waits_for_sight():
            return
        partners = self.compare_switch.partners(self.state, self.state.cards)
        source = source_of(self.state, self._chosen, partners)
        if not source.is_whole:
            self.compare_switch.hide()
        if source == self._source:
            self._place()
            self._show()
            return
        self._begin(source)
        if self._whole and self._whole[0] == source:
            self._take_tree(self._whole[1])
        elif source.parts:
            self._merging.start(source.tree, self._take_tree)

    def event(self, event: QEvent) -> bool:
        """Esc undoes the search or the zoom before the window may clear the selection."""
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            clears = self.search.text() and (self.search.hasFocus() or not self._outlook.zoom)
            if clears or self._outlook.zoom:
                if event.type() == QEvent.Type.KeyPress:
                    self.search.clear() if clears else self._zoom(())
                event.accept()
                return True
        return super().event(event)

    def _follow_slice(self) -> None:
        """The selection also changes when the same slice's details arrive."""
        if self.state and self.state.selection.slice is not self._last_selected:
            self._last_selected = self.state.selection.slice
            if not self._is_revealing:
                self._chosen = _selected(self.state)
                self.refresh()

    def _follow_colours(self) -> None:
        palette = self.state.cards[0].palette if self.state and self.state.cards else None
        if palette is not self._palette:
            self._palette = palette
            self.canvas.viewport().update()

    def _reveal(self, card: Card, slice_id: int) -> None:
        if self.state and card not in self.state.cards:
            comparison_of(self.state).follow(Link(card.trace, (slice_id,)))
        elif self.state:
            self._is_revealing = True
            self.state.selection.reveal(card, slice_id)
            self._is_revealing = False

    def _begin(self, source: Source | None) -> None:
        for job in (self._merging, self._placing, self._searching):
            job.cancel()
        self._source, self._outlook = source, Outlook(self._outlook.is_bottom_up)
        self._tree = self._layout = self._matches = None
        self._show()

    def _take_tree(self, tree: CallTree) -> None:
        self._tree = tree
        if self._source and self._source.is_whole:
            self._whole = self._source, tree
        self._place()
        self._find()

    def _turn(self, is_bottom_up: bool) -> None:
        self._outlook = Outlook(is_bottom_up)
        self.canvas.verticalScrollBar().setValue(0)
        self._place()
        self._find()

    def _zoom(self, path: tuple[int, ...]) -> None:
        # A path that was clicked before the graph had turned leads nowhere.
        if self._layout and self._layout.outlook.is_bottom_up == self._outlook.is_bottom_up:
            self._outlook = replace(self._outlook, zoom=path)
            self._place()

    def _deepen(self) -> None:
        if self._layout and self._layout.goes_deeper and self._layout.outlook == self._outlook:
            self._outlook = replace(self._outlook, most_rows=2 * self._outlook.most_rows)
            self._place()

    def _place(self) -> None:
        if not self._tree or self.waits_for_sight():
            return
        least_width = NARROWEST_FRAME / max(self.canvas.viewport().width(), 1)
        self._outlook = replace(self._outlook, least_width=least_width)
        self._placing.cancel()
        if not self._layout or self._layout.outlook != self._outlook:
            self._placing.start(partial(lay_out, self._tree, self._outlook), self._take_layout)

    def _take_layout(self, layout: Layout) -> None:
        self._layout = layout
        self._show()

    def _find(self) -> None:
        self._searching.cancel()
        if self._tree and (text := self.search.text()):
            work = partial(find_matches, self._tree, text, self._outlook.is_bottom_up)
            self._searching.start(work, self._take_matches)
        else:
            self._take_matches(None)

    def _take_matches(self, matches: Matches | None) -> None:
        self._matches = matches
        self._show()

    def _show(self) -> None:
        layout, matches = self._layout, self._matches
        if self.state and self._source and layout and layout.rows:
            cards = *self.state.cards, *self._source.baseline
            self.canvas.show_flame(Flame(layout, cards, matches))
        else:
            hint = "flame.empty" if layout or not self._source else "table.working"
            self.canvas.show_flame(None, tr(hint))
        self.caption.setText(
            compared_caption(self._tree, self._source.caption() if self._source else "")
        )
        self.found.setText(_found_text(matches) if matches else "")
        self.reset.setEnabled(bool(layout and layout.outlook.zoom))
        self.export_button.setEnabled(self.canvas.flame is not None)

    def _export(self, path: Path) -> None:
        if not (shown := self.canvas.flame):
            return
        looks = self.canvas.viewport().width(), self.devicePixelRatioF(), self.caption.text()

        def save() -> None:
            layout = shown.layout
            if layout.goes_deeper or len(layout.rows) > PICTURE_ROWS:
                layout = lay_out(layout.tree, replace(layout.outlook, most_rows=PICTURE_ROWS))
            Flame(layout, shown.card_of.values(), shown.matches).save(path, *looks)

        save_in_background(self, path, save)

    def _reword(self) -> None:
        for button, key in ((self.top_down, "top_down"), (self.bottom_up, "bottom_up")):
            button.setText(tr(f"flame.{key}"))
            button.setToolTip(paragraphs(tr(f"flame.{key}_tip")))
        self.reset.setIcon(icon("reset"))
        self.reset.setToolTip(f"{tr('flame.reset')} (Esc)")
        self.search.setPlaceholderText(tr("flame.search"))
        self.found.setToolTip(paragraphs(tr("flame.found_tip")))
        self.caption.tip = tr("flame.caption_tip")
        self._show()
        self.refresh()


def _selected(state: TimelineState | None) -> Chosen | None:
    card, found = (state.selection.card, state.selection.slice) if state else (None, None)
    return (card, found) if card and found else None


def _found_text(matches: Matches) -> str:
    if not matches.name_count:
        return tr("flame.not_found")
    return tr("flame.found", count=f"{matches.name_count:,}", share=share_text(matches.share))

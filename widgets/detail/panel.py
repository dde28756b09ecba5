"""Slice Detail."""

from PySide6.QtCore import QSize

from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.detail.browser import PageBrowser
from lanescope.widgets.detail.content import describe_card, describe_marker, describe_slice
from lanescope.widgets.detail.page import Page
from lanescope.widgets.language import tr
from lanescope.widgets.shortcut_help import GESTURES
from lanescope.widgets.timeline.state import TimelineState


class DetailPanel(PageBrowser):
    def __init__(self) -> None:
        super().__init__()
        self._state: TimelineState | None = None
        follow_appearance(self.refresh)

    def sizeHint(self) -> QSize:
        return QSize(330, 300)

    def set_state(self, state: TimelineState | None) -> None:
        if self._state:
            self._state.selection.changed.disconnect(self.refresh)
            self._state.times_changed.disconnect(self.refresh)
        self._state = state
        if state:
            state.selection.changed.connect(self.refresh)
            state.times_changed.connect(self.refresh)
        self.refresh()

    def subject(self) -> object:
        return self._state and (self._state.selection.card, self._state.selection.slice)

    def describe(self, page: Page) -> None:
        state = self._state
        card, chosen = (state.selection.card, state.selection.slice) if state else (None, None)
        if state and (marker := state.selection.marker):
            describe_marker(page, marker, state.origin_ns)
        elif state and card and chosen:
            describe_slice(page, state.selection, card, chosen, state.origin_ns)
        elif card:
            describe_card(page, card)
        else:
            page.note(tr("detail.empty"))
            page.heading(tr("detail.moving"))
            for gesture in GESTURES:
                page.row(tr(f"gesture.{gesture}"), tr(f"gesture.{gesture}_keys"))
            page.row(tr("action.shortcuts"), "?")

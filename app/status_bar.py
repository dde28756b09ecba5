"""Progress with cancel, what the profile holds, and its import notices."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QProgressBar, QStatusBar, QToolButton

from lanescope.app.workspace import Workspace
from lanescope.core.operator.operator import Operator
from lanescope.core.trace.summary import notice_lines
from lanescope.core.trace.view.card import Card
from lanescope.core.training.log_root import LogRoot
from lanescope.core.training.run import Run
from lanescope.core.units import short_time
from lanescope.widgets.actions import ActionTable
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.icons import icon
from lanescope.widgets.language import tr
from lanescope.widgets.plain import menu_text, plain_label, shortened, tooltip

if TYPE_CHECKING:
    from lanescope.app.workspace import Item

_STEPS = 1000


def _caption(item: "Item") -> str:
    match item:
        case Operator():
            return item.source.title
        case Run():
            return str(item.source.path)
        case LogRoot():
            return tr("explorer.runs", count=f"{len(item.runs):,}")
    return item.title


class StatusBar(QStatusBar):
    notices_wanted = Signal()

    def __init__(self, workspace: Workspace, actions: ActionTable) -> None:
        super().__init__(sizeGripEnabled=False)
        self.setContentsMargins(8, 0, 4, 0)
        self._workspace = workspace
        self._noticed: Card | None = None
        self.label, self.notices = plain_label("quiet"), QToolButton()
        self.progress = QProgressBar(maximum=_STEPS, textVisible=False)
        self.progress.setFixedWidth(220)
        self.cancel = actions.button("cancel_loading")
        self.setMinimumHeight(self.cancel.sizeHint().height() + 6)
        self.tools = [actions.button(f"show_{name}") for name in ("system_view", "flame", "sql")]
        for button in (self.cancel, self.notices, *self.tools):
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        for widget in (self.label, self.progress, self.cancel):
            self.addWidget(widget)
        for button in (self.notices, *self.tools):
            self.addPermanentWidget(button)
        self.notices.clicked.connect(self._show_notices)
        workspace.progressed.connect(self._show_progress)
        workspace.changed.connect(self._refresh)
        workspace.current_changed.connect(self._refresh)
        follow_appearance(self._refresh)

    def _show_progress(self) -> None:
        openings, profile = self._workspace.openings, self._workspace.current
        # Before it shows, since a bar in sight repaints at once.
        if (fraction := self._workspace.fraction) is not None:
            self.progress.setValue(round(fraction * _STEPS))
        self.progress.setVisible(bool(openings))
        self.cancel.setVisible(bool(openings))
        if any(opening.compiling for opening in openings):
            self.label.setText(tr("status.compiling"))
        elif openings:
            name = shortened(next(iter(openings.values())).title, 60)
            self.label.setText(tr("status.opening", name=name))
        elif profile and profile.shown:
            self.label.setText(shortened(_caption(profile.shown), 80))
        elif profile and not profile.timeline.has_timeline:
            self.label.setText(shortened(profile.title, 80))
        elif profile:
            traces = {card.trace for card in profile.timeline.cards}
            span, waiting = short_time(profile.timeline.total_ns), len(profile.timeline.unloaded)
            ranks = f"{len(traces)} / {len(traces) + waiting}" if waiting else len(traces)
            slices = f"{sum(trace.manifest.slices for trace in traces):,}"
            self.label.setText(tr("status.contents", ranks=ranks, slices=slices, span=span))
        else:
            self.label.clear()

    def _refresh(self) -> None:
        self._show_progress()
        current = self._workspace.current
        profile = None if current and current.shown else current
        for button in self.tools:
            button.setVisible(profile is not None)
        found = [
            (is_quiet, line, card)
            for card in (profile.timeline.cards if profile else ())
            for line, is_quiet in notice_lines(card.trace.manifest, tr)
        ]
        found.sort(key=lambda notice: notice[0])
        self.notices.setVisible(bool(found))
        self._noticed = None
        if found:
            is_quiet, first, self._noticed = found[0]
            text = tr("status.notices", count=len(found))
            self.notices.setText(
                text if is_quiet else menu_text(f"{shortened(first, 70)} · {text}")
            )
            self.notices.setIcon(
                icon("info", "quiet_text") if is_quiet else icon("warning", "warning")
            )
            lines = (f"{card.root.title(tr)}: {line}" for _, line, card in found[:12])
            self.notices.setToolTip(tooltip(*lines))

    def _show_notices(self) -> None:
        if self._workspace.current and self._noticed:
            self._workspace.current.timeline.selection.select(self._noticed)
            self.notices_wanted.emit()

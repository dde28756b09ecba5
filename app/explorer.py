"""The list of open profiles, with their ranks, operators, runs and graphs."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QTreeWidget, QTreeWidgetItem

from lanescope.app.baselines import Baselines
from lanescope.app.workspace import Profile, Workspace
from lanescope.core.operator.discovery import distinct_titles
from lanescope.core.operator.operator import Operator
from lanescope.core.text import natural_key
from lanescope.core.trace.discovery import RankSource
from lanescope.core.trace.rank_numbers import rank_order, rank_title
from lanescope.core.trace.summary import notice_lines
from lanescope.core.trace.view.card import Card
from lanescope.core.training.log_root import LogRoot
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.icons import icon
from lanescope.widgets.language import tr
from lanescope.widgets.operator.state import OperatorState
from lanescope.widgets.plain import tooltip
from lanescope.widgets.theme import theme

if TYPE_CHECKING:
    from lanescope.app.workspace import Item


class _Item(QTreeWidgetItem):
    def __init__(self, profile: Profile, text: str, tip: list[str], sign: tuple[str, str]) -> None:
        super().__init__([text])
        self.profile = profile
        # When it becomes current, and when it is clicked.
        self.look: Callable[[], object] | None = None
        self.act: Callable[[], object] | None = None
        self.setToolTip(0, tooltip(*tip, title=text))
        self.setIcon(0, icon(*sign))


class Explorer(QTreeWidget):
    menu_wanted = Signal()

    def __init__(
        self, workspace: Workspace, operators: OperatorState, baselines: Baselines
    ) -> None:
        super().__init__()
        self.setHeaderHidden(True)
        self.setIndentation(12)
        self.setUniformRowHeights(True)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self._workspace, self._operators, self._baselines = workspace, operators, baselines
        self._baseline: Operator | None = None
        self._rows: dict[tuple[Profile, Item | None], _Item] = {}
        operators.changed.connect(self._mark_baseline)
        self.itemPressed.connect(self._choose)
        self.currentItemChanged.connect(self._choose)
        self.itemClicked.connect(self._act)
        self.itemActivated.connect(self._act)
        # Queued: a click can change the list, and its item must outlive the click.
        workspace.changed.connect(self._refresh, Qt.ConnectionType.QueuedConnection)
        baselines.changed.connect(self._refresh, Qt.ConnectionType.QueuedConnection)
        workspace.current_changed.connect(self._mark_current)
        follow_appearance(self._refresh)

    def sizeHint(self) -> QSize:
        return QSize(170, 300)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_wanted.emit()
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions(self.actions())
        menu.popup(event.globalPos())

    def _refresh(self) -> None:
        scroll, current = self.verticalScrollBar().value(), self._workspace.current
        is_new = (current, None) not in self._rows
        sources = [
            each.source for profile in self._workspace.profiles for each in profile.operators
        ]
        titles = iter(distinct_titles(sources))
        with QSignalBlocker(self):
            self._rows = {}
            self.clear()
            for profile in self._workspace.profiles:
                count = len(profile.timeline.cards) + len(profile.items)
                sign = "folder" if count > 1 else "file"
                top = _Item(
                    profile, profile.title, list(map(str, profile.paths[:10])), (sign, "text")
                )
                self._note_baseline(top, None)
                operators = [
                    self._operator_item(profile, each, next(titles)) for each in profile.operators
                ]
                roots = [self._runs_item(profile, root) for root in profile.log_roots]
                graphs = [self._row(profile, g, g.title, g.path, "graph") for g in profile.graphs]
                top.addChildren([*self._children(profile), *operators, *roots, *graphs])
                self.addTopLevelItem(top)
                self._rows[profile, None] = top
            self.expandAll()
        self._mark_current()
        self.verticalScrollBar().setValue(scroll)
        if current and is_new:
            self.scrollToItem(self._rows[current, None], QTreeWidget.ScrollHint.PositionAtTop)

    def _mark_current(self) -> None:
        profile, marked = self._workspace.current, self.currentItem()
        row = self._rows.get((profile, profile.shown)) if profile else None
        # A timeline's row is its profile's, unless one of its ranks is marked.
        is_own = isinstance(marked, _Item) and marked.profile is profile
        if row and (row.profile.shown or not is_own or marked in self._rows.values()):
            with QSignalBlocker(self):
                self.setCurrentItem(row)

    def _row(
        self, profile: Profile, shown: "Item", text: str, path: Path, sign: str, role: str = "text"
    ) -> _Item:
        item = self._rows[profile, shown] = _Item(profile, text, [str(path)], (sign, role))
        item.look = partial(self._workspace.show_item, profile, shown)
        return item

    def _runs_item(self, profile: Profile, root: LogRoot) -> _Item:
        text = tr("explorer.runs", count=f"{len(root.runs):,}")
        item = self._row(profile, root, text, root.paths[0], "table")
        shared = os.path.commonpath([run.source.name for run in root.runs] or [""])
        for run in sorted(root.runs, key=lambda run: natural_key(run.source.name)):
            title = os.path.relpath(run.source.name, shared or ".")
            title = run.source.path.name if title == "." else title
            item.addChild(self._row(profile, run, title, run.source.path, "run"))
        return item

    def _children(self, profile: Profile) -> list[QTreeWidgetItem]:
        timeline = profile.timeline
        items: list[QTreeWidgetItem] = []
        if timeline.unloaded:
            text = tr("explorer.load_all", count=len(timeline.unloaded))
            item = _Item(profile, text, [], ("export", "accent"))
            item.act = partial(timeline.load, list(timeline.unloaded))
            item.setForeground(0, theme().colour("accent"))
            items.append(item)
        coming = (
            each for o, p in self._workspace.openings.items() if p is profile for each in o.sources
        )
        done = profile.known | {refusal.path for refusal in profile.refusals}
        waiting = [*timeline.unloaded, *(source for source in coming if source.path not in done)]
        captures = timeline.capture_names(waiting)
        ranks = [
            (card.trace.rank, _rank_item(self._workspace, profile, card, captures))
            for card in timeline.cards
        ]
        for card, (_, item) in zip(timeline.cards, ranks, strict=True):
            self._note_baseline(item, card.indexed.source)
        ranks += [(source.rank, _waiting_item(profile, source, captures)) for source in waiting]
        items += [item for _, item in sorted(ranks, key=lambda pair: rank_order(pair[0]))]
        for refusal in profile.refusals:
            text, tip = "/".join(refusal.path.parts[-3:]), [str(refusal.path), refusal.cause(tr)]
            items.append(_Item(profile, text, tip, ("warning", "error")))
        return items

    def _operator_item(self, profile: Profile, operator: Operator, title: str) -> _Item:
        source, is_baseline = operator.source, operator is self._baseline
        text = tr("explorer.baseline", title=title) if is_baseline else title
        role = "accent" if is_baseline else "text"
        return self._row(profile, operator, text, source.path, "operator", role)

    def _note_baseline(self, item: _Item, source: RankSource | None) -> None:
        if (item.profile, source) == (self._baselines.profile, self._baselines.source):
            item.setText(0, tr("explorer.baseline", title=item.text(0)))
            item.setForeground(0, theme().colour("accent"))

    def _mark_baseline(self) -> None:
        if self._baseline is not self._operators.baseline:
            self._baseline = self._operators.baseline
            self._refresh()

    def _choose(self, item: QTreeWidgetItem | None) -> None:
        if isinstance(item, _Item):
            if item.look:
                item.look()
            self._workspace.show(item.profile)

    def _act(self, item: QTreeWidgetItem) -> None:
        if isinstance(item, _Item) and item.act:
            item.act()


def _rank_item(
    workspace: Workspace, profile: Profile, card: Card, captures: dict[Path, str]
) -> _Item:
    loud = [line for line, is_quiet in notice_lines(card.trace.manifest, tr) if not is_quiet]
    text, tip = card.title_with_alias(tr), [str(card.indexed.source.path), *loud]
    if not card.alias and (capture := captures[card.indexed.source.path]):
        text += f" · {capture}"
    sign = ("warning", "warning") if loud else ("rank", "text")
    item = _Item(profile, text, [card.host or "", *tip], sign)

    def look() -> None:
        workspace.show_item(profile, None)
        profile.timeline.selection.reveal(card)

    item.look = look
    return item


def _waiting_item(profile: Profile, source: RankSource, captures: dict[Path, str]) -> _Item:
    text = " · ".join(
        filter(None, (rank_title(source.path, source.rank, tr), captures[source.path]))
    )
    item = _Item(profile, text, [str(source.path), tr("explorer.not_loaded")], ("rank", "busy"))
    item.setForeground(0, theme().colour("quiet_text"))

    def reveal(cards: list[Card]) -> None:
        for card in [each for each in cards if each.indexed.source == source][:1]:
            timeline.cards_added.disconnect(reveal)
            QTimer.singleShot(0, timeline, partial(timeline.selection.reveal, card))

    def load() -> None:
        timeline.cards_added.connect(reveal)
        timeline.load([source])

    timeline, item.act = profile.timeline, load
    return item

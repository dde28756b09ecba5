"""The list of open profiles and their ranks."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QTreeWidget, QTreeWidgetItem

from lanescope.app.workspace import Profile, Workspace
from lanescope.core.trace.discovery import RankSource
from lanescope.core.trace.rank_numbers import capture_names, rank_order
from lanescope.core.trace.summary import notice_lines
from lanescope.core.trace.view.card import Card
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.icons import icon
from lanescope.widgets.language import tr
from lanescope.widgets.plain import tooltip
from lanescope.widgets.theme import theme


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
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setHeaderHidden(True)
        self.setIndentation(12)
        self.setUniformRowHeights(True)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self._workspace = workspace
        self.itemPressed.connect(self._choose)
        self.currentItemChanged.connect(self._choose)
        self.itemClicked.connect(self._act)
        self.itemActivated.connect(self._act)
        # Queued: a click can change the list, and its item must outlive the click.
        workspace.changed.connect(self._refresh, Qt.ConnectionType.QueuedConnection)
        follow_appearance(self._refresh)

    def sizeHint(self) -> QSize:
        return QSize(170, 300)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions(self.actions())
        menu.popup(event.globalPos())

    def _refresh(self) -> None:
        scroll = self.verticalScrollBar().value()
        with QSignalBlocker(self):
            self.clear()
            for profile in self._workspace.profiles:
                sign = "folder" if len(profile.timeline.cards) > 1 else "file"
                top = _Item(
                    profile, profile.title, list(map(str, profile.paths[:10])), (sign, "text")
                )
                top.addChildren(self._children(profile))
                self.addTopLevelItem(top)
                top.setExpanded(True)
                if profile is self._workspace.current:
                    self.setCurrentItem(top)
        self.verticalScrollBar().setValue(scroll)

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
        captures = capture_names({c.indexed.source.path: c.trace.rank for c in timeline.cards})
        ranks = [(card.trace.rank, _rank_item(profile, card, captures)) for card in timeline.cards]
        ranks += [(source.rank, _waiting_item(profile, source)) for source in waiting]
        items += [item for _, item in sorted(ranks, key=lambda pair: rank_order(pair[0]))]
        for refusal in profile.refusals:
            text, tip = "/".join(refusal.path.parts[-3:]), [str(refusal.path), refusal.cause(tr)]
            items.append(_Item(profile, text, tip, ("warning", "error")))
        return items

    def _choose(self, item: QTreeWidgetItem | None) -> None:
        if isinstance(item, _Item):
            self._workspace.show(item.profile)
            if item.look:
                item.look()

    def _act(self, item: QTreeWidgetItem) -> None:
        if isinstance(item, _Item) and item.act:
            item.act()


def _rank_item(profile: Profile, card: Card, captures: dict[Path, str]) -> _Item:
    loud = [line for line, is_quiet in notice_lines(card.trace.manifest, tr) if not is_quiet]
    text, tip = card.title_with_alias(tr), [str(card.indexed.source.path), *loud]
    if not card.alias and (capture := captures[card.indexed.source.path]):
        text += f" · {capture}"
    sign = ("warning", "warning") if loud else ("rank", "text")
    item = _Item(profile, text, [card.host or "", *tip], sign)
    item.look = partial(profile.timeline.selection.reveal, card)
    return item


def _waiting_item(profile: Profile, source: RankSource) -> _Item:
    text = source.path.name if source.rank is None else tr("lane.rank", name=source.rank)
    item = _Item(profile, text, [str(source.path), tr("explorer.not_loaded")], ("rank", "busy"))
    item.setForeground(0, theme().colour("quiet_text"))
    item.act = partial(profile.timeline.load, [source])
    return item

"""The list of open profiles and their ranks."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QSizePolicy, QTreeWidget, QTreeWidgetItem

from lanescope.app.workspace import Profile, Workspace
from lanescope.core.trace.summary import notice_lines
from lanescope.core.trace.view.tree import Card
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.icons import icon
from lanescope.widgets.language import tr
from lanescope.widgets.plain import tooltip


class _Item(QTreeWidgetItem):
    def __init__(self, profile: Profile, card: Card | None, text: str, tip: list[str]) -> None:
        super().__init__([text])
        self.profile, self.card = profile, card
        self.setToolTip(0, tooltip(*tip, title=text))


class Explorer(QTreeWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setHeaderHidden(True)
        self.setIndentation(14)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self._workspace = workspace
        self.itemPressed.connect(self._choose)
        self.currentItemChanged.connect(self._choose)
        workspace.changed.connect(self._refresh)
        follow_appearance(self._refresh)

    def sizeHint(self) -> QSize:
        return QSize(170, 300)

    def _refresh(self) -> None:
        with QSignalBlocker(self):
            self.clear()
            for profile in self._workspace.profiles:
                top = _Item(profile, None, profile.title, list(map(str, profile.paths[:10])))
                top.setIcon(0, icon("folder" if len(profile.timeline.cards) > 1 else "file"))
                top.addChildren([_rank_item(profile, card) for card in profile.timeline.cards])
                for refusal in profile.refusals:
                    text = "/".join(refusal.path.parts[-3:])
                    item = _Item(profile, None, text, [str(refusal.path), refusal.cause(tr)])
                    item.setIcon(0, icon("warning", "error"))
                    top.addChild(item)
                self.addTopLevelItem(top)
                top.setExpanded(True)
                if profile is self._workspace.current:
                    self.setCurrentItem(top)

    def _choose(self, item: QTreeWidgetItem | None) -> None:
        if isinstance(item, _Item):
            self._workspace.show(item.profile)
            if item.card:
                item.profile.timeline.selection.reveal(item.card)


def _rank_item(profile: Profile, card: Card) -> _Item:
    loud = [line for line, is_quiet in notice_lines(card.trace.manifest, tr) if not is_quiet]
    item = _Item(profile, card, card.root.title(tr), [str(card.indexed.source.path), *loud])
    item.setIcon(0, icon("warning", "warning") if loud else icon("rank", "quiet_text"))
    return item

"""The list of tables, by group. Those without data are greyed, and say what they need."""

from itertools import groupby

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from lanescope.core.analysis.roles import Platform
from lanescope.widgets.analysis.survey import Offer
from lanescope.widgets.language import tr
from lanescope.widgets.plain import paragraphs
from lanescope.widgets.theme import theme


class Catalog(QListWidget):
    table_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("catalog")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.items_by_id: dict[str, QListWidgetItem] = {}
        self.currentItemChanged.connect(self._choose)

    def offer(self, offers: list[Offer], platform: Platform, chosen: str) -> None:
        scroll, strong = self.verticalScrollBar().value(), self.font()
        strong.setBold(True)
        with QSignalBlocker(self):
            self.clear()
            self.items_by_id = {}
            for group, own in groupby(offers, lambda offer: offer.analysis.group):
                heading = QListWidgetItem(tr(f"group.{group.name.lower()}"), self)
                heading.setFlags(Qt.ItemFlag.NoItemFlags)
                heading.setFont(strong)
                heading.setForeground(theme().colour("quiet_text"))
                for analysis, has_data in own:
                    title, tip = (analysis.text(part, platform, tr) for part in ("title", "tip"))
                    item = self.items_by_id[analysis.id] = QListWidgetItem(f"  {title}", self)
                    item.setToolTip(paragraphs(tip, title=title))
                    if not has_data:
                        item.setForeground(theme().colour("busy"))
            self.doItemsLayout()
            self.verticalScrollBar().setValue(scroll)
            if current := self.items_by_id.get(chosen):
                if not self.viewport().rect().contains(self.visualItemRect(current).center()):
                    self.scrollToItem(current, QListWidget.ScrollHint.PositionAtCenter)
                self.setCurrentItem(current)

    def _choose(self, chosen: QListWidgetItem | None) -> None:
        for table_id, item in self.items_by_id.items():
            if item is chosen:
                self.table_chosen.emit(table_id)

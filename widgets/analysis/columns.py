"""Shares the width among the list of tables, the table, and what lies beside it."""

from PySide6.QtWidgets import QSplitter, QWidget

from lanescope.core.tables.charts import Curves, TopBars
from lanescope.core.tables.table import Table
from lanescope.widgets.analysis.side import SidePane

_LIST_WIDTH = 190
_SIDE_SHARES = {Table: 0.36, TopBars: 0.38, Curves: 0.5}


class Columns(QSplitter):
    def __init__(self, chooser: QWidget, table: QWidget, side: SidePane) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=1)
        self._side, self._list_width, self._shares = side, _LIST_WIDTH, dict(_SIDE_SHARES)
        for index, (widget, stretch) in enumerate(((chooser, 0), (table, 3), (side, 2))):
            self.addWidget(widget)
            self.setStretchFactor(index, stretch)
        side.reshaped.connect(self._share)
        self.splitterMoved.connect(self._remember)

    def _share(self) -> None:
        room = max(self.width() - self._list_width, 1)
        side = round(room * self._shares.get(self._side.kind, 0))
        self.setSizes([self._list_width, room - side, side])

    def _remember(self) -> None:
        self._list_width, table, side = self.sizes()
        if side:
            self._shares[self._side.kind] = side / (table + side)

"""Three short pages for the first use."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QVBoxLayout

from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.graph.legend import EDGES, NODES, Legend
from lanescope.widgets.language import tr
from lanescope.widgets.plain import plain_label

_PAGES = ("moving", "nodes", "edges")


class Guide(QFrame):
    finished = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("guide")
        self._page = 0
        self.title, self.text = plain_label("strong"), plain_label()
        self.text.setWordWrap(True)
        self._legends = {"nodes": Legend(NODES), "edges": Legend(EDGES)}
        self.skip, self.next = QPushButton(), QPushButton()
        self.next.setObjectName("primary")
        buttons, column = QHBoxLayout(), QVBoxLayout(self)
        buttons.addStretch()
        for widget in (self.title, self.text, *self._legends.values()):
            column.addWidget(widget)
        for button in (self.skip, self.next):
            buttons.addWidget(button)
        column.addLayout(buttons)
        self.skip.clicked.connect(self._finish)
        self.next.clicked.connect(self._turn)
        self.hide()
        follow_appearance(self._refresh)

    def begin(self) -> None:
        self._page = 0
        self.show()
        self._refresh()

    def _turn(self) -> None:
        if self._page + 1 < len(_PAGES):
            self._page += 1
            self._refresh()
        else:
            self._finish()

    def _finish(self) -> None:
        self.hide()
        self.finished.emit()

    def _refresh(self) -> None:
        name, is_last = _PAGES[self._page], self._page + 1 == len(_PAGES)
        self.title.setText(f"{self._page + 1}/{len(_PAGES)}  {tr(f'graph.guide.{name}.title')}")
        self.text.setText(tr(f"graph.guide.{name}.text"))
        for page, legend in self._legends.items():
            legend.setVisible(page == name)
        self.skip.setText(tr("graph.guide.skip"))
        self.skip.setVisible(not is_last)
        self.next.setText(tr("graph.guide.done" if is_last else "graph.guide.next"))

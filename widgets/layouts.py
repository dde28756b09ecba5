"""The bar above a panel's content, and the column that holds them."""

from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget


class Bar(QWidget):
    """All have one height, so that neighbours line up. The first widget takes the spare room."""

    def __init__(self, *widgets: QWidget) -> None:
        super().__init__()
        self.setObjectName("toolbar")
        self.setFixedHeight(QLineEdit().sizeHint().height() + 6)
        self.row = QHBoxLayout(self)
        self.row.setSpacing(4)
        self.row.setContentsMargins(6, 2, 4, 2)
        for widget in widgets:
            self.row.addWidget(widget, widget is widgets[0])


def two_rows(left: QWidget, right: QWidget, below: QWidget, top_margin: int) -> QWidget:
    """`left` takes the spare room, and `below` the whole width."""
    owner = QWidget()
    grid = QGridLayout(owner)
    grid.setContentsMargins(8, top_margin, 8, 4)
    grid.setVerticalSpacing(2)
    grid.setColumnStretch(0, 1)
    grid.addWidget(left, 0, 0)
    grid.addWidget(right, 0, 1)
    grid.addWidget(below, 1, 0, 1, 2)
    return owner


def fill_column(owner: QWidget, *widgets: QWidget, stretched: tuple[QWidget, ...]) -> QWidget:
    column = QVBoxLayout(owner)
    column.setSpacing(0)
    column.setContentsMargins(0, 0, 0, 0)
    for widget in widgets:
        column.addWidget(widget, widget in stretched)
    return owner

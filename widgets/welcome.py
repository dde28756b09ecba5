"""What the empty window shows: a drop zone, Open, the demo and recent items."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QPushButton, QVBoxLayout

from lanescope.widgets.actions import ActionTable
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.icons import icon, picture
from lanescope.widgets.language import tr
from lanescope.widgets.plain import menu_text, plain_label, tooltip

_WIDTH, _LOGO_SIDE, _MOST_RECENT = 620, 64, 6
_CENTRE = Qt.AlignmentFlag.AlignCenter


def recent_title(paths: list[Path]) -> str:
    return str(paths[0]) + (f"  (+{len(paths) - 1})" if len(paths) > 1 else "")


class Welcome(QFrame):
    recent_chosen = Signal(list)

    def __init__(self, actions: ActionTable) -> None:
        super().__init__()
        self.setObjectName("welcome")
        self._actions = actions
        self._recent: list[list[Path]] = []
        self._fraction: float | None = None
        self._headline, self._formats = plain_label("headline"), plain_label("quiet")
        self._recent_heading = plain_label("quiet")
        self.buttons = {name: QPushButton() for name in ("open", "open_folder", "demo")}
        self.buttons["open"].setObjectName("primary")
        self.recent_buttons = [QPushButton() for _ in range(_MOST_RECENT)]
        self._zone = self._drop_zone()

        column = QVBoxLayout()
        column.setSpacing(0)
        column.addStretch(2)
        column.addWidget(self._zone)
        column.addSpacing(22)
        column.addWidget(self._recent_heading)
        column.addSpacing(4)
        for index, button in enumerate(self.recent_buttons):
            button.setObjectName("link")
            button.clicked.connect(partial(self._choose, index))
            column.addWidget(button)
        column.addStretch(3)
        row = QHBoxLayout(self)
        row.addStretch()
        row.addLayout(column)
        row.addStretch()
        follow_appearance(self._refresh)

    def set_recent(self, recent: list[list[Path]]) -> None:
        if recent != self._recent:
            self._recent = recent
            self._refresh()

    def set_progress(self, fraction: float | None) -> None:
        """None when nothing is being opened."""
        self._fraction = fraction
        self._show_headline()

    def set_ready_for_drop(self, ready: bool) -> None:
        self._zone.setProperty("ready", ready)
        self._zone.style().polish(self._zone)

    def _drop_zone(self) -> QFrame:
        zone, logo, buttons = QFrame(), QLabel(), QHBoxLayout()
        zone.setObjectName("drop_zone")
        zone.setFixedWidth(_WIDTH)
        pixmap = picture("lanescope", 3 * _LOGO_SIDE)
        pixmap.setDevicePixelRatio(3)
        logo.setPixmap(pixmap)
        self._formats.setWordWrap(True)
        column = QVBoxLayout(zone)
        column.setContentsMargins(36, 36, 36, 36)
        column.setSpacing(14)
        for label in (logo, self._headline, self._formats):
            label.setAlignment(_CENTRE)
            column.addWidget(label)
        buttons.addStretch()
        for name, button in self.buttons.items():
            button.clicked.connect(self._actions[name].trigger)
            buttons.addWidget(button)
        buttons.addStretch()
        column.addSpacing(4)
        column.addLayout(buttons)
        return zone

    def _choose(self, index: int) -> None:
        self.recent_chosen.emit(self._recent[index])

    def _show_headline(self) -> None:
        if self._fraction is None:
            self._headline.setText(tr("welcome.headline"))
        else:
            self._headline.setText(tr("welcome.opening", percent=f"{self._fraction:.0%}"))

    def _refresh(self) -> None:
        self._show_headline()
        self._formats.setText(tr("welcome.formats"))
        self._recent_heading.setText(tr("welcome.recent") if self._recent else "")
        for name, button in self.buttons.items():
            button.setText(tr(f"action.{name}"))
            role = "on_accent" if name == "open" else "text"
            button.setIcon(icon(self._actions.records[name].icon, role))
        for index, button in enumerate(self.recent_buttons):
            button.setVisible(index < len(self._recent))
            if index < len(self._recent):
                title, middle = recent_title(self._recent[index]), Qt.TextElideMode.ElideMiddle
                button.setText(menu_text(self.fontMetrics().elidedText(title, middle, _WIDTH - 40)))
                button.setToolTip(tooltip(*map(str, self._recent[index][:10])))

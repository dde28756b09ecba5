"""Refreshing the runs by hand or on a timer, from the status bar."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QSpinBox, QToolButton, QWidget

from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.icons import icon
from lanescope.widgets.language import tr
from lanescope.widgets.preferences import Preferences
from lanescope.widgets.training.state import TrainingState

_SHORTEST_S, _LONGEST_S = 3, 300


class RefreshBox(QWidget):
    def __init__(self, state: TrainingState, preferences: Preferences) -> None:
        super().__init__()
        self._state, self._preferences = state, preferences
        self.button = QToolButton(autoRaise=True)
        self.button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.switch = QCheckBox()
        self.switch.setChecked(preferences.get("auto_refresh", False))
        self.interval = QSpinBox(minimum=_SHORTEST_S, maximum=_LONGEST_S)
        self.interval.setKeyboardTracking(False)
        seconds = preferences.get("refresh_interval_s", _SHORTEST_S)
        self.interval.setValue(min(max(seconds, _SHORTEST_S), _LONGEST_S))
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for widget in (self.button, self.switch, self.interval):
            row.addWidget(widget)
        self.button.clicked.connect(state.refresh)
        state.refreshing.connect(self._name_button)
        self.switch.toggled.connect(self._choose)
        self.interval.valueChanged.connect(self._choose)
        self._apply()
        follow_appearance(self._describe)

    def _apply(self) -> None:
        self._state.set_auto_refresh(self.interval.value() if self.switch.isChecked() else None)

    def _choose(self) -> None:
        self._apply()
        self._preferences.set(
            auto_refresh=self.switch.isChecked(), refresh_interval_s=self.interval.value()
        )

    def _name_button(self, is_refreshing: bool) -> None:
        self.button.setText(tr("refresh.busy" if is_refreshing else "refresh.now"))

    def _describe(self) -> None:
        self.button.setIcon(icon("refresh"))
        self._name_button(False)
        self.button.setToolTip(tr("refresh.now_tip"))
        self.switch.setText(tr("refresh.auto"))
        self.switch.setToolTip(tr("refresh.auto_tip"))
        self.interval.setSuffix(tr("refresh.seconds"))
        self.interval.setToolTip(tr("refresh.interval"))
        self.interval.setAccessibleName(tr("refresh.interval"))

"""A button whose icon and tooltip follow the theme and the language."""

from PySide6.QtWidgets import QToolButton

from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.icons import icon
from lanescope.widgets.language import tr


class IconButton(QToolButton):
    def __init__(self, icon_name: str, tip_key: str, is_checkable: bool = False) -> None:
        super().__init__()
        self._icon_name, self._tip_key = icon_name, tip_key
        self.setCheckable(is_checkable)
        follow_appearance(self._refresh)

    def _refresh(self) -> None:
        self.setIcon(icon(self._icon_name))
        self.setToolTip(tr(self._tip_key))

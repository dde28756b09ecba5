"""Light and dark themes, as named colour roles."""

from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from lanescope.resources import FOLDER


@dataclass(frozen=True)
class Theme:
    name: str
    window: str
    base: str
    text: str
    quiet_text: str
    border: str
    rule: str
    hover: str
    accent: str
    on_accent: str
    chosen: str
    warning: str
    error: str
    rise: str
    slower: str
    faster: str
    error_ground: str
    card: str
    group: str
    busy: str
    counter: str
    flow: str

    def colour(self, role: str) -> QColor:
        return QColor(getattr(self, role))


LIGHT = Theme(
    name="light",
    window="#f3f4f6",
    base="#ffffff",
    text="#1c2128",
    quiet_text="#626b77",
    border="#d3d7de",
    rule="#e9ebef",
    hover="#e4e7ec",
    accent="#1f68d4",
    on_accent="#ffffff",
    chosen="#d9e7fc",
    warning="#9a5b00",
    error="#b3261e",
    rise="#00705c",
    slower="#b84a00",
    faster="#0a66b0",
    error_ground="#fdeceb",
    card="#dfe5ee",
    group="#f3f5f8",
    busy="#a4acb8",
    counter="#5b9bd5",
    flow="#b0185c",
)
DARK = Theme(
    name="dark",
    window="#24282f",
    base="#1a1d22",
    text="#e3e6eb",
    quiet_text="#9aa3b0",
    border="#3a404a",
    rule="#292d35",
    hover="#343a44",
    accent="#6aa7ff",
    on_accent="#0d1523",
    chosen="#2a4263",
    warning="#f0b95a",
    error="#ff9a91",
    rise="#5fd4bb",
    slower="#ffa15e",
    faster="#6cb8f7",
    error_ground="#472423",
    card="#333b48",
    group="#23272e",
    busy="#69727f",
    counter="#5f9fdb",
    flow="#ff5c9e",
)
THEMES = {theme.name: theme for theme in (LIGHT, DARK)}
_current = [LIGHT]

_Role = QPalette.ColorRole
_ROLES = {
    "window": (_Role.Window, _Role.Button, _Role.AlternateBase, _Role.ToolTipBase),
    "base": (_Role.Base, _Role.Light),
    "text": (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText),
    "quiet_text": (_Role.PlaceholderText,),
    "border": (_Role.Mid, _Role.Dark, _Role.Midlight, _Role.Shadow),
    "accent": (_Role.Highlight, _Role.Link, _Role.LinkVisited, _Role.Accent),
    "on_accent": (_Role.HighlightedText,),
}


def theme() -> Theme:
    return _current[0]


def system_theme() -> str:
    return "dark" if QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else "light"


def set_theme(name: str) -> None:
    chosen = _current[0] = THEMES[name]
    palette = QPalette()
    for colour, roles in _ROLES.items():
        for role in roles:
            palette.setColor(role, chosen.colour(colour))
    for role in _ROLES["text"]:
        palette.setColor(QPalette.ColorGroup.Disabled, role, chosen.colour("busy"))
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    # From one sheet straight to another, Qt restyles each widget once for every ancestor.
    application.setStyleSheet("")
    application.setPalette(palette)
    # The style outlines these in a darker window colour, which a dark window would swallow.
    palette.setColor(_Role.Window, chosen.colour("quiet_text" if chosen is DARK else "window"))
    for class_name in ("QCheckBox", "QRadioButton", "QSlider"):
        application.setPalette(palette, class_name)  # type: ignore[arg-type]
    sheet = (FOLDER / "style.qss").read_text(encoding="utf-8")
    for role_name, value in vars(chosen).items():
        sheet = sheet.replace(f"<{role_name}>", value)
    application.setStyleSheet(sheet)

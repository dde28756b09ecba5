"""The fonts of a graph. They are not hinted, so that text scales with its box."""

from PySide6.QtGui import QFont, QFontMetricsF, QGuiApplication

from lanescope.core.graph.layout.lettering import Font


def graph_font(kind: Font) -> QFont:
    font, (size, is_bold) = QGuiApplication.font(), kind.value
    font.setPixelSize(size)
    font.setBold(is_bold)
    font.setKerning(False)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


def advance(kind: Font, character: str) -> float:
    return QFontMetricsF(graph_font(kind)).horizontalAdvance(character)

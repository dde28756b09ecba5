import json
from xml.etree import ElementTree

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel, QTabBar, QTableView, QTextBrowser, QWidget

from lanescope.core.settings import Settings
from lanescope.widgets.appearance import change_appearance
from lanescope.widgets.charts.picture_button import PictureButton
from lanescope.widgets.jobs import all_idle
from lanescope.widgets.operator.panels import PANELS
from lanescope.widgets.operator.state import OperatorState
from lanescope.widgets.preferences import Preferences
from tests import hot_spots
from tests import operators as op
from tests.operator_files import payloads, stored

NAME = "<img src=x>a&b"


def named_operator(folder):
    text = json.dumps(payloads())
    for word in ("add", "Cube FP", "cube0", "L1", "L1 Read GM", "requests", "slow", "GM/L2", "L2"):
        text = text.replace(f'"{word}"', f'"{NAME}"')
    records = [op.record(int(kind), payload) for kind, payload in json.loads(text).items()]
    lines = hot_spots.lines({NAME: [hot_spots.line(1, [1], **{NAME: [2]})]}, cores=[NAME])
    return stored(folder, *records, lines, hot_spots.stalls(**{NAME: 1}))


def rich_texts(panel):
    yield from (each.toolTip() for each in panel.findChildren(QWidget))
    yield from (each.toHtml() for each in panel.findChildren(QTextBrowser))
    for label in panel.findChildren(QLabel):
        yield label.text() * (label.textFormat() != Qt.TextFormat.PlainText)
    for model in (each.model() for each in panel.findChildren(QTableView)):
        for column in range(model.columnCount()):
            tip = Qt.ItemDataRole.ToolTipRole
            yield model.headerData(column, Qt.Orientation.Horizontal, tip) or ""
            yield model.index(0, column).data(tip) or ""


def test_no_panel_or_picture_takes_a_name_for_markup(qtbot, qapp, tmp_path):
    change_appearance("en", "light")
    state, preferences = OperatorState(qapp), Preferences(Settings(), qapp)
    state.set_baseline(named_operator(tmp_path / "baseline"))
    state.show(named_operator(tmp_path))
    panels = [kind(state, preferences) for kind in PANELS.values() if kind.applies(state.operator)]
    for panel in panels:
        qtbot.addWidget(panel)
        panel.show()
        panel.set_in_sight(True)
        panel.refresh()
    for _ in range(2):  # the panels' work, then their tables'
        QApplication.processEvents()
        qtbot.waitUntil(all_idle)
    drawn = []
    for panel in panels:
        assert not panel.hint.isVisible()
        assert not [text for text in rich_texts(panel) if "<img" in text]
        for tabs in panel.findChildren(QTabBar):
            assert not any("a&b" in tabs.tabText(index) for index in range(tabs.count()))
        for button in panel.findChildren(PictureButton):
            button._export(tmp_path / "a.svg")
            drawn.append(
                NAME in "".join(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())
            )
    assert sum(drawn) == 4
    state.deleteLater()
    preferences.deleteLater()

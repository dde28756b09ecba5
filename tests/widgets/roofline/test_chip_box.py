import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from lanescope.core.roofline.chips import chips
from lanescope.core.settings import Settings
from lanescope.widgets.roofline.chip_box import ChipBox
from tests.user import LEFT


def edit(box, text):
    QTest.mouseClick(box.edit_button, LEFT)
    dialog = QApplication.activeModalWidget()
    dialog.fields["gm_tb_s"].selectAll()
    QTest.keyClicks(dialog.fields["gm_tb_s"], text)
    return {button.text().replace("&", ""): button for button in dialog.findChildren(QPushButton)}


def test_a_choice_holds_only_for_what_it_was_made_for(show, preferences, qtbot):
    box = show(ChipBox(preferences))
    box.offer("Ascend310P3", "first")
    assert (box.chip, box.box.currentIndex(), box.edit_button.isEnabled()) == (None, -1, False)
    with qtbot.waitSignal(box.changed):
        QTest.keyClick(box.box, Qt.Key.Key_Down)
    box.offer("Ascend310P3", "second")
    assert box.chip is None
    box.offer("Ascend910B4", "third")
    assert box.chip.name == box.box.currentText() == "910B4"
    box.offer("Ascend310P3", "first")
    assert box.chip.name == "910B1"


@pytest.mark.parametrize("stored", [{}, 3, {"910B4": [1]}, {"910B4": {"gm_tb_s": "fast"}}])
def test_edits_are_kept_shared_and_reset(show, preferences, qtbot, stored):
    preferences.set(chip_peaks=stored)
    box, other = show(ChipBox(preferences)), show(ChipBox(preferences))
    box.offer("910B4")
    other.offer("910B4")
    assert box.chip == chips()["910B4"]
    with qtbot.waitSignal(other.changed):
        QTest.mouseClick(edit(box, "1.5")["OK"], LEFT)
    assert (other.chip.gm_tb_s, other.box.currentText()) == (1.5, "910B4 (edited)")
    preferences.save_now()
    assert Settings().values["chip_peaks"] == {"910B4": {"gm_tb_s": 1.5}}

    buttons = edit(box, "-2")
    assert not buttons["OK"].isEnabled()
    QTest.mouseClick(buttons["Reset"], LEFT)
    QTest.mouseClick(buttons["OK"], LEFT)
    assert box.chip == other.chip == chips()["910B4"]

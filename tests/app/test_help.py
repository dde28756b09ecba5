"""The manual, the About box, unexpected errors and the files that macOS hands over."""

import re
import threading
from importlib.metadata import version

import pytest
from PySide6.QtCore import Qt, QTimer, QUrl
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox, QPlainTextEdit, QWidget

from lanescope.app.file_events import FileEvents
from lanescope.app.logs import log_file
from lanescope.app.unexpected import reporting_errors
from lanescope.widgets.appearance import change_appearance
from lanescope.widgets.help import about
from lanescope.widgets.help.error_dialog import ErrorDialogs
from lanescope.widgets.help.manual import Manual
from lanescope.widgets.help.pages import DOCS, anchor_of, read_pages


@pytest.fixture
def manual(user):
    user.press("F1")
    return user.window.findChild(Manual)


def title(manual):
    return manual.browser.document().firstBlock().text()


def test_the_manual_opens_once_with_every_page(user, manual):
    user.window.action_table["manual"].trigger()
    assert user.window.findChildren(Manual) == [manual]
    assert manual.contents.count() == len(list(DOCS.glob("*.md")))
    for row, page in enumerate(read_pages()):
        manual.contents.setCurrentRow(row)
        assert title(manual) == page.title
    change_appearance("zh_CN")
    assert "手册" in manual.windowTitle()


def test_f1_works_while_typing_sql(user):
    user.open([{"ph": "X", "name": "step", "pid": 1, "tid": 1, "ts": 1, "dur": 1}])
    user.press("Ctrl+6")
    user.press("F1")
    assert user.window.findChild(Manual)


def test_every_link_of_the_manual_leads_to_something_that_ships():
    pages = {page.path.name: page.text for page in read_pages()}
    for name, text in pages.items():
        for file, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", text):
            assert "/" not in file and (DOCS / (file or name)).is_file(), (name, file)
            if anchor:
                headings = re.findall(r"^#+ (.*)", pages[file or name], re.MULTILINE)
                assert anchor in map(anchor_of, headings), (name, file, anchor)


def test_a_link_goes_to_its_heading(manual):
    manual.browser.anchorClicked.emit(QUrl("inputs.md#damage"))
    assert title(manual) == "Inputs"
    corner = manual.browser.viewport().rect().topLeft()
    assert manual.browser.cursorForPosition(corner).block().text() == "Damage"


def test_search_lists_the_pages_that_match_and_steps_through_them(manual):
    QTest.keyClicks(manual.search, "roofline")
    seen = set()
    for _ in range(sum(page.text.lower().count("roofline") for page in read_pages())):
        seen.add(title(manual))
        QTest.keyClick(manual.search, Qt.Key.Key_Return)
    assert manual.isVisible() and {"Operators", "Architecture"} <= seen
    QTest.keyClicks(manual.search, "zzz")
    assert manual.hint.isVisible()


def test_about_names_the_version_and_the_log_and_shows_the_licences(user, monkeypatch, tmp_path):
    monkeypatch.setattr(about, "NOTICES", tmp_path / "notices.txt")
    about.NOTICES.write_text("<b>A licence</b>")
    user.trigger("about")
    box = user.dialog
    user.click_button("Copy", box)
    copied = QApplication.clipboard().text()
    assert f"Lanescope {version('lanescope')}" in copied and str(log_file()) in copied
    user.click_button("Third-Party Licences", box)
    assert box.findChild(QPlainTextEdit).toPlainText() == "<b>A licence</b>"


@pytest.fixture
def errors(user):
    dialogs = ErrorDialogs(user.window, user.window.messages, log_file())
    return reporting_errors(dialogs.happened.emit)


def boxes(user):
    user.qtbot.wait(30)
    return [box for box in user.window.findChildren(QMessageBox) if box.isVisible()]


def test_errors_show_one_dialog_that_names_the_log(user, errors, caplog):
    with errors:
        QTimer.singleShot(0, lambda: {}["<i>key</i>"])
        QTimer.singleShot(0, lambda: 1 / 0)
        [box] = boxes(user)
    assert "<i>key</i>" in box.text() and str(log_file()) in box.text()
    assert box.textFormat() == Qt.TextFormat.PlainText and "Traceback" not in box.text()
    assert "ZeroDivisionError" in user.message and caplog.text.count("Traceback") == 2
    box.accept()
    user.open([{"ph": "X", "name": "alive", "pid": 1, "tid": 1, "ts": 1, "dur": 1}])
    assert user.find("alive")


def test_an_error_in_painting_does_not_bring_its_dialog_back(user, errors, caplog):
    class Broken(QWidget):
        def paintEvent(self, _):
            raise ValueError("cannot paint")

    with errors:
        broken = Broken(user.window)
        broken.setGeometry(200, 300, 50, 50)
        broken.show()
        [box] = boxes(user)
        box.accept()
        for _ in range(20):
            broken.update()
            user.qtbot.wait(2)
        assert not boxes(user) and "cannot paint" in user.message
        broken.hide()
    assert 1 < len(caplog.records) < 8


def test_an_error_on_another_thread_is_shown(user, errors):
    with errors:
        thread = threading.Thread(target=lambda: 1 / 0)
        thread.start()
        thread.join()
        assert len(boxes(user)) == 1


def test_files_from_the_finder_open_together_and_only_once(qtbot, qapp, tmp_path):
    given, *others = (tmp_path / name for name in ("given.json", "a b.json", "跟踪.json"))
    opened, target = [], QWidget()
    target.installEventFilter(FileEvents(target, opened.append, [given]))
    for path in (given, *others):
        qapp.sendEvent(target, QFileOpenEvent(QUrl.fromLocalFile(path)))
    qtbot.waitUntil(lambda: opened == [others])

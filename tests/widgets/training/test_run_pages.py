import os
import shutil

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QWidget

from lanescope.core.folders import data_folder
from lanescope.widgets.training.panels import ROOT_PAGES
from tests.graphs import mindspore_graph, mindspore_model, mindspore_node
from tests.lineages import pipeline, step, train, user_info, write_lineage
from tests.media_logs import SUMMARY, append, histogram, image, refresh, scalar, show, tensor
from tests.profiler_files import ASCEND, write_profile
from tests.training_logs import summary_name


def write_runs(root, *names):
    """Listed in this order."""
    for age, name in enumerate(names):
        append(root / name, {1: {"loss": scalar(age)}})
        os.utime(root / name / SUMMARY, (1e9 - age,) * 2)


def row_point(page, row):
    return page.view.grid.visualRect(page.view.model.index(row, 1)).center()


def test_the_list_opens_a_run_and_its_profiler(user):
    write_runs(root := user.folder / "root", "a", "b")
    (root / "b/profiler").mkdir()
    (root / "b/profiler/step_trace_raw_0_detail_time.csv").write_text("step_num\n")
    os.utime(root / "a" / SUMMARY, (4e9, 4e9))
    user.drop(root)
    page, state = show(user, "runs"), user.window.training
    assert (page.chosen.source.path.name, page.buttons["step_profile"].isEnabled()) == ("a", False)
    user.click(page.view.grid.viewport(), row_point(page, 1))
    user.click(page.buttons["step_profile"])
    assert state.run.source.path.name == "b"
    assert user.window.training_docks.panels["step_profile"].is_in_sight
    show(user, "runs")
    user.double_click(page.view.grid.viewport(), row_point(page, 0))
    assert state.run.source.path.name == "a"
    show(user, "runs")
    user.click(page.buttons["model_lineage"])
    lineage = user.window.training_docks.panels["model_lineage"]
    assert lineage.is_in_sight
    assert "SummaryCollector" in lineage.hint.text()


def test_the_list_follows_the_folder_and_keeps_its_place(user):
    write_runs(root := user.folder / "root", *(f"run{n}" for n in range(80)))
    user.drop(root)
    page, grid = show(user, "runs"), show(user, "runs").view.grid
    grid.verticalScrollBar().setValue(30)
    user.click(grid.viewport(), row_point(page, 35))
    append(root / "newest", {1: {"loss": scalar(1)}})
    with user.qtbot.waitSignal(user.window.training.runs_changed):
        user.press("F5")
    assert (page.chosen.source.path.name, grid.currentIndex().row()) == ("run35", 36)
    assert grid.verticalScrollBar().value() == 30
    with user.qtbot.assertNotEmitted(user.window.training.changed):
        refresh(user)
    shutil.rmtree(root)
    (button := user.window.refresh_box.button).click()
    assert button.text() == "Refreshing…"
    user.settle()
    assert button.text() == "Refresh"
    assert "No run is left" in page.hint.text()


def test_the_dashboard_grows_with_the_log_and_leads_to_the_pages(user):
    append(folder := user.folder / "run", {})
    user.drop(folder)
    page = show(user, "dashboard", "run")
    assert (page.cards, page.empty.isVisible()) == ({}, True)
    append(folder, {1: {"acc": scalar(1), "loss": scalar(2), "a": image(10), "b": image(20)}})
    refresh(user)
    assert list(page.cards) == ["scalars", "images"]
    assert page.cards["scalars"].switch.currentText() == "loss"
    append(folder, {1: {"sequential/batch_normalization/beta": scalar(1)}})
    refresh(user)
    QTest.keyClick(switch := page.cards["scalars"].switch, Qt.Key.Key_End)
    user.settle()
    assert switch.width() > switch.fontMetrics().horizontalAdvance(switch.currentText())
    QTest.keyClick(page.cards["images"].switch, Qt.Key.Key_Down)
    append(folder, {2: {"0": image(1), "b": image(30), "h": histogram([1, 2]), "t": tensor([1])}})
    graph = mindspore_graph([mindspore_node("1", "Add", "Default/Add-op0")])
    (folder / "ms_output.pb").write_bytes(mindspore_model(graph))
    refresh(user)
    assert page.cards["images"].view.loaded.pixelColor(0, 0).red() == 30
    assert page.cards["graph"].canvas.isVisible()
    for kind in ("scalars", "images", "histograms", "tensors", "graph"):
        show(user, "dashboard", "run")
        user.click(page.cards[kind].open_button)
        assert user.window.training_docks.panels[kind].is_in_sight


def test_every_page_shows_damage_and_only_the_run_on_show(user):
    write_runs(root := user.folder / "root", "a", "b")
    for name, grey in (("a", 10), ("b", 20)):
        append(root / name, {2: {"image": image(grey)}, 3: {"loss": scalar(1)}})
    (log := root / "a" / SUMMARY).write_bytes(log.read_bytes()[:-1] + b"?")
    append(root / "a", {4: {"loss": scalar(1)}})
    user.drop(root)
    for name, grey in (("a", 10), ("b", 20)):
        page = show(user, "dashboard", name)
        assert page.cards["images"].view.loaded.pixelColor(0, 0).red() == grey
        for kind in ("dashboard", "scalars", "images"):
            assert show(user, kind, name).notices.isVisible() == (name == "a")
    assert "damaged records" in show(user, "comparison").notices.text()


def test_a_log_that_is_cut_replaced_or_deleted_while_open(user):
    def write(grey, steps):
        (folder / SUMMARY).unlink(missing_ok=True)
        values = {"a": image(grey), "loss": scalar(grey), "h": histogram([0, grey])}
        append(folder, dict.fromkeys(steps, values))

    folder = user.folder / "root/run"
    write(10, (1, 2, 3))
    write_runs(folder.parent, "other")
    user.drop(folder.parent)
    ridges = show(user, "histograms", "run").views["h"].chart
    view = show(user, "images", "run").views["a"]
    write(20, (1, 2, 3))  # with the same steps and times
    view.slider.setValue(0)
    user.settle()
    assert "replaced" in view.stack.hint.text()
    refresh(user)
    assert view.loaded.pixelColor(0, 0).red() == 20
    write(30, (1, 2, 3))
    refresh(user)
    assert view.loaded.pixelColor(0, 0).red() == 30
    show(user, "histograms", "run")
    assert ridges.ridges.edges[-1] == 30

    os.truncate(folder / SUMMARY, (folder / SUMMARY).stat().st_size // 2)
    refresh(user)
    chart = show(user, "scalars", "run").board.grid.cards["loss"].chart
    assert chart.lines.by_name["loss"].series.values.tolist() == [30]
    shutil.rmtree(folder)
    refresh(user)
    assert not chart.isVisible() or chart.lines.by_name["loss"].series.values.tolist() == [0]


def test_names_stay_text_on_every_page(user):
    name, folder = "<img src=x>&a", user.folder / "root/<img src=x>&a"
    tags = {
        name: scalar(1),
        f"{name}i": image(1),
        f"{name}h": histogram([1]),
        f"{name}t": tensor(1),
    }
    append(folder, {1: tags})
    (folder / summary_name(200)).write_bytes(b"\0" * 99)
    write_lineage(folder, pipeline(step(name)), train(1.0, name), user_info(**{name: name}))
    write_profile(
        folder,
        {key: text.replace("M", name) for key, text in ASCEND.items() if "display" not in key},
    )
    write_runs(folder.parent, "other")
    user.drop(folder.parent)
    for page in (
        *ROOT_PAGES,
        "dashboard",
        "scalars",
        "images",
        "histograms",
        "tensors",
        "step_profile",
    ):
        panel = show(user, page, None if page in ROOT_PAGES else name)
        panel.repaint()
        for widget in panel.findChildren(QWidget):
            assert "<img" not in widget.toolTip()
            if isinstance(widget, QLabel) and "<img" in widget.text():
                assert widget.textFormat() == Qt.TextFormat.PlainText
    assert name in panel.sections["overview"].advice.toPlainText()


def test_auto_refresh_follows_a_log_and_is_remembered(new_user):
    user = new_user()
    append(folder := user.folder / "run", {1: {"a": image(10)}})
    user.drop(folder)
    view, box = show(user, "images", "run").views["a"], user.window.refresh_box
    assert (user.window.training.auto_refresh, box.interval.value()) == (None, 3)
    box.interval.setValue(999)
    QTest.keyClick(box.switch, Qt.Key.Key_Space)
    user.window.training.set_auto_refresh(0.02)
    append(folder, {2: {"a": image(20)}})
    user.qtbot.waitUntil(lambda: view.step.text() == "Step 2")
    user.window.close()
    assert new_user().window.training.auto_refresh == 300


def test_notes_outlast_the_window_and_trouble_is_reported(new_user):
    user = new_user()
    write_runs(root := user.folder / "root", "a", "b")
    data_folder().mkdir(exist_ok=True)
    (data_folder() / "runs.json").write_text("{")
    user.drop(root)
    assert "runs.unreadable" in user.message
    (obstacle := data_folder() / "runs.lock").mkdir()
    state = user.window.training
    with user.qtbot.waitSignal(state.warned) as warning:
        state.notes.set(state.root.runs[1], "remark", "best")
    assert "runs.json" in warning.args[0]()
    state.show(None, None)
    user.settle()
    obstacle.rmdir()
    user.window.close()

    user = new_user()
    user.drop(root.rename(user.folder / "moved"))
    state = user.window.training
    assert [state.notes.get(run, "remark", "") for run in state.root.runs] == ["", "best"]

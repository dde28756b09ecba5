import json
import math
import struct
import zlib

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from lanescope.core.demo.runs.media import png
from lanescope.widgets.appearance import change_appearance
from tests.media_logs import TENSORBOARD, append, histogram, image, refresh, show, tensor, text


def opened(user, page, steps, **options):
    append(user.folder / "run", steps, **options)
    user.drop(user.folder / "run")
    return show(user, page, "run")


def press(user, widget, key):
    QTest.keyClick(widget, getattr(Qt.Key, f"Key_{key}"))
    user.settle()


def grey(view):
    picture = view.picture.grab().toImage()
    return picture.pixelColor(picture.rect().center()).red()


def cells(table):
    model = table.grid.model()
    rows, columns = range(model.rowCount()), range(model.columnCount())
    return [[model.index(row, column).data() for column in columns] for row in rows]


def type_slice(user, table, typed):
    table.field.selectAll()
    QTest.keyClicks(table.field, typed)
    press(user, table.field, "Return")


def test_images_are_saved_though_their_card_has_gone(user):
    page = opened(user, "images", {1: {"a": image(10)}})
    paths = [user.folder / f"{number}.png" for number in range(3)]
    for path in (*paths, user.folder / "absent" / "a.png"):
        page.views["a"].save(path)
    page.tags.tick(["a"], False)
    user.qtbot.waitUntil(lambda: all(path.exists() for path in paths))
    user.qtbot.waitUntil(lambda: QApplication.activeModalWidget() is not None)
    assert "absent" in user.dialog.text()
    user.dialog.close()


def test_an_image_follows_its_slider_the_tones_and_the_log(user):
    page = opened(user, "images", {step: {"a": image(step * 10)} for step in (1, 5, 10)})
    view = page.views["a"]
    assert (view.step.text(), grey(view)) == ("Step 10", 100)
    append(user.folder / "run", {12: {"a": image(120)}})
    refresh(user)
    assert (view.step.text(), grey(view)) == ("Step 12", 120)
    press(user, view.slider, "Left")
    append(user.folder / "run", {7: {"a": image(70)}, 20: {"a": image(200)}})
    refresh(user)
    assert (view.step.text(), grey(view)) == ("Step 10", 100)

    press(user, page.brightness.slider, "End")
    assert grey(view) == 200
    view.save(user.folder / "saved.png")
    press(user, page.contrast.slider, "Home")
    assert grey(view) == 128
    saved = QImage(str(user.folder / "saved.png"))
    assert (saved.size().toTuple(), saved.pixelColor(0, 0).red()) == ((12, 8), 200)
    for control in (page.brightness, page.contrast):
        user.click(control.reset)
    assert grey(view) == 100

    user.click(view.actual_size)
    for is_ticked in (False, True):
        page.tags.tick(["a"], is_ticked)
    user.settle()
    view = page.views["a"]
    assert (view.step.text(), view.picture.minimumSize().toTuple()) == ("Step 10", (12, 8))


def test_a_bad_image_or_tensor_costs_its_own_card(user):
    sound = png(np.zeros((8, 12, 3), np.uint8))
    header = b"IHDR" + struct.pack(">II", 30_000, 30_000) + sound[24:29]
    bomb = sound[:12] + header + struct.pack(">I", zlib.crc32(header)) + sound[33:]
    images = {"bomb": bomb, "cut": sound[:45], "svg": b"<svg width='4' height='4'/>", "sound": 90}
    views = opened(user, "images", {1: {tag: image(each) for tag, each in images.items()}}).views
    assert "30,000 × 30,000" in views["bomb"].stack.hint.text()
    assert all("damaged" in views[tag].stack.hint.text() for tag in ("cut", "svg"))
    assert grey(views["sound"]) == 90

    short = tensor([1, 2]).replace(b"\x08\x02\x10", b"\x08\x03\x10")
    append(user.folder / "run", {1: {"short": short, "sound": tensor([7], "int32")}})
    refresh(user)
    page = show(user, "tensors", "run")
    assert "summary" in page.views["short"].table.stack.hint.text()
    assert cells(page.views["sound"].table) == [["7"]]
    press(user, page.mode, "Down")
    assert "summary" in page.views["short"].histograms.stack.hint.text()


def test_text_stays_text_and_a_long_one_is_copied_whole(user):
    steps = {1: {"note": text("<b>bold</b>")}, 2: {"note": text("x" * 300_000)}}
    [view] = opened(user, "texts", steps, name=TENSORBOARD).views.values()
    assert "100,000 characters" in view.notice.text()
    user.click(view.copy_button)
    assert len(QGuiApplication.clipboard().text()) == 300_000
    press(user, view.slider, "Home")
    assert (view.text.toPlainText(), view.notice.isVisible()) == ("<b>bold</b>", False)


def test_histograms_in_every_view_answer_the_pointer_and_export(user):
    steps = {n: {"w": histogram([0] * 5 + [3] + [1.5] * n, 3)} for n in (1, 2, 4)}
    page = opened(user, "histograms", steps)
    chart = page.views["w"].chart
    for switch, key in (("axis", "Home"), ("axis", "Down"), ("axis", "Down"), ("angle", "Down")):
        press(user, getattr(page.angles, switch), key)
        places = chart.drawing(chart.ridges).places
        assert all((places.side_ticks, places.value_ticks))
        chart.repaint()
        user.move(QPointF(places.centres[1], places.heights[2, 1] + 1).toPoint(), widget=chart)
        assert all(each in QToolTip.text() for each in ("Step 4", "centre: 1.5", "Count: 4", "6 s"))
    assert chart.depth_axis is None
    user.move(QPoint(0, 0), widget=chart)
    assert chart.hovered is None
    chart.export(user.folder / "w.svg", "<w>")
    user.settle()
    drawing = (user.folder / "w.svg").read_text()
    assert ("&lt;w&gt;" in drawing, "<image" in drawing) == (True, False)
    chart.export(user.folder / "missing/w.svg", "w")
    user.settle()
    assert "w.svg" in user.dialog.text()


def test_a_long_series_is_narrowed_to_every_step_and_follows_the_log(user):
    plain = {"w": histogram([0, 1])}
    view = opened(user, "histograms", dict.fromkeys(range(300), plain)).views["w"]
    assert "of 300 drawn" in view.status.text()
    press(user, view.first, "End")
    press(user, view.first, "Left")
    append(user.folder / "run", {300: plain})
    refresh(user)
    assert view.chart.ridges.steps.tolist() == [298, 299, 300]
    press(user, view.last, "Home")
    assert view.chart.ridges.steps.tolist() == [0]


def test_a_tensor_as_a_table_and_as_histograms(user):
    ramp = np.arange(24).reshape(2, 3, 4) / 4
    others = {"odd": tensor([1, math.nan, -math.inf]), "flag": tensor(1, "bool")}
    page = opened(user, "tensors", {n: {"ramp": tensor(ramp + n), **others} for n in (0, 10)})
    tables = {tag: view.table for tag, view in page.views.items()}
    assert cells(tables["flag"]) == [["true"]]
    assert cells(tables["odd"]) == [["1.00000"], ["NaN"], ["-Inf"]]
    facts = tables["odd"].facts.text().replace("\u2060", "").split()
    assert " ".join(facts) == "Min 1 Max 1 Mean 1 NaN 1 +Inf 0 -Inf 1"

    table = tables["ramp"]
    assert table.field.text() == "[0, :, :]"
    type_slice(user, table, "[5, :, :]")
    assert "Index 5" in table.table_stack.hint.text()
    type_slice(user, table, "[-1, 1:, ::3]")
    page.decimals.setValue(1)
    press(user, table.slider, "Home")
    change_appearance("zh_CN", "dark")
    user.settle()
    assert cells(table) == [["4.0", "4.8"], ["5.0", "5.8"]]
    assert table.grid.model().headerData(1, Qt.Orientation.Horizontal) == "3"
    table.grid.setFocus()
    user.press("Ctrl+C")
    table.export(user.folder / "ramp.json")
    user.settle()
    assert QGuiApplication.clipboard().text() == "4.0\t4.75\n5.0\t5.75\n"
    exported = json.loads((user.folder / "ramp.json").read_text())
    assert exported[-1] == {"row": 2, "column": 3, "value": 5.75, "not_finite": None}

    press(user, page.mode, "Down")
    ridges = page.views["ramp"].histograms.chart.ridges
    assert (ridges.edges[0], ridges.edges[-1]) == (0, 15.75)
    assert ridges.counts.sum(axis=1) == pytest.approx([24, 24])
    assert page.views["odd"].histograms.warning.isVisible()


def test_the_real_run_shows_what_was_logged(user, samples):
    expected = json.loads((samples / "training/expected.json").read_text())["runs"][
        "lenet_momentum"
    ]
    user.drop(samples / "training/runs/lenet_momentum")
    picture = show(user, "images", "lenet_momentum").views["rgb_bars"].picture.image
    for place, colour in expected["images"]["rgb_bars"]["pixels_xy"].items():
        assert list(picture.pixelColor(*map(int, place.split(","))).getRgb()[:3]) == colour
    for tag, view in show(user, "histograms", "lenet_momentum").views.items():
        ridges, wanted = view.chart.ridges, expected["histograms"][tag]
        invalid = sum(wanted["last"][each] for each in ("nan", "pos_inf", "neg_inf"))
        assert ridges.steps.tolist() == wanted["steps"]
        assert ridges.counts[-1].sum() == pytest.approx(wanted["last"]["count"] - invalid)
    page = show(user, "tensors", "lenet_momentum")
    for tag, view in page.views.items():
        last = expected["tensors"][tag]["last"]
        invalid = [last[each] for each in ("nan", "pos_inf", "neg_inf")]
        mean = last["sum"] / (last["count"] - sum(invalid))
        assert view.table.loaded[1] == pytest.approx((last["min"], last["max"], mean, *invalid))
    user.click(page.grid.next)
    type_slice(user, table := page.views["t3_ramp"].table, "[1,0:2,1:]")
    wanted = expected["tensors"]["t3_ramp"]["last"]["slice [1,0:2,1:]"]
    assert [list(map(float, row)) for row in cells(table)] == wanted

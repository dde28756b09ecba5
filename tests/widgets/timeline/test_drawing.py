import os

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor, QImage

from lanescope.core.trace.view.arrows import clipped
from lanescope.widgets.theme import LIGHT
from lanescope.widgets.timeline.atlas import Atlas
from lanescope.widgets.timeline.gl_surface import GlSurface, has_opengl
from lanescope.widgets.timeline.painter_surface import PainterSurface
from lanescope.widgets.timeline.scene import label_font
from tests.traces import complete, event, flow

TRACE = [
    complete("step", 0, 1000),
    complete("launch", 100, 100),
    complete("kernel", 600, 300, tid=2),
    event("i", "tick", 500, tid=3),
    *flow(1, 100, 600),
    *(event("C", "load", ts, args={"v": v}) for ts, v in ((0, 10), (300, -10), (600, 5))),
]


@pytest.fixture(params=["opengl", "painter"])
def drawn(request, new_user, monkeypatch):
    if request.param == "painter":
        monkeypatch.setenv("LANESCOPE_OPENGL", "0")
    elif not has_opengl() and "LIBGL_ALWAYS_SOFTWARE" not in os.environ:
        pytest.skip("no OpenGL here; scripts/test provides it")
    user = new_user()
    user.open(TRACE)
    assert type(user.canvas.surface) is (GlSurface if request.param == "opengl" else PainterSurface)
    return user


def pixels(user):
    image = user.picture().convertToFormat(QImage.Format.Format_RGB32)
    return np.frombuffer(image.bits(), np.uint32).reshape(image.height(), -1).copy()


def test_slices_have_their_colour_and_idle_time_has_none(drawn):
    card, kernel = drawn.find("kernel")
    at, image = drawn.point_of("kernel"), drawn.picture()
    assert image.pixel(at) == card.palette[card.name_colours[card.trace.columns.name[kernel.id]]]
    assert image.pixelColor(QPoint(100, at.y())).name() == LIGHT.base


def test_labels_are_drawn_inside_their_slices(drawn):
    at, left = drawn.point_of("kernel"), int(drawn.state.x_of(600_000))
    is_ink = (pixels(drawn)[at.y() - 7 : at.y() + 7] >> 8 & 0xFF) < 100
    columns = np.flatnonzero(is_ink.any(axis=0))
    assert left < columns[0] < left + 8
    assert 20 < columns[-1] - columns[0] < 50


def test_counters_fill_from_zero_up_or_down(drawn):
    placed, image = drawn.state.board.find(drawn.node("load")), drawn.picture()

    def is_filled(time_us, height):
        y = placed.top + round(placed.height * (1 - height))
        return image.pixelColor(int(drawn.state.x_of(time_us * 1000)), y).name() != LIGHT.base

    assert [is_filled(150, h) for h in (0.2, 0.6, 0.85)] == [False, True, True]
    assert [is_filled(450, h) for h in (0.2, 0.6, 0.85)] == [True, False, False]
    assert [is_filled(990, h) for h in (0.2, 0.6, 0.85)] == [False, True, False]


def test_an_instant_is_drawn_and_can_be_selected(drawn):
    assert drawn.picture().pixelColor(drawn.point_of("tick")).name() != LIGHT.base
    drawn.select("tick")
    assert drawn.selected == "tick"


def test_selecting_draws_the_flow_from_launch_to_kernel(drawn):
    drawn.select("kernel")
    (arrow,) = drawn.canvas.next_frame().arrows.tolist()
    ends = [drawn.state.x_of(100_000), drawn.point_of("launch").y() + 7]
    ends += [drawn.state.x_of(600_000), drawn.point_of("kernel").y() - 7]
    assert arrow[:4] == pytest.approx(ends, abs=1)
    assert QColor(LIGHT.flow).rgb() in pixels(drawn)[:, int(ends[2]) - 8 : int(ends[2])]


def test_both_surfaces_give_nearly_the_same_picture(new_user, monkeypatch):
    pictures = []
    for opengl in "10":
        monkeypatch.setenv("LANESCOPE_OPENGL", opengl)
        user = new_user()
        user.open(TRACE)
        pictures.append(pixels(user).view(np.uint8).astype(int))
    assert (abs(pictures[0] - pictures[1]) > 8).mean() < 0.001


def test_a_driver_that_rejects_the_shaders_falls_back(new_user, monkeypatch, tmp_path):
    monkeypatch.setattr("lanescope.widgets.timeline.gl_surface.FOLDER", tmp_path)
    user = new_user()
    user.open(TRACE)
    user.qtbot.waitUntil(lambda: isinstance(user.canvas.surface, PainterSurface))
    assert user.picture().pixelColor(user.point_of("kernel")).name() != LIGHT.base


def test_a_full_atlas_starts_again_and_loses_no_label(qapp):
    atlas = Atlas(label_font(), 1.0)
    for batch in range(8):
        texts = [f"batch {batch} has label number {n}" for n in range(400)]
        places, changed = atlas.place(texts, np.full(400, 300))
        assert (places[:, 2] > 80).all()
        assert changed.start <= places[:, 1].min()
    assert not atlas.place(texts, np.full(400, 300))[1]


def test_a_line_from_far_away_keeps_its_slope():
    lines = np.array([(-1e12, 0, 100, 50), (-500, 0, -100, 50)])
    *points, is_inside = clipped(*lines.T, (-20, 200), (0, 200))
    assert [axis[0] for axis in points] == pytest.approx((-20, 50, 100, 50), abs=0.01)
    assert is_inside.tolist() == [True, False]

from xml.etree import ElementTree

from PySide6.QtCore import QPoint
from PySide6.QtGui import QImage

from tests.app.test_window import NO_DISPLAY, lanescope
from tests.profiles import choose_file
from tests.traces import complete, event, index_here, write_trace

EVENTS = [
    complete("<img src=x>", 1, 100),
    complete("算子 & \x01 ]]>", 101, 100),
    event("M", "thread_name", 0, args={"name": "<b>main</b>\x02"}),
]


def texts_of(path):
    tree = ElementTree.parse(path)
    assert not tree.findall(".//{*}img")
    return {" ".join(each.text.split()) for each in tree.findall(".//{*}text") if each.text}


def test_the_window_exports_what_is_in_view(user, tmp_path):
    user.open(EVENTS)
    user.state.show_range(1000, 90_000)
    for name in ("a.svg", "a.png"):
        user.trigger("export_timeline")
        choose_file(user, tmp_path / name)
    texts = texts_of(tmp_path / "a.svg")
    assert {"<img src=x>", "<b>main</b>"} <= texts
    assert not any("算子" in text for text in texts)
    point, left = user.point_of("<img src=x>"), QPoint(user.timeline.headers.width(), 0)
    assert QImage(str(tmp_path / "a.png")).pixel((point + left) * 2) == user.picture().pixel(point)


def test_the_command_needs_no_display(qapp, tmp_path):
    trace = write_trace(tmp_path, EVENTS)
    index_here(trace)

    def export(name, *options):
        done = lanescope("export", trace, "timeline", "-o", tmp_path / name, *options, **NO_DISPLAY)
        return done.returncode, done.stderr.count("\n")

    assert export("a.svg", "--lang", "zh_CN") == export("a.png", "--width", 900) == (0, 0)
    assert {"<img src=x>", "算子 & ]]>", "进程 1"} <= texts_of(tmp_path / "a.svg")
    assert QImage(str(tmp_path / "a.png")).width() == 900
    assert export("absent/a.png") == (1, 1)

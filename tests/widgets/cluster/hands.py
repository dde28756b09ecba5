"""Opens a planted job, and works the cluster's pages."""

from PySide6.QtCore import QPoint, QPointF
from PySide6.QtTest import QTest

from lanescope.core.demo.planting import planted_scenario
from lanescope.core.demo.writer import write_scenario
from lanescope.core.trace.discovery import find_ranks
from tests.gpu_clusters import write_gpu_cluster
from tests.traces import index_here

WRITERS = {"ascend": write_scenario, "gpu": write_gpu_cluster}


def open_job(user, kind=(), platform="ascend", ranks=4, seed=1):
    """Gives the scenario."""
    scenario = planted_scenario(seed, kind, ranks)
    user.drop(indexed(WRITERS[platform](user.folder / "job", scenario)))
    return scenario


def indexed(folder):
    """Here, which spares the start of a child."""
    for source in find_ranks(folder):
        index_here(source.path)
    return folder


def summary(user):
    user.trigger("show_cluster_summary")
    user.settle()
    return user.window.lazy_panels["cluster_summary"].panel


def communication(user):
    user.trigger("show_communication")
    user.settle()
    return user.window.lazy_panels["communication"].panel


def pick(user, box, text):
    box.showPopup()
    view = box.view()
    index = view.model().index(box.findText(text), 0)
    assert index.isValid(), text
    view.setCurrentIndex(index)
    QTest.keyClick(view, "\r")
    user.settle()


def tick(user, box):
    user.click(box, QPoint(8, box.height() // 2))


def click_tab(user, tabs, text):
    [index] = (n for n in range(tabs.count()) if tabs.tabText(n) == text)
    user.click(tabs, tabs.tabRect(index).center())


def point_of(chart, item):
    chart.grab()
    plot = chart.plot.toRect()
    ys, xs = range(plot.top() + 1, plot.bottom(), 3), range(plot.left() + 1, plot.right(), 3)
    return next(p for y in ys for x in xs if chart.item_at(p := QPointF(x, y)) == item).toPoint()


def click_item(user, chart, item):
    user.click(chart, point_of(chart, item))


def selected_rank(user):
    return user.state.selection.card.trace.rank

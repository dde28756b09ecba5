"""The Findings dock, in the window."""

import json
import subprocess
import sys
from dataclasses import replace

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLabel

from lanescope.app import opening
from lanescope.core.demo.planting import planted_scenario
from lanescope.core.demo.scenario import SlowRank
from lanescope.core.text import english
from lanescope.widgets.appearance import change_appearance
from tests.cluster_outputs import write_output
from tests.device_time import gpu_task
from tests.gpu_clusters import write_gpu_cluster
from tests.traces import complete, write_trace
from tests.widgets.cluster.hands import indexed

NCCL = "nccl<img src=x>"
EVENTS = [
    *gpu_task("gemm", 1000, 9000, at=900),
    *gpu_task(NCCL, 10_000, 3000, at=950, stream=8),
    *gpu_task("gemm", 14_000, 9000, at=13_990),
    *gpu_task("Memcpy", 23_000, 100, at=13_995, cat="gpu_memcpy"),
]
HEADLINE = QPoint(40, 10)


def panel_of(user):
    user.settle()
    return user.window.lazy_panels["findings"].panel


def titles(panel):
    return [card.words.title for card in panel.cards if card.isVisible()]


def test_it_lists_the_findings_and_a_click_shows_the_place(user):
    user.open(EVENTS)
    panel = panel_of(user)
    assert titles(panel) == ["Exposed communication", "Idle until the host launches"]
    user.click(panel.cards[0], HEADLINE)
    shown = [each.text() for each in panel.cards[0].findChildren(QLabel) if each.isVisible()]
    assert any(f"{NCCL} has 3 ms of it." in each for each in shown)
    assert user.selected == NCCL
    assert user.view_ns[1] - user.view_ns[0] < 6_000_000
    user.click(panel.minor)
    assert titles(panel)[-1] == "Exposed memory copies"
    change_appearance("zh_CN")
    user.settle()
    assert (titles(panel)[0], panel.cards[0].is_open) == ("未掩盖的通信", True)


def test_the_keyboard_opens_a_finding_and_leads_on_to_its_table(user):
    user.open(EVENTS)
    panel = panel_of(user)
    panel.cards[1].setFocus()
    user.press("Return")
    assert [card.is_open for card in panel.cards] == [False, True, False]
    user.press("Down")
    user.press("Space")
    assert user.window.system_view.isVisible()
    assert user.window.system_view.table.columns[1].id == "latency_ns"


def test_a_trace_without_a_device_gets_a_hint(user):
    user.open(EVENTS)
    user.open([complete("main", 1, 5)])
    user.trigger("show_findings")
    panel = panel_of(user)
    assert (titles(panel), panel.hint.isVisible()) == ([], True)
    assert panel.hint.text().startswith("Findings need the tasks of a device")


def test_the_vendors_summary_alone_asks_for_the_ranks_profiles(user):
    user.drop(write_output(user.folder, ranks=2, slow=None))
    user.trigger("show_findings")
    assert panel_of(user).hint.text() == english("findings.needs_ranks")


def test_a_click_loads_the_slow_rank(user, tmp_path, monkeypatch):
    monkeypatch.setattr(opening, "EAGER_RANKS", 1)
    scenario = replace(planted_scenario(0, ranks=3), faults=(SlowRank(2, 1.6),))
    user.drop(indexed(write_gpu_cluster(tmp_path / "job", scenario)))
    place = titles(panel_of(user)).index("Slow rank: its kernels")
    assert (panel_of(user).cards[place].words.where, len(user.state.cards)) == ("rank 2", 1)
    user.click(panel_of(user).cards[place], HEADLINE)
    assert user.state.selection.card.trace.rank == 2
    user.click(panel_of(user).cards[place].link)
    assert user.window.docks.by_name["cluster_summary"].isVisible()


def test_the_menu_saves_a_report_and_tells_if_it_cannot(user, tmp_path):
    path = user.open(EVENTS)
    user.trigger("save_report")
    user.answer(f"{tmp_path / 'why'}")
    assert "Exposed communication" in (tmp_path / "why.html").read_text("utf-8")
    path.unlink()
    user.click(panel_of(user).report)
    user.answer(f"{tmp_path / 'gone'}")
    assert user.message.startswith(f"The report was not written. {path}")


def test_a_report_ends_with_its_window_and_leaves_no_file(tmp_path):
    request = [[f"{write_trace(tmp_path, EVENTS)}"], [], f"{tmp_path / 'a.html'}", "en"]
    worker = [sys.executable, "-m", "lanescope.app.report_worker"]
    subprocess.run(worker, input=f"{json.dumps(request)}\n", text=True, check=True)
    assert not list(tmp_path.glob("*a.html*"))


def test_it_has_its_full_room_after_a_trace_without_a_device(user):
    docks = user.window.docks.by_name
    user.open([complete("a", 1, 2)], "host.json")
    assert docks["findings"].isHidden()
    user.open(EVENTS)
    assert abs(docks["findings"].height() - docks["detail"].height()) < 10

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox

from lanescope.core.trace.view.saved import stored_view
from lanescope.widgets.flame.wording import frame_labels, frame_tip
from lanescope.widgets.theme import theme
from tests.analyses import records
from tests.comparing import CHANGED, USUAL, run_events, write_pair, write_run


@pytest.fixture
def pair(user):
    new, old = write_pair(user.folder)
    user.drop(old)
    user.choose(user.bar_menu("analysis"), "set_baseline")
    user.drop(new)
    return user.window.workspace.profiles[::-1]


def shown(user, table_id):
    user.window.system_view.show_table(table_id)
    user.settle()
    return user.window.system_view.view


def start_of(user, name, card):
    card = user.state.cards[card]
    [found] = [
        s for s in map(card.trace.slice, range(card.trace.manifest.slices)) if s.name == name
    ]
    return found.start_ns + card.shift - user.state.origin_ns


def test_tables_show_both_sides_and_slower_is_no_good_news(user, pair):
    view = shown(user, "hardware-summary")
    assert user.window.explorer.topLevelItem(0).text(0) == "old (baseline)"
    assert view.caption.text().startswith("Baseline: old · Rank 0  ·  Per step")
    cells = [view.model.index(row, 3) for row in (0, 1)]
    assert [(cell.data(), cell.data(Qt.ItemDataRole.ForegroundRole)) for cell in cells] == [
        ("+150.000", theme().colour("slower")),
        ("-50.000", theme().colour("faster")),
    ]
    user.click(user.window.system_view.compare_switch)
    assert records(view.model.table)[0]["total_ns"] == 900_000
    user.click(user.window.system_view.compare_switch)
    user.state.selection.analyse(user.state.area(0, 2**60))
    user.settle()
    assert "Not compared" in shown(user, "hardware-summary").caption.text()
    user.state.selection.analyse(None)
    user.window.workspace.close(pair[1])
    assert "Baseline" not in shown(user, "hardware-summary").caption.text()


def test_a_rank_of_the_same_profile_is_marked_in_the_explorer(user):
    user.drop(write_run(user.folder / "run", {0: run_events(USUAL, 2), 1: run_events(CHANGED, 2)}))
    explorer = user.window.explorer
    point = explorer.visualItemRect(explorer.topLevelItem(0).child(0)).center()
    user.choose(user.right_click(point, explorer.viewport()), "Set Only Rank 0 as Baseline")
    assert explorer.topLevelItem(0).child(0).text(0) == "Rank 0 (baseline)"
    assert "This is the baseline" in shown(user, "kernels").caption.text()
    user.click(
        explorer.viewport(), explorer.visualItemRect(explorer.topLevelItem(0).child(1)).center()
    )
    assert records(shown(user, "kernels").model.table)[0]["difference_total_ns"] == 150_000
    user.trigger("close")
    user.drop(user.folder / "run")
    assert explorer.topLevelItem(0).child(0).text(0) == "Rank 0 (baseline)"
    user.trigger("clear_baseline")
    user.drop(user.folder / "run")
    assert explorer.topLevelItem(0).child(0).text(0) == "Rank 0"


def test_the_baseline_is_remembered_for_the_next_window(user, pair, new_user):
    assert user.window.close()
    later = new_user()
    for profile in pair:
        later.drop(profile.paths[0])
    assert later.window.baselines.profile.paths == pair[1].paths


def test_a_baseline_rank_is_loaded_when_it_is_needed_and_a_stand_in_is_named(user):
    user.drop(write_run(user.folder / "old", {n: run_events(USUAL, n + 1) for n in range(20)}))
    assert 19 in [source.rank for source in user.state.unloaded]
    user.trigger("set_baseline")
    user.drop(write_run(user.folder / "new", {19: run_events(CHANGED, 1)}))
    assert "Rank 19  ·  Per step (steps: 1 here, 20" in shown(user, "kernels").caption.text()
    user.drop(write_run(user.folder / "other", {70: run_events(CHANGED, 2)}))
    assert "Rank 0, as it has no rank 70" in shown(user, "kernels").caption.text()


def test_the_flame_graph_shows_changes_and_what_is_gone(user, pair):
    user.trigger("show_flame")
    panel = user.window.lazy_panels["flame"].panel
    for button, depth in ((panel.top_down, 1), (panel.bottom_up, 1)):
        user.click(button)
        layout = panel.canvas.flame.layout
        labels = [frame_labels(layout, frame, None)[0] for frame in layout.rows[depth]]
        assert {"matmul  ·  +150 µs (+50.0%)", "dropout  ·  -50 µs (-100.0%)"} <= set(labels)
    place = labels.index("matmul  ·  +150 µs (+50.0%)")
    assert "Baseline: 300 µs" in frame_tip(layout, 1, place)
    assert layout.tree.longest(layout.rows[1][place]["node"])[0] is user.state.cards[0].trace
    user.click(panel.compare_switch)
    assert panel.canvas.flame.layout.tree.changes is None


def test_the_waterfall_adds_up_and_leads_to_the_slices(user, pair, tmp_path):
    user.trigger("show_step_changes")
    panel = user.window.lazy_panels["step_changes"].panel
    user.settle()

    def click(label):
        place = [row.label for row in panel.waterfall.rows].index(label)
        user.click(panel.waterfall, panel.waterfall.place_of(place).center())

    rows = panel.waterfall.rows
    assert (rows[0].end_ns, rows[-2].end_ns, rows[-1].end_ns) == (1_000_000, 1_200_000, 1_200_000)
    panel.picture_button._save(tmp_path / "w.svg")
    assert "+150.000 µs" in (tmp_path / "w.svg").read_text("utf-8")
    click("matmul")
    assert user.selected == "matmul"
    click("dropout")
    assert user.selected == "dropout"
    assert user.state.selection.card.is_guest
    assert panel.changes.own_ns == 1_200_000
    user.trigger("clear_baseline")
    assert len(user.window.workspace.profiles) == 2
    assert "Set as Baseline" in panel.hint.text()


def test_timelines_meet_at_a_step_and_what_was_saved_stays(user, pair):
    workspace = user.window.workspace
    for profile in pair:
        state = profile.timeline
        state.offsets.apply({state.cards[0].root: 777})
        state.add_marker(state.origin_ns, state.origin_ns + 5)
    workspace.save()
    files = [stored_view(profile.timeline.cards[0].fingerprint).path for profile in pair]
    before = [file.read_bytes() for file in files]

    def align(*places):
        user.trigger("align_with_baseline")
        for box, place in zip(user.dialog.findChildren(QComboBox), places, strict=True):
            box.setCurrentIndex(place)
        user.click_button("OK")

    align(1, 3)
    assert workspace.current.title == "new ↔ old"
    assert start_of(user, "ProfilerStep#8", 0) == start_of(user, "ProfilerStep#3", 1) == 0
    user.state.add_marker(user.state.origin_ns, user.state.origin_ns, "ours")
    align(0, 4)
    assert start_of(user, "ProfilerStep#7", 0) == start_of(user, "ProfilerStep#4", 1) == 0
    user.press("Ctrl+Z")
    assert start_of(user, "ProfilerStep#8", 0) == start_of(user, "ProfilerStep#3", 1) == 0
    user.trigger("leave_side_by_side")
    assert (workspace.current, len(workspace.profiles)) == (pair[0], 2)
    workspace.save()
    assert [file.read_bytes() for file in files] == before
    align(1, 3)
    assert [(m.name, m.start_ns) for m in user.state.markers] == [("ours", user.state.origin_ns)]
    assert user.window.close()


def test_the_summary_page_compares_and_its_rows_still_lead_to_their_rank(user):
    for name, kernels in (("old", USUAL), ("new", CHANGED)):
        user.drop(write_run(user.folder / name, dict.fromkeys((0, 1), run_events(kernels, 3))))
        if name == "old":
            user.trigger("set_baseline")
    user.trigger("show_cluster_summary")
    view = user.window.lazy_panels["cluster_summary"].panel.table
    user.qtbot.waitUntil(lambda: view.caption.text().startswith("Baseline: old"), timeout=60_000)
    user.settle()
    assert [row["difference_computing_ns"] for row in records(view.model.table)] == [120_000] * 2
    view.select_row(1)
    assert user.state.selection.card.trace.rank == 1
    user.trigger("clear_baseline")
    assert view.model.table.row_count == 6

from PySide6.QtGui import QGuiApplication

from tests.traces import complete, event, flow


def test_times_are_exact_and_raw_times_include_the_base(user):
    events = [complete("step", 1000, 9_000_000), complete("op", 6_732_179.458, 900_000.5)]
    events.append(complete("child", 6_732_200, 0.25))
    user.open({"traceEvents": events, "baseTimeNanoseconds": 1_743_000_000_000_000_000})
    user.select("op")
    for line in (
        "Start\n6 s 731 ms 179 µs 458 ns",
        "Wall Duration\n900 ms 500 ns",
        "Self Time\n900 ms 250 ns",
        "Raw Start\n1743000006732179458 ns",
        "Raw End\n1743000007632179958 ns",
    ):
        assert line in user.detail


def test_args_are_exact_and_stay_text(user):
    args = (
        b'{"id": 123456789012345678901234567890, "t": 1750000000000100.011, "<i>": "<img src=x>",'
        b'"Input Shapes": [[2, 3]]}'
    )
    user.open(b'[{"ph": "X", "name": "<h1>op", "ts": 0, "dur": 5, "args": %b}]' % args)
    user.select("<h1>op")
    assert user.detail.strip().startswith("<h1>op")
    for text in ("123456789012345678901234567890", "1750000000000100.011", "<i>\n<img src=x>"):
        assert text in user.detail
    assert "Input Shapes\n[[2, 3]]" in user.detail


def test_a_long_call_stack_is_folded_and_copied_whole(user):
    frames = [f"file.py({line}): f" for line in range(30)]
    user.open([complete("op", 0, 5, args={"Call stack": ";\r\n".join(frames)})])
    user.select("op")
    assert frames[1] in user.detail.splitlines()
    assert frames[-1] not in user.detail
    user.window.detail.copy_all()
    assert frames[-1] in QGuiApplication.clipboard().text()
    user.click_link("more")
    assert frames[-1] in user.detail


def test_a_flow_leads_to_its_other_end_and_back(user):
    user.open([complete("aten::mm", 0, 10), complete("gemm", 500, 500, tid=2), *flow(1, 0, 500)])
    user.select("gemm")
    assert "Incoming flows\nlaunch\naten::mm" in user.detail
    user.click_link("aten::mm")
    assert user.selected == "aten::mm"
    assert "Outgoing flows\nlaunch\ngemm" in user.detail


def test_args_are_withheld_once_the_file_has_changed(user):
    path = user.open([complete("op", 0, 5, args={"size": 111})])
    path.write_text(path.read_text().replace("111", "2222"))
    user.select("op")
    assert "The file has changed" in user.detail
    assert "222" not in user.detail


def test_a_rank_shows_its_file_information(user):
    user.open({"traceEvents": [complete("op", 0, 5), event("P", "s", 1)], "schemaVersion": 1})
    explorer = user.window.explorer
    rank = explorer.topLevelItem(0).child(0)
    user.click(explorer.viewport(), explorer.visualItemRect(rank).center())
    assert "schemaVersion\n1" in user.detail
    assert "Not drawn\nP: 1" in user.detail

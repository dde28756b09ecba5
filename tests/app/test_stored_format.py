"""Files that version 1 wrote. Later releases must keep opening them: never edit these."""

import json

from lanescope.core.folders import data_folder
from lanescope.core.trace.discovery import RankSource
from lanescope.core.trace.fingerprint import fingerprint, of_copy
from tests.app.test_window import NO_DISPLAY, lanescope
from tests.traces import write_trace

TRACE = b"""[
{"ph": "M", "name": "thread_name", "pid": 1, "tid": 2, "args": {"name": "Stream 2"}},
{"ph": "M", "name": "thread_name", "pid": 1, "tid": 3, "args": {"name": "Stream 3"}},
{"ph": "X", "name": "a", "ts": 10, "dur": 90, "pid": 1, "tid": 1},
{"ph": "X", "name": "b", "ts": 20, "dur": 10, "pid": 1, "tid": 2},
{"ph": "X", "name": "c", "ts": 30, "dur": 10, "pid": 1, "tid": 3},
{"ph": "X", "name": "d", "ts": 40, "dur": 10, "pid": 2, "tid": 1}
]"""
FINGERPRINT = "1838b0f93d22230dcb676c979d932b2a"
SETTINGS = b"""{"version": 1, "theme": "dark", "language": "zh_CN", "cache_limit_gb": 7,
"mode_bar_folded": true, "colours": {"a": "#123456"}, "recent": [["runs/one", "runs/two"]]}"""
ENTRIES = r"""
"alias [null, \"card\"]": "slow",
"filter [null, \"card\"]": true,
"offset [null, \"card\", \"2\"]": -500,
"collapsed [null, \"card\", \"2\"]": true,
"hidden [null, \"card\", \"thread\", \"1\", \"1\", null]": true,
"merges [null, \"card\"]": [[
  "[null, \"card\", \"thread\", \"1\", \"2\", null]",
  "[null, \"card\", \"thread\", \"1\", \"3\", null]"
]],
"pin [null, \"card\", \"merged\", \"1\", \"2\", null]": 0,
"marker 0123456789ab": {"start_ns": 20000, "end_ns": 30000, "name": "gap", "colour": "#ff8000"},
"view range_ns": [15000, 45000],
"view top": [],
"view ranks": [],
"view lane_filter": ["Process 1", "Process 2"],
"view flows": ["launch"],
"view hides_python_stacks": true,
"view hides_flags": true,
"view fits_heights": true
"""
STORED = f'{{"version": 1, {ENTRIES}}}'.encode()
SHARED = f'{{"version": 1, "kind": "lanescope-view", "ranks": {{"{FINGERPRINT}": {{{ENTRIES}}}}}}}'


def test_fingerprints_stay_the_same(tmp_path):
    long = write_trace(tmp_path, bytes(n * n % 251 for n in range(300_000)))
    write_trace(tmp_path, b"b", "tables/b.csv")
    write_trace(tmp_path, b"a", "tables/out/analysis.db")
    short = write_trace(tmp_path, TRACE)
    sources = RankSource(short), RankSource(long, parts=(short,)), RankSource(tmp_path / "tables")
    assert [*map(fingerprint, sources), of_copy(FINGERPRINT, 1)] == [
        FINGERPRINT,
        "c04ae92cf256e4b9f055f22b4515142d",
        "7e38de3bbcc636b75242fd0fe99e18e6",
        "4f92818e93f6922a1264374bcaed1ebd",
    ]


def test_settings_and_a_saved_view_open(new_user):
    write_trace(data_folder(), SETTINGS, "settings.json")
    write_trace(data_folder(), STORED, f"views/{FINGERPRINT}.json")
    user = new_user()
    preferences = user.window.preferences
    assert (preferences.get("theme", ""), preferences.get("language", "")) == ("dark", "zh_CN")
    assert preferences.settings.cache_limit_gb == 7
    assert user.window.welcome.recent_buttons[0].text().endswith("one (+1)")
    user.open(TRACE)
    state, board, process = user.state, user.state.board, user.node("Process 2")
    assert user.timeline.colours() == {"a": 0xFF123456}
    assert [pin.title() for pin in board.pins] == ["Stream Merged (2, 3)"]
    assert (state.cards[0].alias, process.offset, process.collapsed) == ("slow", -500, True)
    assert (user.node("Thread 1").hidden, user.view_ns) == (True, (15_000, 45_000))
    assert [(m.start_ns, m.end_ns, m.colour) for m in state.markers] == [(20000, 30000, 0xFFFF8000)]
    assert user.window.workspace.current.keeper.entries() == json.loads(SHARED)["ranks"]


def test_a_shared_view_opens_from_the_command_line(qapp, tmp_path):
    view = write_trace(tmp_path, SHARED.encode(), "ours.lanescope")
    trace = write_trace(tmp_path, TRACE)
    done = lanescope(view, trace, "--screenshot", tmp_path / "a.png", **NO_DISPLAY)
    assert (done.returncode, done.stderr) == (0, "")
    stored = data_folder() / f"views/{FINGERPRINT}.json"
    assert json.loads(stored.read_bytes()) == json.loads(STORED)

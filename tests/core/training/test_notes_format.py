"""A file that version 1 wrote. Later releases must keep opening it: never edit it."""

import json

from lanescope.core.folders import data_folder
from lanescope.core.training.discovery import find_runs
from lanescope.core.training.notes import RunNotes
from lanescope.core.training.run import Run
from tests.traces import write_trace

STORED = b"""{"version": 1, "5f0c3a1e9b7d4c2f8a6e1d3b5c7f9a0e": {
  "folder": "/gone/runs/lenet",
  "logs": {
    "events.out.events.summary.100.0.host_MS": [4096, "f45208ff416954758233826022de576f"],
    "events.out.events.summary.100.0.host_lineage": [7, "0713f136ea316c8f3e274d55012e3bf1"]
  },
  "notes": {"remark": "best", "thresholds": {"loss": [0.5, null]}}
}}"""
LOGS = {"MS": bytes(n * n % 251 for n in range(5000)), "lineage": b"lineage"}


def notes_on(folder, *suffixes):
    for suffix in suffixes:
        write_trace(folder, LOGS[suffix], f"run/events.out.events.summary.100.0.host_{suffix}")
    run = Run(*find_runs(folder))
    return RunNotes([run]), run


def test_stored_notes_open_by_either_log(tmp_path):
    write_trace(data_folder(), STORED, "runs.json")
    for suffix in LOGS:
        notes, run = notes_on(tmp_path / suffix, suffix)
        assert notes.get(run, "remark") == "best"
        assert notes.get(run, "thresholds") == {"loss": [0.5, None]}


def test_notes_are_still_written_so(tmp_path):
    notes, run = notes_on(tmp_path, *LOGS)
    _, entry = json.loads(STORED).values()
    for key, value in entry["notes"].items():
        notes.set(run, key, value)
    notes.sync()
    written = json.loads((data_folder() / "runs.json").read_bytes())
    assert list(written.values()) == [1, entry | {"folder": str(tmp_path / "run")}]

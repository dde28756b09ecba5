"""The cluster benchmark reaches the Summary page."""

import json
import sys
import time

from benchmarks import cluster_window
from lanescope.core.demo.planting import planted_scenario
from lanescope.core.demo.writer import write_scenario


def test_the_window_is_timed(tmp_path, qapp, monkeypatch, capsys):
    profile = write_scenario(tmp_path, planted_scenario(0, ranks=2))
    monkeypatch.setattr(sys, "argv", ["cluster_window", str(profile), str(time.time())])
    monkeypatch.setattr("lanescope.app.launch.start_application", lambda: qapp)
    cluster_window.main()
    assert set(json.loads(capsys.readouterr().out)) == {"seconds", "stall"}

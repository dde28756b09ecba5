"""The real profiles, against figures that were computed elsewhere."""

import csv
import json
import re
import shutil
from decimal import Decimal

import pytest

from lanescope.core.analysis.device_time.step_trace import FIGURES
from lanescope.core.analysis.registry import registered
from lanescope.core.demo.writer import write_demo
from tests.ascend import OUTPUT
from tests.device_time import overall, records, subject_at, table

TEXT = [f"pytorch/text/level{level}/rank{rank}_ascend_pt" for level, rank in ("00", "20", "21")]
DATABASES = [f"pytorch/db/level1/rank{rank}_ascend_pt" for rank in "01"]
ST = "st/level2/rank_0_ascend_pt"
GPU = ["amd_trace/*", "critical_path/*/*", "ns_resolution_trace/*", "trace_diff/control/*"]
GPU += ["trace_diff/test/*", "trace_filter/*-0.*", "trace_filter/*-1.*", "cpu_only/*"]


def check_overlap(subject, expected):
    found = {
        row["name"]: {"intervals": row["calls"], "total_ns": row["total_ns"]}
        for row in records(table(subject, "overlap"))
    }
    assert found == {name: row for name, row in expected.items() if name != "basis"}


def check_overall(subject, expected, tolerance, of_groups=0):
    found = {re.sub("Group [^/]*", "group", path): row for path, row in overall(subject).items()}
    assert found.keys() == expected.keys() - {"basis"}
    for path, row in found.items():
        wanted = expected[path]
        allowed = 0 if "count" in wanted else max(tolerance, of_groups * ("/group/" in path))
        assert abs(row["total_ns"] - wanted["total_ns"]) <= allowed
        assert row["count"] == wanted.get("count")
        assert row["percent"] == wanted.get("percent", row["percent"])


def check_step(row, wanted, tolerance):
    assert row["step"] == int(wanted.get("Step") or wanted["step"])
    for key, column in FIGURES.items():
        figure = Decimal(f"{wanted.get(column, wanted.get(key.removesuffix('_ns')))}") * 1000
        allowed = 500 if tolerance and key in ("stage_ns", "preparing_ns") else tolerance
        assert abs(row[key] - round(figure)) <= allowed, key


@pytest.mark.parametrize("profile", [*TEXT, *DATABASES, ST, "full_db/msprof_0.db"])
def test_an_ascend_sample_gives_the_expected_figures(samples, profile):
    expected = json.loads((samples / "ascend/expected.json").read_bytes())[profile]
    subject = subject_at(samples / "ascend" / profile)
    check_overlap(subject, expected.get("overlap_lanes", expected["overlap_derived"]))
    if "overall_metrics" not in expected:
        assert overall(subject)["E2E Time"]["total_ns"] == 663872 + 135223983
        assert not registered()["steps"].applies(subject)
        return
    check_overall(subject, expected["overall_metrics"], 100 * (profile in TEXT))
    [wanted] = (expected.get("step_trace_time.csv") or expected["StepTraceTime"])["values"]
    [row] = records(table(subject, "steps"))
    check_step(row, wanted, 25 * (profile not in DATABASES))


@pytest.mark.parametrize("profile", TEXT)
def test_without_its_own_lanes_a_text_sample_is_exact(samples, profile, tmp_path):
    expected = json.loads((samples / "ascend/expected.json").read_bytes())[profile]
    source, copy = samples / "ascend" / profile / OUTPUT, tmp_path / OUTPUT
    copy.mkdir()
    shutil.copy(source / "kernel_details.csv", copy)
    timeline = (source / "trace_view.json").read_bytes().replace(b"Overlap Analysis", b"Other")
    (copy / "trace_view.json").write_bytes(timeline)
    subject = subject_at(tmp_path)
    check_overlap(subject, expected["overlap_derived"])
    # Each of the four ops' slices ends up to 2 ns after its row.
    check_overall(subject, expected["overall_metrics"], 0, of_groups=4)


@pytest.mark.parametrize("pattern", GPU)
def test_a_gpu_sample_gives_the_expected_figures(samples, pattern):
    [path] = (samples / "pytorch").glob(pattern)
    key = path.relative_to(samples / "pytorch").as_posix()
    expected = json.loads((samples / "pytorch/expected.json").read_bytes())[key]
    subject, has_steps = subject_at(path), bool(expected["steps"])
    assert registered()["steps"].applies(subject) == has_steps
    steps = records(table(subject, "steps")) if has_steps else []
    assert [row["step"] for row in steps] == expected["steps"]
    if "device_ns" not in expected:
        assert not registered()["overlap"].applies(subject)
        assert steps[0]["dur_ns"] > 0
        assert steps[0]["computing_ns"] is None
        return
    totals = {row["name"]: row["total_ns"] for row in records(table(subject, "overlap"))}
    tree = overall(subject)
    assert expected["device_ns"] == {
        "span": tree["E2E Time"]["total_ns"],
        "idle": totals["Free"],
        "compute": totals["Computing"],
        "communication": totals["Communication"],
        "communication_not_overlapped": totals["Communication(Not Overlapped)"],
    }
    categories = [row for row in tree.values() if row["depth"] == 1]
    assert sum(row["total_ns"] for row in categories) >= totals["Computing"]
    assert sum(row["stage_ns"] for row in steps) <= tree["E2E Time"]["total_ns"]
    if steps and not table(subject, "steps").caption:
        assert sum(row["computing_ns"] for row in steps) == totals["Computing"]
        assert sum(row["communication_ns"] for row in steps) == totals["Communication"]
    # Each iteration does the same work, however far the device lags behind the host.
    computing = [row["computing_ns"] for row in steps if row["computing_ns"]]
    assert not computing or max(computing) < 1.1 * min(computing)


def test_the_steps_of_the_demo_equal_its_own_table(tmp_path):
    write_demo(tmp_path / "demo", 3, 2)
    path = sorted(tmp_path.rglob("step_trace_time.csv"))[0]
    wanted = list(csv.DictReader(path.read_text().splitlines()))
    rows = records(table(subject_at(path.parents[1]), "steps"))
    assert len(rows) > 1
    for row, own in zip(rows, wanted, strict=True):
        check_step(row, own, 0)

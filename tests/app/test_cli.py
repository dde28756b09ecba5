import csv
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from lanescope.app import info_command
from lanescope.app.cli import run
from lanescope.core.folders import cache_folder, data_folder
from lanescope.core.trace import cache
from tests.ascend import OUTPUT, hardware, task
from tests.traces import complete, event, flow, index_here, write_trace

EPOCH = 1_750_000_000_000_000
T0 = EPOCH * 1000
EVENTS = [
    event("M", "process_name", 0, args={"name": "Python"}),
    complete("step", f"{EPOCH}.001", 100, cat="cpu_op"),
    complete("=SUM(A1)", EPOCH + 10, 30, cat="cpu_op"),
    complete("矩阵'乘", EPOCH + 50, 5, tid=-2, args={"correlation": 9}),
    *flow(1, EPOCH + 10, EPOCH + 50, to_tid=-2),
    event("i", "tick", EPOCH + 60, s="g"),
    event("C", "memory", EPOCH + 70, args={"MB": -1.5}),
]
PROGRAM = "import sys; from lanescope.app.cli import main; status = main()"


def indexed(folder, content, name=None):
    path = write_trace(folder, content, name)
    index_here(path)
    return path


@pytest.fixture
def trace(tmp_path):
    return indexed(tmp_path, EVENTS, "rank3.json")


def test_info_as_json(lanescope, trace):
    status, out, errors = lanescope("info", trace, "--json")
    assert (status, errors, json.loads(out)["kind"]) == (0, [], "trace")
    assert json.loads(out)["ranks"] == [
        {
            "rank": 3,
            "file": str(trace),
            "slices": 3,
            "instants": 1,
            "flows": 1,
            "counter_samples": 1,
            "first_ns": T0 + 1,
            "last_ns": T0 + 100_001,
            "base_time_ns": None,
            "notices": {},
            "notice_offsets": {},
            "undrawn_phases": {},
            "synthetic": False,
            "parts": [],
            "has_timeline": True,
            "host": None,
            "host_uid": None,
            "devices": [],
        }
    ]


def test_info_as_text_warns_only_of_what_is_not_normal(lanescope, tmp_path):
    path = indexed(tmp_path, [{"ph": "X"}, complete("a", 0, 9), complete("b", 5, 9), {"ph": "P"}])
    status, out, errors = lanescope("info", path)
    assert (status, errors) == (0, [f"lanescope: {path}: Damaged events skipped: 1 (at byte 1)"])
    assert [" ".join(line.split()) for line in out.splitlines()] == [
        str(path),
        "Rank none",
        "Slices 2",
        "Instants 0",
        "Flows 0",
        "Counter samples 0",
        "Time span 14 µs",
        "Not drawn P: 1",
        "Notice Damaged events skipped: 1 (at byte 1)",
        "Notice Slices that overlap without nesting, normal on device streams: 1",
    ]


def test_several_paths_give_a_list_and_a_bad_one_sets_the_status(lanescope, trace, tmp_path):
    status, out, errors = lanescope("info", tmp_path / "absent", "--json", trace)
    assert (status, len(errors)) == (1, 1)
    assert [report["path"] for report in json.loads(out)] == [str(trace)]


def test_the_files_own_rank_beats_its_folders_and_its_names(lanescope, tmp_path):
    own = {"distributedInfo": {"rank": 0}, "traceEvents": EVENTS}
    indexed(tmp_path, own, "rank5_ascend_pt/ASCEND_PROFILER_OUTPUT/trace_view.json")
    indexed(tmp_path, EVENTS, "rank2_ascend_pt/mindstudio_profiler_output/msprof_rank9.json")
    indexed(tmp_path, own | {"distributedInfo": {"rank": 10}}, "rank1.json")
    indexed(tmp_path, EVENTS, "a.json")
    report = json.loads(lanescope("info", tmp_path, "--json").out)
    assert [each["rank"] for each in report["ranks"]] == [0, 2, 10, None]


def test_a_bad_rank_among_good_ones(lanescope, trace, tmp_path):
    bad = write_trace(tmp_path, b"", "rank4.pt.trace.json")
    status, out, errors = lanescope("info", tmp_path, "--json")
    assert (status, errors) == (0, [f"lanescope: {bad}: the file is empty"])
    assert [each["rank"] for each in json.loads(out)["ranks"]] == [3]
    assert json.loads(out)["refused"] == [{"file": str(bad), "reason": "empty"}]
    assert lanescope("index", tmp_path) == (1, f"{tmp_path}: ranks indexed: 1\n", errors)


def test_raw_data_is_refused_alone_and_marked_among_good_ranks(lanescope, trace, tmp_path):
    raw = tmp_path / "PROF_000001_20250101_AB"
    (raw / "device_0").mkdir(parents=True)
    status, _, [line] = lanescope("info", raw)
    assert (status, line.endswith(f"run: msprof --export=on --output={raw}")) == (1, True)
    status, out, errors = lanescope("info", tmp_path, "--json")
    assert (status, errors) == (0, [line])
    assert json.loads(out)["refused"] == [{"file": str(raw), "reason": "unexported"}]


def test_a_profile_without_a_timeline_opens(lanescope, tmp_path):
    write_trace(tmp_path, b"Name", f"rank7_ascend_pt/{OUTPUT}/kernel_details.csv")
    status, out, errors = lanescope("info", tmp_path)
    assert (status, errors) == (0, [])
    assert out.split("\n", 1)[1].split()[:4] == ["Rank", "7", "Timeline", "none;"]
    [rank] = json.loads(lanescope("info", tmp_path, "--json").out)["ranks"]
    assert (rank["has_timeline"], rank["slices"]) == (False, 0)
    assert lanescope("sql", tmp_path, "SELECT count(*) n FROM slices").out.split() == ["n", "0"]


def test_a_split_export_of_two_devices_is_one_rank(lanescope, tmp_path):
    for part, device in enumerate((2, 5)):
        name = f"mindstudio_profiler_output/msprof_slice_{part}_20250101000000.json"
        write_trace(tmp_path, [*hardware(device), task("k", 1, device=device)], name)
    lines = [" ".join(line.split()) for line in lanescope("info", tmp_path).out.splitlines()]
    assert lines[1:5] == ["Rank none", "Devices 2, 5", "Files 2", "Slices 2"]


def test_an_operator_simulation_with_flags(lanescope, tmp_path):
    def mark(ph, name, ts, pipe, flag):
        return event(ph, name, ts, "core0.veccore0", pipe, id=flag, cat="MTE2ToVECTOR")

    events = [
        mark("E", "SET_FLAG", 0.004, "MTE2", 1),
        mark("B", "SET_FLAG", 0.001, "MTE2", 1),
        mark("B", "SET_FLAG", 0.002, "MTE2", 2),
        mark("E", "SET_FLAG", 0.009, "MTE2", 2),
        mark("B", "WAIT_FLAG", 0.003, "VECTOR", 1),
        mark("E", "WAIT_FLAG", 0.007, "VECTOR", 1),
        mark("s", "flow", 0.001, "MTE2", 1),
        mark("t", "flow", 0.003, "VECTOR", 1),
        complete("VADD", 0.008, 0.002, pid="core0.veccore0", tid="VECTOR"),
    ]
    for name in ("simulator/trace.json", "simulator/core0.veccore0/trace.json"):
        write_trace(tmp_path, {"profilingType": "op", "traceEvents": events}, name)
    query = """SELECT s.name, s.tid, s.start_ns, s.dur_ns, t.name AS wakes FROM slices s
        LEFT JOIN flows ON from_slice_id = s.id LEFT JOIN slices t ON t.id = to_slice_id
        ORDER BY s.start_ns"""
    status, out, errors = lanescope("sql", tmp_path, query, "--format", "csv")
    assert (status, errors) == (0, [])
    assert out.splitlines()[1:] == [
        "SET_FLAG,MTE2,1,3,WAIT_FLAG",
        "SET_FLAG,MTE2,2,7,",
        "WAIT_FLAG,VECTOR,3,4,",
        "VADD,VECTOR,8,2,",
    ]


@pytest.mark.parametrize("command", [["info"], ["info", "--json"], ["index"], ["sql", "SELECT 1"]])
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (Path.touch, "the file is empty"),
        (lambda path: path.write_bytes(bytes(range(256))), "it is a binary file, not a trace"),
        (lambda path: path.write_text("loss: 0.5"), "it is not a trace"),
        (lambda path: path.symlink_to(path), "it cannot be read"),
        (lambda path: None, "there is no such file or folder"),
        (Path.mkdir, "no trace was found in this folder or below it"),
    ],
    ids=["empty", "binary", "text", "unreadable", "missing", "folder"],
)
def test_a_refusal_is_one_line_with_file_and_cause(lanescope, tmp_path, command, make, cause):
    make(tmp_path / "two\nlines")
    status, out, [line] = lanescope(command[0], tmp_path / "two\nlines", *command[1:])
    assert (status, out) == (1, "")
    assert line.startswith(f"lanescope: {tmp_path}/two\\nlines: {cause}")


def test_other_json_is_refused_by_the_indexer(lanescope, tmp_path):
    status, out, [line] = lanescope("info", write_trace(tmp_path, {"nodes": []}))
    assert (status, out, "it is not a trace" in line, cache.usage()) == (1, "", True, [])


@pytest.mark.parametrize(
    "arguments",
    [
        "info",
        "sql a",
        "sql a b --format xml",
        "demo a --ranks 0",
        "demo a --size nan",
        "cache --limit 0",
        "--theme pink",
    ],
)
def test_wrong_usage_exits_with_2(arguments, capsys):
    with pytest.raises(SystemExit) as stop:
        run(arguments.split())
    assert (stop.value.code, capsys.readouterr().err[:16]) == (2, "usage: lanescope")


def test_an_unexpected_error_shows_no_traceback(lanescope, trace, monkeypatch):
    monkeypatch.setattr(info_command, "rank_summary", lambda _: 1 / 0)
    status, _, [line] = lanescope("info", trace)
    assert (status, "ZeroDivisionError" in line, line.endswith("lanescope.log")) == (1, True, True)


@pytest.mark.parametrize(
    ("query", "rows"),
    [
        (
            "SELECT rank, name, cat, pid, tid, start_ns, dur_ns, self_ns, depth, correlation"
            " FROM slices ORDER BY start_ns",
            [
                [3, "step", "cpu_op", "1", "1", T0 + 1, 100_000, 70_000, 0, None],
                [3, "=SUM(A1)", "cpu_op", "1", "1", T0 + 10_000, 30_000, 30_000, 1, None],
                [3, "矩阵'乘", "", "1", "-2", T0 + 50_000, 5000, 5000, 0, 9],
            ],
        ),
        (
            "SELECT p.name, c.name FROM slices c JOIN slices p ON p.id = c.parent_id",
            [["step", "=SUM(A1)"]],
        ),
        (
            "SELECT f.cat, a.name, b.name, from_ns, to_ns FROM flows f"
            " JOIN slices a ON a.id = from_slice_id JOIN slices b ON b.id = to_slice_id",
            [["launch", "=SUM(A1)", "矩阵'乘", T0 + 10_000, T0 + 50_000]],
        ),
        ("SELECT name, pid, time_ns FROM instants", [["tick", None, T0 + 60_000]]),
        (
            "SELECT name, series, time_ns, value FROM counters",
            [["memory", "MB", T0 + 70_000, -1.5]],
        ),
        (
            "SELECT kind, process, name FROM lanes ORDER BY ALL",
            [
                ["counter", "Python", "memory"],
                ["global_instants", None, "Global instants"],
                ["thread", "Python", "Thread -2"],
                ["thread", "Python", "Thread 1"],
            ],
        ),
        ("SELECT sum(start_ns * 2::HUGEINT) FROM slices", [[6 * T0 + 120_002]]),
    ],
    ids=["slices", "parents", "flows", "instants", "counters", "lanes", "beyond int64"],
)
def test_sql_views(lanescope, trace, query, rows):
    status, out, errors = lanescope("sql", trace, query, "--format", "json")
    assert (status, errors) == (0, [])
    assert [list(row.values()) for row in json.loads(out)] == rows


def test_sql_over_ranks_that_lack_some_kinds_of_event(lanescope, trace, tmp_path):
    indexed(tmp_path, EVENTS[-1:], "counter.json")
    indexed(tmp_path, [complete("1", 1, 1)], "rank0.json")
    views = ("slices", "instants", "flows", "counters")
    query = " UNION ALL ".join(f"SELECT '{view}' AS v, rank FROM {view}" for view in views)
    out = lanescope("sql", tmp_path, f"SELECT DISTINCT * FROM ({query}) ORDER BY ALL").out
    assert (
        " ".join(out.split()) == "v rank counters 3 counters flows 3 instants 3 slices 0 slices 3"
    )


def test_sql_as_text_and_csv(lanescope, trace):
    query = "SELECT name, tid, -dur_ns AS n FROM slices WHERE name != 'step' ORDER BY n"
    assert lanescope("sql", trace, query).out.splitlines() == [
        "name      tid       n",
        "=SUM(A1)  1    -30000",
        "矩阵'乘   -2    -5000",
    ]
    assert list(csv.reader(lanescope("sql", trace, query, "--format", "csv").out.splitlines())) == [
        ["name", "tid", "n"],
        ["'=SUM(A1)", "1", "-30000"],
        ["矩阵'乘", "-2", "-5000"],
    ]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("", "exactly one SELECT"),
        ("DROP VIEW slices", "exactly one SELECT"),
        ("SELECT 1; SELECT 2", "exactly one SELECT"),
        ("SET enable_external_access = true", "exactly one SELECT"),
        ("COPY slices TO '{folder}/out.csv'", "exactly one SELECT"),
        ("ATTACH '{folder}/out.db'", "exactly one SELECT"),
        ("SELECT * FROM read_text('{folder}/rank3.json')", "Permission Error"),
        ("SELEC 1", "syntax error"),
        ("SELECT nothing_such FROM slices", "nothing_such"),
        ("SELECT name::INT FROM slices", "Conversion Error"),
    ],
)
def test_sql_only_reads_the_trace(lanescope, trace, tmp_path, query, cause):
    status, out, [line] = lanescope("sql", trace, query.format(folder=tmp_path), "--format", "csv")
    assert (status, out, list(tmp_path.iterdir())) == (1, "", [trace])
    assert line.startswith(f"lanescope: {trace}: ")
    assert cause in line


def test_demo_is_indexed_and_labelled_synthetic(lanescope, tmp_path):
    written = f"Synthetic demo profile written to {tmp_path}\n"
    assert lanescope("demo", tmp_path, "--ranks", 2, "--size", 1) == (0, written, [])
    assert lanescope("index", tmp_path) == (0, f"{tmp_path}: ranks indexed: 2\n", [])
    assert "Indexes: 2," in lanescope("cache").out
    ranks = json.loads(lanescope("info", tmp_path, "--json").out)["ranks"]
    assert [(each["rank"], each["synthetic"]) for each in ranks] == [(0, True), (1, True)]


def test_demo_overwrites_no_real_data(lanescope, tmp_path):
    real = write_trace(tmp_path, b"mine", "rank0_ascend_pt/notes")
    for folder, cause in [(tmp_path, "left alone"), (real / "demo", "cannot be written")]:
        status, _, [line] = lanescope("demo", folder)
        assert (status, cause in line, real.read_bytes()) == (1, True, b"mine")


def test_cache_shows_limits_and_clears(lanescope, trace):
    folder, usage = lanescope("cache").out.splitlines()
    assert (folder, usage[:11], usage[-6:]) == (str(cache_folder()), "Indexes: 1,", "30 GB.")
    assert lanescope("cache", "--limit", 2).out.startswith("Freed 0 B.")
    assert lanescope("cache", "--clear").out.endswith("Indexes: 0, using 0 B of at most 2 GB.\n")


def test_unreadable_settings_are_reported_once(lanescope, trace):
    write_trace(data_folder(), b"{oops", "settings.json")
    status, _, [line] = lanescope("info", trace)
    assert (status, Path(line.split(" kept as ")[1]).read_bytes()) == (0, b"{oops")
    assert lanescope("info", trace).errors == []


def command_line(*arguments, then=""):
    return [sys.executable, "-P", "-c", f"{PROGRAM}; {then or 'sys.exit(status)'}", *arguments]


def test_a_first_info_loads_nothing_heavy_and_survives_a_narrow_terminal_encoding(tmp_path):
    path = write_trace(tmp_path, EVENTS, "跟踪.json")
    write_trace(tmp_path, b"raise SystemExit(9)", "numba.py")
    heavy = "print({'PySide6', 'numpy', 'duckdb'} & set(sys.modules), status)"
    out = subprocess.check_output(
        command_line("info", path.name, then=heavy),
        cwd=tmp_path,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        text=True,
    )
    assert out.splitlines()[0].endswith("\\u8ddf\\u8e2a.json")
    assert out.splitlines()[-1] == "set() 0"


def test_json_is_utf8_in_any_locale(trace):
    command = command_line("sql", trace, "SELECT 'é矩😀' AS text", "--format", "json")
    out = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert json.loads(out) == [{"text": "é矩😀"}]


def test_a_reader_that_stops_early_causes_no_error(trace):
    command = command_line("sql", trace, "FROM range(1000000)", "--format", "csv")
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"range\n"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.skipif(sys.platform != "linux", reason="only it has /dev/full")
def test_output_to_a_full_disk_is_refused_in_one_line():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(command_line("cache"), stdout=full, stderr=subprocess.PIPE, text=True)
    expected = "lanescope: the output cannot be written (No space left on device)\n"
    assert (done.returncode, done.stderr) == (1, expected)

import gzip
import json
import os
import random
import struct
import subprocess
import sys

import pytest

from lanescope.core.detect import format_of_files
from lanescope.core.errors import RefusedError
from lanescope.core.inputs import find_inputs
from lanescope.core.operator.discovery import find_operators
from lanescope.core.trace.details import args_texts, slice_args
from tests import operators as op
from tests.operator_files import write_launch, write_table
from tests.traces import complete, index_here, write_trace

BIN = "visualize_data.bin"
EVENTS = [
    complete("MOV", i, 0.5, pid="core0.veccore0", tid="MTE2", args={"code": f"a.cpp:{i}"})
    for i in range(1, 41)
]
TRACE = {"profilingType": "op", "displayTimeUnit": "ns", "traceEvents": EVENTS}


def titles(path):
    return [source.title for source in find_inputs(path).operators]


def refusal(call, *args):
    with pytest.raises(RefusedError) as raised:
        call(*args)
    return raised.value


def test_launches_are_titled_by_their_folders_in_natural_order(tmp_path):
    run = tmp_path / "deep/OPPROF_20260101_ABC"
    for place in ("device0/add/10", "device0/add/2", "device1/add/2", "device1/mul/0"):
        write_launch(run / place, "unread", suffix="_20261118104354976")
        op.write_operator(run / place / "dump/DeviceProf1.bin", op.info())
    op.write_operator(run / "device1/mul/0" / BIN, op.info())
    assert titles(tmp_path) == ["add #2 (device0)", "add #10", "add #2 (device1)", "mul #0"]
    assert titles(run / "device0/add") == ["add #2", "add #10"]
    assert find_inputs(run).operators[-1].path.name == BIN


def test_single_kernels_are_titled_by_name_and_told_apart(tmp_path):
    op.write_operator(tmp_path / "base/out" / BIN, op.info("gelu"))
    write_launch(tmp_path / "tuned/out", "gelu")
    op.write_operator(tmp_path / "unnamed.bin", op.record(op.STALLS, {}))
    (tmp_path / "base/loop").symlink_to(tmp_path)
    assert titles(tmp_path) == ["unnamed.bin", "gelu (base)", "gelu (tuned)"]


@pytest.mark.parametrize("has_container", [False, True])
def test_any_file_of_a_launch_opens_the_launch(tmp_path, has_container):
    write_launch(tmp_path)
    if has_container:
        op.write_operator(tmp_path / BIN, op.info())
    found = find_inputs(tmp_path)
    assert not found.ranks and len(found.operators[0].csv_files) == 3
    assert all(find_inputs(path) == found for path in tmp_path.iterdir())


def test_files_go_together_only_where_that_is_clear(tmp_path):
    write_launch(tmp_path / "two", "add", "_1")
    write_launch(tmp_path / "two", "mul", "_2")
    assert titles(tmp_path / "two") == ["add", "mul"]
    for name in ("a.bin", "b.bin"):
        op.write_operator(write_launch(tmp_path / "bins") / name, op.info())
    assert [len(each.csv_files) for each in find_operators(tmp_path / "bins")] == [0, 0, 3]
    renamed = (tmp_path / "bins/Memory.csv").rename(tmp_path / "bins/copy.csv")
    assert find_operators(renamed)[0].csv_files == (renamed,)


@pytest.mark.parametrize(
    "first",
    [op.info(), op.record(op.SOURCE, b"int a;", "/a.cpp"), op.record(11, b"\1" * 32) + op.info()],
    ids=["info", "source", "experimental"],
)
@pytest.mark.parametrize("mark", [b"ZZ", b"\0\0"])
def test_a_named_container_may_have_any_name_and_no_mark(tmp_path, first, mark):
    path = op.write_operator(tmp_path / "kernel.json", first.replace(b"ZZ", mark))
    assert find_inputs(path).ranks == []


def test_other_files_are_not_operators(tmp_path):
    rng = random.Random(5)
    blobs = [rng.randbytes(5000), bytes(5000), struct.pack("<600q", *[5, 1] * 300), b"\5" * 16]
    for index, blob in enumerate(blobs):
        assert find_operators(op.write_operator(tmp_path / f"{index}.bin", blob)) == []
    task = {"Op Name": "a", "Task Duration(us)": 1, "Task ID": 2, "aic_total_cycles": 3}
    for name in ("op_summary_1", "kernel_details", "l2_cache", "Memory", "L2Cache"):
        assert find_operators(write_table(tmp_path / f"{name}.csv", [task])) == []
    packed = op.write_operator(tmp_path / "packed.bin", gzip.compress(op.info()))
    assert refusal(find_inputs, tmp_path).code == "no_traces"
    assert refusal(find_inputs, tmp_path / "gone.bin").code == "missing"
    assert refusal(format_of_files, tmp_path / "1.bin").code == "binary"
    assert refusal(format_of_files, packed).code == "archive"


def test_no_real_profile_is_taken_for_an_operator(samples):
    for folder in samples.iterdir():
        if folder.name != "operator":
            assert find_operators(folder) == []
            assert not any(map(find_operators, folder.rglob("*.csv")))


def test_ranks_and_operators_are_found_together_without_numpy(tmp_path):
    write_trace(tmp_path, EVENTS, "a_ascend_pt/ASCEND_PROFILER_OUTPUT/trace_view.json")
    write_launch(tmp_path / "a_ascend_pt/ops/OPPROF_1")
    code = (
        "import sys, pathlib; from lanescope.core.inputs import find_inputs;"
        "print(*map(len, find_inputs(pathlib.Path(sys.argv[1]))[:2]), 'numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code, tmp_path]).split() == [
        b"1",
        b"1",
        b"False",
    ]


def test_an_embedded_trace_is_a_rank_unless_it_also_lies_beside(tmp_path):
    path = op.write_operator(tmp_path / "simulator" / BIN, op.record(op.TRACE, TRACE))
    assert [rank.path for rank in find_inputs(tmp_path).ranks] == [path]
    beside = write_trace(path.parent, TRACE, "trace.json")
    assert [rank.path for rank in find_inputs(tmp_path).ranks] == [beside]
    assert [rank.path for rank in find_inputs(path).ranks] == [path]


def test_an_embedded_trace_indexes_as_its_json_does(tmp_path, monkeypatch):
    monkeypatch.setattr("lanescope.core.trace.embedded._PIECE_BYTES", 100)
    source = op.record(op.SOURCE, b"int a;", "/a.cpp")
    path = op.write_operator(tmp_path / BIN, source, op.record(op.TRACE, TRACE), op.info())
    trace, plain = index_here(path), index_here(write_trace(tmp_path, TRACE))
    assert trace.columns.start.tolist() == plain.columns.start.tolist()
    assert list(args_texts(trace)) == list(args_texts(plain))
    assert slice_args(trace, 39) == {"code": "a.cpp:40"}
    assert not trace.manifest.notices


def test_a_cut_embedded_trace_keeps_its_whole_events(tmp_path):
    whole = op.record(op.TRACE, EVENTS)
    path = op.write_operator(tmp_path / BIN, whole[: 12 + len(json.dumps(EVENTS[:9])) + 5])
    assert len(find_inputs(path).ranks) == 1
    trace = index_here(path)
    assert (len(trace.columns.start), trace.manifest.notices) == (9, {"truncated": 1})


@pytest.mark.parametrize(
    ("record", "code"),
    [
        (op.info(), "no_embedded_trace"),
        (op.record(op.TRACE, b"nothing"), "damaged_record"),
        (op.record(op.TRACE, b""), "damaged_record"),
        (op.record(op.TRACE, {"traceEvents": []}), "no_events"),
    ],
    ids=range(4),
)
def test_a_container_without_events_is_refused_under_its_own_name(tmp_path, record, code):
    refused = refusal(index_here, op.write_operator(tmp_path / BIN, record))
    assert (refused.path, refused.code) == (tmp_path / BIN, code)


def test_each_folder_is_read_once(tmp_path, monkeypatch):
    write_trace(tmp_path, TRACE, "a/b/one.json")
    read, scandir = [], os.scandir
    monkeypatch.setattr(os, "scandir", lambda path: read.append(path) or scandir(path))
    assert len(find_inputs(tmp_path).ranks) == 1
    assert read.count(tmp_path / "a") == read.count(tmp_path / "a/b") == 1

import gzip
import json
import random
from decimal import Decimal

import numpy as np
import pytest

from lanescope.core.table_text import json_text
from lanescope.core.tables.column import MISSING
from lanescope.core.trace.arg_columns import arg_columns
from lanescope.core.trace.details import SourceChangedError, slice_args
from tests import databases as db
from tests.analyses import load
from tests.ascend import named
from tests.traces import complete, event, index_here, write_trace

KEYS = ["n", "size(B)", "a key longer than the thirty-two bytes of a block", "名", "args"]
# Each with the integer that it counts as.
VALUES = [
    *((each, each) for each in (0, 7, -12, 2**63 - 1, 10**18)),
    *(("34", 34), ("-5", -5), (6.0, 6), (1e17, 10**17), (" 8", 8), ("\x014", 4)),
    *((each, None) for each in (2**63, 1.5, "", "x", "null", 'q"\\\n', "é", None, True, "nan")),
    *((each, None) for each in ([1, {"n": 2}], {"n": 3}, "long" * 500, "\x1f")),
]


def random_args(rng):
    return {key: rng.choice(VALUES)[0] for key in rng.sample(KEYS, rng.randrange(len(KEYS)))}


def columns(trace, ids, keys):
    found = arg_columns(trace, np.array(ids), integers=keys, texts=keys)
    texts = {key: each.texts.strings(each.codes).tolist() for key, each in found.texts.items()}
    return {key: values.tolist() for key, values in found.integers.items()}, texts


def as_text(value):
    return value if value is None or isinstance(value, str) else json_text(value)


def assert_as_slice_args(trace, keys, step=1):
    ids = [*range(len(trace.columns.start))[::-step], 0]
    shown = [slice_args(trace, index) for index in ids]
    integers, texts = columns(trace, ids, keys)
    for key in keys:
        assert texts[key] == [as_text(args.get(key)) for args in shown]
        for number, args in zip(integers[key], shown, strict=True):
            if isinstance(value := args.get(key), Decimal) and value == int(value) < 2**63:
                assert number == value
        only = arg_columns(trace, np.array(ids), integers=[key]).integers[key]
        assert only.tolist() == integers[key]


def test_what_counts_as_an_integer(tmp_path):
    events = [complete("a", at + 1, 1, args={"n": value}) for at, (value, _) in enumerate(VALUES)]
    integers, _ = columns(index_here(write_trace(tmp_path, events)), range(len(VALUES)), ["n"])
    assert integers["n"] == [MISSING if number is None else number for _, number in VALUES]


@pytest.mark.parametrize(("step", "style"), [(1, {"ensure_ascii": False}), (37, {"indent": 2})])
def test_dense_and_sparse_events_agree_with_slice_args(tmp_path, step, style):
    rng = random.Random(step)
    events = [
        event(
            rng.choice("Xi"), "a", at, tid=at % 3, dur=1, args=random_args(rng), n=5, pad="p" * 900
        )
        for at in range(1, 2500)
    ]
    events[40]["args"] = {"stack": "s" * 100_000, "n": 4}
    trace = index_here(write_trace(tmp_path, json.dumps(events, **style).encode()))
    assert_as_slice_args(trace, KEYS, step)


def test_split_packed_paired_and_mended_events(tmp_path):
    pair = [event("B", "pair", 1, args={"n": 1, "k": "b"}), event("E", "pair", 2, args={"n": 2})]
    broken = (
        rb'[{"ph":"X","name":"a "b" c", "pid":1,"tid":1,"ts":5,"dur":1,"args":{"n":3}},'
        rb'{"ph":"X","name":"path","pid":1,"tid":1,"ts":7,"dur":1,"args":{"k":"C:\dir\","n":4}},'
        rb'{"ph":"X","name":"loose","pid":1,"tid":1,"ts":9,"dur":1,"args":{,"k":-inf,,"n":+5,}}'
    )
    trace = index_here(write_trace(tmp_path, pair), write_trace(tmp_path, gzip.compress(broken)))
    assert columns(trace, range(4), ["n", "k"]) == (
        {"n": [2, 3, 4, 5], "k": [MISSING] * 4},
        {"n": ["2", "3", "4", "5"], "k": ["b", None, "C:\\dir\\", "-inf"]},
    )
    assert columns(trace, [], ["n"]) == ({"n": []}, {"n": []})


def test_a_changed_file_gives_no_args(tmp_path):
    path = write_trace(tmp_path, [complete("a", 1, 1, args={"n": 1})])
    trace = index_here(path)
    path.write_text("[]")
    with pytest.raises(SourceChangedError):
        arg_columns(trace, np.array([0]), integers=["n"])


@pytest.mark.parametrize("setup", ["", "PRAGMA encoding = 'UTF-16le';"])
def test_a_slice_database(tmp_path, setup):
    rng = random.Random(1)
    cells = [json.dumps(random_args(rng), ensure_ascii=False) for _ in range(200)]
    cells += [None, "", '{"n": ', "2}", "plain", '{"n": "a\x1fb"}', "[1]", ' {"n": 1}']
    slices = [
        {"timestamp": 10 * at + 10, "duration": 5, "name": "a", "track_id": 1, "args": cell}
        for at, cell in enumerate(cells)
    ]
    threads = [{"track_id": 1, "tid": "1", "pid": "1"}]
    trace = index_here(db.write_tables(tmp_path / "a.db", setup, slice=slices, thread=threads))
    assert_as_slice_args(trace, KEYS)


def test_a_profiler_database(tmp_path):
    path = db.write_profile(
        tmp_path / "msprof_1.db",
        TASK=[db.task(n, 10 * n, 10 * n + 5, n, "MEMCPY_ASYNC", modelId=n) for n in (1, 2, 3, 4)],
        COMPUTE_TASK_INFO=[db.info(4, "kernel", opType="N/A", inputShapes='"1,2"')],
        MEMCPY_INFO=[
            {"globalTaskId": number, "size": size, "memcpyOperation": operation}
            for number, size, operation in ((2, 64, 1), (1, 32, 9), (2, 99, 1))
        ],
        ENUM_MEMCPY_OPERATION=[{"id": 1, "name": "host to device"}],
        PYTORCH_API=[db.torch_call("op", 1, 2, inputShapes="float", inputDtypes="1,2")],
    )
    trace = index_here(path)
    keys = ["size(B)", "operation", "Model Id", "Type", "Input Shapes", "connection_id"]
    assert_as_slice_args(trace, keys)
    assert_as_slice_args(trace, ["Input Dims"])
    assert columns(trace, [named(trace, "kernel").id], ["Model Id"])[0] == {"Model Id": [4]}


@pytest.mark.parametrize("form", ["text/level2", "db/level1"])
def test_the_samples_agree_with_slice_args(samples, form):
    [rank] = load(samples / "ascend/pytorch" / form / "rank1_ascend_pt")
    keys = ["Task Type", "size(Byte)", "connection_id", "level", "Sequence number", "link type"]
    assert_as_slice_args(rank.open(), keys, step=11)

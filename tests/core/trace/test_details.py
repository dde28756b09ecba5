import gzip
import json
from decimal import Decimal

import pytest

from lanescope.core.trace.details import SourceChangedError, slice_args
from tests.traces import complete, index_here, write_trace

EVENTS = [complete("a", 1, 1, args={"op_name": "Conv"})]


def test_numbers_in_args_are_not_altered(index):
    trace = index(b'[{"ph":"i","ts":1,"tts":2,"id":null,"args":{"t":1750000000000100.011}}]')
    assert slice_args(trace, 0) == {"tts": 2, "t": Decimal("1750000000000100.011")}


def test_args_that_are_not_an_object(index):
    assert slice_args(index([complete("a", 1, 1, args=["x"])]), 0) == {"args": ["x"]}


@pytest.mark.parametrize(
    "change",
    [
        lambda path: path.write_text(path.read_text().replace("Conv", "MatMul")),
        lambda p: p.unlink(),
    ],
    ids=["rewritten", "deleted"],
)
def test_args_are_withheld_once_the_source_has_changed(tmp_path, change):
    path = write_trace(tmp_path, EVENTS)
    trace = index_here(path)
    assert slice_args(trace, 0) == {"op_name": "Conv"}
    change(path)
    with pytest.raises(SourceChangedError):
        slice_args(trace, 0)


def test_args_of_a_gzip_trace_come_from_the_index(tmp_path):
    path = write_trace(tmp_path, gzip.compress(json.dumps(EVENTS).encode()))
    trace = index_here(path)
    path.unlink()
    assert slice_args(trace, 0) == {"op_name": "Conv"}

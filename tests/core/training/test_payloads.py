import struct

import numpy as np
import pytest

from lanescope.core.errors import RefusedError
from lanescope.core.training.discovery import find_runs
from lanescope.core.training.framing import framed
from lanescope.core.training.log_root import LogRoot
from tests.graphs import message
from tests.training_logs import record, run_of, tensor, write_log


def test_tensorflow_2_names_a_plugin_only_with_a_tags_first_value(tmp_path):
    values = {
        "f32": (b"scalars", tensor(1, raw_data=struct.pack("<f", 0.5))),
        "f64": (b"scalars", tensor(2, double_data=[0.1])),
        "f16": (b"scalars", tensor(19, half_data=[0x3C00])),
        "i32": (b"scalars", tensor(3, [1], raw_data=struct.pack("<i", -7))),
        "i64": (b"scalars", tensor(9, int64_data=[-(2**40)])),
        "h": (b"histograms", tensor(2, [2, 3], double_data=[0, 1, 4, 1, 3, 6])),
        "pictures": (b"images", tensor(7, [4], string_data=[b"3", b"2", b"one", b"two"])),
        "notes": (b"text", tensor(7, [2, 2], string_data=[b"a", b"b", "丙".encode(), b"d"])),
        "grid": (b"", tensor(1, [2, 2], float_data=[1, 2, 3, 4])),
        "settings": (b"hparams", tensor(1, float_data=[0])),
    }
    plain = [{"tag": tag.encode(), "tensor": each} for tag, (_, each) in values.items()]
    plugins = [{"metadata": {"plugin": {"name": name}}} for name, _ in values.values()]
    events = [
        record(1, *map(dict.__or__, plain, plugins), is_tensorboard=True),
        record(2, *plain, is_tensorboard=True),
    ]
    renamed = write_log(tmp_path / "events.out.tfevents.1.h", events).rename(tmp_path / "copy")
    logged = run_of(renamed).logged
    scalars = {tag: series.values[1] for tag, series in logged.scalars.items()}
    assert scalars == {"f16": 1, "f32": 0.5, "f64": 0.1, "i32": -7, "i64": -(2**40)}
    assert [each.load(1) for each in logged.images.values()] == [(b"one", 3, 2), (b"two", 3, 2)]
    assert logged.texts["notes"].load(1) == "a\tb\n丙\td"
    assert logged.histograms["h"].load(1).widths.tolist() == [1, 2]
    assert {t: each.load(1).values.tolist() for t, each in logged.tensors.items()} == {
        "grid": [[1, 2], [3, 4]]
    }


def test_pytorchs_tensors_are_read_and_its_hparams_are_named(tmp_path):
    halves = np.array([1.5, -2], np.float32).view(np.int32).tolist()
    written = {
        "half": (tensor(19, [2], half_data=halves), [1.5, -2]),
        "brain": (tensor(14, [2], half_data=halves), [1.5, -2]),
        "single": (tensor(19, half_data=halves[:1]), 1.5),
        "grid": (tensor(9, [2, 1], int64_data=[3, 4]), [[3], [4]]),
        "complex": (tensor(8, [1], complex64_parts=[1, 2]), [1 + 2j]),
    }
    values = [
        {"tag": tag.encode(), "tensor": each, "metadata": {"plugin": {"name": b"tensor"}}}
        for tag, (each, _) in written.items()
    ]
    values.append({"tag": b"_hparams_/experiment", "metadata": {"plugin": {"name": b"hparams"}}})
    log = write_log(tmp_path / "events.out.tfevents.1.h", [record(1, *values, is_tensorboard=True)])
    logged = run_of(log).logged
    read = {tag: series.load(0).values.tolist() for tag, series in logged.tensors.items()}
    assert read == {tag: expected for tag, (_, expected) in written.items()}
    assert (logged.scalars, logged.others) == ({}, ["hparams"])


def test_other_plugins_are_named_and_not_taken_for_tensors(tmp_path):
    curve = {"tag": b"pr", "tensor": tensor(1, [2]), "metadata": {"plugin": {"name": b"pr_curves"}}}
    audio = framed(message({5: message({1: message({1: "sound", 6: b""})})}))
    events = [record(1, curve, is_tensorboard=True), audio]
    logged = run_of(write_log(tmp_path / "events.out.tfevents.1.h", events)).logged
    assert (logged.tensors, logged.others) == ({}, ["audio", "pr_curves"])


@pytest.mark.filterwarnings("error")
def test_an_odd_histogram_is_read_or_refused_without_a_warning(tmp_path):
    shared = {"tag": b"h", "metadata": {"plugin": {"name": b"histograms"}}}
    endless, complex64 = (
        tensor(2, [3], double_data=[-np.inf, np.inf, 4]),
        tensor(8, [3], float_data=[1]),
    )
    events = [
        record(step, shared | {"tensor": each}, is_tensorboard=True)
        for step, each in enumerate((endless, complex64))
    ]
    series = run_of(write_log(tmp_path / "events.out.tfevents.1.h", events)).logged.histograms["h"]
    assert series.load(0).total == 4
    with pytest.raises(RefusedError):
        series.load(1)


def test_a_payload_that_makes_no_sense_is_refused_alone(log):
    tensors = [{"dims": dims, "dtype": 4, "float_data": [1, 2]} for dims in ([2], [3], [-1])]
    run = run_of(
        write_log(log, [record(n, {"tag": b"t", "tensor": t}) for n, t in enumerate(tensors)])
    )
    assert run.logged.tensors["t"].load(0).values.tolist() == [1, 2]
    for index in (1, 2):
        with pytest.raises(RefusedError, match="is damaged"):
            run.logged.tensors["t"].load(index)


def test_a_value_is_not_taken_from_a_file_that_has_been_replaced(log):
    def tensors(value):
        return [record(1, {"tag": b"t", "tensor": {"float_data": [value]}})]

    root = LogRoot([log.parent], find_runs(write_log(log, tensors(1))))
    before = root.runs[0].logged.tensors["t"]
    write_log(log.with_name("draft"), tensors(2)).replace(log)
    with pytest.raises(RefusedError, match="replaced"):
        before.load(0)
    assert (root.refresh(), root.runs[0].logged.tensors["t"].load(0).values) == (True, 2)

"""Training logs, lineage, the data pipeline, the step profiler's files and runs.json."""

import json
import math
import os
import struct
from functools import cache
from unittest.mock import patch

import numpy as np

from lanescope.core.errors import attempt
from lanescope.core.graph.readers import pipeline as pipeline_graph
from lanescope.core.text import english
from lanescope.core.training.curves import ticks
from lanescope.core.training.curves.line import Options, XMode, lines_of
from lanescope.core.training.curves.moments import relative_text, wall_time_text
from lanescope.core.training.curves.threshold import stored_threshold
from lanescope.core.training.curves.view import View, Zoom
from lanescope.core.training.discovery import RunSource
from lanescope.core.training.framing import framed
from lanescope.core.training.lineage.axis import Axis
from lanescope.core.training.lineage.data_table import data_table
from lanescope.core.training.lineage.listing import rows_of
from lanescope.core.training.lineage.marks import Marks, tag_title
from lanescope.core.training.lineage.model_table import model_table
from lanescope.core.training.lineage_schema import LineageEvent
from lanescope.core.training.media.ridges import RidgeReader
from lanescope.core.training.media.slicing import default_slice, part_of, part_table
from lanescope.core.training.media.tensor_values import histogram_of, value_text
from lanescope.core.training.notes import RunNotes
from lanescope.core.training.profiler import rows
from lanescope.core.training.profiler.advice import advice_for
from lanescope.core.training.profiler.files import devices_in
from lanescope.core.training.profiler.profile import Profile
from lanescope.core.training.run import Run
from tests import lineages, profiler_files
from tests.fuzzing.mutating import (
    NUMBERS,
    TEXTS,
    VALUES,
    damaged_bytes,
    damaged_text,
    damaged_value,
)
from tests.graphs import Double, field
from tests.training_logs import VERSIONS, summary_name

_REALS = (math.nan, math.inf, -math.inf, 0.0, -1.0, 3e38, -3e38)
_DOUBLES = (*_REALS, 1.7e308, -1.7e308, 5e-324)
_WIRE_VALUES = (*NUMBERS, *range(2, 24), *TEXTS[:6], *_REALS, *map(Double, _DOUBLES * 3), b"\xff")
_JSON_VALUES = (*VALUES, *_DOUBLES, "\ud800", {"\ud800": 1})


def _encoded(number, value):
    """A message is a dict by field number."""
    if isinstance(value, list):
        return b"".join(_encoded(number, each) for each in value)
    return field(number, _message(value) if isinstance(value, dict) else value)


def _message(fields):
    return b"".join(_encoded(number, value) for number, value in fields.items())


def _run(folder, summaries=(), lineage_files=()):
    return Run(RunSource(folder, folder.name, summaries, lineage_files, (), (), (), 0, 0, ()))


def _write(path, payloads, rng):
    """Checksums hold, but in a few files."""
    content = b"".join(map(framed, payloads))
    path.write_bytes(damaged_bytes(content, rng) if rng.random() < 0.15 else content)
    return path


def _shown(table):
    for column in table.columns:
        for cell in column.cells(table.rows[:4]):
            column.shown(cell).encode()


def _doubles(*values):
    return list(map(Double, values))


def _plugged(plugin, dtype, dims, data):
    return {8: {1: dtype, 2: {2: [{1: size} for size in dims]}, **data}, 9: {1: {1: plugin}}}


_IMAGE = {4: {1: 2, 2: 2, 3: 3, 4: b"png"}}
_BUCKETS = [{1: Double(left), 2: Double(1), 3: 4} for left in (0, 1)]
_MINDSPORE_VALUES = (
    {3: 0.5},
    {3: 2.0},
    _IMAGE,
    {8: {1: [2, 2], 2: 11, 3: [1.0, 2.0, 3.0, 4.0]}},
    {8: {2: 4, 3: 7.0}},
    {9: {1: _BUCKETS, 2: 1, 5: Double(2), 6: Double(0), 7: Double(9), 8: 9}},
)
_TENSORBOARD_VALUES = (
    {2: 0.5},
    _IMAGE,
    {5: {1: Double(0), 2: Double(2), 3: Double(5), 6: _doubles(1, 2), 7: _doubles(2, 3)}},
    _plugged("scalars", 2, [], {6: Double(0.1)}),
    _plugged("scalars", 9, [1], {10: 7}),
    _plugged("histograms", 2, [2, 3], {6: _doubles(0, 1, 4, 1, 3, 6)}),
    _plugged("images", 7, [4], {8: ["3", "2", "one", "two"]}),
    _plugged("text", 7, [1, 2], {8: ["a", "b"]}),
    _plugged("", 1, [2, 2], {4: struct.pack("<4f", 1, 2, 3, 4)}),
    _plugged("", 19, [2], {13: [0x3C00, 0x7C00]}),
    _plugged("", 9, [3], {10: 5}),
    _plugged("tensor", 19, [2], {13: [0x3FC00000, 0x7FC00000]}),
    _plugged("tensor", 8, [1], {9: [1.0, 2.0]}),
    {9: {1: {1: "hparams"}}},
)


def _draw(scalars, rng):
    x_mode = rng.choice(list(XMode))
    lines = lines_of(scalars, Options(x_mode, rng.choice([0, 0.9]), rng.random() < 0.3))
    view, fits = View(lines, Zoom()), lambda _: True
    if x_mode is XMode.STEP:
        ticks.step_ticks(view.x, fits, lines.origin)
    else:
        (ticks.clock_ticks if x_mode is XMode.WALL else ticks.linear_ticks)(view.x, fits)
    for name, line in lines.by_name.items():
        view.y(name).fractions(line.curves[0].reduced(view.x.cut(1)).y)
        time = float(line.series.wall_times[-1])
        relative_text(time - line.first_time), wall_time_text(time)
    if not lines.options.is_log or rng.random() < 0.1:  # whose ticks take long
        (ticks.log_ticks if lines.options.is_log else ticks.linear_ticks)(view.y(""), fits)


def _tabulate(tensor):
    histogram_of(tensor)
    part = part_of(tensor.values, default_slice(tensor.values.shape))
    for value in part.values.flat[:4]:
        value_text(tensor.dtype, 5)(value)
    table = part_table(part, tensor.dtype)
    list(table.cells(np.arange(min(table.row_count, 4))))


def fuzz_training_log(rng, folder):
    is_tensorboard = rng.random() < 0.6
    value = {1: "tag", **rng.choice(_TENSORBOARD_VALUES if is_tensorboard else _MINDSPORE_VALUES)}
    paths = []
    for start in range(100, rng.choice([101, 101, 102])):
        payloads = [_message({1: Double(start), 3: VERSIONS[is_tensorboard]})]
        for step in range(rng.randint(1, 3)):
            event = {1: Double(1.7e9 + step), 2: step, 5: {1: value}}
            damaged = damaged_value(event, rng, _WIRE_VALUES) if rng.random() < 0.6 else event
            payload = _message(damaged if isinstance(damaged, dict) else event | {7: {1: 1}})
            payloads.append(damaged_bytes(payload, rng) if rng.random() < 0.25 else payload)
        name = f"events.out.tfevents.{start}.host" if is_tensorboard else summary_name(start)
        paths.append(_write(folder / name, payloads, rng))
    run = _run(folder, tuple(paths))
    logged = run.logged
    run.notices()
    if logged.scalars:
        _draw(logged.scalars, rng)
    for series in logged.histograms.values():
        ridges = RidgeReader().read(series, range(len(series.steps)), 9)
        assert np.isfinite(ridges.counts).all() and (np.diff(ridges.edges) > 0).all()
    for tags, use in (
        (logged.images, tuple),
        (logged.texts, str.encode),
        (logged.tensors, _tabulate),
    ):
        for series in tags.values():
            assert (series.steps[1:] > series.steps[:-1]).all()
            attempt(lambda: use(series.load(rng.randrange(len(series.steps)))))  # noqa: B023


def _damaged_json(value, rng):
    text = json.dumps(damaged_value(value, rng, _JSON_VALUES)).encode()
    return damaged_text(text, rng) if rng.random() < 0.3 else text


def _lineage_rows(folder, runs_events, rng):
    runs = []
    for number, events in enumerate(runs_events):
        payloads = (LineageEvent(**event).SerializeToString() for event in events)
        damaged = [damaged_bytes(each, rng) if rng.random() < 0.3 else each for each in payloads]
        runs.append(_run(folder, (), (_write(folder / f"{number}_lineage", damaged, rng),)))
    return rows_of(runs)


def _chart(table, rng):
    for column in rng.sample(table.columns, 3):
        axis = Axis(column, table.rows)
        assert ((axis.heights >= 0) & (axis.heights <= 1.001)).all()
        brush = axis.brush(rng.random(), rng.random())
        axis.passing(brush), axis.height_of(brush.low), axis.ticks
        for cell in column.cells(table.rows):
            column.shown(cell).encode()


def fuzz_lineage(rng, folder):
    def events():
        model = {"path": _damaged_json({"ckpt": "a"}, rng), "size": rng.choice(NUMBERS[:-2])}
        yield lineages.train(rng.choice(_REALS), model=model, learning_rate=rng.random(), epoch=3)
        yield lineages.evaluation(_damaged_json({"a": rng.choice(_DOUBLES), "b": 2}, rng))
        yield lineages.user_info(c=rng.choice((*_DOUBLES, "text", 3, {"d": 1})))

    if found := _lineage_rows(folder, [events() for _ in range(rng.choice([1, 2, 2, 8]))], rng):
        table = model_table(found, english)
        logged = [each for each in table.columns if any(each.logged) or each.id == "loss"]
        _chart(type(table)((*logged, *table.columns[:2]), table.row_count), rng)


def fuzz_data_pipeline(rng, folder):
    def graph():
        mapped = lineages.step("Map", {"Resize": {}, rng.choice(TEXTS): {}})
        given = mapped["operations"][0]["parameters"]["texts"][1]
        given["value"] = _damaged_json({"size": [3, 2], "scale": 0.5}, rng)
        mapped["operations"][1] |= {"size": [1], "weights": [rng.choice(_REALS)]}
        size = rng.choice((*_DOUBLES, 32, "None", True))
        source = lineages.step(rng.choice(("Mnist", *TEXTS))) | {"sampler": {"size": [2]}}
        steps = mapped, lineages.step("Batch", batch_size=size), {"children": [source]}
        return [lineages.pipeline(source, *rng.choices(steps, k=2))]

    if found := _lineage_rows(folder, [graph(), graph()], rng):
        _chart(data_table(found, english), rng)
        if last := found[0].lineage.last_step:
            pipeline_graph.read(last)


@cache
def _profiler_parts():
    """The files of each part, small and sound."""
    as_csv, ascend = profiler_files.as_csv, profiler_files.ASCEND
    queue = "op_id,op_type,num_workers,output_queue_size,output_queue_average_size"
    queue += ",output_queue_length,sample_interval,children_id"
    stages = [[0, "Batch", 1, "[1, 2]", 1.5, 8, 10, "[1]"], [1, "Map", 2, "", 3, 8, 10, ""]]
    detail = "op_type,op_name,op_full_name,op_occurrences,op_total_time(us)"
    activity = "name,type,stream_id,occurrences,total_duration(us),max_duration(us)"
    starts = ("step_",), ("aicore", "frame"), ("aicpu",), ("device", "mind"), ("pipe",)
    return [
        *({name: ascend[name] for name in ascend if name.startswith(each)} for each in starts),
        {"minddata_pipeline_raw_0.csv": as_csv(queue, stages)},
        {
            "gpu_op_type_info_0.csv": "op_type,type_occurrences,total_time(us)\nAdd,4,8\n",
            "gpu_op_detail_info_0.csv": as_csv(detail, [["Add", "Add-op1", "x/Add-op1", 4, 8]]),
            "gpu_activity_data_0.csv": as_csv(activity, [["add", "Kernel", 7, 4, 6, 2]]),
        },
        {
            "minddata_cpu_utilization_0.json": '{"device_info": {"idle_utilization": [10, 20]}}',
            "profiler_info_0.json": '{"ms_version": "2.0.0"}',
            "ascend_timeline_summary_0.json": ascend["ascend_timeline_summary_0.json"],
        },
    ]


def fuzz_step_profile(rng, folder):
    files = dict(rng.choice(_profiler_parts()))
    name = rng.choice(list(files))
    if name.endswith("json"):
        files[name] = _damaged_json(json.loads(files[name]), rng)
    else:  # a damaged header would refuse most files
        header, end, body = files[name].encode().partition(b"\n" if rng.random() < 0.9 else b"_")
        files[name] = header + end + damaged_text(body, rng)
    [device] = devices_in(profiler_files.write_profile(folder, files))
    profile, tables = Profile(device), []
    texts = [fault.text() for part in profile.read_all() for fault in part.faults]
    texts += [profile.version, *(advice.text(english) for advice in advice_for(profile))]
    if trace := profile.steps.content:
        tables.append((rows.STEP_COLUMNS, rows.step_rows(trace)))
        texts += trace.first_operator, trace.last_operator
    for processor in profile.operators.content or ():
        listed = [row for row, _ in rows.operator_rows(processor)]
        tables.append(([key for key in rows.OPERATOR_COLUMNS if key in listed[-1]], listed))
        texts += (text for each in processor.operators for row in each.tensors() for text in row)
    if pipeline := profile.pipeline.content:
        tables.append((rows.PIPELINE_COLUMNS, rows.pipeline_rows(pipeline)))
    for columns, found in tables[:1]:
        _shown(rows.table_of(columns, list(found), english))
    "".join(texts).encode()


def fuzz_run_notes(rng, folder):
    (log := folder / summary_name()).write_bytes(b"log")
    mark = [3, "836ff184e7b41b1e13cb5fd89fa1de98"]
    notes = {"tag": 2, "remark": "good", "hidden_in_lineage": True, "thresholds": {"a": [1, None]}}
    entry = {"folder": str(folder), "logs": {log.name: mark}, "notes": notes}
    text = json.dumps({"version": 1, "id": damaged_value(entry, rng, _JSON_VALUES)}).encode()
    (folder / "runs.json").write_bytes(damaged_text(text, rng) if rng.random() < 0.2 else text)
    with patch.dict(os.environ, LANESCOPE_DATA_DIR=str(folder)):
        kept = RunNotes([run := _run(folder, (log,))])
    with patch("logging.Logger.exception"), patch("os.fsync"):
        marks = Marks.of(run, kept.get)
        tag_title(marks.tag, english)
        list(map(stored_threshold, kept.get(run, "thresholds", {}).values()))
        if rng.random() < 0.3:
            kept.set(run, "thresholds", {"b": [None, 2]})
        kept.sync()
        assert not kept.has_unsaved

import csv
import io
import json
import random
from contextlib import suppress
from statistics import fmean

import pytest

from lanescope.core.errors import RefusedError
from lanescope.core.text import english
from lanescope.core.training.analysis import RunRequest, run_tables
from lanescope.core.training.profiler.advice import advice_for, slow_stages, suspects
from lanescope.core.training.profiler.node_times import node_times, timeline_of
from lanescope.core.training.profiler.profile import profiles_of
from lanescope.core.training.profiler.timeline import summarise
from tests.profiler_files import (
    ASCEND,
    STEPS,
    as_csv,
    device_file,
    host_file,
    pipeline_file,
    step_file,
    write_profile,
)
from tests.traces import index_here
from tests.training_logs import run_of

MS = 10**6
TYPES, DETAILS = (f"aicore_intermediate_0_{part}.csv" for part in ("type", "detail"))
PIPELINE_HEADER = (
    "op_id,op_type,num_workers,output_queue_size,output_queue_average_size,output_queue_length,"
    "output_queue_usage_rate,sample_interval,parent_id,children_id"
)


@pytest.fixture
def made(tmp_path_factory):
    return lambda files: run_of(write_profile(tmp_path_factory.mktemp("run"), files).parent)


@pytest.fixture
def profile(made):
    return lambda files: profiles_of(made(files))[0]


def rows_of(run, key, device=None):
    table = run_tables()[key].compute(RunRequest([run], device)).flattened()
    ids = [column.id for column in table.columns]
    return [dict(zip(ids, cells, strict=True)) | {"run": ""} for cells in table.cells()]


def picked(rows, *keys):
    return [tuple(row[key] for key in keys) for row in rows]


def summary_of(path):
    return summarise(index_here(path))


@pytest.fixture
def real(samples):
    expected = json.loads((samples / "training/expected.json").read_text())["profiler"]

    def load(name):
        [found] = profiles_of(run_of(samples / "training/runs" / name))
        assert str(found.device) == expected[name]["device"]
        assert not any(part.faults for part in found.read_all())
        return found, expected[name]

    return load


@pytest.mark.parametrize("name", ["ascend_profile", "ascend_steps"])
def test_real_steps(real, name):
    found, expected = real(name)
    trace, expected = found.steps.content, expected["step_trace"]
    for step, key in ((trace.average, "recomputed_average_ms"), (trace.steps[0], "step_1_ms")):
        times = {"total": step.total, **step.phases}
        assert {phase: round(time / MS, 4) for phase, time in times.items()} == expected[key]
    shares = {phase: round(trace.average.share(phase), 2) for phase in trace.average.phases}
    assert (len(trace.steps), shares) == (expected["steps"], expected["recomputed_percent"])
    assert {len(step.spans) for step in trace.steps} == {expected["all_reduce_spans_per_step"]}
    if first := expected.get("step_2_first_all_reduce_ms"):
        _, span, *times = trace.steps[1].spans[0]
        assert [span, *(round(time / MS, 4) for time in times)] == list(first.values())


@pytest.mark.parametrize("name", ["ascend_profile", "cpu_profile"])
def test_real_data_preparation(real, name):
    found, expected = real(name)
    host, pipeline = found.queues.content.host, found.pipeline.content
    means = [host.mean_times[key] / MS for key in ("fetch", "push", "both")]
    assert [len(host.sizes), host.empty, host.full, *means] == [*expected["host_queue"].values()]
    usage = {stage.name: stage.usage for stage in pipeline.stages.values()}
    assert usage == pytest.approx(expected["pipeline_usage"], abs=5e-5)
    assert [stage.name for stage in suspects(pipeline)] == expected["pipeline_suspects"]


def test_real_ascend_profile(real):
    found, expected = real("ascend_profile")
    (core, cpu), figures = found.operators.content, expected["aicore"]
    assert (len(core.types), len(core.operators)) == (figures["types"], figures["operators"])
    assert core.time / MS == figures["sum_of_type_times_ms"]
    for kind, top in zip(core.types, figures["top_types"], strict=False):
        assert (kind.name, kind.time / MS, kind.operator_count) == tuple(top.values())[:3]
        assert round(100 * kind.time / core.time, 2) == top["percent_recomputed"]
    assert [core.operators[0].full_name, core.operators[0].time / MS] == figures["slowest_operator"]
    assert {"rows": len(cpu.operators), "total_ms": cpu.time / MS} == expected["aicpu"]
    device = found.queues.content.device
    sizes, waits = [n for _, n in device.sizes], [ns / MS for _, ns in device.times["wait"]]
    assert [sizes, device.empty, waits] == list(expected["device_side_queue"].values())
    summary, timeline = summary_of(found.timeline), expected["timeline"]
    times = [round(summary.times[key] / MS, 4) for key in ("ai_cpu", "device")]
    assert times == list(timeline["sum_dur_ms_by_pid"].values())
    assert summary.counts.launches == timeline["complete_events"]
    assert list(found.stated_counts.content) == list(timeline["summary_file"].values())[1:]
    assert "step_trace-iter_interval" not in [each.key for each in advice_for(found)]


def test_real_cpu_profile(real):
    found, expected = real("cpu_profile")
    [cpu] = found.operators.content
    top, timeline = cpu.types[0], expected["timeline"]
    assert (len(cpu.types), len(cpu.operators)) == (expected["types"], expected["operators"])
    assert round(cpu.time / MS, 4) == expected["sum_of_type_times_ms"]
    assert [top.name, top.time / MS, round(100 * top.time / cpu.time, 2)] == expected["top_type"]
    summary = summary_of(found.timeline)
    assert round(sum(summary.times.values()) / MS, 4) == timeline["operator_dur_ms"]
    assert summary.counts == found.stated_counts.content == (1, 14, timeline["operator_events"])
    assert found.version == "2.0.0"


@pytest.mark.parametrize("count", [1, 2, 40])
def test_the_average_leaves_out_the_warm_up_unless_it_is_alone(made, count):
    rng = random.Random(count)
    steps = [[rng.randrange(2, 10**7) for _ in range(3)] for _ in range(count)]
    *rows, average = rows_of(made({STEPS: step_file(steps)}), "step-trace")
    keys = "iteration_interval_ns", "fp_and_bp_ns", "tail_ns"
    assert picked(rows, *keys) == [tuple(10 * ticks for ticks in step) for step in steps]
    means = [10 * fmean(column) for column in zip(*(steps[1:] or steps), strict=True)]
    assert [average[key] for key in keys] == pytest.approx(means, abs=0.5)
    assert (average["kind"], average["step"]) == ("average", None)
    assert average["tail_percent"] == round(100 * means[2] / sum(means), 2)


def test_spans_and_boundaries(profile):
    trace = profile(ASCEND | {STEPS: step_file([(1, 1, 8), (2, 4, 0), (3, 4, 6)])}).steps.content
    assert [step.spans for step in trace.steps[:2]] == [[("7", "stream_7_parallel_0", 20, 40)], []]
    assert trace.average.spans == trace.steps[2].spans
    assert (trace.first_operator, trace.last_operator) == ("Default/First-op1", "Last-op9")


def test_inference_has_no_tail(profile):
    text = as_csv("step_num, total, iteration_interval, fp", [[1, 5, 2, 3], [0, 0, 0, 0]])
    [step] = profile({STEPS: text}).steps.content.steps
    assert step.phases == {"iteration_interval": 20, "fp": 30}


def test_points_that_a_spreadsheet_shortened_are_left_out(profile):
    text = step_file([(1, 1, 8)]).replace("15490789606875", "1.54908E+13")
    part = profile({STEPS: text}).steps
    assert (part.content.average.total, part.content.average.spans) == (100, [])
    assert "1.54908E+13" in part.faults[0].text()
    part = profile(
        {"aicpu_intermediate_0.csv": "op_type,total_time,run_end\nA,1,1.5E+11"}
    ).operators
    assert (part.content[0].operators[0].facts["run_end_us"], len(part.faults)) == (None, 1)


def test_old_ascend_operators(made):
    run = made(ASCEND)
    rows = rows_of(run, "step-operators")
    assert picked(rows, "path", "time_ns", "percent", "basis") == [
        ("MatMul", 3 * MS, 75, "step"),
        ("MatMul/MatMul-op3", 2.5 * MS, 62.5, "step"),
        ("MatMul/MatMul-op2", 0.5 * MS, 12.5, "step"),
        ("Add", MS, 25, "step"),
        ("Add/Add-op1", MS, 25, "step"),
        ("GetNext", 1.5 * MS, 100, "all"),
        ("GetNext/GetNext", MS, 66.67, "all"),
        ("GetNext/GetNext", 0.5 * MS, 33.33, "all"),
    ]
    assert rows[-1]["run_start_us"] == 1_700_000_000_000_001
    assert profiles_of(run)[0].operators.content[0].operators[0].tensors() == [
        ("input_0", "NCHW", "FLOAT32", "2,3"),
        ("output_0", "ND", "FLOAT16", "4,5"),
    ]
    assert node_times(run)["Default/b/MatMul-op3"] == 2.5
    assert timeline_of(run).name == "ascend_timeline_display_0.json"


def test_later_ascend_operators(made):
    details = [["a/k1", 1, 10], ["a/k2", 2, 10], ["a/k3", 0.5, 20]]
    run = made(
        {
            TYPES: as_csv("kernel_type,total_time,execution_frequency,percent", [["C", 40, 40, 1]]),
            DETAILS: as_csv("full_kernel_name,execution_time,execution_frequency", details),
            "framework_raw_0.csv": as_csv(
                "graph_id,full_kernel_name,op_name,kernel_name,kernel_type,op_info",
                [[0, name, name[2:], "k", "C", " " * 200_000 + "{}"] for name, *_ in details],
            ),
        }
    )
    assert picked(rows_of(run, "step-operators"), "path", "time_ns", "calls", "mean_ns") == [
        ("C", 40 * MS, 40, MS),
        ("C/k2", 20 * MS, 10, 2 * MS),
        ("C/k1", 10 * MS, 10, MS),
        ("C/k3", 10 * MS, 20, MS / 2),
    ]
    assert node_times(run) == {"a/k1": 1, "a/k2": 2, "a/k3": 1}


def test_gpu_and_cpu_operators_follow_the_unit_in_their_heading(made):
    detail = "op_side,op_type,op_name,{}_name,op_occurrences,op_total_time({})"
    run = made(
        {
            "gpu_op_type_info_0.csv": "op_type,type_occurrences,total_time(us)\nAdd,4,8\n",
            "gpu_op_detail_info_0.csv": as_csv(
                detail.format("op_full", "us") + ",cuda_activity_cost_time(us)",
                [["Device", "Add", "Add-op1", "x/Add-op1", 4, 8, 6]],
            ),
            "gpu_activity_data_0.csv": as_csv(
                "name,type,op_full_name,grid_dim,occurrences,total_duration(us)",
                [["add_kernel", "cuLaunchKernel", "x/Add-op1", "1,1,1", 4, 6]],
            ),
            "cpu_op_detail_info_0.csv": as_csv(
                detail.format("full_op", "us"), [["Host", "Cast", "Cast-op2", "x/Cast-op2", 4, 4]]
            ),
        }
    )
    operators = [row for row in rows_of(run, "step-operators") if row["depth"]]
    assert picked(operators, "processor", "time_ns", "cuda_ns", "grid") == [
        ("gpu", 8000, 6000, None),
        ("gpu_activity", 6000, None, "1,1,1"),
        ("cpu", 4000, None, None),
    ]
    assert node_times(run) == {"x/Add-op1": 0.002, "x/Cast-op2": 0.001}


def test_queues(profile):
    host, device, _ = profile(
        ASCEND | {"dataset_iterator_profiling_0.txt": "1 9 1 9"}
    ).queues.content
    assert (host.sizes, host.empty, host.full) == ([(1, 0), (2, 0), (3, 0), (4, 4)], 3, 1)
    assert [host.mean_times[key] / MS for key in ("fetch", "push", "both")] == [5, 1, 6]
    assert (device.empty, device.mean_times["wait"]) == (1, MS / 2)
    files = {
        "minddata_getnext_profiling_0.txt": "GetNext 10 40 2",
        "dataset_iterator_profiling_0.txt": "1 9 1 9",
    }
    host, device, _ = profile(files).queues.content
    assert (host.full, device.mean_times["wait"]) == (1, 30)


@pytest.mark.parametrize(
    ("empty", "device", "stages"),
    [
        (10, [1], ()),
        (8, [0], ("processing",)),
        (7, [0], ("sending", "transfer")),
        (8, [], ("processing",)),
        (7, [], ()),
    ],
)
def test_slow_stages(profile, empty, device, stages):
    host = host_file([0] * empty + [1] * (10 - empty))
    found = profile(
        {"device_queue_profiling_0.txt": host, "minddata_aicpu_0.txt": device_file(device)}
    )
    assert slow_stages(found.queues.content) == stages
    assert ("minddata_get_next_queue" in [each.key for each in advice_for(found)]) == bool(device)


def test_a_pipeline_starts_at_operator_0_and_bridges_what_has_no_queue(made):
    stages = [(9, "Top", [8], [1]), (8, "Epoch", [0], None), (0, "Zip", [1, 4], None)]
    stages += [(1, "Repeat", [2, 1], None), (2, "Skip", [3], None), (3, "A", None, [5])]
    run = made({"pipeline_profiling_0.json": pipeline_file(*stages, (4, "B", [], [1, 2]))})
    assert picked(rows_of(run, "pipeline"), "name", "parent", "usage_percent") == [
        ("Zip_0", None, None),
        ("A_3", "Zip_0", 50),
        ("B_4", "Zip_0", 15),
    ]


@pytest.mark.parametrize(
    ("source", "sizes", "name", "remedy"),
    [
        ("GeneratorOp", (1, 1, 1), "GeneratorOp_3", "generator_op"),
        ("Generator", (1, 1, 1), "Generator_3", "generator_op"),
        ("CifarOp", (1, 1, 1), "CifarOp_3", "dataset_op"),
        ("CifarOp", (8, 8, 8), "BatchOp_0", "batch_op"),
        ("CifarOp", (1, 1, 8), "Map_2", "map_op"),
        ("CifarOp", (1, 8, 8), "ShuffleOp_1", None),
        ("CifarOp", (2, 8, 1), None, None),
    ],
)
def test_pipeline_advice(profile, source, sizes, name, remedy):
    kinds = "BatchOp", "ShuffleOp", "Map", source
    stages = [(n, kinds[n], [n + 1] * (n < 3), [size]) for n, size in enumerate((5, *sizes))]
    *advice, _ = advice_for(profile({"pipeline_profiling_0.json": pipeline_file(*stages)}))
    keys = [f"minddata_pipeline-{key}" for key in ("general", remedy) if name and key]
    assert [each.key for each in advice] == keys
    assert all(name in each.text(english) for each in advice)


def test_advice_comes_in_order(made):
    load = json.dumps({"device_info": {"idle_utilization": [10, 20]}})
    rows = rows_of(made(ASCEND | {"minddata_cpu_utilization_0.json": load}), "advice")
    assert [row["key"] for row in rows] == [
        "step_trace-iter_interval",
        *(f"minddata_{key}" for key in ("get_next_queue", "device_queue", "warning_op")),
        "minddata_cpu_utilization",
        *(f"minddata_pipeline-{key}" for key in ("general", "map_op")),
        "common-profiler_tutorial",
    ]
    assert rows[2]["notes"] == "The host queue was empty for 3 of 4 batches, and full for 1."
    assert len(rows_of(made({STEPS: step_file([(50_000, 1, 1)])}), "advice")) == 1


def test_the_timeline_counts_operator_tracks_only(profile):
    summary = summary_of(profile(ASCEND).timeline)
    assert summary == ({"host_cpu": MS, "ai_cpu": 100_000, "device": 5000}, (3, 3, 4))


def test_devices_and_folders(tmp_path):
    write_profile(tmp_path, {STEPS.replace("0", str(n)): ASCEND[STEPS] for n in (10, 2)})
    run = run_of(tmp_path)
    assert [each.device for each in profiles_of(run)] == [2, 10]
    assert {row["device"] for row in rows_of(run, "step-trace", 10)} == {10}
    assert (node_times(run), timeline_of(run)) == ({}, None)
    assert not run_tables()["pipeline"].has_data(run)
    with pytest.raises(RefusedError, match="its ranks are: 2, 10"):
        rows_of(run, "step-trace", 3)


def test_only_changed_files_are_read_again(made):
    run = made(ASCEND)
    [first] = profiles_of(run)
    assert profiles_of(run) == [first]
    (first.folder / STEPS).write_text(step_file([(1, 1, 1)]))
    assert len(profiles_of(run)[0].steps.content.steps) == 1


def resaved(text):
    header, *rows = csv.reader(io.StringIO(text))
    rows = [[c.replace(".", ",") if c[:1].isdigit() else c for c in row] for row in rows]
    table = as_csv(",".join(header).upper().replace("_", " "), [[], *rows, [""] * 3], ";")
    return f"\ufeffMy profile\r\n\r\n{table}Total;4\r\n"


def test_files_that_a_spreadsheet_saved(made):
    pipeline = [[0, "Batch", 1, "[1, 2]", 1.5, 8, 0.1875, 10, "", "[1]"], [1, "Map", 2, *[""] * 7]]
    files = ASCEND | {"minddata_pipeline_raw_0.csv": as_csv(PIPELINE_HEADER, pipeline)}
    plain, saved = (
        made(files),
        made({n: resaved(t) if n.endswith("csv") else t for n, t in files.items()}),
    )
    for key in ("step-trace", "step-operators", "pipeline"):
        assert rows_of(saved, key) == rows_of(plain, key)
    assert not any(part.faults for part in profiles_of(saved)[0].read_all())
    assert picked(rows_of(saved, "pipeline"), "usage_percent") == [(18.75,), (None,)]


def test_a_damaged_row_costs_that_row(made):
    run = made({TYPES: ASCEND[TYPES].replace("1.0", "soon") + "Lone\nCut,12"})
    table = run_tables()["step-operators"].compute(RunRequest([run]))
    assert table.row_count == 1
    cut, damaged = table.notices
    assert f"{TYPES}: it ends in the middle of a row" in cut
    assert 'left out: 2. The first is at "soon"' in damaged
    with pytest.raises(RefusedError, match="no header with the columns step_num"):
        rows_of(made({STEPS: "a,b\n1,2\n"}), "step-trace")


@pytest.mark.parametrize("name", ASCEND)
def test_a_damaged_file_costs_its_own_part(made, name):
    rng, content = random.Random(name), ASCEND[name].encode()
    damages = [b"", b"[1]", b"null", b'{"op_info": 3}', rng.randbytes(200)]
    for _ in range(12):
        at = rng.randrange(len(content))
        junk = rng.choice([b"\0", b"-", b"e99", b'"', b"9" * 25, b"\n", b","])
        damages += content[:at], content[:at] + junk + content[at + 1 :]
    for damaged in damages:
        run = made(ASCEND | {name: damaged})
        parts = profiles_of(run)[0].read_all()
        assert sum(bool(part.faults or not part.content) for part in parts) <= 1
        assert {fault.path.name for part in parts for fault in part.faults} <= {name}
        for key in ("step-trace", "step-operators", "pipeline", "advice"):
            with suppress(RefusedError):
                rows_of(run, key)


def test_half_a_surrogate_pair_is_mended(profile):
    found = profile(ASCEND | {"step_trace_point_info.json": '{"fp_start": "a\\ud800"}'})
    assert found.steps.content.first_operator == "a?"

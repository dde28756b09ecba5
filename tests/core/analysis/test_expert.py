import csv
import json
from collections import Counter

import pytest

from lanescope.core.analysis.analysis import Group
from lanescope.core.analysis.registry import registered
from lanescope.core.analysis.subject import subjects_of
from lanescope.core.errors import RefusedError
from tests import databases as db
from tests.analyses import PROFILES, load, records, table
from tests.ascend import CANN, OUTPUT, PYTHON, ascend_pid, hardware, open_profile, process, task
from tests.traces import complete, event

RULES = ["frequency", "affinity-api", "affinity-optimizer", "aicpu", "aclnn", "fusion", "dispatch"]
PROCESSES = [
    *hardware(streams=(2, 3)),
    *process(PYTHON, "Python", "CPU"),
    *process(CANN, "CANN", "CPU"),
]
# A run that each replacement is for, and one that it is just not for.
AFFINITY = [
    ("fast_gelu", "gelu", "gelu_backward"),
    ("npu_linear", "linear", "bilinear"),
    ("npu_mish", "mish", "mish_"),
    ("npu_silu", "silu", "silu_"),
    ("npu_silu", "mul sigmoid", "mul add sigmoid"),
    ("npu_silu", "sigmoid mul", "sigmoid div"),
    ("clip_grad_norm_fused_", "add reciprocal mul", "add reciprocal"),
    ("npu_scaled_masked_softmax", "softmax mul masked_fill_", "softmax mul mul add"),
    ("npu_scaled_masked_softmax", "softmax add", "softmax mul"),
    ("npu_confusion_transpose", "permute contiguous view", "permute contiguous transpose"),
    ("npu_confusion_transpose", "reshape transpose", "reshape view"),
    ("npu_rotary_mul", "slice neg cat mul mul add", "slice neg cat mul mul mul add"),
    ("npu_rotary_mul", "chunk neg cat add", "chunk cat add"),
    ("npu_fusion_attention", "matmul softmax matmul", "matmul dropout matmul"),
    (
        "npu_fusion_attention",
        "matmul add mul masked_fill_ softmax dropout matmul",
        "matmul masked_fill_ mul softmax matmul",
    ),
    ("npu_rms_norm", "pow mean add rsqrt mul type_as", "pow mean add rsqrt type_as"),
    ("npu_rms_norm", "rsqrt mul", "mul rsqrt"),
    ("npu_swiglu", "slice silu mul", "split silu mul"),
    ("npu_swiglu", "chunk mul silu", "chunk silu silu"),
    ("npu_swiglu", "slice sigmoid mul mul", "slice sigmoid mul"),
    ("npu_swiglu", "chunk mul sigmoid mul", "chunk mul sigmoid"),
    ("npu_swiglu", "slice mul mul sigmoid", "slice mul mul mul sigmoid"),
    ("npu_geglu", "slice gelu mul", "slice gelu add"),
    ("npu_geglu", "chunk mul gelu", "mul gelu"),
]
FUSION = [
    ("LayerNorm", "Cast LayerNorm Cast"),
    ("GatherElements", "Transpose Transpose GatherElement Transpose"),
    ("RotaryMul", "Mul Slice Neg Slice ConcatD Mul Add"),
    ("RotaryMul", "Mul AsStrided Neg AsStrided ConcatD Mul Add"),
    ("RotaryMul", "Mul Slice Neg Slice ConcatD Cast Mul Add"),
    ("RMSNorm", "Cast Square MemSet ReduceMean Add Rsqrt Mul Cast Mul"),
    ("RMSNorm", "Cast Square ReduceMeanD Add Rsqrt Cast Cast Mul Cast Cast Mul Cast"),
]
OPTIMIZERS = "SGD Adadelta Lamb Adam AdamW AdamP BertAdam RMSprop RMSpropTF"


def subjects(folder, events):
    return subjects_of(*open_profile(folder, [*PROCESSES, *events]))


def found_in(folder, events, rule, **request):
    return table(subjects(folder, events)[0], rule, **request)


def loaded(path):
    [indexed] = load(path)
    return subjects_of(indexed, indexed.open())[0]


def operator(name, ts, dur=5, tid=1):
    return complete(name, ts, dur, pid=PYTHON, tid=tid, cat="cpu_op")


def operators(names, at=10, tid=1):
    return [operator(f"aten::{n}", at + 10 * i, tid=tid) for i, n in enumerate(names.split())]


def kernel(kind, name=None, core="AI_CORE", dur=5, stream=2, inputs="FLOAT", outputs="FLOAT"):
    return {
        "Name": name or kind,
        "Type": kind,
        "Accelerator Core": core,
        "Duration(us)": dur,
        "Stream ID": stream,
        "Input Data Types": inputs,
        "Output Data Types": outputs,
    }


def with_kernels(folder, kernels, has_timeline=True, cells=()):
    """They start 100 µs apart, from 100 µs. `cells` replace those of every row of the CSV."""
    starts = range(100, 100 * len(kernels) + 1, 100)
    rows = [
        each | {"Start Time(us)": f"{ts}.000\t"} | dict(cells)
        for each, ts in zip(kernels, starts, strict=True)
    ]
    (folder / OUTPUT).mkdir(parents=True)
    with (folder / OUTPUT / "kernel_details.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    if not has_timeline:
        return loaded(folder)
    tasks = [
        task(each["Name"], ts, each["Duration(us)"], each["Stream ID"])
        for each, ts in zip(kernels, starts, strict=True)
    ]
    return subjects(folder, tasks)[0]


def frequencies(*values, device=0):
    pid = ascend_pid(14, device)
    samples = [
        event("C", "AI Core Freq", 100 * (index + 1), pid, args={"MHz": mhz})
        for index, mhz in enumerate(values)
    ]
    return [*process(pid, "AI Core Freq"), *samples]


def cells(found, *keys):
    return [tuple(row[key] for key in keys) for row in records(found)]


def test_the_rules_come_in_order():
    assert [each.id for each in registered().values() if each.group == Group.EXPERT] == RULES


@pytest.mark.parametrize("profile", [*PROFILES, "st/level2/rank_0_ascend_pt"])
def test_the_samples_give_the_expected_findings(samples, profile):
    expected = json.loads((samples / "ascend/expected.json").read_bytes())[profile]["expert"]
    subject = loaded(samples / "ascend" / profile)
    rows = {rule: records(table(subject, rule)) for rule in ("aicpu", "aclnn", "fusion")}
    aclnn = Counter(row["name"] for row in rows["aclnn"])
    found = {"basis": "computed"} | {f"{rule}_rows": len(each) for rule, each in rows.items()}
    if "aclnn_top" in expected:
        found |= {"aclnn_name_count": len(aclnn), "aclnn_top": dict(aclnn.most_common(3))}
    else:
        [frequency], dispatch = records(table(subject, "frequency")), table(subject, "dispatch")
        frequency["problem"] = {"Yes": True, "No": False}[frequency["problem"]]
        apis = cells(table(subject, "affinity-api"), "replacement_api")
        steps = cells(table(subject, "affinity-optimizer"), "name", "start_ns", "dur_ns")
        found |= {
            "aclnn_names": aclnn,
            "ai_core_freq": {key: frequency[key] for key in expected["ai_core_freq"]},
            "affinity_api_rows": Counter(api.removeprefix("torch_npu.") for (api,) in apis),
            "affinity_optimizer": [
                {"name": name, "start_ns": start, "duration_ns": dur} for name, start, dur in steps
            ],
            "aclop_compile_calls": int(dispatch.caption.partition(": ")[2].partition(".")[0] or 0),
            "dispatch_rows": dispatch.row_count,
        }
    assert found == expected


@pytest.mark.parametrize(
    ("lowest", "drop", "problem"), [(1709, 5.06, "Yes"), (1710, 5.0, "No"), (0, 100.0, "Yes")]
)
def test_a_drop_of_more_than_five_percent_is_a_problem(tmp_path, lowest, drop, problem):
    found = found_in(tmp_path, frequencies(1800, lowest, 1750), "frequency")
    keys = "max_mhz", "min_mhz", "drop_percent", "problem"
    assert cells(found, *keys) == [(1800, lowest, drop, problem)]
    assert ("npu-smi" in records(found)[0]["notes"]) == (problem == "Yes")
    link = found.link(0)
    assert (link.span, link.trace.lanes[link.lane].name) == ((200_000, 200_000), "AI Core Freq")


def test_a_frequency_holds_into_the_range(tmp_path):
    [subject] = subjects(tmp_path, frequencies(1800, 900, 1700, 0))
    for span, rows in (
        ((250, 300), [(1700, 900, 250_000)]),
        ((300, 399), [(1700, 1700, 300_000)]),
        ((500, 600), [(0, 0, 500_000)]),
        ((1, 99), []),
    ):
        found = table(subject, "frequency", span=(span[0] * 1000, span[1] * 1000))
        assert cells(found, "max_mhz", "min_mhz", "min_at_ns") == rows


def test_a_device_has_only_its_own_frequency(tmp_path):
    events = [*frequencies(1800), *frequencies(900, device=1), task("a", 1)]
    [alone] = subjects(tmp_path / "one", events)
    both = subjects(tmp_path / "two", [*events, *hardware(1), task("b", 1, device=1)])
    found = [cells(table(each, "frequency"), "max_mhz") for each in (alone, *both)]
    assert found == [[(1800,)], [(1800,)], [(900,)]]


def test_without_samples_it_says_so(tmp_path):
    with pytest.raises(RefusedError, match="no AI Core Freq samples"):
        found_in(tmp_path, [task("a", 1)], "frequency")


@pytest.mark.parametrize(("api", "run", "miss"), AFFINITY)
def test_each_affinity_pattern_and_its_near_miss(tmp_path, api, run, miss):
    found = found_in(tmp_path, operators(run) + operators(miss, tid=2), "affinity-api")
    [(number, row)] = [
        each for each in enumerate(records(found)) if each[1]["replacement_api"].endswith(api)
    ]
    names = [f"aten::{name}" for name in run.split()]
    assert (row["name"], row["tid"], row["origin_api"]) == (names[0], "1", ", ".join(names))
    assert row["replacement_api"] in row["notes"]
    link = found.link(number)
    assert [link.trace.slice(each).name for each in link.slices] == names


def test_only_outermost_operators_of_one_thread_are_neighbours(tmp_path):
    events = [
        operator("ProfilerStep#1", 1, 500),
        *operators("rsqrt mul"),
        operator("aten::gelu", 11, 2),
        operator("aclnnRsqrt", 16, 2),
        *operators("rsqrt mul", at=100),
        operator("npu::between", 106, 2),
        *operators("rsqrt", at=200),
        *operators("mul", at=210, tid=2),
    ]
    found = found_in(tmp_path, events, "affinity-api")
    assert cells(found, "start_ns", "replacement_api") == [(10_000, "torch_npu.npu_rms_norm")]
    assert "CANN 7.0" in records(found)[0]["notes"]


def test_a_range_picks_matches_and_does_not_cut_them(tmp_path):
    [subject] = subjects(tmp_path, operators("pow mean add rsqrt mul"))
    assert table(subject, "affinity-api", span=(1000, 12_000)).row_count == 1
    assert table(subject, "affinity-api", span=(20_000, 90_000)).row_count == 0


def test_optimizers_with_a_fused_version_are_listed_longest_first(tmp_path):
    kinds = [*OPTIMIZERS.split(), "Adagrad", "adam", "NpuFusedSGD"]
    events = [
        operator(f"Optimizer.step#{kind}.step", 100 * n + 1, 50 - n) for n, kind in enumerate(kinds)
    ]
    events.append(operator("Optimizer.zero_grad#SGD.zero_grad", 5000))
    found = found_in(tmp_path, events[::-1], "affinity-optimizer")
    assert cells(found, "origin_optimizer", "replacement_optimizer") == [
        (f"Optimizer.step#{kind}.step", f"torch_npu.optim.NpuFused{kind}")
        for kind in OPTIMIZERS.split()
    ]
    assert all(row["replacement_optimizer"] in row["notes"] for row in records(found))


@pytest.mark.parametrize(("calls", "rows"), [(19, 0), (20, 20)])
def test_compiling_calls_are_counted_over_the_whole_profile(tmp_path, calls, rows):
    name = "AscendCL@aclopCompileAndExecute"
    events = [complete(name, 10 * n + 10, 5, pid=CANN) for n in range(calls)]
    [subject] = subjects(tmp_path, [*events, complete(f"{name}V2", 900, 5, pid=CANN)])
    assert table(subject, "dispatch").row_count == rows
    in_range = records(table(subject, "dispatch", span=(15_000, 20_000)))
    assert ["jit_compile=False" in row["notes"] for row in in_range] == [True] * min(rows, 2)


def test_a_rule_without_its_data_says_so(tmp_path):
    assert "Level1" in found_in(tmp_path / "host", operators("add"), "dispatch").notices[0]
    subject = with_kernels(tmp_path / "device", [kernel("N/A", "Cast", "N/A")])
    assert all("Level1" in table(subject, rule).notices[0] for rule in ("aicpu", "fusion"))
    assert not table(subject, "aclnn").notices


@pytest.mark.parametrize("has_timeline", [True, False])
def test_each_aicpu_condition_and_its_near_miss(tmp_path, has_timeline):
    cases = [
        *(({"kind": kind}, "Replace") for kind in ("Index", "IndexPut", "indexputv2", "NonZero")),
        ({"kind": "Index", "inputs": "DOUBLE", "dur": 30}, "Replace"),
        ({"kind": "IndexAdd"}, None),
        ({"kind": "Index", "core": "AI_CORE", "dur": 30}, None),
        ({"kind": "Add", "inputs": "FLOAT;DOUBLE", "dur": 30}, "Convert double to"),
        ({"kind": "Add", "outputs": "COMPLEX64"}, "Convert complex64 to"),
        ({"kind": "Add", "inputs": "FLOAT;INT16;UINT16;DT_UNDEFINED", "outputs": "N/A"}, None),
        ({"kind": "Mul", "inputs": "INT16"}, "Convert int16 to"),
        ({"kind": "Mul", "inputs": "INT8;DT_BF16"}, None),
        ({"kind": "Cast", "outputs": "INT8"}, "Convert int8 to"),
        ({"kind": "Cast", "outputs": "UINT64"}, None),
        ({"kind": "Equal"}, "Convert float to"),
        ({"kind": "Equal", "inputs": "INT64", "outputs": "BOOL"}, None),
        ({"kind": "TensorEqual", "inputs": "INT64", "outputs": "BOOL"}, "Convert int64 to"),
        ({"kind": "TensorEqual", "inputs": "INT8", "outputs": "BOOL"}, None),
        ({"kind": "Add", "dur": 20}, "It took 20 µs"),
        ({"kind": "Add", "dur": 19.999}, None),
    ]
    kernels = [kernel(**{"core": "AI_CPU", "name": f"k{n}"} | c) for n, (c, _) in enumerate(cases)]
    found = table(with_kernels(tmp_path, kernels, has_timeline), "aicpu")
    notes = dict(cells(found, "name", "notes"))
    expected = {f"k{n}": start for n, (_, start) in enumerate(cases) if start}
    assert {name: text[: len(expected.get(name, ""))] for name, text in notes.items()} == expected
    assert notes["k14"].endswith("uint8, int8, int64. Outputs: bool.")
    assert cells(found, "name", "tid")[0] == ("k4", "2" if has_timeline else None)
    assert bool(found.link(0)) == has_timeline


@pytest.mark.parametrize("has_timeline", [True, False])
def test_aclnn_kernels_are_counted_over_the_whole_profile(tmp_path, has_timeline):
    counts = {"aclnnAdd": 20, "aclnnMul": 19, "Cast": 20, "aclnnSub": 21}
    kernels = [kernel(name) for name, count in counts.items() for _ in range(count)]
    kernels += [kernel("aclnnAllReduce", core="HCCL")] * 20
    subject = with_kernels(tmp_path, kernels, has_timeline)
    found = Counter(
        (name, notes[:11]) for name, notes in cells(table(subject, "aclnn"), "name", "notes")
    )
    assert found == {("aclnnAdd", "It runs 20 "): 20, ("aclnnSub", "It runs 21 "): 21}
    assert cells(table(subject, "aclnn", span=(1, 100_000)), "name") == [("aclnnAdd",)]


@pytest.mark.parametrize(("fused", "run"), FUSION)
def test_each_fusion_pattern_and_its_near_misses(tmp_path, fused, run):
    *kinds, last = run.split()
    start = list(map(kernel, kinds))
    kernels = [
        *(*start, kernel("Beside", stream=3), kernel("hcom", core="HCCL"), kernel(last)),
        *(kernel("Other"), *start, kernel(last.lower())),
        *(kernel("Other"), *start, kernel(last, stream=3)),
    ]
    found = table(with_kernels(tmp_path, kernels), "fusion")
    keys = "start_ns", "origin_operators", "fused_operator"
    assert cells(found, *keys) == [(100_000, run.replace(" ", ", "), fused)]
    assert fused in records(found)[0]["notes"]
    link = found.link(0)
    assert [link.trace.slice(each).name for each in link.slices] == run.split()


def test_fusion_needs_no_timeline(tmp_path):
    subject = with_kernels(tmp_path, list(map(kernel, FUSION[0][1].split())), has_timeline=False)
    assert cells(table(subject, "fusion"), "fused_operator") == [("LayerNorm",)]


def test_without_streams_fusion_says_that_runs_may_cross_them(tmp_path):
    kernels, blank = (
        [kernel("Cast"), kernel("LayerNorm"), kernel("Cast", stream=3)],
        {"Stream ID": ""},
    )
    placed = table(with_kernels(tmp_path / "placed", kernels, cells=blank), "fusion")
    assert (placed.row_count, placed.notices) == (0, ())
    assert (
        "stream"
        in table(with_kernels(tmp_path / "csv", kernels, False, blank), "fusion").notices[0]
    )


@pytest.mark.parametrize("has_timeline", [True, False])
def test_kernels_with_rounded_starts_are_listed_and_reported(tmp_path, has_timeline):
    rounded = {"Start Time(us)": "1.69512E+15"}
    found = table(with_kernels(tmp_path, [kernel("aclnnAdd")] * 20, has_timeline, rounded), "aclnn")
    assert cells(found, "start_ns", "tid") == [(None, None)] * 20
    assert found.notices
    assert found.link(0) is None


def test_the_rules_read_a_database(tmp_path):
    kinds = ["Cast", "LayerNorm", "Cast", "Index"]
    cores = ["AI_CORE"] * 3 + ["AI_CPU"]
    path = db.write_profile(
        tmp_path / "msprof_0.db",
        TASK=[db.task(n, 10 * n + 10, 10 * n + 15) for n in range(4)],
        COMPUTE_TASK_INFO=[
            db.info(n, f"k{n}", opType=kinds[n], taskType=cores[n]) for n in range(4)
        ],
        AICORE_FREQ=[
            {"deviceId": device, "timestampNs": time, "freq": mhz}
            for device, time, mhz in ((3, 5, 1800), (3, 20, 800), (4, 5, 100))
        ],
    )
    subject = loaded(path)
    assert cells(table(subject, "fusion"), "name") == [("k0",)]
    assert cells(table(subject, "aicpu"), "name") == [("k3",)]
    assert cells(table(subject, "frequency"), "min_mhz", "problem") == [(800, "Yes")]

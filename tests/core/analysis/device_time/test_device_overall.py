import json
import random

import pytest

from lanescope.core.analysis.device_time.conventions import conventions_of
from lanescope.core.analysis.roles import Platform
from lanescope.core.errors import RefusedError
from lanescope.core.text import catalog
from tests.ascend import HCCL, PYTHON, process, task
from tests.device_time import (
    US,
    arrow,
    covered,
    gpu_subjects,
    gpu_task,
    kernel_row,
    launched,
    op,
    overall,
    overall_details,
    profile_with,
    records,
    table,
    write_table,
)
from tests.traces import complete, event

EXPOSED = "Communication(Not Overlapped) Time"
GROUP = f"{EXPOSED}/Group g Communication"
BACKWARD = 9
PLAIN = "Other Vector/No Trans"
# A kernel's name, type and engine; the ops around its launch, outermost first; its category.
ASCEND_CASES = [
    ("k", "PagedAttentionMask", "cube", ["aten::mm"], "Paged Attention"),
    ("k", "Paged_Attention", "cube", [], "Other Cube"),
    ("aclnnInplaceCopy_TensorMove", "TensorMove", "vector", ["aten::mm"], "SDMA/Tensor Move"),
    ("xaclnnInplaceCopy_TensorMove", "TensorMove", "vector", [], PLAIN),
    ("aclnnInplaceCopy_Cast", "Cast", "vector", [], "Other Vector/Trans"),
    ("k", "Add", "cube", ["npu::npu_fusion_attention"], "Flash Attention/Forward/Cube"),
    ("k", "Add", "vector", ["FlashAttnFunc", "aten::mm"], "Flash Attention/Forward/Vector"),
    ("k", "Add", "cube", ["npu_fusion_attention_grad"], "Flash Attention/Backward/Cube"),
    ("k", "Add", "vector", ["flash2attnBackward"], "Flash Attention/Backward/Vector"),
    ("k", "Add", "vector", ["npu::npu_attention"], PLAIN),
    ("k", "Cast", "vector", ["aten::linear", "aten::addmm", "aten::to"], "Matmul/Vector"),
    ("k", "Conv2D", "cube", ["aten::matmul", "aten::conv2d"], "Matmul/Cube"),
    ("k", "Add", "cube", ["aten::conv2d"], "Conv/Forward/Cube"),
    ("k", "Add", "vector", ["aten::convolution_backward"], "Conv/Backward/Vector"),
    ("k", "Add", "vector", ["my::aten::conv2d"], PLAIN),
    ("k", "FlashAttentionScore", "vector", [], "Flash Attention/Forward/Cube"),
    ("k", "FlashAttentionScoreGrad", "cube", [], "Flash Attention/Backward/Cube"),
    ("k", "FlashAttentionBack", "cube", [], "Flash Attention/Forward/Cube"),
    ("k", "Conv2D", "vector", [], "Conv/Forward/Cube"),
    ("k", "Conv2DBackpropInput", "cube", [], "Conv/Backward/Cube"),
    ("k", "Deconvolution", "cube", [], "Other Cube"),
    ("k", "BatchMatMulV2", "vector", [], "Matmul/Cube"),
    ("k", "Transpose", "cube", [], "Other Cube"),
    ("k", "TransData", "vector", [], "Other Vector/Trans"),
    ("k", "MatMul", None, ["aten::mm"], "Other"),
]
GPU_CASES = [
    ("sm80_gemm", ["aten::scaled_dot_product_attention", "aten::bmm"], "Attention/Forward"),
    ("x", ["aten::_efficient_attention_backward"], "Attention/Backward"),
    ("void flash_bwd_dq_kernel", [], "Attention/Backward"),
    ("fmha_cutlassF", [], "Attention/Forward"),
    ("elementwise_kernel", ["aten::linear", "aten::addmm"], "Matmul"),
    ("Cijk_Alik_Bljk", [], "Matmul"),
    ("volta_sgemm", ["aten::conv2d"], "Conv/Forward"),
    ("volta_sgemm", ["aten::convolution_backward"], "Conv/Backward"),
    ("sm80_xmma_wgrad_implicit_gemm", [], "Conv/Backward"),
    ("convert_kernel", ["aten::convert_indices"], "Other Kernels"),
    ("RowwiseMoments", ["aten::group_norm"], "Normalization"),
    ("cudnn::bn_fw_tr", [], "Normalization"),
    ("at::native::reduce_kernel<512>", [], "Reduction"),
    ("elementwise_kernel<direct_copy_kernel_cuda>", [], "Copy and Layout"),
    ("vectorized_elementwise_kernel<4>", ["aten::add"], "Elementwise"),
]


def categories(subject):
    """Of each kernel, in start order."""
    found = {}
    for path in overall(subject):
        if path.startswith("Computing Time/"):
            for row in records(overall_details(subject, path)):
                found[row["start_ns"]] = path.removeprefix("Computing Time/")
    return [found[start] for start in sorted(found)]


def nested(names, start):
    return [op(name, start + depth, 20 - 2 * depth) for depth, name in enumerate(names)]


def totals(subject, span=None):
    return {path: row["total_ns"] // US for path, row in overall(subject, span).items()}


def communication(lanes):
    """Each lane is a name and its (name, start, duration) slices. Ids do not give the order."""
    events = process(HCCL, "HCCL", threads={99 - at: lane[0] for at, lane in enumerate(lanes)})
    for at, (_, slices) in enumerate(lanes):
        events.append(event("M", "thread_sort_index", 0, HCCL, 99 - at, args={"sort_index": at}))
        events += [complete(*each, pid=HCCL, tid=99 - at) for each in slices]
    return events


def test_the_first_rule_that_fits_gives_an_ascend_kernels_category(tmp_path):
    rows, events = [], []
    for at, (name, kind, engine, ops, _) in enumerate(ASCEND_CASES, 1):
        rows.append(kernel_row(100 * at + 50, 10, name, kind, engine))
        events += [*nested(ops, 100 * at), *launched(name, 100 * at + 10, 100 * at + 50, 10)]
    assert categories(profile_with(tmp_path, rows, events)) == [case[-1] for case in ASCEND_CASES]


def test_the_framework_op_and_the_direction_go_by_the_launching_thread(tmp_path):
    events = [op("aten::conv2d", 10, 20), op("aten::conv2d", 40, 20, BACKWARD)]
    events += arrow("fwdbwd", 10, 40, pid=PYTHON, tid=BACKWARD)
    launches = [(15, 1), (16, BACKWARD), (30, 1), (45, BACKWARD)]
    for place, (at, tid) in enumerate(launches):
        events += launched("k", at, 100 + 10 * place, 5, tid)
    rows = [kernel_row(100 + 10 * place, 5) for place in range(4)]
    wanted = ["Conv/Forward/Vector", PLAIN, PLAIN, "Conv/Backward/Vector"]
    assert categories(profile_with(tmp_path, rows, events)) == wanted


def test_a_gpu_kernel_goes_by_its_op_and_then_by_its_name(tmp_path):
    events = []
    for at, (name, ops, _) in enumerate(GPU_CASES, 1):
        events += [*nested(ops, 100 * at), *gpu_task(name, 100 * at + 50, 10, 100 * at + 10)]
    [subject] = gpu_subjects(tmp_path, [*events, *gpu_task("copy", 155, 8, cat="gpu_memcpy")])
    assert categories(subject) == [case[-1] for case in GPU_CASES]
    [copy] = records(overall_details(subject, "Memory(Not Overlapped) Time"))
    assert (copy["dur_ns"], copy["counted_ns"]) == (8 * US, 3 * US)


@pytest.mark.parametrize("platform", [Platform.ASCEND, Platform.GPU])
def test_the_rules_are_whole(platform):
    conventions = conventions_of(platform)
    assert len(conventions.rules) < 64
    assert conventions.rules[-1].keys() == {"category"}
    used = {key for rule in conventions.rules for key in rule["category"].split("/") if key}
    assert used == set(conventions.order)
    assert {f"overall.category.{key}" for key in used} <= catalog("en").keys()


def test_categories_are_sums_cut_to_the_range(tmp_path):
    rows = [
        kernel_row(10, 20),
        kernel_row(20, 30),
        kernel_row(60, 10),
        kernel_row(70, 5, engine=None),
    ]
    subject, path = profile_with(tmp_path, rows), f"Computing Time/{PLAIN}"
    assert [totals(subject).get(each) for each in ("Computing Time", path)] == [55, 60]
    assert "Computing Time/Other" not in totals(subject)
    row = overall(subject, (25, 60))[path]
    spread = [row[key] for key in ("total_ns", "mean_ns", "min_ns", "max_ns")]
    assert (row["count"], spread) == (2, [30 * US, 15 * US, 5 * US, 25 * US])
    listed = records(overall_details(subject, path, (25, 60)))
    assert [(row["dur_ns"] // US, row["counted_ns"] // US) for row in listed] == [(20, 5), (30, 25)]
    assert totals(subject, (65, 80))["Computing Time/Other"] == 5


def test_rows_with_rounded_starts_have_categories_except_in_a_range(tmp_path):
    rows, start = [kernel_row("1.73641E+15", 5)] * 2, 1736412474730135
    subject = profile_with(tmp_path, rows, [task("k", start, 5), task("k", start + 9, 5)])
    listed = overall_details(subject, f"Computing Time/{PLAIN}")
    assert list(listed.cells()) == [("k", None, 5 * US, 5 * US)] * 2
    assert listed.link(0) is None
    found = totals(subject, (start, start + 3))
    assert found == {"Computing Time": 3, EXPOSED: 0, "Free Time": 0, "E2E Time": 3}


def test_a_refused_kernel_table_costs_only_the_categories(tmp_path):
    write_table(tmp_path, "kernel_details", "Name,Colour", "k,red")
    with pytest.raises(RefusedError, match="kernel_details"):
        totals(profile_with(tmp_path))
    subject = profile_with(tmp_path, events=[task("k", 10, 5)])
    assert totals(subject)["Computing Time"] == 5
    assert "kernel_details.csv" in table(subject, "overall").notices[0]


def test_without_pipe_counters_computing_has_no_children(tmp_path):
    found = totals(profile_with(tmp_path, [kernel_row(10, 20, engine=None)]))
    assert found == {"Computing Time": 20, EXPOSED: 0, "Free Time": 0, "E2E Time": 20}


@pytest.mark.parametrize(
    ("tasks", "waits"),
    [("SSW", 0), ("SSWMW", 0), ("SW", 1), ("SMW", 1), ("SSMW", 1), ("SMWMW", 2), ("SSWMMW", 1)],
)
def test_a_wait_that_completes_an_rdma_transfer_is_transmission(tmp_path, tasks, waits):
    names = {"S": "RDMASend", "W": "Notify_Wait", "M": "Memcpy"}
    plane = [(names[each], 10 + at, 1) for at, each in enumerate(tasks)]
    lanes = [("Group g Communication", [("hcom_a", 10, len(tasks))]), ("Plane 0", plane)]
    found = totals(profile_with(tmp_path, events=communication(lanes)))
    assert found[f"{GROUP}/Wait Time"] == waits
    assert found[f"{GROUP}/Transmit Time"] == len(tasks) - waits


def test_sends_count_on_their_own_plane_only_and_may_take_no_time(tmp_path):
    lanes = [
        ("Group g Communication", [("hcom_a", 10, 20)]),
        ("Plane 0", [("RDMASend", 10, 1), ("RDMASend", 11, 1)]),
        ("Plane 1", [("Notify_Wait", 12, 8)]),
        ("Plane 2", [("RDMASend", 20, 1), ("RDMASend", 21, 0), ("Notify_Wait", 21, 9)]),
    ]
    assert totals(profile_with(tmp_path, events=communication(lanes)))[f"{GROUP}/Wait Time"] == 8


def test_a_group_has_its_role_and_only_the_planes_that_follow_it(tmp_path):
    roles = {"parallel_group_info": {"g": {"group_name": "tp"}, "h": 5}}
    (tmp_path / "profiler_metadata.json").write_text(json.dumps(roles))
    lanes = [
        ("Group g Communication", [("hcom_a", 10, 10)]),
        ("Group empty Communication", []),
        ("Plane 0", [("Memcpy", 10, 30)]),
        ("Group h Communication", [("hcom_b", 20, 20)]),
        ("Plane 0", [("Memcpy", 35, 5)]),
    ]
    subject = profile_with(tmp_path, events=communication(lanes))
    found = {path.removeprefix(EXPOSED): total for path, total in totals(subject).items()}
    assert {path: total for path, total in found.items() if path.startswith("/")} == {
        "/tp:Group g Communication": 10,
        "/Group h Communication": 20,
        "/Group h Communication/Wait Time": 15,
        "/Group h Communication/Transmit Time": 5,
    }
    listed = overall_details(subject, f"{EXPOSED}/Group h Communication/Wait Time")
    assert list(listed.cells()) == [("hcom_b", 20 * US, 20 * US, 15 * US)]
    assert subject.trace.slice(*listed.link(0).slices).name == "hcom_b"


@pytest.mark.parametrize("seed", range(5))
def test_wait_and_transmit_equal_a_plain_count(tmp_path, seed):
    generator = random.Random(seed)

    def intervals(count, longest):
        return [(generator.randint(10, 200), generator.randint(0, longest)) for _ in range(count)]

    kernels, ops, moves = intervals(10, 12), intervals(8, 40), intervals(20, 9)
    lanes = [("Group g Communication", [("hcom_a", *each) for each in ops])]
    for plane in range(2):
        waits = [("Notify_Wait", *each) for each in intervals(5, 30)]
        lanes.append((f"Plane {plane}", [("Memcpy", *each) for each in moves[plane::2]] + waits))
    events = [*communication(lanes), *(task("k", *each) for each in kernels)]
    subject = profile_with(tmp_path, events=events)
    for span in (None, (60, 170)):
        exposed, found = covered(ops, span) - covered(kernels), totals(subject, span)
        total, sent = sum(len(covered([each]) & exposed) for each in ops), covered(moves) & exposed
        assert (found[EXPOSED], found[GROUP]) == (len(exposed), total)
        assert found[f"{GROUP}/Transmit Time"] == len(sent)
        assert found[f"{GROUP}/Wait Time"] == total - len(sent)

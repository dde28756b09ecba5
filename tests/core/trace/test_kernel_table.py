import pytest

from lanescope.core.demo.writer import write_demo
from lanescope.core.trace.kernel_table import KernelRow, kernel_columns
from tests.ascend import (
    HCCL,
    OUTPUT,
    all_slices,
    hardware,
    load,
    named,
    open_profile,
    process,
    task,
)
from tests.traces import complete, write_trace

T = 1_750_000_000_000_100
HEADER = "Name,Start Time(us),Duration(us),Stream ID,Input Shapes"
EVENTS = [
    *hardware(streams=(2, 3)),
    *process(HCCL, "HCCL", threads={0: "Group 0 Communication", 1: "Plane 0"}),
    task("MatMul", f"{T}.000"),
    task("EVENT_WAIT", T + 10),
    complete("hcom_allReduce__271_0_1", T + 20, 9, pid=HCCL, tid=0),
    complete("Reduce", T + 20, 1, pid=HCCL, tid=1),
    complete("aten::mm", T, 5),
]


@pytest.fixture
def join(tmp_path):
    indexed, trace = open_profile(tmp_path, EVENTS)

    def columns(*lines, name="MatMul"):
        if lines:
            write_trace(tmp_path / OUTPUT, "\n".join(lines).encode(), "kernel_details.csv")
        return kernel_columns(indexed, trace, named(trace, name))

    return columns


def shape(found):
    return found and (found.problem or found.values["Input Shapes"])


def test_values_are_cleaned_and_do_not_repeat_the_slice(join):
    found = join(
        f"{HEADER},Model ID,Type,Wait Time(us),aic_mac_ratio",
        f'MatMul,{T}.000\t,5.0,2,"""3,4;4,5""",4294967295,N/A,,0.5',
    )
    assert found == KernelRow({"Stream ID": "2", "Input Shapes": "3,4;4,5", "aic_mac_ratio": "0.5"})


@pytest.mark.parametrize(
    ("rows", "wanted"),
    [
        ([f"MatMul,{T - 1}.999,5,2,a"], "a"),
        ([f"MatMul,{T}.001,5.001,2,a"], "a"),
        ([f"MatMul,{T}.002,5,2,a", f"MatMulV2,{T}.000,5,2,b"], None),
        ([f"MatMul,{T}.000,5,3,a", f"MatMul,{T}.000,5,2,b", f"MatMul,{T}.000,6,2,c"], "b"),
        ([f"MatMul,{T}.000,5,2,a", f"MatMul,{T}.000,5,2,b"], "kernel_table.ambiguous"),
        ([f"Add,{T + 999 - n}.000,5,2,a" for n in range(999)] + [f"MatMul,{T - 1}.999,5,2,b"], "b"),
        (["MatMul,1.75E+15,5,2,a"], "kernel_table.rounded"),
        ([f"MatMul,{T},1,2,a"], "kernel_table.rounded"),
        ([f"MatMul,{T},5,2,a", f"MatMul,{T},5,2,b"], "kernel_table.rounded"),
        ([f"MatMul,{T},1,2,a", f"MatMul,{T},5,2,b"], "b"),
    ],
    ids=[
        "1 ns early",
        "1 ns late",
        "near misses",
        "same start",
        "twins",
        "sorted otherwise",
        "exponent",
        "another run rounded to it",
        "two runs rounded to it",
        "whole microseconds",
    ],
)
def test_which_row_is_joined(join, rows, wanted):
    assert shape(join(HEADER, *rows)) == wanted


def test_a_communication_op_has_a_row(join):
    name = "hcom_allReduce__271_0_1"
    assert shape(join(HEADER, f"{name},{T + 19}.999,9,N/A,a", name=name)) == "a"


def test_only_kernels_look_at_the_table(join):
    assert join() is None
    assert shape(join("not a table")) == "kernel_table.no_columns"
    assert [join(name=name) for name in ("EVENT_WAIT", "Reduce", "aten::mm")] == [None] * 3


def test_an_unreadable_table(join, tmp_path):
    (tmp_path / OUTPUT / "kernel_details.csv").symlink_to(tmp_path / "gone")
    assert shape(join()) == "kernel_table.unreadable"


def test_the_newest_split_op_summary_under_the_names_of_kernel_details(tmp_path):
    output = tmp_path / "mindstudio_profiler_output"
    header = "Op Name,OP Type,Task Type,Task Start Time(us),Task Duration(us),Block Num"
    for name, row in [
        ("20250101000000", f"MatMul,Old,AI_CORE,{T}.000,5,1"),
        ("slice_0_20250202000000", f"Add,Add,AI_CORE,{T - 9}.000,5,1"),
        ("slice_1_20250202000000", f"MatMul,MatMulV2,MIX_AIC,{T}.000,5,24"),
    ]:
        write_trace(output, f"{header}\n{row}\n".encode(), f"op_summary_{name}.csv")
    indexed, trace = open_profile(output, EVENTS, "msprof_20250202000000.json")
    values = kernel_columns(indexed, trace, named(trace, "MatMul")).values
    assert values == {"Type": "MatMulV2", "Accelerator Core": "MIX_AIC", "Block Dim": "24"}


def test_the_demo_has_a_row_for_its_kernels(tmp_path):
    write_demo(tmp_path, 0.1, ranks=1)
    [indexed] = load(tmp_path / "rank0_ascend_pt")
    trace = indexed.open()
    kernels = [each for each in all_slices(trace) if "MatMul" in each.name]
    found = [kernel_columns(indexed, trace, each) for each in kernels]
    assert any(found)
    assert all("Input Shapes" in each.values for each in found if each)

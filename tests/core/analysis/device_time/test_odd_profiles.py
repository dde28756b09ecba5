import json

import pytest

from tests import databases as db
from tests.analyses import records
from tests.ascend import HCCL, OUTPUT, ascend_pid, hardware, process, task
from tests.device_time import (
    HEADER,
    US,
    gpu_subjects,
    gpu_task,
    kernel_row,
    op,
    profile_with,
    subject_at,
    table,
    write_table,
)
from tests.traces import complete, write_trace


def total_of(subject, name):
    [row] = (row for row in records(table(subject, "overlap")) if row["name"] == name)
    return row["total_ns"] // US


@pytest.mark.parametrize("has_group", [False, True])
def test_an_op_on_its_stream_is_communication_once(tmp_path, has_group):
    group = process(HCCL, "HCCL", threads={1: "Group 0 Communication"})
    group.append(complete("hcom_allReduce__1_0_1", 20, 30, pid=HCCL))
    events = [task("k", 10, 5), task("hcom_allReduce__1_0_1", 20, 30), *group * has_group]
    subject = profile_with(tmp_path, events=events)
    assert (total_of(subject, "Computing"), total_of(subject, "Communication")) == (5, 30)
    assert table(subject, "kernels").row_count == 2


def test_the_lanes_of_a_cut_trace_give_way_to_the_whole_kernel_table(tmp_path):
    write_table(tmp_path, "kernel_details", HEADER, kernel_row(10, 5), kernel_row(20, 7))
    pid = ascend_pid(23)
    events = [*hardware(), *process(pid, "Overlap Analysis"), task("k", 10, 5), task("k", 20, 7)]
    events += [complete("Computing", start, 5, pid=pid) for start in (10, 20)]
    write_trace(tmp_path, json.dumps(events).encode()[:-20], f"{OUTPUT}/trace_view.json")
    assert total_of(subject_at(tmp_path), "Computing") == 12


@pytest.mark.parametrize(
    ("name", "time"),
    [("rccl_main", 5), ("void ncclKernel<float>", 5), ("mscclKernel", 5), ("void add_nccl", 0)],
)
def test_each_librarys_kernels_communicate(tmp_path, name, time):
    [subject] = gpu_subjects(tmp_path, [*gpu_task("gemm", 1, 2), *gpu_task(name, 10, 5)])
    assert total_of(subject, "Communication") == time
    assert table(subject, "operator-shapes").row_count == 1 + (not time)


def test_on_a_gpu_a_hidden_receive_is_no_bubble(tmp_path):
    events = [op("ProfilerStep#1", 1, 99), op("c10d::recv_", 10, 9)]
    events += [*gpu_task("ncclSendRecv", 40, 10, 12), *gpu_task("gemm", 40, 9, 22, stream=8)]
    [row] = records(table(gpu_subjects(tmp_path, events)[0], "steps"))
    assert (row["bubble_ns"], row["stage_ns"]) == (US, 9 * US)


def test_a_gpu_trace_in_an_ascend_folder_is_not_mixed_with_its_tables(tmp_path):
    write_table(tmp_path, "kernel_details", HEADER, kernel_row(10, 5))
    write_trace(tmp_path, gpu_task("gemm", 1, 2), f"{OUTPUT}/trace.json")
    assert [row["name"] for row in records(table(subject_at(tmp_path), "kernels"))] == ["gemm"]


def test_a_database_without_kernel_information_still_computes(tmp_path):
    path = db.write_profile(tmp_path / "msprof_1.db", TASK=[db.task(1, 11 * US, 14 * US)])
    subject = subject_at(path)
    assert total_of(subject, "Computing") == 3
    assert "COMPUTE_TASK_INFO" in table(subject, "overall").notices[0]


def test_steps_come_from_the_analysis_database_alone(tmp_path):
    rows = [{"step": "50", "computing": 1.5, "free": None}]
    db.write_tables(tmp_path / OUTPUT / "analysis.db", StepTraceTime=rows)
    [row] = records(table(subject_at(tmp_path), "steps"))
    assert (row["step"], row["computing_ns"], row["free_ns"]) == (50, 1500, None)


def test_rounded_rows_of_equal_steps_in_another_order_join_no_slice(tmp_path):
    epoch = 1_700_000_000_000_000
    header = "Step Id,Name,Start Time(us),Duration(us),Wait Time(us)"
    write_table(tmp_path, "kernel_details", header, "2,k,1.7E+15,5.001,0", "1,k,1.7E+15,5.001,0")
    events = [task("k", f"{epoch}.000", 5.001), task("k", f"{epoch + 5}.001", 5.001)]
    rows = records(table(profile_with(tmp_path, events=events), "kernels"))
    assert [row["start_ns"] for row in rows] == [None, None]

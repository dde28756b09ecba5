"""Small folders in the formats of MindSpore's profiler."""

import csv
import io
import json

STEPS = "step_trace_raw_0_detail_time.csv"
TICKS_PER_MS = 100_000


def as_csv(header, rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([header.split(","), *rows])
    return text.getvalue()


def step_file(steps, start=15490789606875):
    """A step is its gap, its forward and backward time and its tail, in ticks."""
    header = (
        "step_num,start_point,end_point,total,fp_point,bp_point,iteration_interval,fp_and_bp,tail"
    )
    header += ",stream_7_parallel_0_start_point,stream_7_parallel_0_end_point,stream_7_parallel_0"
    rows = []
    for number, (gap, work, tail) in enumerate(steps, 1):
        end, middle = start + gap + work + tail, start + gap + work
        points = start, end, end - start, start + gap, middle
        rows.append([number, *points, gap, work, tail, middle, middle + tail // 2, tail // 2])
        start = end
    return as_csv(header, [*rows, ["-", *[1] * 11]])


def pipeline_file(*stages):
    """A stage is its id, its type, its children and its queue's sizes out of 10, or None."""
    entries = [
        {
            "op_id": key,
            "op_type": kind,
            "num_workers": key + 1,
            "children": children,
            "metrics": sizes and {"output_queue": {"size": sizes, "length": 10}},
        }
        for key, kind, children, sizes in stages
    ]
    return json.dumps({"sampling_interval": 10, "op_info": entries})


def host_file(sizes):
    """The queue holds 4 batches. The last batch comes first."""
    return "".join(
        f"0 0 {batch} {2 * batch}\n0 1 {batch} 1\n0 2 {batch} {2 * batch + 1}\n1 4 {batch} {size}\n"
        for batch, size in reversed(list(enumerate(sizes, 1)))
    )


def device_file(sizes):
    return "".join(f"Other 1 2\nGetNext_dequeue_wait 1000 1500 {size}\n" for size in sizes)


def _slice(name, pid, tid, start, duration):
    return {"name": name, "ph": "X", "pid": pid, "tid": tid, "ts": start, "dur": duration}


INFO = {
    "input_0": {"format": "NCHW", "data_type": "FLOAT32", "shape": "2,3"},
    "output_0": {"format": "ND", "data_type": "FLOAT16", "shape": [4, 5]},
}
ASCEND = {
    STEPS: step_file([(ms * TICKS_PER_MS, 6 * TICKS_PER_MS, TICKS_PER_MS) for ms in (50, 2, 4)]),
    "step_trace_point_info.json": '{"fp_start": "Default/First-op1", "bp_end": "Last-op9"}',
    "aicore_intermediate_0_type.csv": as_csv(
        "op_type,execution_time,execution_frequency,percent",
        [["Add", 1.0, 1, 99], ["MatMul", 3.0, 2, 1]],
    ),
    "aicore_intermediate_0_detail.csv": as_csv(
        "full_op_name,execution_time",
        [["Default/Add-op1", 1.0], ["Default/a/MatMul-op2", 0.5], ["Default/b/MatMul-op3", 2.5]],
    ),
    "framework_raw_0.csv": as_csv(
        "task_id,stream_id,block_dim,full_op_name,op_name,op_type,subgraph,op_info",
        [
            [n, 5, 32, "Default/b/MatMul-op3", "MatMul-op3", "MatMul", "Default", json.dumps(INFO)]
            for n in (1, 2)
        ],
    ),
    "aicpu_intermediate_0.csv": as_csv(
        "serial_number,op_type,total_time,dispatch_time,run_start,run_end",
        [[n, "GetNext", n / 2, 0.1, 1_700_000_000_000_001, 1_700_000_000_000_003] for n in (1, 2)],
    ),
    "device_queue_profiling_0.txt": host_file([0, 0, 0, 4]),
    "minddata_aicpu_0.txt": device_file([0, 2, 1]),
    "pipeline_profiling_0.json": pipeline_file(
        (0, "BatchOp", [1], [1, 1]), (1, "MapOp", [2], [0, 2]), (2, "GeneratorOp", None, [8, 10])
    ),
    "ascend_timeline_display_0.json": json.dumps(
        [
            *(_slice("Add-op1", pid, "5", 10 * n, 2.5) for n, pid in enumerate((0, "0"))),
            _slice("GetNext", 9000, 0, 0, 100),
            _slice("Cast-op4", 11000, 100003, 0, 1000),
            *(_slice("band", 0, tid, 0, 50) for tid in (100000, "100001")),
            _slice("free_time", 12000, "8002", 0, 50),
        ]
    ),
    "ascend_timeline_summary_0.json": json.dumps(
        {"total_time": 1, "num_of_streams": 3, "num_of_ops": 3, "op_exe_times": 4}
    ),
}


def write_profile(run, files, name="profiler"):
    folder = run / name
    folder.mkdir(parents=True, exist_ok=True)
    for file, content in files.items():
        (folder / file).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder

"""The `profiler` folder of a run, as MindSpore wrote it for Ascend."""

import csv
import io
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from statistics import fmean

from lanescope.core.demo.runs.network import Network
from lanescope.core.demo.runs.pipeline import stages
from lanescope.core.demo.runs.profiled_steps import Step, Task, profiled_steps
from lanescope.core.demo.runs.recipes import DEVICES, Recipe
from lanescope.core.demo.runs.tape import Operator, Value

_COMPUTE_STREAM, _COMMUNICATION_STREAM = 7, 10
_AI_CPU_PID, _COMMUNICATION_PID = 9000, 10000
# The device's clock when the profile began, and a tick of the step trace, in nanoseconds.
_BEGIN, _TICK = 450 * 10**9, 10
_US, _MS = 10**3, 10**6
_TIMELINE_STEPS, _HOST_QUEUE, _STAGE_QUEUE, _SAMPLE_MS = 3, 16, 32, 10


def profiler_files(recipe: Recipe, network: Network) -> Iterator[tuple[str, bytes]]:
    chance = recipe.chance("profile")
    for device, steps in enumerate(zip(*profiled_steps(network, chance), strict=True)):
        info = {"synthetic": True, "context_mode": "graph", "rank_id": device, "rank_size": DEVICES}
        first, last = (steps[0].kernels[at].operator.full_name for at in (0, steps[0].passes - 1))
        files = {
            "profiler_info_#.json": json.dumps(info),
            "step_trace_point_info_#.json": json.dumps({"fp_start": first, "bp_end": last}),
            "step_trace_raw_#_detail_time.csv": _step_trace(steps),
            "minddata_pipeline_raw_#.csv": _csv(_pipeline(recipe, steps[-1].end, chance)),
            **_operator_files(steps),
            **_queue_files(steps, chance),
            **_timeline_files(device, steps[:_TIMELINE_STEPS]),
        }
        yield from ((name.replace("#", str(device)), text.encode()) for name, text in files.items())


def _csv(rows: Iterable[dict[str, object]]) -> str:
    text, listed = io.StringIO(), list(rows)
    writer = csv.DictWriter(text, listed[0], lineterminator="\n")
    writer.writeheader()
    writer.writerows(listed)
    return text.getvalue()


def _step_trace(steps: Sequence[Step]) -> str:
    rows = list(map(_step_ticks, steps))
    average = {key: round(fmean(row[key] for row in rows[1:])) for key in rows[0]}
    labelled = zip([*(step.number for step in steps), "-"], [*rows, average], strict=True)
    return _csv({"step_num": label, **row} for label, row in labelled)


def _step_ticks(step: Step) -> dict[str, int]:
    times = step.fetch.start, step.kernels[0].start, step.kernels[step.passes - 1].end, step.end
    start, forward, backward, end = (_BEGIN + each for each in times)
    row = {"start_point": start, "end_point": end, "total": end - start, "fp_point": forward}
    row |= {"bp_point": backward, "iteration_interval": forward - start}
    row |= {"fp_and_bp": backward - forward, "tail": end - backward}
    for number, task in enumerate(step.all_reduces):
        name = f"stream_{_COMMUNICATION_STREAM}_parallel_{number}"
        row |= {f"{name}_start_point": _BEGIN + task.start, f"{name}_end_point": _BEGIN + task.end}
        row[name] = task.end - task.start
    return {key: nanoseconds // _TICK for key, nanoseconds in row.items()}


def _operator_files(steps: Sequence[Step]) -> dict[str, str]:
    times, by_type = {}, defaultdict(list)
    for runs in zip(*(step.kernels for step in steps), strict=True):
        operator = runs[0].operator
        times[operator] = round(fmean([each.end - each.start for each in runs]) / _MS, 6)
        by_type[operator.type].append(times[operator])
    total = sum(times.values())
    return {
        "aicore_intermediate_#_detail.csv": _csv(
            {"full_op_name": each.full_name, "execution_time": time} for each, time in times.items()
        ),
        "aicore_intermediate_#_type.csv": _csv(
            {
                "op_type": kind,
                "execution_time": round(sum(own), 6),
                "execution_frequency": len(own),
                "percent": round(100 * sum(own) / total, 2),
            }
            for kind, own in by_type.items()
        ),
        "framework_raw_#.csv": _csv(map(_framework_row, times)),
        "aicpu_intermediate_#.csv": _csv(
            {
                "serial_number": step.number,
                "op_type": step.fetch.operator.type,
                "total_time": (step.fetch.end - step.fetch.start) / _MS,
                "dispatch_time": 0.08,
                "run_start": (_BEGIN + step.fetch.start) // _US,
                "run_end": (_BEGIN + step.fetch.end) // _US,
            }
            for step in steps
        ),
    }


def _framework_row(operator: Operator) -> dict[str, object]:
    def described(value: Value) -> dict[str, str]:
        shape, kind = ",".join(map(str, value.shape)), f"NUMBER_TYPE_{value.dtype.upper()}"
        return {"format": "DefaultFormat", "data_type": kind, "shape": shape}

    tensors = {f"input_{at}": described(each) for at, each in enumerate(operator.inputs)}
    return {
        "task_id": operator.name,
        "stream_id": _COMPUTE_STREAM,
        "block_dim": 32 if operator.size > 2**16 else 1,
        "full_op_name": operator.full_name,
        "op_name": operator.full_name.rpartition("/")[2],
        "op_type": operator.type,
        "subgraph": operator.scope.partition("/")[0],
        "op_info": json.dumps(tensors | {"output_0": described(operator)}, separators=(",", ":")),
    }


def _queue_files(steps: Sequence[Step], chance: Random) -> dict[str, str]:
    host, device = [], []
    for step in steps:
        batch, (start, end) = step.number, ((_BEGIN + time) // _US for time in step.fetch[1:])
        push = 1 + (chance.random() < 0.3)
        fetch = round((step.end - step.fetch.start) / _MS) - push
        lines = (0, 0, batch, fetch), (0, 1, batch, push), (0, 2, batch, fetch + push)
        depth = 1, _HOST_QUEUE, batch, int(batch % 8 == 0)
        host += [" ".join(map(str, line)) + "\n" for line in (*lines, depth)]
        device.append(f"GetNext_dequeue_wait {start} {end} 0\n")
    return {"device_queue_profiling_#.txt": "".join(host), "minddata_aicpu_#.txt": "".join(device)}


def _pipeline(recipe: Recipe, duration: int, chance: Random) -> Iterator[dict[str, object]]:
    last_first = stages(recipe)[::-1]
    for number, stage in enumerate(last_first):
        shares = (
            min(max(stage.usage + 0.16 * (chance.random() - 0.5), 0), 1)
            for _ in range(duration // _MS // _SAMPLE_MS)
        )
        sizes = [round(_STAGE_QUEUE * share) for share in shares]
        yield {
            "op_id": number,
            "op_type": stage.type.removesuffix("Dataset") + "Op",
            "num_workers": stage.workers,
            "output_queue_size": sizes,
            "output_queue_average_size": round(fmean(sizes), 4),
            "output_queue_length": _STAGE_QUEUE,
            "output_queue_usage_rate": round(fmean(sizes) / _STAGE_QUEUE, 6),
            "sample_interval": _SAMPLE_MS,
            "parent_id": number - 1 if number else None,
            "children_id": [number + 1] if stage is not last_first[-1] else None,
        }


def _timeline_files(device: int, steps: Sequence[Step]) -> dict[str, str]:
    lanes: list[tuple[int, str, int, list[Task]]] = [
        (device, "AI Core", _COMPUTE_STREAM, [each for step in steps for each in step.kernels]),
        (_AI_CPU_PID, "AI CPU", 0, [step.fetch for step in steps]),
        (
            _COMMUNICATION_PID,
            "Communication",
            _COMMUNICATION_STREAM,
            [each for step in steps for each in step.all_reduces],
        ),
    ]
    events: list[dict[str, object]] = []
    for pid, title, tid, tasks in lanes:
        place = {"pid": pid, "tid": tid}
        for key, name in (("process_name", title), ("thread_name", f"Stream {tid}")):
            events.append({"name": key, "ph": "M", **place, "args": {"name": name}})
        for operator, start, end in tasks:
            times = {"ts": start / _US, "dur": (end - start) / _US}
            events.append({"name": operator.full_name, "ph": "X", **place, **times})
    ran = [task for *_, tasks in lanes for task in tasks]
    summary = {
        "total_time": sum(task.end - task.start for task in ran) / _MS,
        "num_of_streams": len(lanes),
        "num_of_ops": len({task.operator for task in ran}),
        "op_exe_times": len(ran),
    }
    return {
        "ascend_timeline_display_#.json": json.dumps(events, separators=(",", ":")),
        "ascend_timeline_summary_#.json": json.dumps(summary),
    }

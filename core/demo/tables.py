"""Turns step records into the text of kernel_details.csv and step_trace_time.csv."""

from functools import cache

from lanescope.core.demo.identifiers import NO_ID, device_id, time_cell
from lanescope.core.demo.overlap import Overlap
from lanescope.core.demo.pipes import NO_PIPES, PIPE_COLUMNS, pipe_cells
from lanescope.core.demo.program import Kernel, Operation, Tensor
from lanescope.core.demo.records import Interval, StepRecord

KERNEL_DETAILS_HEADER = (
    "Step Id,Device_id,Model ID,Task ID,Stream ID,Name,Type,OP State,Accelerator Core,"
    "Start Time(us),Duration(us),Wait Time(us),Block Dim,Mix Block Dim,HF32 Eligible,"
    "Input Shapes,Input Data Types,Input Formats,Output Shapes,Output Data Types,Output Formats,"
    f"Context ID,{','.join(PIPE_COLUMNS)}\n"
)
STEP_TRACE_HEADER = (
    "Device_id,Step,Computing,Communication(Not Overlapped),Overlapped,Communication,Free,Stage,"
    "Bubble,Communication(Not Overlapped and Exclude Receive),Preparing\n"
)

_BLOCK_DIMS = {"AI_CORE": "24,0", "AI_VECTOR_CORE": "48,0", "MIX_AIC": "24,48", "AI_CPU": "1,0"}
_COLLECTIVE_DETAILS = f"0,{'N/A,' * 9}{NO_PIPES}"


class KernelDetails:
    def __init__(self, rank: int) -> None:
        self._device = device_id(rank)
        self._previous_end: int | None = None

    def step(self, record: StepRecord) -> str:
        rows = [
            (
                launch,
                f"{launch.number},{launch.stream},{task.name},{task.type},dynamic,{task.core}",
                f"{_kernel_details(task)},{pipe_cells(task, launch.end - launch.start)}",
            )
            for launch in record.launches
            if isinstance(task := launch.task, Kernel)
        ]
        rows += [
            (
                each.launch,
                f"N/A,N/A,{each.name},hcom_{each.exchange.operation}_,N/A,HCCL",
                _COLLECTIVE_DETAILS,
            )
            for each in record.collectives
        ]
        rows.sort(key=lambda row: row[0].start)
        lines = []
        for launch, identity, details in rows:
            wait = max(0, launch.start - (self._previous_end or launch.start))
            self._previous_end = launch.end
            lines.append(
                f"{record.number},{self._device},{NO_ID},{identity},{time_cell(launch.start)},"
                f"{(launch.end - launch.start) / 1000},{wait / 1000},{details}\n"
            )
        return "".join(lines)


def step_trace_row(rank: int, record: StepRecord, overlap: Overlap) -> str:
    communication, exposed = _total(overlap.communication), _total(overlap.not_overlapped)
    receives = (x.launch for x in record.collectives if x.exchange.operation is Operation.RECEIVE)
    bubble = sum(launch.end - launch.start for launch in receives)
    times = (
        _total(overlap.computing),
        exposed,
        communication - exposed,
        communication,
        _total(overlap.free),
        overlap.end - overlap.start - bubble,
        bubble,
        exposed - bubble,
        overlap.start - record.start,
    )
    return f"{device_id(rank)},{record.number},{','.join(str(ns / 1000) for ns in times)}\n"


def _total(intervals: list[Interval]) -> int:
    return sum(end - start for start, end in intervals)


@cache
def _kernel_details(kernel: Kernel) -> str:
    inputs, outputs = _tensor_cells(kernel.inputs), _tensor_cells(kernel.outputs)
    return f"{_BLOCK_DIMS[kernel.core]},NO,{inputs},{outputs},N/A"


def _tensor_cells(tensors: tuple[Tensor, ...]) -> str:
    shapes = ";".join(tensor.dimensions for tensor in tensors)
    types = ";".join(tensor.data_type.cann_name for tensor in tensors)
    formats = ";".join("FORMAT_ND" for _ in tensors)
    return f'"""{shapes}""",{types},{formats}'

"""Turns step records into the text of the three memory files."""

from lanescope.core.demo.hardware import MODULE_BYTES
from lanescope.core.demo.identifiers import device_id, time_cell
from lanescope.core.demo.records import MemoryLevel, StepRecord
from lanescope.core.demo.sampling import MemorySample

_TOTALS = ("Total Allocated(MB)", "Total Reserved(MB)", "Total Active(MB)")
MEMORY_RECORD_HEADER = f"Component,Timestamp(us),{','.join(_TOTALS)},Stream Ptr,Device Type\n"
OPERATOR_MEMORY_HEADER = (
    "Name,Size(KB),Allocation Time(us),Release Time(us),Active Release Time(us),Duration(us),"
    "Active Duration(us),"
    + "".join(f"{moment} {total}," for moment in ("Allocation", "Release") for total in _TOTALS)
    + "Stream Ptr,Device Type\n"
)
MODULE_MEMORY_HEADER = "Component,Timestamp(us),Total Reserved(MB),Device\n"

_MEBIBYTE = 2**20
_STREAM_POINTER = 1_162_000_000
_SAMPLES_PER_MODULE_SAMPLE = 10


def memory_record_rows(rank: int, record: StepRecord, samples: list[MemorySample]) -> str:
    device = _device(rank)
    process = (
        f"APP,{time_cell(each.time)},,{each.process_bytes / _MEBIBYTE},,,{device}\n"
        for each in samples
    )
    allocator = (
        f"PTA,{time_cell(level.time)},{_totals(level)},{_STREAM_POINTER},{device}\n"
        for level in record.memory_levels
    )
    return "".join([*process, *allocator])


def operator_memory_rows(rank: int, record: StepRecord) -> str:
    lines, device = [], _device(rank)
    for (operator, size, made), freed in sorted(record.allocations, key=lambda each: each[0].level):
        end, life = time_cell(freed.time), (freed.time - made.time) / 1000
        lines.append(
            f"{operator},{size / 1024},{time_cell(made.time)},{end},{end},{life},{life},"
            f"{_totals(made)},{_totals(freed)},{_STREAM_POINTER},{device}\n"
        )
    return "".join(lines)


def module_memory_rows(rank: int, samples: list[MemorySample]) -> str:
    """What PyTorch reserves is the module APP."""
    return "".join(
        f"{module},{time_cell(sample.time)},{size / _MEBIBYTE},{_device(rank)}\n"
        for sample in samples[::_SAMPLES_PER_MODULE_SAMPLE]
        for module, size in {"APP": sample.reserved_bytes, **MODULE_BYTES}.items()
    )


def _device(rank: int) -> str:
    return f"NPU:{device_id(rank)}"


def _totals(level: MemoryLevel) -> str:
    """One stream uses the memory, so all that is allocated is active."""
    allocated = str(level.allocated / _MEBIBYTE)
    return f"{allocated},{level.reserved / _MEBIBYTE},{allocated}"

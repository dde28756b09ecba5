"""An operator's figures, whatever file they came from. What a file does not say is None."""

from collections.abc import Mapping
from enum import Enum
from typing import NamedTuple

Number = float | None
# None stands for the average over all cores.
Block = int | None
CUBE, VECTOR, MIX = "cube", "vector", "mix"


class BlockTime(NamedTuple):
    block: Block
    # Here and below: `cube0`, `vector0` or `vector1`; or as the file has it, in lower case.
    unit: str
    duration_us: Number


class Info(NamedTuple):
    name: str | None
    soc: str | None
    # CUBE, VECTOR or MIX; or as the file has it.
    op_type: str | None
    duration_us: Number
    block_dim: int | None
    mix_block_dim: int | None
    device_id: int | None
    pid: int | None
    frequency_mhz: Number
    rated_mhz: Number
    blocks: tuple[BlockTime, ...]
    advice: tuple[str, ...]


class Measure(Enum):
    DURATION_US = 0
    INSTRUCTIONS = 1
    BYTES = 2
    PERCENT = 3
    OPERATIONS = 4


class PipeUse(NamedTuple):
    block: Block
    unit: str
    name: str
    percent: Number
    cycles: Number


class ComputeFigure(NamedTuple):
    block: Block
    unit: str
    name: str
    measure: Measure | None
    value: Number


class Compute(NamedTuple):
    pipes: tuple[PipeUse, ...]
    figures: tuple[ComputeFigure, ...]
    advice: tuple[str, ...]


class CacheHits(NamedTuple):
    hits: Number
    misses: Number
    requests: Number
    percent: Number


class UnitLoad(NamedTuple):
    cycles: Number
    total_cycles: Number
    percent: Number


class Traffic(NamedTuple):
    requests: Number
    # Of 2**30 bytes.
    bandwidth_gb_s: Number
    peak_percent: Number
    is_shown: bool = True
    is_theoretical: bool = False


class BlockMemory(NamedTuple):
    block: Block
    # `910B`, `310P` or `910A5`; or as the file has it.
    family: str | None
    op_type: str | None
    l2: CacheHits | None
    # By unit.
    loads: Mapping[str, UnitLoad]
    # By path id.
    paths: Mapping[int, Traffic]
    advice: tuple[str, ...]


class MemoryTable(NamedTuple):
    name: str
    # One for each value of a row.
    headers: tuple[str, ...]
    rows: tuple[tuple[str, tuple[Number, ...]], ...]


class BlockTables(NamedTuple):
    block: Block
    tables: tuple[MemoryTable, ...]
    advice: tuple[str, ...]


class UnitOccupancy(NamedTuple):
    core: int
    unit: str
    cycles: Number
    moved_bytes: Number
    hit_percent: Number
    simt_instructions: Number = None
    instructions_per_cycle: Number = None


class Occupancy(NamedTuple):
    units: tuple[UnitOccupancy, ...]
    advice: tuple[str, ...]


class Roof(NamedTuple):
    """A ceiling of the whole chip, and the kernel's point under it."""

    bandwidth_name: str
    compute_name: str
    bandwidth_tb_s: Number
    peak_tops_s: Number
    ops_per_byte: Number
    tops_s: Number
    ratio: Number


class RoofChart(NamedTuple):
    title: str
    roofs: tuple[Roof, ...]


class StoredRoofline(NamedTuple):
    charts: tuple[RoofChart, ...]
    verdict: str


class Work(NamedTuple):
    """Sums over all blocks, from which a roofline can be derived."""

    cube_operations: Number
    vector_operations: Number
    # All that the cores exchange with L2.
    moved_bytes: Number

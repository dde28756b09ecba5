"""A matrix product with LeakyReLU on a 910B3: what each unit of each core does, counted.

The baseline hands out whole strips of small tiles, so four cores get twice the work, and it waits
for each copy before it computes. The tuned version deals out wider tiles one by one, and copies
into a second buffer while the Cube works on the first.
"""

import random
from collections.abc import Mapping
from typing import NamedTuple

from lanescope.core.demo.hardware import NOMINAL_MHZ

SOC, CORES = "Ascend910B3", 20
M, N, K, TILE_M, STEP_K = 3072, 2560, 4096, 128, 64
CUBE_OPS_PER_CYCLE, VECTOR_OPS_PER_CYCLE = 8192, 64
# The most that each pipe moves in a cycle, in bytes.
LOAD_PEAK, L0A_PEAK, L0B_PEAK, STORE_PEAK = 128, 256, 128, 112
L2_REQUEST_BYTES = 128
_HALF, _FLOAT = 2, 4
_START_CYCLES, _LAUNCH_US, _SCALAR_CYCLES_PER_STEP = 2400, 1.6, 70


class Version(NamedTuple):
    name: str
    tile_n: int
    is_tuned: bool
    # Of a pipe's peak, while it copies.
    efficiency: float
    miss_rate: float


VERSIONS = (Version("baseline", 128, False, 0.6, 0.21), Version("tuned", 256, True, 0.88, 0.06))


class UnitRun(NamedTuple):
    name: str
    tiles: int
    cycles: int
    # Cycles by pipe. `CUBE` or `VECTOR` computes.
    busy: Mapping[str, int]
    operations: int
    # Exchanged with L2.
    read_bytes: int
    written_bytes: int
    read_misses: int
    write_misses: int

    @property
    def is_cube(self) -> bool:
        return self.name == "cube0"

    @property
    def computing(self) -> int:
        return self.busy["CUBE" if self.is_cube else "VECTOR"]

    @property
    def moved_bytes(self) -> int:
        return self.read_bytes + self.written_bytes

    @property
    def misses(self) -> int:
        return self.read_misses + self.write_misses

    @property
    def hits(self) -> int:
        return self.moved_bytes // L2_REQUEST_BYTES - self.misses

    @property
    def hit_percent(self) -> float:
        return 100 * self.hits / (self.hits + self.misses)


class CoreRun(NamedTuple):
    cube: UnitRun
    vector0: UnitRun
    vector1: UnitRun


class Run:
    def __init__(self, version: Version) -> None:
        self.version, self._chance = version, random.Random(version.name)
        # Of each tile: its two inputs, and its result.
        self.a_bytes, self.b_bytes = TILE_M * K * _HALF, version.tile_n * K * _HALF
        self.c_bytes = TILE_M * version.tile_n * _FLOAT
        self.cores = [self._core(core) for core in range(CORES)]
        self.units = [unit for core in self.cores for unit in core]
        longest = max(unit.cycles for unit in self.units)
        self.duration_us = round(longest / NOMINAL_MHZ + _LAUNCH_US, 2)

    def _core(self, core: int) -> CoreRun:
        strips, across = M // TILE_M, N // self.version.tile_n
        if self.version.is_tuned:
            tiles = len(range(core, strips * across, CORES))
        else:
            tiles = len(range(core, strips, CORES)) * across
        cube = self._cube(tiles)
        return CoreRun(cube, self._vector("vector0", cube), self._vector("vector1", cube))

    def _cube(self, tiles: int) -> UnitRun:
        operations = tiles * 2 * TILE_M * self.version.tile_n * K
        read, written = tiles * (self.a_bytes + self.b_bytes), tiles * self.c_bytes
        busy = {
            "CUBE": operations // CUBE_OPS_PER_CYCLE,
            "MTE1": tiles * (self.a_bytes // L0A_PEAK + self.b_bytes // L0B_PEAK),
            "MTE2": self._copying(read, LOAD_PEAK),
            "FIXP": self._copying(written, STORE_PEAK),
            "Scalar": tiles * K // STEP_K * _SCALAR_CYCLES_PER_STEP,
        }
        if self.version.is_tuned:  # only the Cube's result cannot leave while it works
            cycles = round(max(busy.values()) * 1.03) + busy["FIXP"]
        else:
            cycles = sum(busy.values())
        misses = self._misses(read), self._misses(written)
        cycles += _START_CYCLES
        return UnitRun("cube0", tiles, cycles, busy, operations, read, written, *misses)

    def _vector(self, name: str, cube: UnitRun) -> UnitRun:
        """It takes half of each tile as the Cube finishes it, so it ends a little later."""
        size = cube.written_bytes // 2
        operations = 2 * size // _FLOAT
        busy = {
            "VECTOR": operations // VECTOR_OPS_PER_CYCLE,
            "MTE2": self._copying(size, LOAD_PEAK),
            "MTE3": self._copying(size, STORE_PEAK),
            "Scalar": cube.tiles * _SCALAR_CYCLES_PER_STEP,
        }
        cycles = cube.cycles + sum(busy.values()) // cube.tiles
        # What it reads has only just been written.
        misses = self._misses(size) // 8, self._misses(size)
        return UnitRun(name, cube.tiles, cycles, busy, operations, size, size, *misses)

    def _copying(self, size: int, peak: int) -> int:
        """Without noise, which occupancy levels would paint as strongly as a real imbalance."""
        return round(size / peak / self.version.efficiency)

    def _misses(self, size: int) -> int:
        rate = self.version.miss_rate * (0.99 + 0.02 * self._chance.random())
        return round(size // L2_REQUEST_BYTES * rate)

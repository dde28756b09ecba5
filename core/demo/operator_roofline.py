"""The demo operator's rooflines, and the verdict that follows from them."""

from collections.abc import Mapping

from lanescope.core.demo.hardware import NOMINAL_MHZ
from lanescope.core.demo.operator_run import (
    CORES,
    CUBE_OPS_PER_CYCLE,
    L0A_PEAK,
    L0B_PEAK,
    L2_REQUEST_BYTES,
    LOAD_PEAK,
    STORE_PEAK,
    VECTOR_OPS_PER_CYCLE,
    Run,
)
from lanescope.core.demo.operator_workload import Json, flows

_GM_TB_S, _L2_TB_S, _BOUND = 1.75, 7.78, 0.8
# From so much in a cycle of one core to 10**12 in a second of the chip.
_CHIP = NOMINAL_MHZ * CORES / 1e6
_CUBE_MIX, _VECTOR_MIX = "Cube_FP(100.000000%)", "Vec_FP32(100.000000%)"
# By title and name: the paths, and the most bytes that they move in a cycle of one core.
_CHARTS: dict[str, dict[str, tuple[tuple[int, ...], int]]] = {
    "Memory Unit(Cube)": {
        "Write to L1": ((2,), 256),
        "Read from L1": ((4, 5), 256),
        "Read from L0C": ((10,), 128),
    },
    "Memory Unit(Vector)": {"Write to UB": ((12, 16), 256), "Read from UB": ((13, 17), 256)},
    "Memory Transfer(Cube)": {
        "GM to L1": ((2,), LOAD_PEAK),
        "L1 to L0A": ((4,), L0A_PEAK),
        "L1 to L0B": ((5,), L0B_PEAK),
        "L0C to GM": ((10,), STORE_PEAK),
    },
    "Memory Transfer(Vector)": {
        "GM to UB": ((12, 16), 2 * LOAD_PEAK),
        "UB to GM": ((13, 17), 2 * STORE_PEAK),
    },
    "Pipeline(Cube)": {
        "MTE1": ((4, 5), (L0A_PEAK + L0B_PEAK) // 2),
        "MTE2": ((2,), LOAD_PEAK),
        "FIXP": ((10,), STORE_PEAK),
    },
    "Pipeline(Vector)": {"MTE2": ((12, 16), 2 * LOAD_PEAK), "MTE3": ((13, 17), 2 * STORE_PEAK)},
}


def roofline(run: Run) -> Json:
    cube = sum(unit.operations for unit in run.units if unit.is_cube)
    vector = sum(unit.operations for unit in run.units) - cube
    cube_peak, vector_peak = CUBE_OPS_PER_CYCLE * _CHIP, 2 * VECTOR_OPS_PER_CYCLE * _CHIP
    traffic = [flows(run, core) for core in run.cores]

    def chart(
        title: str, mix: str, operations: int, peak: float, paths: Mapping[str, tuple[int, float]]
    ) -> Json:
        y = operations / run.duration_us / 1e6
        roofs = [
            {
                "bw_name": name,
                "bw": bandwidth,
                "computility_name": mix,
                "computility": peak,
                "point": [operations / size, y],
                "ratio": y / min(bandwidth * operations / size, peak),
            }
            for name, (size, bandwidth) in paths.items()
        ]
        return {"title": title, "rooflines": roofs}

    outer = {
        "GM Read + Write": (sum(unit.misses for unit in run.units) * L2_REQUEST_BYTES, _GM_TB_S),
        "L2 Read + Write": (sum(unit.moved_bytes for unit in run.units), _L2_TB_S),
    }
    both = f"{_CUBE_MIX} + {_VECTOR_MIX}", cube + vector, cube_peak + vector_peak
    charts = [chart("GM/L2", *both, outer)]
    for title, roofs in _CHARTS.items():
        unit = (
            (_CUBE_MIX, cube, cube_peak) if "Cube" in title else (_VECTOR_MIX, vector, vector_peak)
        )
        paths = {
            name: (sum(core[path].size for core in traffic for path in ids), most * _CHIP)
            for name, (ids, most) in roofs.items()
        }
        charts.append(chart(title, *unit, paths))
    return {"advice": _verdict(run, charts), "multiple_rooflines": charts}


def _verdict(run: Run, charts: list[Json]) -> str:
    best = max((roof for each in charts for roof in each["rooflines"]), key=lambda r: r["ratio"])
    if best["ratio"] > _BOUND:
        is_right = best["point"][0] > best["computility"] / best["bw"]
        return "compute bound" if is_right else "memory bound"
    use, pipe = max((n / unit.cycles, pipe) for unit in run.units for pipe, n in unit.busy.items())
    cause = "pipeline" if use < _BOUND else "memory" if pipe.startswith("MTE") else "compute"
    return f"latency bound:{cause} caused"

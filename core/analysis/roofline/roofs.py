"""The chip that a profile ran on, and its peak for each unit and precision."""

import json
from typing import NamedTuple

import numpy as np

from lanescope.core.analysis.kernels.source import kernels_of
from lanescope.core.analysis.subject import Subject, kept
from lanescope.core.native.compiler import Array
from lanescope.core.roofline.chips import Chip
from lanescope.core.trace.devices import task_devices

CUBE, VECTOR = "Cube", "Vector"


class Roof(NamedTuple):
    unit: str
    precisions: tuple[str, ...]
    # Of the peak that a chip lists for the unit. None where no source gives it.
    factor: float | None
    # How the names start of the chips that the factor holds for.
    family: str = ""

    @property
    def name(self) -> str:
        return f"{self.unit} {'/'.join(self.precisions)}"

    def peak_tops_s(self, chip: Chip) -> float | None:
        listed = chip.cube_tops_s if self.unit == CUBE else chip.vector_tops_s
        is_known = chip.name.startswith(self.family)
        return listed * self.factor if listed and self.factor and is_known else None


_ROOFS = (
    Roof(CUBE, ("FP16", "BF16"), 1),
    Roof(CUBE, ("INT8",), 2),
    Roof(CUBE, ("FP32",), 0.5, "950"),
    Roof(CUBE, ("FP8",), 2, "950"),
    Roof(CUBE, ("FP4",), 4, "950"),
    # The Vector unit widens BF16 to FP32 before it computes.
    Roof(VECTOR, ("FP32", "BF16"), 1),
    Roof(VECTOR, ("FP16",), 2),
)


def roof_of(is_on_cube: bool, precision: str) -> Roof:
    unit = CUBE if is_on_cube else VECTOR
    fitting = (each for each in _ROOFS if each.unit == unit and precision in each.precisions)
    return next(fitting, Roof(unit, (precision,), None))


def soc_of(subject: Subject) -> str | None:
    """What a database calls the device. It may name only a family, as `Ascend910B` does."""
    try:
        rows = json.loads(subject.trace.manifest.file_info.get("NPU_INFO", "[]"))
        names = {f"{row['id']}": f"{row['name']}" for row in rows}
    except (ValueError, TypeError, KeyError):  # any trace's header may have this key
        return None
    devices = [subject.device] if subject.device else map(str, task_devices(subject.trace))
    own = {names[device] for device in devices if device in names} or set(names.values())
    return own.pop() if len(own) == 1 else None


def with_clock(chip: Chip, subject: Subject) -> Chip:
    """For a chip without a listed clock, as the Cube's counters give it."""
    if chip.mhz:
        return chip
    blocks, mhz = _clocks(subject)
    # With more blocks than cores, the time is that of several rounds.
    usable = mhz[blocks <= chip.cores]
    return chip.clocked(round(float(np.median(usable)))) if len(usable) else chip


@kept
def _clocks(subject: Subject) -> tuple[Array, Array]:
    """The block counts and the MHz of the kernels that ran on the Cube."""
    kernels, names = kernels_of(subject), ("aic_total_cycles", "aicore_time_ns")
    counters = kernels.read_counters(names)
    cycles, time = (counters.get(name, np.zeros(len(kernels))) for name in names)
    ran = np.isfinite(cycles) & (cycles > 0) & (time > 0) & (kernels.block_count > 0)
    blocks = kernels.block_count[ran]
    return blocks, 1000 * cycles[ran] / time[ran] / blocks

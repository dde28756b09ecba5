"""The chips whose peaks are known, as resources/chips.toml has them."""

import re
import tomllib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from lanescope.core.errors import RefusedError
from lanescope.core.settings import Settings
from lanescope.core.text import Translate
from lanescope.resources import FOLDER

PEAKS = ("cube_tops_s", "vector_tops_s", "gm_tb_s", "l2_tb_s")
# In the settings: the edited peaks by chip name, then by field.
EDITS = "chip_peaks"
_SMALLEST_PEAK, _LARGEST_PEAK = 1e-6, 1e9


@dataclass(frozen=True)
class Chip:
    """The peaks are of the whole chip. A figure without a source is None."""

    name: str
    cores: int
    mhz: float | None = None
    # FP16 and BF16.
    cube_tops_s: float | None = None
    # FP32.
    vector_tops_s: float | None = None
    gm_tb_s: float | None = None
    l2_tb_s: float | None = None
    # Operations of one core.
    cube_per_cycle: int | None = None
    vector_per_cycle: int | None = None
    is_edited: bool = False

    def title(self, translate: Translate) -> str:
        return translate("chip.edited", name=self.name) if self.is_edited else self.name

    def clocked(self, mhz: float | None) -> "Chip":
        """Fills the compute peaks that are missing, as for a chip whose clock only a file says."""
        clock = self.mhz or mhz
        if not clock or clock < 0:
            return self

        def peak(per_cycle: int | None) -> float | None:
            return per_cycle and per_cycle * clock * self.cores / 1e6

        return replace(
            self,
            mhz=clock,
            cube_tops_s=self.cube_tops_s or peak(self.cube_per_cycle),
            vector_tops_s=self.vector_tops_s or peak(self.vector_per_cycle),
        )

    def edited(self, settings: Settings) -> "Chip":
        """With the user's peaks. Whatever is no such peak is ignored."""
        edits = settings.get(EDITS, dict[str, object]()).get(self.name)
        given = edits if isinstance(edits, dict) else {}
        peaks = {name: given[name] for name in PEAKS if is_peak(given.get(name))}
        return replace(self, **peaks, is_edited=True) if peaks else self


def is_peak(value: object) -> bool:
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return is_number and _SMALLEST_PEAK <= value <= _LARGEST_PEAK  # type: ignore[operator]


@cache
def chips() -> dict[str, Chip]:
    found = {}
    for family in tomllib.loads((FOLDER / "chips.toml").read_text("utf-8"))["family"]:
        for name, figures in family.pop("chips").items():
            found[name] = Chip(name, **family, **figures).clocked(None)
    return found


def chip_named(text: str | None) -> Chip | None:
    """Ignores case, punctuation and `Ascend`. An A3 or a 950 is known by its model alone."""
    model = _spelling((text or "").rpartition("_")[2])
    for name, chip in chips().items():
        if _spelling(name) == _spelling(text or "") or name.endswith(f"_{model}"):
            return chip
    return None


def _spelling(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold()).removeprefix("ascend")


def core_count(soc: str | None) -> int | None:
    chip = chip_named(soc)
    return chip.cores if chip else None


def required_chip(path: Path, chosen: Chip | None, soc: str | None) -> Chip:
    """The user's choice, else the chip that the file names, as edited. Raises RefusedError."""
    if chip := chosen or chip_named(soc):
        return chip.edited(Settings())
    raise RefusedError(path, "no_chip", known=", ".join(chips()))

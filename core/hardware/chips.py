"""The last that is known of each chip. A failed query loses nothing."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from lanescope.core.hardware.npu_smi import Chip, ChipKey, read_chips
from lanescope.core.hardware.queries import QueryError


class Reading(NamedTuple):
    chip: Chip
    # In Unix seconds.
    read_at: float
    # The newest query did not give this chip.
    is_stale: bool = False


@dataclass(frozen=True)
class Chips:
    readings: Mapping[ChipKey, Reading] = field(default_factory=dict)
    failure: QueryError | None = None

    def after(self, query: Callable[[], str | None]) -> "Chips":
        kept = {key: each._replace(is_stale=True) for key, each in self.readings.items()}
        try:
            output = query()
        except QueryError as failure:
            return Chips(kept, failure)
        chips, unread = read_chips(output or "")
        kept |= {chip.key: Reading(chip, time.time()) for chip in chips}
        result = Chips(dict(sorted(kept.items())))
        if unread:
            return replace(result, failure=QueryError("unread", count=unread))
        if output is not None and not chips:
            return replace(result, failure=QueryError("no_table"))
        return result

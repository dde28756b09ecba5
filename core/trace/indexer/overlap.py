"""The Overlap Analysis process of each device, for traces that bring none."""

from collections.abc import Iterable, Iterator

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.tables.texts import Texts
from lanescope.core.trace.indexer.catalog import Catalog
from lanescope.core.trace.indexer.device_work import (
    COMMUNICATE,
    COMPUTE,
    COPY,
    LANES,
    Rules,
    device_lanes,
)
from lanescope.core.trace.indexer.scratch import Scratch
from lanescope.core.trace.schema import (
    COLLECTIVE_PREFIXES,
    DERIVED_PID_PREFIX,
    NONE,
    OVERLAP_PROCESS,
    LaneKind,
)

_GPU_ROLES = {"kernel": COMPUTE, "gpu_memcpy": COPY, "gpu_memset": COPY}


class OverlapAnalysis:
    """Device work is what the reader flagged, else what Kineto's categories say."""

    def __init__(self, catalog: Catalog, skips_time_zero: bool) -> None:
        self._catalog = catalog
        keys = catalog.lane_keys
        is_thread = keys["kind"] == LaneKind.THREAD
        pid_ids, process_of_lane = np.unique(keys["pid"][is_thread], return_inverse=True)
        pids = [catalog.text(pid) for pid in pid_ids.tolist()]
        names = {value for key, _, _, value in catalog.metadata if key == "process_name"}
        self._by_category = not catalog.overlap_pids and OVERLAP_PROCESS not in {*names, *pids}
        targets = [catalog.overlap_pids.get(pid, DERIVED_PID_PREFIX + pid) for pid in pids]
        devices = {pid: device for device, pid in enumerate(dict.fromkeys(targets))}
        self._pids = list(devices)
        device_of_lane = np.full(len(keys), NONE, np.int32)
        device_of_lane[is_thread] = np.array([devices[pid] for pid in targets])[process_of_lane]
        roles = self._role_of_cat(), self._role_of_name()
        self._rules = Rules(device_of_lane, *roles, skips_time_zero)

    @property
    def may_apply(self) -> bool:
        return bool(self._catalog.overlap_pids or (self._rules.role_of_cat != NONE).any())

    def lanes(self, slices: Iterable[Array], scratch: Scratch) -> Iterator[tuple[int, int, Array]]:
        """Adds each lane to the catalog. Yields it, its slices' name and their (start, end)."""
        catalog, named = self._catalog, set()
        for device, position, intervals in device_lanes(slices, self._rules, scratch):
            pid, name = self._pids[device], LANES[position]
            if pid not in named:
                named.add(pid)
                catalog.describe_process(pid, name=OVERLAP_PROCESS)
            catalog.describe_thread(pid, name, name=name, sort_index=position)
            yield catalog.lane(LaneKind.DERIVED, pid, name), catalog.text_id(name), intervals

    def _role_of_cat(self) -> Array:
        catalog = self._catalog
        known = len(catalog.strings)
        by_id = {catalog.text_id(cat): role for cat, role in _GPU_ROLES.items()}
        roles = np.full(len(catalog.strings), NONE, np.int32)
        if self._by_category:
            roles[list(by_id)] = list(by_id.values())
            roles[known:] = NONE  # the trace never uses these words
        return roles[catalog.stored_cats()]

    def _role_of_name(self) -> Array:
        texts = Texts.pooled(self._catalog.strings)
        roles = np.full(len(texts), COMPUTE, np.int32)
        for prefix in COLLECTIVE_PREFIXES:
            roles[texts.starting_with(prefix)[:-1]] = COMMUNICATE
        return roles

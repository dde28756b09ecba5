"""What an analysis looks at: one device of one rank, with the host lanes that drive it."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import wraps
from pathlib import Path
from typing import TypeVar

import numpy as np

from lanescope.core.analysis.roles import ON_STREAMS, Platform, Role, Roles, role_bits
from lanescope.core.analysis.table_devices import devices_with_kernels
from lanescope.core.native.compiler import Array
from lanescope.core.tables.texts import Texts
from lanescope.core.text import natural_key
from lanescope.core.trace.devices import device_side
from lanescope.core.trace.loading import IndexedRank
from lanescope.core.trace.model import Lane, Trace

T = TypeVar("T")


@dataclass(frozen=True)
class Subject:
    indexed: IndexedRank = field(compare=False)
    trace: Trace
    # The device's number, as text. None unless the rank has work on several.
    device: str | None = None

    @property
    def folder(self) -> Path | None:
        """The profile around the timeline, with its CSV files. They are never a GPU trace's."""
        return self.indexed.source.folder if self.platform == Platform.ASCEND else None

    @property
    def place(self) -> Path:
        """What a message about it names."""
        return self.folder or self.indexed.source.path

    @property
    def roles(self) -> Roles:
        return _roles(replace(self, device=None))

    @property
    def platform(self) -> Platform:
        return self.roles.platform

    @property
    def texts(self) -> Texts:
        """The trace's string table, which slices' names are codes of."""
        return _texts(replace(self, device=None))

    @property
    def owns_lane(self) -> Array:
        """By lane id. False for the lanes of other devices."""
        return _owned_lanes(self)

    def has(self, *roles: Role) -> bool:
        return bool(self.rows_with(*roles).any())

    def rows_with(self, *roles: Role) -> Array:
        """A flag for each of `Trace.slice_rows`."""
        is_own = self.owns_lane[self.trace.slice_rows["lane"]]
        return is_own & (self.roles.in_row & role_bits(roles) != 0)

    def lanes_with(self, *roles: Role) -> list[Lane]:
        ids = np.unique(self.trace.slice_rows["lane"][self.rows_with(*roles)])
        return [self.trace.lanes[lane] for lane in ids.tolist()]


def kept(compute: Callable[[Subject], T]) -> Callable[[Subject], T]:
    """Computes once for each subject, on any thread, and keeps the result while it is open."""

    @wraps(compute)
    def recall(subject: Subject) -> T:
        lock, result = subject.trace.kept.setdefault(
            (compute, subject.device), (threading.Lock(), [])
        )
        with lock:
            if not result:
                result.append(compute(subject))
        return result[0]

    return recall


def subjects_of(indexed: IndexedRank, trace: Trace) -> list[Subject]:
    """The first call takes time on a large trace."""
    whole = Subject(indexed, trace)
    devices = _working_devices(whole)
    return [replace(whole, device=device) for device in devices] if len(devices) > 1 else [whole]


@kept
def device_of_process(subject: Subject) -> dict[str, str]:
    """By pid. Host processes are absent."""
    return {pid: key.partition(":")[2] for pid, key in device_side(subject.trace).items()}


@kept
def _roles(subject: Subject) -> Roles:
    return Roles(subject.trace, subject.indexed.source.folder is not None)


@kept
def _texts(subject: Subject) -> Texts:
    return Texts(subject.trace.columns.text, subject.trace.columns.text_starts)


@kept
def _owned_lanes(subject: Subject) -> Array:
    own, devices = subject.device, device_of_process(subject) if subject.device else {}
    return np.array([devices.get(f"{lane.pid}", own) == own for lane in subject.trace.lanes], bool)


@kept
def _working_devices(subject: Subject) -> list[str]:
    devices = device_of_process(subject)
    pids = {f"{lane.pid}" for lane in subject.lanes_with(*ON_STREAMS)}
    if not pids and subject.folder:
        return devices_with_kernels(subject.folder)
    return sorted({devices[pid] for pid in pids if pid in devices}, key=natural_key)

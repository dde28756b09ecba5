"""What was profiled on one device. Each part is read when it is first asked for."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from lanescope.core.errors import RefusedError
from lanescope.core.training.profiler.files import DeviceFiles, File, devices_in
from lanescope.core.training.profiler.operators import Processor, read_operators
from lanescope.core.training.profiler.pipeline import Pipeline, read_pipeline
from lanescope.core.training.profiler.queues import Queues, read_queues
from lanescope.core.training.profiler.reading import Reading
from lanescope.core.training.profiler.steps import StepTrace, read_steps
from lanescope.core.training.profiler.timeline import Counts, read_stated_counts

if TYPE_CHECKING:
    from lanescope.core.training.run import Run

T = TypeVar("T")
_KEPT_PROFILES = 32


class Part(Generic[T]):
    """`content` is None without data."""

    def __init__(self, files: DeviceFiles, read: Callable[[Reading], T | None]) -> None:
        reading = Reading(files)
        self.content = read(reading)
        self.faults: Sequence[RefusedError] = reading.faults


class Profile:
    def __init__(self, files: DeviceFiles) -> None:
        self.files, self.folder, self.device = files, files.folder, files.device
        self.paths = Reading(files).paths

    @property
    def timeline(self) -> Path | None:
        return self.paths.get(File.TIMELINE)

    @cached_property
    def version(self) -> str:
        """MindSpore's. Only 2.0 and later state it."""
        found = Reading(self.files).document(File.INFO, lambda info: str(info["ms_version"]))
        return found or ""

    @cached_property
    def steps(self) -> Part[StepTrace]:
        return Part(self.files, read_steps)

    @cached_property
    def operators(self) -> Part[list[Processor]]:
        return Part(self.files, read_operators)

    @cached_property
    def queues(self) -> Part[Queues]:
        return Part(self.files, read_queues)

    @cached_property
    def pipeline(self) -> Part[Pipeline]:
        return Part(self.files, read_pipeline)

    @cached_property
    def stated_counts(self) -> Part[Counts]:
        """Those of the timeline's summary file."""
        return Part(self.files, read_stated_counts)

    def read_all(self) -> tuple[Part[Any], ...]:
        return self.steps, self.queues, self.operators, self.pipeline, self.stated_counts


_profile = lru_cache(_KEPT_PROFILES)(Profile)


def profiles_of(run: "Run") -> list[Profile]:
    """By folder and device. Files that have not changed are not read again."""
    return [_profile(files) for folder in run.source.profilers for files in devices_in(folder)]

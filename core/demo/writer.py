"""Writes the demo profile, one step of all ranks at a time."""

import json
import math
from collections.abc import Callable
from pathlib import Path

from lanescope.core.demo import memory_tables, tables, trace_view
from lanescope.core.demo.communication import communication_step, matrix_step
from lanescope.core.demo.operator_folder import OperatorFolder
from lanescope.core.demo.operator_run import VERSIONS
from lanescope.core.demo.overlap import analyse_overlap
from lanescope.core.demo.planting import PLANTED_STEPS
from lanescope.core.demo.rank_folder import RankFolder, remove_earlier_demo
from lanescope.core.demo.records import StepRecord
from lanescope.core.demo.runs.files import run_files
from lanescope.core.demo.runs.folder import RunsFolder
from lanescope.core.demo.sampling import sample_memory
from lanescope.core.demo.scenario import Scenario, demo_scenario
from lanescope.core.demo.settings import profiler_info, profiler_metadata
from lanescope.core.demo.simulation import simulate

_DEFAULT_STEPS = 3


def write_demo(
    folder: Path,
    size_mb: float | None = None,
    ranks: int = 4,
    progress: Callable[[float], None] | None = None,
) -> None:
    """Writes `rank<n>_ascend_pt`, `OPPROF_synthetic_*` and `runs`, in place of an earlier demo's.

    `size_mb` is the total over all ranks, met to the nearest whole step; operators and runs add
    3 MB. `progress` gets the fraction done and may raise to cancel; no part of a profile is then
    left behind. Raises FileExistsError if `folder` has such a folder that is not a demo's.
    """
    if ranks < 1:
        raise ValueError(f"ranks must be at least 1, not {ranks}")
    if size_mb is not None and not 0 < size_mb < math.inf:
        raise ValueError(f"size_mb must be a positive number, not {size_mb}")
    folder.mkdir(parents=True, exist_ok=True)
    others: list[OperatorFolder | RunsFolder] = [RunsFolder(folder, run_files())]
    others += (OperatorFolder(folder, version) for version in VERSIONS)
    for other in others:
        other.require_ours()
    remove_earlier_demo(folder)
    scenario = demo_scenario(ranks)
    writers = [_RankWriter(folder, rank, scenario) for rank in range(ranks)]
    try:
        for other in others:
            other.write()
        _write_steps(
            scenario, writers, _DEFAULT_STEPS, size_mb, progress or (lambda fraction: None)
        )
    except BaseException:
        for writer in writers:
            writer.folder.remove()
        for other in others:
            other.remove()
        raise


def write_scenario(folder: Path, scenario: Scenario, steps: int = PLANTED_STEPS) -> Path:
    """Writes only the ranks, as `write_demo` does. Returns `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    remove_earlier_demo(folder)
    writers = [_RankWriter(folder, rank, scenario) for rank in range(scenario.ranks)]
    _write_steps(scenario, writers, steps, None, lambda fraction: None)
    return folder


class _RankWriter:
    def __init__(self, parent: Path, rank: int, scenario: Scenario) -> None:
        self.folder = RankFolder(parent, rank)
        self.size = 0
        self._rank = rank
        self._trace = trace_view.TraceView(rank, scenario)
        self._kernels = tables.KernelDetails(rank)
        self._scenario = scenario
        self._by_step = (
            {self.folder.communication: communication_step, self.folder.matrix: matrix_step}
            if scenario.ranks > 1
            else {}
        )
        self._separator = "{"

    def begin(self) -> None:
        folder = self.folder
        folder.output.mkdir(parents=True, exist_ok=True)
        # First, so that the next run may replace the folder even if this one is killed.
        self._append(folder.metadata, json.dumps(profiler_metadata(self._rank, self._scenario)))
        self._append(folder.trace, self._trace.opening())
        self._append(folder.kernel_details, tables.KERNEL_DETAILS_HEADER)
        self._append(folder.step_trace, tables.STEP_TRACE_HEADER)
        self._append(folder.memory_record, memory_tables.MEMORY_RECORD_HEADER)
        self._append(folder.operator_memory, memory_tables.OPERATOR_MEMORY_HEADER)
        self._append(folder.module_memory, memory_tables.MODULE_MEMORY_HEADER)

    def add_step(self, record: StepRecord) -> None:
        folder, rank = self.folder, self._rank
        overlap, samples = analyse_overlap(record), list(sample_memory(record))
        self._append(folder.trace, self._trace.step(record, overlap, samples))
        self._append(folder.kernel_details, self._kernels.step(record))
        self._append(folder.step_trace, tables.step_trace_row(rank, record, overlap))
        self._append(folder.memory_record, memory_tables.memory_record_rows(rank, record, samples))
        self._append(folder.operator_memory, memory_tables.operator_memory_rows(rank, record))
        self._append(folder.module_memory, memory_tables.module_memory_rows(rank, samples))
        for path, entries in self._by_step.items():
            key = f'{self._separator}"step{record.number}": '
            self._append(path, key + json.dumps(entries(record)))
        self._separator = ", "

    def finish(self, steps: int, end_ns: int) -> None:
        self._append(self.folder.trace, trace_view.CLOSING)
        for path in self._by_step:
            self._append(path, "}")
        info = profiler_info(self._rank, steps, end_ns)
        self._append(self.folder.info, json.dumps(info, indent=4))

    def _append(self, path: Path, text: str) -> None:
        # Opened each time: hundreds of ranks would pass the limit on open files.
        with path.open("ab") as file:
            self.size += file.write(text.encode())


def _write_steps(
    scenario: Scenario,
    writers: list[_RankWriter],
    planned: float,
    size_mb: float | None,
    progress: Callable[[float], None],
) -> None:
    """`planned` steps, or with `size_mb` as many as fit."""
    for writer in writers:
        writer.begin()
    simulation = simulate(scenario)
    steps, done = 0, 0.0
    while True:
        records = next(simulation)
        for position, (writer, record) in enumerate(zip(writers, records, strict=True)):
            writer.add_step(record)
            if size_mb and (steps, position) == (0, 0):
                # A first guess, for the progress alone: the stages of a pipeline differ in size.
                planned = size_mb * 1e6 / (writer.size * len(writers))
            fraction = (steps + position / len(writers)) / max(round(planned), steps + 1)
            done = max(done, fraction)
            progress(done)
        steps += 1
        if size_mb:
            planned = size_mb * 1e6 * steps / sum(writer.size for writer in writers)
        if steps >= round(planned):
            break
    for writer, record in zip(writers, records, strict=True):
        writer.finish(steps, record.end)
    progress(1.0)

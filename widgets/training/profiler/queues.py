"""Data preparation: the flow, and each queue's size and times by batch."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from lanescope.core.tables.charts import Curves
from lanescope.core.tables.column import Unit
from lanescope.core.training.profiler.profile import Profile
from lanescope.core.training.profiler.queues import Queue
from lanescope.widgets.language import tr
from lanescope.widgets.training.profiler.flow import Flow
from lanescope.widgets.training.profiler.lines import LinesTile, curves_of
from lanescope.widgets.training.profiler.parts import Section, Tile, milliseconds

_CHARTS = "host-queue", "device-queue", "sender-times", "get-next-times"


class FlowTile(Tile):
    def __init__(self, controls: Sequence[QWidget] = ()) -> None:
        self.flow = Flow()
        super().__init__(self.flow, export=self.flow.export, name="data-flow", controls=controls)

    def show_flow(self, profile: Profile) -> None:
        queues = profile.queues.content
        if queues:
            self.flow.show_queues(queues)
        self.describe(
            tr("profiler.section.queues"),
            [tr(f"profiler.tip.{key}") for key in ("flow", "device_queue", "host_queue")],
            "" if queues and (queues.host or queues.device) else tr("profiler.no_queues"),
            profile.queues.faults,
        )


class _Chart(NamedTuple):
    title: str
    curves: Curves


def _sizes(key: str, queue: Queue | None) -> _Chart:
    samples = {tr("profiler.queue_size"): queue.sizes} if queue and queue.sizes else {}
    curves = curves_of(samples, tr("profiler.batch"), tr("profiler.batches"), Unit.COUNT)
    return _Chart(tr(f"profiler.queue.{key}"), curves)


def _times(key: str, queue: Queue | None) -> _Chart:
    samples = {}
    if queue:
        for time, pairs in queue.times.items():
            name, mean = tr(f"profiler.time.{time}"), milliseconds(queue.mean_times[time])
            samples[tr("profiler.with_mean", name=name, mean=mean)] = pairs
    curves = curves_of(samples, tr("profiler.batch"), tr("column.time_ns"), Unit.MILLISECONDS)
    return _Chart(tr(f"profiler.stage.{key}"), curves)


class QueuesSection(Section[list[_Chart]]):
    def __init__(self) -> None:
        super().__init__()
        self.tile = FlowTile()
        self.charts = [LinesTile(name, counts=name.endswith("queue")) for name in _CHARTS]
        self.grid.addWidget(self.tile, 0, 0, 1, 2)
        for index, tile in enumerate(self.charts):
            self.grid.addWidget(tile, 1 + index // 2, index % 2)
            self.grid.setColumnStretch(index % 2, 1)

    @staticmethod
    def prepare(profile: Profile) -> list[_Chart]:
        host, device, _ = profile.queues.content or (None, None, None)
        sizes = _sizes("host", host), _sizes("device", device)
        return [*sizes, _times("sending", host), _times("get_next", device)]

    def present(self, profile: Profile, prepared: list[_Chart]) -> None:
        self.tile.show_flow(profile)
        has_any = any(chart.curves.curves for chart in prepared)
        for row in (1, 2):
            self.grid.setRowStretch(row, has_any)
        for tile, (title, curves) in zip(self.charts, prepared, strict=True):
            tile.setVisible(has_any)
            tile.describe(title, lack="" if curves.curves else tr("profiler.no_samples"))
            tile.chart.show_curves(curves, None)

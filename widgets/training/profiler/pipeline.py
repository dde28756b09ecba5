"""The data pipeline: its graph, how full each queue is, and one queue's depth over time."""

from typing import NamedTuple

import numpy as np

from lanescope.core.graph.building import GraphBuilder
from lanescope.core.graph.model import Graph
from lanescope.core.tables.charts import Curve, Curves
from lanescope.core.tables.column import Unit
from lanescope.core.training.profiler.advice import suspects
from lanescope.core.training.profiler.pipeline import Pipeline, Stage
from lanescope.core.training.profiler.profile import Profile
from lanescope.core.training.profiler.reading import MILLISECOND
from lanescope.core.units import short_time
from lanescope.widgets.charts.bars import BarChart
from lanescope.widgets.graph.canvas import GraphCanvas
from lanescope.widgets.language import tr
from lanescope.widgets.training.profiler.lines import LinesTile
from lanescope.widgets.training.profiler.parts import Figures, Section, Tile

_LOWEST_GRAPH, _NARROWEST_BARS = 130, 360


class _Prepared(NamedTuple):
    pipeline: Pipeline
    # Its nodes are the stages, in their order.
    graph: Graph


def _fill(stage: Stage) -> str:
    return "" if stage.usage is None else f"{stage.mean_size:,.1f} / {stage.capacity:,}"


def _graph_of(pipeline: Pipeline) -> Graph:
    builder = GraphBuilder()
    labels: list[str] = []
    numbers = {key: number for number, key in enumerate(pipeline.stages)}
    for stage in pipeline.stages.values():
        feeding = pipeline.feeding(stage)
        labels += map(_fill, feeding)
        # A slash would open a scope.
        builder.operator(stage.name.replace("/", "_"), stage.type, [numbers[c.id] for c in feeding])
    return builder.build(is_pipeline=True, edge_labels=labels)


def _depths(stage: Stage) -> Curves:
    x = np.arange(len(stage.sizes)) * (stage.interval or MILLISECOND) / MILLISECOND
    levels = {"column.mean_ns": stage.mean_size, "profiler.column.capacity": stage.capacity}
    curves = [Curve(tr("profiler.depth"), x, stage.sizes)] + [
        Curve(tr(key), x[[0, -1]], np.full(2, round(level, 2)))
        for key, level in levels.items()
        if level is not None
    ]
    x_title = f"{tr('column.time_ns')} (ms)" if stage.interval else tr("profiler.sample")
    return Curves(tuple(curves), x_title, tr("profiler.queued"), Unit.REAL)


class PipelineSection(Section[_Prepared | None]):
    def __init__(self) -> None:
        super().__init__()
        self._pipeline = Pipeline(())
        self._chosen: int | None = None
        self._is_fitted = True
        self.canvas, self.bars, self.figures = GraphCanvas(), BarChart(), Figures()
        self.canvas.setMinimumHeight(_LOWEST_GRAPH)
        self.graph_tile = Tile(
            self.canvas, export=lambda path, _: self.canvas.export(path), name="pipeline"
        )
        self.usage_tile = Tile(self.bars, export=self.bars.export, name="queue-usage")
        self.usage_tile.setMinimumWidth(_NARROWEST_BARS)
        self.depth_tile = LinesTile("queue-depth", self.figures, counts=True)
        self.grid.addWidget(self.graph_tile, 0, 0, 1, 2)
        for column, tile in enumerate((self.usage_tile, self.depth_tile)):
            self.grid.addWidget(tile, 1, column)
            self.grid.setColumnStretch(column, 2 + column)
        self.grid.setRowStretch(0, 2)
        self.canvas.node_chosen.connect(self._show_queue)
        self.canvas.state.changed.connect(self._fit_new_graph)
        self.bars.row_chosen.connect(self.canvas.state.reveal_node)

    @staticmethod
    def prepare(profile: Profile) -> _Prepared | None:
        pipeline = profile.pipeline.content
        return _Prepared(pipeline, _graph_of(pipeline)) if pipeline else None

    def present(self, profile: Profile, prepared: _Prepared | None) -> None:
        title, tips = tr("profiler.section.pipeline"), [tr("profiler.tip.pipeline")]
        lack = "" if prepared else tr("profiler.no_pipeline")
        self.graph_tile.describe(title, tips, lack, profile.pipeline.faults)
        self.grid.setRowStretch(1, 3 * bool(prepared))
        for tile in (self.usage_tile, self.depth_tile):
            tile.setVisible(bool(prepared))
        if prepared:
            self._pipeline = pipeline = prepared.pipeline
            self.canvas.show_graph(prepared.graph)
            self._is_fitted = False
            self._show_usage()
            keys = list(pipeline.stages)
            wanted = (self._chosen, *(each.id for each in suspects(pipeline)), *pipeline.parents)
            node = next((keys.index(key) for key in wanted if key in keys), 0)
            self.canvas.state.reveal_node(node)
            self._show_queue(node)

    def _fit_new_graph(self) -> None:
        """Revealing the first queue's node would push the others out of sight."""
        if self.canvas.picture and not self._is_fitted:
            self._is_fitted = True
            self.canvas.fit()

    def _show_usage(self) -> None:
        stages = list(self._pipeline.stages.values())
        usages = {n: each.usage for n, each in enumerate(stages) if each.usage is not None}
        numbers = list(reversed(usages))  # from the sources on, as the data flows
        self.bars.show_bars(
            numbers,
            [stages[n].name for n in numbers],
            [f"{usages[n]:.2%}" for n in numbers],
            [min(max(usages[n], 0), 1) for n in numbers],
        )
        lack = "" if numbers else tr("profiler.no_samples")
        self.usage_tile.describe(tr("profiler.usage"), [tr("profiler.tip.usage")], lack)

    def _show_queue(self, node: int) -> None:
        if node < 0:
            return
        stage = list(self._pipeline.stages.values())[node]
        self._chosen, parent = stage.id, self._pipeline.parents.get(stage.id)
        ends = [stage, parent] if parent else [stage]
        title = tr("profiler.queue_of", name=" → ".join(each.name for each in ends))
        self.depth_tile.describe(title, lack="" if len(stage.sizes) else tr("profiler.no_samples"))
        if len(stage.sizes):
            figures = {
                tr("profiler.column.capacity"): stage.capacity and f"{stage.capacity:,}",
                tr("profiler.column.mean_size"): f"{stage.mean_size:,.2f}",
                tr("profiler.column.interval_ns"): stage.interval and short_time(stage.interval),
                **{tr("profiler.workers_of", name=each.name): each.workers for each in ends},
            }
            self.figures.show_figures(
                {name: f"{value}" for name, value in figures.items() if value}
            )
            self.depth_tile.chart.show_curves(_depths(stage), None)

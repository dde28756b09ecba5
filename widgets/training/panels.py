"""The pages of training runs, by the names of their docks. Each is imported when it is offered."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lanescope.core.training.run import Run

ROOT_PAGES = {
    "runs": "training.run_list:RunListPanel",
    "comparison": "training.scalars.comparison:ComparisonPanel",
    "model_lineage": "training.lineage.panel:ModelLineagePanel",
    "data_lineage": "training.lineage.panel:DataLineagePanel",
}
RUN_PAGES = {
    "dashboard": "training.dashboard:DashboardPanel",
    "scalars": "training.scalars.panel:ScalarsPanel",
    "images": "training.media.images:ImagesPanel",
    "texts": "training.media.texts:TextsPanel",
    "histograms": "training.media.histograms:HistogramsPanel",
    "tensors": "training.media.tensors:TensorsPanel",
    "graph": "graph.panel:GraphPanel",
    "step_profile": "training.profiler.panel:ProfilerPanel",
}


def page_class(name: str) -> Any:
    return resolve_name("lanescope.widgets." + (ROOT_PAGES | RUN_PAGES)[name])


def pages_of(run: "Run", has_graphs: bool) -> list[str]:
    """Those that have something to show. It reads the logs."""
    others = {"dashboard": True, "graph": has_graphs, "step_profile": run.source.profilers}
    return [
        name
        for name in RUN_PAGES
        if (others[name] if name in others else getattr(run.logged, name))
    ]

"""Where a profile's time may be lost, and what to try."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from lanescope.core.text import Translate
from lanescope.core.training.profiler.pipeline import Pipeline, Stage
from lanescope.core.training.profiler.profile import Profile
from lanescope.core.training.profiler.queues import Queues
from lanescope.core.training.profiler.reading import MILLISECOND
from lanescope.core.training.profiler.steps import GAP

_LONG_GAP_MS = 0.5
_MOSTLY_EMPTY, _LOW_USAGE, _HIGH_USAGE, _BUSY_PERCENT = 0.7, 0.2, 0.8, 80
_REMEDIES = {"Generator": "generator_op", "Map": "map_op", "Batch": "batch_op"}
_ANY_SOURCE = "dataset_op"


class Advice(NamedTuple):
    section: str
    # MindInsight's.
    key: str
    values: Mapping[str, object] = {}
    # False where it only states a figure.
    is_warning: bool = True

    def heading(self, translate: Translate) -> str:
        return translate(f"profiler.advice_on.{self.section}")

    def text(self, translate: Translate) -> str:
        values = dict(self.values)
        if isinstance(stages := values.get("stages"), tuple):
            values["stages"] = ", ".join(translate(f"profiler.stage.{each}") for each in stages)
        return translate(f"profiler.advice.{self.key}", **values)


def advice_for(profile: Profile) -> Iterator[Advice]:
    if steps := profile.steps.content:
        gap = steps.average.phases[GAP] / MILLISECOND
        if gap > _LONG_GAP_MS:
            values = {"gap": f"{gap:,.4f}", "limit": _LONG_GAP_MS}
            yield Advice("step_trace", "step_trace-iter_interval", values)
    if queues := profile.queues.content:
        yield from _on_queues(queues)
    if pipeline := profile.pipeline.content:
        yield from _on_pipeline(pipeline)
    yield Advice("common", "common-profiler_tutorial", is_warning=False)


def slow_stages(queues: Queues) -> tuple[str, ...]:
    """The keys of the texts `profiler.stage.<key>`."""
    host, device = queues.host, queues.device
    if not (host and host.sizes) or (device and not device.empty):
        return ()
    if host.empty / len(host.sizes) > _MOSTLY_EMPTY:
        return ("processing",)
    return ("sending", "transfer") if device else ()


def suspects(pipeline: Pipeline) -> list[Stage]:
    """Those that fill their queue slowly, though they have input enough."""
    stages = pipeline.stages.values()
    rates = {
        stage.id: stage.usage
        for stage in stages
        if stage.id in pipeline.parents and stage.usage is not None
    }
    if not rates:
        return []
    if max(rates.values()) < _LOW_USAGE:
        return [stage for stage in stages if not stage.children]
    if min(rates.values()) >= _HIGH_USAGE:
        return [stage for stage in stages if stage.id not in pipeline.parents]
    return [
        stage
        for stage in stages
        if rates.get(stage.id, 1) < _LOW_USAGE
        and min((rates[each] for each in stage.children if each in rates), default=0) >= _HIGH_USAGE
    ]


def _on_queues(queues: Queues) -> Iterator[Advice]:
    host, device, load = queues.host, queues.device, queues.host_load
    if host and host.sizes:
        if device:
            values = {"empty": device.empty, "total": len(device.sizes)}
            yield Advice("minddata", "minddata_get_next_queue", values, is_warning=False)
        values = {"empty": host.empty, "full": host.full or 0, "total": len(host.sizes)}
        yield Advice("minddata", "minddata_device_queue", values, is_warning=False)
    if stages := slow_stages(queues):
        yield Advice("minddata", "minddata_warning_op", {"stages": stages})
    if load is not None and load > _BUSY_PERCENT:
        yield Advice("minddata", "minddata_cpu_utilization", {"load": f"{load:.1f}"})


def _on_pipeline(pipeline: Pipeline) -> Iterator[Advice]:
    def remedy(stage: Stage) -> str | None:
        return _REMEDIES.get(stage.type.removesuffix("Op"), None if stage.children else _ANY_SOURCE)

    found = suspects(pipeline)
    for key in ("general", _ANY_SOURCE, *_REMEDIES.values()):
        if names := [stage.name for stage in found if key in ("general", remedy(stage))]:
            values = {"names": ", ".join(names)}
            yield Advice("minddata_pipeline", f"minddata_pipeline-{key}", values, key == "general")

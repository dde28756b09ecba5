"""Every file of every run."""

import math
from collections.abc import Iterable, Iterator

from lanescope.core.demo.runs import lineage_events
from lanescope.core.demo.runs.graph_event import graph_event
from lanescope.core.demo.runs.history import sittings
from lanescope.core.demo.runs.network import Network
from lanescope.core.demo.runs.profiler_files import profiler_files
from lanescope.core.demo.runs.recipes import PYTORCH, RECIPES, Recipe
from lanescope.core.demo.runs.summary_events import mindspore_events, tensorboard_events
from lanescope.core.training.framing import framed

_HOST = "synthetic"


def run_files() -> dict[str, bytes]:
    """By their path within the folder of the runs."""
    files = {f"{each.name}/{name}": data for each in RECIPES for name, data in _mindspore(each)}
    [sitting] = sittings(PYTORCH)
    name = f"{PYTORCH.name}/events.out.tfevents.{sitting.opened}.{_HOST}"
    return files | {name: _records(tensorboard_events(PYTORCH, sitting))}


def _mindspore(recipe: Recipe) -> Iterator[tuple[str, bytes]]:
    network, all_sittings = Network(recipe), sittings(recipe)
    last = all_sittings[-1].moments[-1]
    for sitting in all_sittings:
        version, *events = mindspore_events(recipe, sitting)
        lineage = lineage_events.opening_events(recipe, sitting.opened)
        # A sitting that was killed never got to record its training.
        if sitting is all_sittings[-1]:
            events.insert(0, graph_event(network, sitting.opened))
            lineage.append(lineage_events.train_event(recipe, network, last))
        yield _name(sitting.opened, "MS"), _records([version, *events])
        yield _name(sitting.opened, "lineage"), _records(lineage)
    tested = math.ceil(last.wall_time)
    yield _name(tested, "lineage"), framed(lineage_events.evaluation_event(last, tested))
    if recipe is RECIPES[0]:
        yield from ((f"profiler/{name}", data) for name, data in profiler_files(recipe, network))


def _name(opened: int, suffix: str) -> str:
    return f"events.out.events.summary.{opened}.0.{_HOST}_{suffix}"


def _records(payloads: Iterable[bytes]) -> bytes:
    return b"".join(map(framed, payloads))

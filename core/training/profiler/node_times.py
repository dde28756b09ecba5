"""What ties the nodes of a run's graph to its profile."""

from collections import defaultdict
from pathlib import Path
from statistics import multimode
from typing import TYPE_CHECKING

from lanescope.core.training.profiler.profile import Profile, profiles_of
from lanescope.core.training.profiler.reading import MILLISECOND

if TYPE_CHECKING:
    from lanescope.core.training.run import Run

# The files of the others do not name an operator, or repeat its time.
_WITH_NODES = "ai_core", "gpu", "cpu"


def node_times(run: "Run") -> dict[str, float]:
    """Milliseconds per step, by an operator's full name, on the first device that has any."""
    return next(filter(None, map(_times, profiles_of(run))), {})


def timeline_of(run: "Run") -> Path | None:
    """That of the device of `node_times`; without such a device, the first."""
    profiles = profiles_of(run)
    timed = next(filter(_times, profiles), None)
    return next(filter(None, (each.timeline for each in ([timed] if timed else profiles))), None)


def _times(profile: Profile) -> dict[str, float]:
    times: defaultdict[str, float] = defaultdict(float)
    for processor in profile.operators.content or ():
        operators = processor.operators if processor.key in _WITH_NODES else []
        # Most operators run once in each step. A step trace may cover fewer steps than they do.
        steps = min(multimode(each.calls or 1 for each in operators), default=1)
        for operator in operators:
            times[operator.full_name] += operator.time / steps / MILLISECOND
    return dict(times)

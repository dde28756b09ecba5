"""One call tree for a run and its baseline, with what changed in each node."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lanescope.core.analysis.subject import subjects_of
from lanescope.core.compare.names import lasting_codes
from lanescope.core.compare.sides import step_count
from lanescope.core.compare.tables import StepCounts
from lanescope.core.flame.call_tree import CHANGE, CallTree, merged_parts
from lanescope.core.flame.merging import NODE, Merger
from lanescope.core.flame.parts import Part
from lanescope.core.native.compiler import Array
from lanescope.core.native.interning import Pool
from lanescope.core.tables.texts import Texts


def differential_tree(parts: Sequence[Part], baseline: Sequence[Part]) -> CallTree:
    """A node's times are those of both sides together, so that what only one has keeps a width.

    Each side is the mean of a step of a rank or, where a rank has no steps, of a rank.
    """
    pool, sides, both = Pool(), (parts, baseline), [*baseline, *parts]
    codes = [lasting_codes(part.subject.texts, pool) for part in both]
    before: Array = np.zeros(0, NODE)

    def note(number: int, merger: Merger) -> None:
        nonlocal before
        if number == len(baseline) - 1:
            before = merger.nodes.copy()
            merger.nodes["longest"] = -1  # a frame leads to the run's own slice, if it has one

    tree = merged_parts(both, Texts.pooled(pool), codes, note)
    steps = StepCounts(*map(_steps_of_all, sides))
    divisors, changes = (
        steps if all(steps) else tuple(map(len, sides)),
        np.zeros(len(tree.nodes), CHANGE),
    )
    for field in ("total", "own"):
        other = np.pad(before[field], (0, len(tree.nodes) - len(before)))
        times = tree.nodes[field] - other, other
        own, other = ((each + n // 2) // n for each, n in zip(times, divisors, strict=True))
        tree.nodes[field], changes[field] = own + other, own - other
    tree.nodes["longest"] = tree.nodes["longest"].clip(0)
    return replace(tree, changes=changes, basis=steps.text)


def _steps_of_all(parts: Sequence[Part]) -> int:
    subjects = (subjects_of(part.subject.indexed, part.subject.trace) for part in parts)
    counts = [max(map(step_count, rank)) for rank in subjects]
    return sum(counts) * all(counts)

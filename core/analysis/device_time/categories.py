"""Sorts compute kernels into the categories of Overall Metrics, by the platform's rules."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from lanescope.core.analysis.device_time.conventions import Matcher, conventions_of
from lanescope.core.analysis.device_time.launchers import launchers, on_backward_thread, ops_around
from lanescope.core.analysis.device_time.work import Tasks, kernel_tasks, readable_kernels
from lanescope.core.analysis.kernels.model import CUBE, UNCOUNTED, VECTOR
from lanescope.core.analysis.subject import Subject, kept
from lanescope.core.native.compiler import Array
from lanescope.core.tables.texts import Coded

Path = tuple[str, ...]
_ENGINES = {"uncounted": UNCOUNTED, "cube": CUBE, "vector": VECTOR}
_THREADS = {"other": 0, "backward": 1}


class Categories(NamedTuple):
    kernels: Tasks
    # For each kernel, an index into `paths`.
    rule: Array
    # Empty for a rule that leaves its kernels out.
    paths: list[Path]


@kept
def categories_of(subject: Subject) -> Categories:
    kernels, conventions = readable_kernels(subject), conventions_of(subject.platform)
    rows, rules = np.flatnonzero(~kernels.communicates), conventions.rules
    launches = launchers(subject, kernels.slice[rows])
    # A bit for each rule that a kernel fits. The last rule fits all.
    fitting = _by_text(rules, "name", kernels.name.at(rows))
    fitting &= _by_text(rules, "type", kernels.type.at(rows))
    fitting &= _by_text(rules, "op", ops_around(subject, launches, conventions.ops))
    fitting &= _by_choice(rules, "engine", _ENGINES, kernels.engine[rows])
    fitting &= _by_choice(rules, "thread", _THREADS, on_backward_thread(subject, launches))
    first = np.bitwise_count((fitting & -fitting) - 1)
    paths = [tuple(filter(None, rule["category"].split("/"))) for rule in rules]
    return Categories(kernel_tasks(kernels, rows), first, paths)


def _by_text(rules: list[dict[str, Any]], key: str, coded: Coded) -> Array:
    matcher = Matcher(coded)
    in_set = cache(matcher.in_any)

    def in_all(sets: list[str]) -> Array:
        return np.logical_and.reduce([in_set(name) for name in sets])

    return _fitting(rules, key, in_all, len(coded.texts) + 1)[coded.codes]


def _by_choice(
    rules: list[dict[str, Any]], key: str, choices: dict[str, int], values: Array
) -> Array:
    every = np.arange(len(choices))
    bits = _fitting(rules, key, lambda choice: every == choices[choice], len(choices))
    return bits[values.astype(np.int8)]


def _fitting(
    rules: list[dict[str, Any]], key: str, passes: Callable[[Any], Array], value_count: int
) -> Array:
    """For each value, a bit for each rule that it passes or that does not ask for the key."""
    asking = {1 << place: rule[key] for place, rule in enumerate(rules) if key in rule}
    bits = np.full(value_count, (1 << len(rules)) - 1 - sum(asking), np.int64)
    for bit, wanted in asking.items():
        bits[passes(wanted)] |= bit
    return bits

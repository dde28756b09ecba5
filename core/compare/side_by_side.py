"""A rank and its baseline's on one timeline, with a step of each starting together."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lanescope.core.analysis.device_time.step_marks import marks_of
from lanescope.core.analysis.roles import Role
from lanescope.core.analysis.subject import Subject, subjects_of
from lanescope.core.compare.sides import counted_steps
from lanescope.core.trace.fingerprint import of_copy
from lanescope.core.trace.schema import NONE
from lanescope.core.trace.view.card import Card, cards_of
from lanescope.core.trace.view.tree import Node


class Start(NamedTuple):
    """A step or, without a number, the whole capture. Times are the file's."""

    number: int | None
    start_ns: int
    end_ns: int


def subject_of(card: Card) -> Subject:
    subjects = subjects_of(card.indexed, card.trace)
    return next((each for each in subjects if each.device == f"{card.device}"), subjects[0])


def starts_of(card: Card) -> list[Start]:
    """This takes time."""
    marks, manifest = counted_steps(subject_of(card)), card.trace.manifest
    steps = zip(marks.number.tolist(), marks.start.tolist(), marks.end.tolist(), strict=True)
    return [*map(Start._make, steps), Start(None, manifest.first_ns, manifest.last_ns)]


def place_at(starts: list[Start], time_ns: int) -> int:
    """Of the last step that starts by then, or of the first."""
    return max(sum(each.start_ns <= time_ns for each in starts[:-1]) - 1, 0)


def twins_of(own: Card, baseline: Card) -> list[Card]:
    """Fresh cards. What is made on them is saved for this pair, and not for either rank."""
    twins, pair = [], f"{own.fingerprint} {baseline.fingerprint}"
    for number, card in enumerate((own, baseline), 1):
        siblings = cards_of(card.indexed)
        for each in siblings:
            each.fingerprint = of_copy(pair, number)
        twins.append(siblings[card.siblings.index(card)])
    for each in twins[1].siblings:
        kind = "file" if each.trace.rank is None else "rank"
        each.root.branch = replace(each.root.branch, template=f"side_by_side.baseline_{kind}")
        each.is_guest = True
    return twins


def telling_lanes(card: Card) -> list[Node]:
    """That of the steps, and the stream with the most kernels, where there are any."""
    subject, trace = subject_of(card), card.trace
    steps, rows = marks_of(subject).slice[:1], trace.slice_rows[subject.rows_with(Role.KERNEL)]
    lanes = *trace.lanes_of(steps[steps != NONE]), *rows["lane"][np.argsort(-rows["count"])[:1]]
    return [card.node_by_id(int(lane)) for lane in lanes]


def offsets_to(origin_ns: int, card: Card, start: Start) -> dict[Node, int]:
    """Those that put the start at the timeline's 0."""
    distance = start.start_ns + card.shift - origin_ns
    return {each.root: card.root.offset + distance for each in card.siblings}

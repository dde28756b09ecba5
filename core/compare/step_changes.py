"""What makes up the change in step time, as a table and as the bars of a waterfall."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from lanescope.core.analysis.device_time.work import timed_kernels, work_of
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.subject import Subject
from lanescope.core.compare.sides import counted_steps, has_device_work
from lanescope.core.compare.step_parts import Kind, step_parts
from lanescope.core.compare.tables import StepCounts, compared
from lanescope.core.errors import RefusedError
from lanescope.core.native.compiler import Array
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import NO_TEXT
from lanescope.core.text import Translate
from lanescope.core.units import change_text, short_time

STEP_CHANGES = "step-changes"
# A change that is this many times smaller than the largest gets no bar of its own.
_LEAST_PART = 200
OPTIONS = {"by": ("name", "type")}


class Change(NamedTuple):
    label: str
    kind: Kind
    change_ns: int
    # The table's row; of several, that with the largest change.
    row: int


@dataclass(frozen=True)
class StepChanges:
    """The differences in `table`, largest first, add up to `own_ns - baseline_ns`."""

    table: Table
    own_ns: int
    baseline_ns: int
    steps: StepCounts
    # By row; and for each kind, its rows that changed.
    changes_ns: Array
    rows_of_kinds: list[Array]

    def summary(self, translate: Translate) -> str:
        change = self.own_ns - self.baseline_ns
        return translate(
            f"step_changes.summary.{'step' if all(self.steps) else 'whole'}",
            baseline=short_time(self.baseline_ns),
            own=short_time(self.own_ns),
            change=change_text(change, self.baseline_ns),
        )

    def largest(self, count: int, translate: Translate) -> list[Change]:
        """At most that many, if it is no less than the kinds. The small ones of a kind are one."""
        table, changes, of_kind = self.table, self.changes_ns, self.rows_of_kinds
        visible = np.abs(changes[:count]) > np.abs(changes[:1]).sum() // _LEAST_PART
        alone = int(visible.sum())
        while alone and alone + sum((each[-1:] >= alone).any() for each in of_kind) > count:
            alone -= 1
        found = []
        for each, own in zip(Kind, of_kind, strict=True):
            rest = own[own >= alone]
            singles = own if len(rest) == 1 else own[own < alone]
            singles = singles[np.argsort(-changes[singles], kind="stable")]
            for row, name in zip(
                singles.tolist(), table.column("name").cells(singles), strict=True
            ):
                found.append(Change(f"{name or ''}", each, int(changes[row]), row))
            if len(rest) > 1:
                key = "step_changes.others" if len(singles) else "step_changes.all"
                label = translate(key, count=f"{len(rest):,}")
                found.append(Change(label, each, int(changes[rest].sum()), int(rest[0])))
        return found


def step_changes(own: Request, baseline: Request) -> StepChanges:
    """With the options of `own`. Raises RefusedError."""
    translate, options = own.translate, {"by": OPTIONS["by"][0], **own.options}
    for subject in (own.subject, baseline.subject):
        if not has_device_work(subject) or work_of(subject).is_empty:
            raise RefusedError.no_data(subject.indexed.source.path, STEP_CHANGES)
    if len({_has_types(each.subject) for each in (own, baseline)}) > 1:
        options["by"] = "name"  # or nothing would match
    steps = StepCounts(*(len(counted_steps(each.subject).number) for each in (own, baseline)))
    (table, own_ns), (other, baseline_ns) = (
        step_parts(replace(each, options=options), all(steps)) for each in (own, baseline)
    )
    both = compared(table, other, StepCounts(1, 1), translate)
    rows, kind = np.arange(both.row_count), both.column("kind")
    differences, codes = both.column("difference_total_ns").values(rows), kind.values(rows)
    assert kind.texts is not None
    is_kind = (kind.texts.equal_to(each.title(translate))[codes] for each in Kind)
    of_kinds = [rows[each & (differences != 0)] for each in is_kind]
    changes = StepChanges(both, own_ns, baseline_ns, steps, differences, of_kinds)
    caption = f"{changes.summary(translate)}  ·  {steps.text(translate)}"
    return replace(changes, table=replace(both, caption=caption))


def _has_types(subject: Subject) -> bool:
    kernels = timed_kernels(subject)
    return bool((kernels.type.codes[~kernels.communicates] != NO_TEXT).any())

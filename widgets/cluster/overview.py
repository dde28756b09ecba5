"""The Summary page's two charts, worked out from the ranks' steps."""

import warnings
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from lanescope.core.cluster.cluster import Cluster
from lanescope.core.cluster.digest import FIGURES, STAGE
from lanescope.core.cluster.matching.groups import rank_list
from lanescope.core.cluster.model import Cause, Place
from lanescope.core.cluster.wording import rough_time
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING
from lanescope.core.trace.view.colours import FIXED
from lanescope.core.units import short_time
from lanescope.widgets.cluster.heat import Heat
from lanescope.widgets.cluster.names import (
    member_label,
    member_title,
    step_title,
    strategy_title,
)
from lanescope.widgets.cluster.stacks import Stacks
from lanescope.widgets.cluster.verdict import blame
from lanescope.widgets.language import tr

# From the bottom of a bar up, in the colours of Overlap Analysis.
_PARTS = {
    "computing_ns": FIXED["Computing"],
    "overlapped_ns": FIXED["Communication"],
    "communication_not_overlapped_ns": FIXED["Communication(Not Overlapped)"],
    "memory_not_overlapped_ns": FIXED["Memory(Not Overlapped)"],
    "free_ns": FIXED["Free"],
    "preparing_ns": 0xFF8A93A0,
}
# As shares of a step, the least and most that full colour means: jitter stays pale, and one
# long stall does not wash out the rest.
_FULL_COLOUR = 0.1, 0.25


@dataclass(frozen=True)
class Choices:
    # None for the mean of all.
    step: int | None = None
    # A key of the cluster's strategy, and whether each of its sets is one bar.
    by: str = ""
    merges: bool = False
    # Figures: the one to sort by, if any, and the heat map's.
    order: str = ""
    figure: str = "computing_ns"
    is_relative: bool = True


def telling_figure(cluster: Cluster) -> str:
    """The one in which the worst rank stands out."""
    worst = next((each for each in cluster.slow_ranks if each.is_slow), None)
    if not worst or worst.cause == Cause.COMPUTE:
        return "computing_ns"
    if worst.cause == Cause.LINK:
        return "communication_ns"
    # A host that is late before a step's first kernel leaves no Free.
    rows, count = cluster.step_rows, len(cluster.digests)

    def excess(figure: str) -> float:
        times = np.bincount(rows["member"], rows[figure].clip(0), count)
        return float(times[worst.member] - np.median(times))

    return max("free_ns", "preparing_ns", key=excess)


class Overview:
    def __init__(self, cluster: Cluster, choices: Choices) -> None:
        choices = replace(choices, is_relative=choices.is_relative and len(cluster.digests) > 1)
        self._cluster, self.choices, rows = cluster, choices, cluster.step_rows
        self.steps, places = np.unique(rows["step"], return_inverse=True)
        # By member and step: the row of `step_rows`, or -1; and each figure, or NaN.
        self._rows = np.full((len(cluster.digests), len(self.steps)), -1)
        self._rows[rows["member"], places] = np.arange(len(rows))
        self._times = {
            figure: np.append(np.where(rows[figure] == MISSING, np.nan, rows[figure]), np.nan)[
                self._rows
            ]
            for figure in FIGURES
        }
        with warnings.catch_warnings(category=RuntimeWarning, action="ignore"):  # of all NaN
            self._arrange()
            self.stacks, self.heat = self._stacks(), self._heat()

    @property
    def title(self) -> str:
        step = self.choices.step
        scope = tr("summary_page.mean") if step is None else step_title(step)
        return f"{tr('summary_page.title')}  ·  {scope}"

    @property
    def heat_title(self) -> str:
        relative = [tr("summary_page.relative")] * self.choices.is_relative
        return "  ·  ".join([tr(f"column.{self.choices.figure}"), *relative])

    def bar_of(self, member: int) -> int | None:
        return next((bar for bar, members in enumerate(self._bars) if member in members), None)

    def behind_bar(self, bar: int) -> tuple[int, Place]:
        """Its member, and the chosen step or else the one in which the bar stands out most."""
        deviations = np.nan_to_num(np.abs(self._deviations[list(self._bars[bar])]), nan=-1)
        deviations[:, ~self._is_chosen] = -2
        return self._behind(bar, *np.unravel_index(deviations.argmax(), deviations.shape))

    def behind_cell(self, cell: int) -> tuple[int, Place]:
        bar, step = int(self.heat.columns[cell]), int(self.heat.rows[cell])
        times = self._times[self.choices.figure][list(self._bars[bar]), step]
        return self._behind(bar, np.nanargmax(times), step)

    def _behind(self, bar: int, place: int | np.intp, step: int | np.intp) -> tuple[int, Place]:
        member = self._bars[bar][place]
        row = self._rows[member, step]
        return member, self._cluster.place(
            member, self._cluster.step_rows[row] if row >= 0 else None
        )

    def _arrange(self) -> None:
        """Which members each bar stands for, and where each set starts."""
        cluster, choices, count = self._cluster, self.choices, len(self._cluster.digests)
        self._is_chosen = (self.steps == choices.step) | (choices.step is None)
        self._means = {
            figure: np.nanmean(times[:, self._is_chosen], axis=1)
            for figure, times in self._times.items()
        }
        sets = cluster.strategy.get(choices.by, [])
        rest = tuple(sorted({*range(count)}.difference(*sets)))
        named = [(self._name_of(each), each) for each in (*sets, rest) if each]
        if choices.order:
            size = np.nan_to_num(self._means[choices.order]).tolist()
            named = [(name, tuple(sorted(each, key=lambda m: -size[m]))) for name, each in named]
            named.sort(key=lambda pair: -size[pair[1][0]])
        self._is_merged = choices.merges and bool(sets)
        self._bars: list[tuple[int, ...]] = []
        self._groups: dict[int, str] = {}
        for name, members in named:
            self._groups[len(self._bars)] = name
            self._bars += [members] if self._is_merged else [(each,) for each in members]
        if self._is_merged:
            self._labels = list(self._groups.values())
            self._titles = [f"{strategy_title(choices.by)}: {each}" for each in self._labels]
        else:
            self._labels = [member_label(cluster, member) for (member,) in self._bars]
            self._titles = [member_title(cluster, member) for (member,) in self._bars]
        if self._is_merged or not sets:
            self._groups = {}

    def _name_of(self, members: tuple[int, ...]) -> str:
        hosts = {self._cluster.digests[member].host for member in members}
        is_host = self.choices.by == "host" and len(hosts) == 1
        ranks = np.unique(self._cluster.ranks[list(members)])
        return (hosts.pop() if is_host else "") or rank_list(ranks[ranks != MISSING].tolist())

    def _by_bar(self, values: Array) -> Array:
        """A set has the largest of its members'."""
        starts = np.cumsum([0, *map(len, self._bars[:-1])])
        return np.fmax.reduceat(values[np.concatenate(self._bars)], starts)

    def _stacks(self) -> Stacks:
        parts = {figure: np.nan_to_num(self._by_bar(self._means[figure])) for figure in _PARTS}
        parts["computing_ns"] -= parts["overlapped_ns"]
        step, bar_of = self.choices.step, {m: n for n, each in enumerate(self._bars) for m in each}
        marks = {
            bar_of[each.member]: blame(self._cluster, each)
            for each in reversed(self._cluster.slow_ranks)
            if each.cause and (step is None or step in each.steps or not each.steps)
        }
        return Stacks(
            self._labels,
            self._titles,
            tr("column.rank"),
            {tr(f"summary_page.part.{figure}"): colour for figure, colour in _PARTS.items()},
            np.column_stack(list(parts.values())),
            marks=marks,
            mark_title=tr("summary_page.slow"),
            groups=self._groups,
        )

    def _heat(self) -> Heat:
        figure, times = self.choices.figure, self._times[self.choices.figure]
        self._deviations = times - np.nanmedian(times, axis=0)
        # The stages of a pipeline differ by design.
        for stage in map(list, self._cluster.strategy.get(STAGE, [])):
            if len(stage) > 1:
                self._deviations[stage] = times[stage] - np.nanmedian(times[stage], axis=0)
        times, deviations = self._by_bar(times), self._by_bar(self._deviations)
        columns, rows = np.nonzero(~np.isnan(times))
        times, deviations = times[columns, rows], deviations[columns, rows]
        values, limits = times, (0.0, float(times.max(initial=0)))
        if self.choices.is_relative:
            lengths = self._times["stage_ns"] + np.nan_to_num(self._times["bubble_ns"])
            least, most = np.nan_to_num(np.nanmedian(lengths)) * np.array(_FULL_COLOUR)
            reach = float(np.abs(deviations).max(initial=0).clip(least, most or None)) or 1.0
            values, limits = deviations, (-reach, reach)
        shown = partial(rough_time, is_signed=self.choices.is_relative)

        def tip(cell: int) -> list[str]:
            return [
                f"{self._titles[columns[cell]]} · {step_title(self.steps[rows[cell]])}",
                f"{tr(f'column.{figure}')}: {short_time(times[cell])}",
                tr("summary_page.from_median", time=rough_time(deviations[cell], is_signed=True)),
            ]

        return Heat(
            self._labels,
            [f"{step}" if step != MISSING else "" for step in self.steps.tolist()],
            tr("column.rank"),
            tr("column.step"),
            columns,
            rows,
            values,
            limits,
            shown,
            lambda cell: shown(values[cell]),
            tip,
            oddness=np.abs(deviations),
        )

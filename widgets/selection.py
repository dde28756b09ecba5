"""What is selected. Views watch it, and never call each other."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QObject, Signal

from lanescope.core.native.compiler import Array
from lanescope.core.trace.details import Flow, SourceChangedError, flows_of, shown_args
from lanescope.core.trace.kernel_table import KernelRow, kernel_columns
from lanescope.core.trace.launch import Launch, launch_of
from lanescope.core.trace.model import Slice
from lanescope.core.trace.view.area import Area, SliceGroup
from lanescope.core.trace.view.card import Card
from lanescope.core.trace.view.markers import Marker
from lanescope.widgets.jobs import Job


@dataclass(frozen=True)
class Details:
    # None if the file has changed since it was indexed.
    args: dict[str, str] | None
    flows: list[Flow]
    launch: Launch | None
    kernel: KernelRow | None


class Selection(QObject):
    """A slice of a card, a card alone, a marker, or nothing; and apart from that, an area."""

    changed = Signal()
    # Asks the views to bring the selection into sight.
    reveal_wanted = Signal()
    area_changed = Signal()
    chain_changed = Signal()
    # The part of the trace that searches and tables are confined to has changed.
    scope_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.card: Card | None = None
        self.slice: Slice | None = None
        self.marker: Marker | None = None
        # Ascending ids of slices that belong with the selected one, and stand out with it.
        self.chain: Array | None = None
        # Arrives a moment after the slice.
        self.details: Details | None = None
        self.area: Area | None = None
        self.is_locked = False
        # The time range under analysis, on all lanes.
        self.analysis: Area | None = None
        # The slices of `listed_area`. They arrive a moment after it.
        self.groups: list[SliceGroup] | None = None
        self._waiting: Callable[[], None] | None = None
        self._details_job, self._area_job = Job(self), Job(self)

    @property
    def box(self) -> Area | None:
        """The area, if it is a stretch of time and not all slices of one name."""
        return self.area if self.area and self.area.name is None else None

    @property
    def listed_area(self) -> Area | None:
        return self.area or self.analysis

    @property
    def scope(self) -> Area | None:
        return self.area if self.is_locked else self.analysis

    @property
    def span(self) -> tuple[int, int] | None:
        """The selected slice's, on the timeline's clock."""
        if not self.card or not self.slice:
            return None
        shift = self.card.node_of(self.slice.lane).shift
        return self.slice.start_ns + shift, self.slice.end_ns + shift

    def flow_ends(self, incoming: bool) -> list[tuple[str, Slice | None]]:
        """The category and the far slice of each of the selected slice's flows."""
        flows = self.details.flows if self.details else []
        ends = (((f.target, f.source) if incoming else (f.source, f.target), f.cat) for f in flows)
        return [(cat, far.slice) for (near, far), cat in ends if near.slice == self.slice]

    def when_known(self, act: Callable[[], None]) -> None:
        """Acts once the selected slice's details are there."""
        if self.details:
            act()
        else:
            self._waiting = act

    def select(self, card: Card | None, slice_id: int | None = None) -> None:
        self.card, self.slice, self.details, self.marker = card, None, None, None
        self._details_job.cancel()
        self._waiting = None
        if self.chain is not None:
            self.chain = None
            self.chain_changed.emit()
        if card and slice_id is not None:
            chosen = self.slice = card.trace.slice(slice_id)
            self.card = card.node_of(chosen.lane).card
            self._details_job.start(lambda: _look_up(card, chosen), self._take_details)
        self.changed.emit()

    def select_marker(self, marker: Marker) -> None:
        self.select(None)
        self.marker = marker
        self.changed.emit()

    def reveal(self, card: Card, slice_id: int | None = None) -> None:
        self.select(card, slice_id)
        self.reveal_wanted.emit()

    def reveal_chain(self, card: Card, slice_ids: Sequence[int]) -> None:
        """Selects the first."""
        self.select(card, slice_ids[0])
        if len(slice_ids) > 1:
            self.chain = np.unique(np.array(slice_ids, np.int32))
            self.chain_changed.emit()
        self.reveal_wanted.emit()

    def select_area(self, area: Area | None) -> None:
        """A locked area stays."""
        if not self.is_locked and area != self.area:
            self.area = area
            self.list_again()

    def lock(self, is_locked: bool) -> None:
        self.is_locked = is_locked and self.area is not None
        self.scope_changed.emit()

    def analyse(self, area: Area | None) -> None:
        self.analysis, self.area = area, self.area if self.is_locked else None
        self.list_again()
        self.scope_changed.emit()

    def list_again(self) -> None:
        self.groups = None
        self._area_job.cancel()
        if area := self.listed_area:
            self._area_job.start(area.slices, self._take_groups)
        self.area_changed.emit()

    def _take_details(self, details: Details) -> None:
        self.details, waiting, self._waiting = details, self._waiting, None
        self.changed.emit()
        if waiting:
            waiting()

    def _take_groups(self, groups: list[SliceGroup]) -> None:
        self.groups = groups
        self.area_changed.emit()


def _look_up(card: Card, chosen: Slice) -> Details:
    flows = flows_of(card.trace, chosen.id)
    try:
        args, launch = shown_args(card.trace, chosen.id), launch_of(card.trace, chosen, flows)
    except SourceChangedError:
        args, launch = None, None
    kernel = kernel_columns(card.indexed, card.trace, chosen)
    return Details(args, flows, launch, kernel)

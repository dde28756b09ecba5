"""From a graph and the user's choices to a drawing."""

from collections.abc import Callable, Mapping
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from lanescope.core.graph.grouping import Grouping, group
from lanescope.core.graph.hierarchy import ROOT, Hierarchy, Role
from lanescope.core.graph.layout.drawing import Drawing
from lanescope.core.graph.layout.lettering import Font, Lettering
from lanescope.core.graph.layout.planner import Planner, scopes_to_depth
from lanescope.core.graph.model import Graph
from lanescope.core.native.compiler import Array
from lanescope.core.text import Translate


class Outlook(NamedTuple):
    """What the user has chosen."""

    grouping: Grouping
    shows_times: bool = False
    # The items below are this one's. Without it, scopes open down to `depth`.
    hierarchy: Hierarchy | None = None
    opened: frozenset[int] = frozenset()
    selected: int | None = None
    depth: int | None = None

    def revealing(self, item: int) -> "Outlook":
        assert self.hierarchy
        opened = self.opened.union(self.hierarchy.ancestors(item))
        return self._replace(opened=opened, selected=item)

    def within(self, hierarchy: Hierarchy) -> "Outlook":
        """The same namespaces stay open, and the same node selected, where it has them."""
        old = self.hierarchy
        if old is hierarchy:
            return self
        if old is None:
            opened = frozenset(scopes_to_depth(hierarchy, self.depth))
            return self._replace(hierarchy=hierarchy, opened=opened)
        known, former = _namespaces(hierarchy), _namespaces(old)
        twins = {item: known[path] for path, item in former.items() if path in known}
        opened = frozenset(twins[item] for item in self.opened & twins.keys())
        moved = self._replace(hierarchy=hierarchy, opened=opened, selected=None)
        if self.selected is None:
            return moved
        node = int(old.nodes[self.selected])
        twin = twins.get(self.selected) if node < 0 else hierarchy.item_of(node)
        return moved if twin is None else moved.revealing(twin)


def _namespaces(hierarchy: Hierarchy) -> dict[str, int]:
    paths = {ROOT: ""}
    for item in np.flatnonzero(hierarchy.roles == Role.NAMESPACE)[1:].tolist():
        paths[item] = f"{paths[hierarchy.parents[item]]}/{hierarchy.labels[item]}"
    return {path: item for item, path in paths.items()}


class Scene(NamedTuple):
    outlook: Outlook
    hierarchy: Hierarchy
    drawing: Drawing
    # Each item's milliseconds, if they are shown.
    times: Array | None

    def rect_of(self, item: int) -> Array | None:
        """Of the item itself, and not of a stand-in for it."""
        part = self.drawing.tags if self.hierarchy.is_constant[item] else self.drawing.boxes
        return next(iter(part.rects[part.items == item]), None)


class Stage:
    """Keeps the layouts of one graph. It is for one thread at a time."""

    def __init__(
        self,
        graph: Graph,
        advance: Callable[[Font, str], float],
        times: Mapping[str, float] | None = None,
    ) -> None:
        """`times` are milliseconds by an operator's path."""
        self.graph, self._advance, self._times = graph, advance, times or {}
        self.hierarchy = cache(lambda grouping: group(graph, grouping))
        self._planners: dict[object, Planner] = {}

    @cached_property
    def node_times(self) -> Array | None:
        """None if no operator was timed. Namesakes share their time."""
        paths = self.graph.paths[: self.graph.operator_count]
        if not self._times or not any(map(self._times.get, paths)):
            return None
        _, namesakes, counts = np.unique(np.array(paths, object), False, True, True)
        times = np.array([self._times.get(path, 0.0) for path in paths]) / counts[namesakes]
        return np.append(times, np.zeros(len(self.graph.paths) - len(paths)))

    def revealing(self, outlook: Outlook, node: int) -> Outlook:
        """It leaves the simplified view if that hides the node."""
        for grouping in (outlook.grouping, outlook.grouping._replace(is_simplified=False)):
            hierarchy = self.hierarchy(grouping)
            if (item := hierarchy.item_of(node)) is not None:
                return outlook._replace(grouping=grouping).within(hierarchy).revealing(item)
        return outlook

    def scene(
        self, outlook: Outlook, translate: Translate, is_cancelled: Callable[[], bool] = bool
    ) -> Scene | None:
        """None if no operator is left to draw. Raises CancelledError."""
        hierarchy = self.hierarchy(outlook.grouping)
        if len(hierarchy) == 1:
            return None
        key = outlook.grouping, outlook.shows_times, translate("graph.edges", count=0)
        if key not in self._planners:
            times = None
            if outlook.shows_times and self.node_times is not None:
                own = self.node_times[hierarchy.nodes] * (hierarchy.roles == Role.OPERATOR)
                times = hierarchy.summed(own)
                times[ROOT] = self.node_times.sum()  # shares stay the same in the simplified view
            self._planners[key] = Planner(Lettering(hierarchy, self._advance, translate, times))
        planner, outlook = self._planners[key], outlook.within(hierarchy)
        return Scene(
            outlook, hierarchy, planner.draw(outlook.opened, is_cancelled), planner.lettering.times
        )

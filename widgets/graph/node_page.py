"""Describes the selected node. Its inputs and outputs lead to theirs."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest

from lanescope.core.graph.hierarchy import ROOT
from lanescope.core.graph.node_info import Entry, NodeInfo
from lanescope.core.graph.scene import Scene
from lanescope.core.graph.wording import time_text
from lanescope.widgets.detail.browser import PageBrowser
from lanescope.widgets.detail.page import Page
from lanescope.widgets.graph.state import GraphState
from lanescope.widgets.language import tr

# The page shows fewer rows. The rest are only for copying.
_MOST_LINKS = 1000
_GESTURES = ("open", "zoom", "pan", "select")


class NodePage(PageBrowser):
    def __init__(self, state: GraphState, show_slices: Callable[[], object]) -> None:
        super().__init__()
        self._state, self._show_slices = state, show_slices
        self.has_slices = False

    def subject(self) -> object:
        return self._state.info and self._state.info.item

    def describe(self, page: Page) -> None:
        scene, info = self._state.scene, self._state.info
        if scene and info:
            self._describe_node(page, scene, info)
        elif scene:
            _describe_graph(page, scene)

    def _describe_node(self, page: Page, scene: Scene, info: NodeInfo) -> None:
        hierarchy, item = scene.hierarchy, info.item
        page.title(info.label)
        page.row(tr("graph.type"), info.type or tr(f"graph.kind.{info.role.name.lower()}"))
        if info.path != info.label:
            page.row(tr("graph.path"), info.path)
        if hierarchy.is_scope[item]:
            page.row(tr("graph.children"), f"{hierarchy.child_counts[item]:,}")
            page.row(tr("graph.operator_count"), f"{hierarchy.operator_counts[item]:,}")
        if info.tensors:
            page.row(tr("graph.gives"), "\n".join(info.tensors))
        for key, value in info.details.facts:
            page.row(tr(f"graph.fact.{key}"), value)
        if scene.times is not None and scene.times[item]:
            page.row(tr("graph.time"), time_text(scene.times[item], scene.times[ROOT]))
        if self.has_slices:
            page.row(tr("dock.timeline"), tr("action.graph_slices"), self._show_slices)
        if attributes := info.details.attributes:
            page.heading(tr("graph.attributes", count=len(attributes)))
            page.rows("attributes", [(name, value, None) for name, value in attributes])
        for name in ("inputs", "outputs", "control_inputs", "control_outputs"):
            entries: list[Entry] = getattr(info, name)
            if entries:
                page.heading(tr(f"graph.{name}", count=f"{len(entries):,}"))
                linked = entries[:_MOST_LINKS]
                links = [partial(self._state.reveal, each.item) for each in linked]
                rows = zip_longest(entries, links)
                page.rows(name, [(each.tensors or "–", each.label, go) for each, go in rows])


def _describe_graph(page: Page, scene: Scene) -> None:
    graph = scene.hierarchy.graph
    if graph.name:
        page.row(tr("graph.name"), graph.name)
    page.row(tr("graph.operator_count"), f"{graph.operator_count:,}")
    for key, value in graph.facts:
        page.row(tr(f"graph.fact.{key}"), value)
    for notice in graph.notices:
        page.note(notice(tr), "warning")
    page.heading(tr("detail.moving"))
    for gesture in _GESTURES:
        page.row(tr(f"graph.gesture.{gesture}"), tr(f"graph.gesture.{gesture}_keys"))

"""One graph in a viewer: what is open and selected. All slow work leaves the UI thread."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial

from PySide6.QtCore import QObject, Signal

from lanescope.core.errors import CancelledError
from lanescope.core.graph.grouping import Grouping
from lanescope.core.graph.hierarchy import ROOT
from lanescope.core.graph.model import Graph
from lanescope.core.graph.node_info import NodeInfo, node_info
from lanescope.core.graph.scene import Outlook, Scene, Stage
from lanescope.core.graph.tracing import Reach, trace
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.graph.fonts import advance
from lanescope.widgets.graph.painting import Picture
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr


class Move(Enum):
    """How the view follows a new scene."""

    STAY = auto()
    # To where one starts reading.
    START = auto()
    # The selected scope has opened or closed, and stays under the pointer if it can.
    FOLLOW = auto()
    CENTRE = auto()


class GraphState(QObject):
    # With the Move.
    changed = Signal(object)
    # A layout has begun.
    started = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.stage: Stage | None = None
        self.outlook, self.reach = Outlook(Grouping(False)), Reach.NEIGHBOURS
        self.picture: Picture | None = None
        self.info: NodeInfo | None = None
        self._job, self._move = Job(self), Move.STAY
        self._wanted_node: int | None = None
        follow_appearance(self._lay_out)

    @property
    def is_busy(self) -> bool:
        return self._job.is_busy

    @property
    def scene(self) -> Scene | None:
        return self.picture and self.picture.scene

    def show(self, graph: Graph, depth: int | None = None) -> None:
        self.resume(Stage(graph, advance), Outlook(Grouping(graph.aggregates), depth=depth))

    def resume(self, stage: Stage | None, outlook: Outlook) -> None:
        self._job.cancel()
        self.stage, self.outlook, self._wanted_node = stage, outlook, None
        self.picture = self.info = None
        self._lay_out(Move.START)
        self.changed.emit(Move.STAY)

    def select(self, item: int | None) -> None:
        self._change(Move.STAY, selected=item)

    def reveal(self, item: int) -> None:
        self.outlook = self.outlook.revealing(item)
        self._lay_out(Move.CENTRE)

    def reveal_node(self, node: int) -> None:
        """Leaves the simplified view, if that hides it."""
        self._wanted_node = node
        self._lay_out(Move.CENTRE)

    @property
    def scope(self) -> int:
        """The one that is selected, else the root."""
        hierarchy, item = self.outlook.hierarchy, self.outlook.selected
        return item if hierarchy and item is not None and hierarchy.is_scope[item] else ROOT

    def toggle_selected(self) -> None:
        if self.scope != ROOT:
            self.toggle(self.scope)

    def toggle(self, scope: int) -> None:
        self._change(Move.FOLLOW, opened=self.outlook.opened ^ {scope}, selected=scope)

    def open_all(self, opens: bool) -> None:
        """The selected scope and all within it, or else every scope."""
        assert self.outlook.hierarchy
        scope = self.scope
        opened, scopes = self.outlook.opened, self.outlook.hierarchy.scopes_within(scope)
        opened = opened.union(scopes) if opens else opened.difference(scopes)
        self._change(Move.FOLLOW if scope else Move.START, opened=opened, selected=scope or None)

    def regroup(self, **choices: bool) -> None:
        move = Move.START if self.outlook.selected is None else Move.CENTRE
        self._change(move, grouping=self.outlook.grouping._replace(**choices))

    def show_times(self, shows: bool) -> None:
        self._change(Move.FOLLOW, shows_times=shows)

    def toggle_reach(self, way: Reach) -> None:
        self.reach ^= way
        self._lay_out()

    def _change(self, move: Move, **choices: object) -> None:
        self.outlook = self.outlook._replace(**choices)  # type: ignore[arg-type]
        self._lay_out(move)

    def _lay_out(self, move: Move = Move.STAY) -> None:
        self._request = request = object()
        if self.stage:
            # A request that gives way to a newer one still owes its move.
            self._move = self._move if move == Move.STAY else move
            is_cancelled = lambda: self._request is not request  # noqa: E731
            work = partial(_prepare, self.stage, self.outlook, self.reach, self._wanted_node)
            self._job.start(partial(work, is_cancelled), self._take)
            self.started.emit()

    def _take(self, outcome: tuple[Picture | None, NodeInfo | None]) -> None:
        self.picture, self.info = outcome
        if self.picture:
            self.outlook = self.picture.scene.outlook
        move, self._move, self._wanted_node = self._move, Move.STAY, None
        self.changed.emit(move)


def _prepare(
    stage: Stage, outlook: Outlook, reach: Reach, node: int | None, is_cancelled: Callable[[], bool]
) -> tuple[Picture | None, NodeInfo | None]:
    try:
        scene = stage.scene(
            outlook if node is None else stage.revealing(outlook, node), tr, is_cancelled
        )
    except CancelledError:
        return None, None
    if not scene or (selected := scene.outlook.selected) is None:
        return scene and Picture(scene), None
    traced = trace(scene.hierarchy, selected, reach)
    return Picture(scene, traced, fades=bool(reach)), node_info(scene.hierarchy, selected)

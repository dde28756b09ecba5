"""The graph viewer's commands. They exist before the viewer does, so this imports none of it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from lanescope.widgets.actions import Action

if TYPE_CHECKING:
    from lanescope.widgets.graph.panel import GraphPanel

_Use = Callable[["GraphPanel"], object]
# None is a separator.
ON_A_NODE = (
    *("graph_toggle", "graph_open_all", "graph_close_all", None),
    *("graph_upstream", "graph_downstream", "graph_slices"),
)
EXPORTS = ("graph_export_whole", "graph_export_view")
MENU = (
    *("graph_search", "graph_zoom_in", "graph_zoom_out", "graph_fit", None, *ON_A_NODE, None),
    *("graph_simplified", "graph_aggregates", "graph_times", None),
    *("graph_table", "graph_legend", "graph_guide", None, *EXPORTS),
)


def graph_actions(viewer: Callable[[], "GraphPanel | None"]) -> list[Action]:
    """`viewer` gives it while it is in sight."""

    def action(
        name: str,
        run: _Use,
        icon: str = "",
        keys: tuple[str, ...] = (),
        enabled: _Use = lambda panel: panel.state.scene,
        checked: _Use | None = None,
    ) -> Action:
        def ask(use: _Use) -> bool:
            panel = viewer()
            return bool(panel and use(panel))

        is_checked = (lambda: ask(checked)) if checked else None
        return Action(
            f"graph_{name}", lambda: ask(run), keys, icon, lambda: ask(enabled), is_checked
        )

    def reach(name: str, key: str) -> Action:
        way = name.upper()
        return action(
            name,
            lambda panel: panel.state.toggle_reach(type(panel.state.reach)[way]),
            name,
            (key,),
            checked=lambda panel: type(panel.state.reach)[way] in panel.state.reach,
        )

    def grouping(name: str, field: str) -> Action:
        def is_on(panel: "GraphPanel") -> bool:
            return getattr(panel.state.outlook.grouping, field)

        return action(
            name,
            lambda panel: panel.state.regroup(**{field: not is_on(panel)}),
            name,
            enabled=lambda panel: panel.state.stage and not panel.state.stage.graph.is_pipeline,
            checked=is_on,
        )

    return [
        action("search", lambda p: p.search.begin(), "search", ("Ctrl+F", "/")),
        action("zoom_in", lambda p: p.canvas.zoom(1), "zoom_in", ("Ctrl+=", "Ctrl++", "+", "=")),
        action("zoom_out", lambda p: p.canvas.zoom(-1), "zoom_out", ("Ctrl+-", "-")),
        action("fit", lambda p: p.canvas.fit(), "fit", ("F", "Ctrl+0")),
        action("toggle", lambda p: p.state.toggle_selected(), enabled=lambda p: p.state.scope),
        action("open_all", lambda p: p.state.open_all(True), "open_all", ("E",)),
        action("close_all", lambda p: p.state.open_all(False), "close_all", ("C",)),
        reach("upstream", "U"),
        reach("downstream", "D"),
        action("slices", lambda p: p.show_slices(), enabled=lambda p: p.has_slices),
        grouping("simplified", "is_simplified"),
        grouping("aggregates", "aggregates"),
        action(
            "times",
            lambda p: p.state.show_times(not p.state.outlook.shows_times),
            "flame",
            enabled=lambda p: p.has_times,
            checked=lambda p: p.has_times and p.state.outlook.shows_times,
        ),
        action("table", lambda p: p.toggle_table(), "table", checked=lambda p: p.shows_table),
        action("legend", lambda p: p.toggle_legend(), checked=lambda p: not p.legend.isHidden()),
        action("guide", lambda p: p.begin_guide(), "help"),
        action("export_whole", lambda p: p.ask_to_export(is_whole=True), keys=("Ctrl+E",)),
        action("export_view", lambda p: p.ask_to_export(is_whole=False)),
    ]

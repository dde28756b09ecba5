"""`lanescope export`: a picture without a window."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication

from lanescope.app.commands import CLUSTER_VIEWS, GRAPH_VIEWS
from lanescope.app.launch import start_application
from lanescope.app.report_command import gathered
from lanescope.app.terminal import complain, find_timelines, load_ranks
from lanescope.app.workspace import OPEN_CARDS
from lanescope.core.analysis.choosing import chosen_subjects
from lanescope.core.cluster.analysis import cluster_tables
from lanescope.core.compare.partners import partner_of, subject_title
from lanescope.core.errors import RefusedError
from lanescope.core.flame.call_tree import call_tree
from lanescope.core.flame.difference import differential_tree
from lanescope.core.flame.layout import Outlook, lay_out
from lanescope.core.flame.parts import profile_parts, whole_part
from lanescope.core.graph.choosing import chosen_graphs
from lanescope.core.graph.grouping import Grouping
from lanescope.core.graph.scene import Outlook as GraphOutlook
from lanescope.core.graph.scene import Stage
from lanescope.core.inputs import find_inputs
from lanescope.core.operator.choosing import only_operator, operator_requests
from lanescope.core.trace.loading import IndexedRank
from lanescope.core.trace.view.board import LANES_TOP
from lanescope.core.trace.view.card import Card, cards_of
from lanescope.widgets.appearance import change_appearance
from lanescope.widgets.flame.painting import NARROWEST_FRAME, PICTURE_ROWS, Flame
from lanescope.widgets.flame.source import whole_caption
from lanescope.widgets.flame.wording import compared_caption
from lanescope.widgets.graph.export import export_graph, scaled_message
from lanescope.widgets.graph.fonts import advance
from lanescope.widgets.graph.painting import Picture
from lanescope.widgets.jobs import all_idle
from lanescope.widgets.language import tr
from lanescope.widgets.timeline.export import export_timeline
from lanescope.widgets.timeline.state import TimelineState
from lanescope.widgets.timeline.view import HEADER_WIDTH

_SMALLEST, _LARGEST = 400, 16_000


def export_picture(ranks: list[IndexedRank], options: Namespace) -> None:
    """Without ranks, it is of an operator, a graph or a cluster."""
    _application = QApplication.instance() or start_application()
    change_appearance(options.lang, options.theme)
    cards = [card for rank in ranks for card in cards_of(rank)]
    width = min(max(options.width, _SMALLEST), _LARGEST)
    if options.view in GRAPH_VIEWS:
        _export_graph(options)
    elif options.view in CLUSTER_VIEWS:
        _export_cluster(width, options)
    elif not ranks:
        _export_operator(width, options)
    elif options.view == "flame":
        _export_flame(cards, width, options)
    else:
        _export_timeline(cards, width, options.output, folds=len(ranks) > OPEN_CARDS)


def _export_cluster(width: int, options: Namespace) -> None:
    from lanescope.widgets.cluster.export import export_rank_heat_map, export_rank_summary

    cluster = gathered(find_timelines(options.path))
    for refusal in cluster.refusals:
        complain(refusal)
    cluster_tables()["rank-summary"].require_data(cluster, options.path)
    export = export_rank_summary if options.view == "rank-summary" else export_rank_heat_map
    export(cluster, options.output, width)


def _export_graph(options: Namespace) -> None:
    path, is_pipeline = options.path, options.view == "data-graph"
    sources = chosen_graphs(path, find_inputs(path), options.graph, is_pipeline)
    if len(sources) > 1:
        raise RefusedError(path, "several_graphs", names=", ".join(sources))
    [source] = sources.values()
    graph = source.read()
    for notice in graph.notices:
        complain(f"{source.path}: {notice(tr)}")
    outlook = GraphOutlook(Grouping(graph.aggregates, options.simplified), depth=options.depth)
    if not (scene := Stage(graph, advance).scene(outlook, tr)):
        raise RefusedError(source.path, "nothing_to_draw")
    if scale := export_graph(Picture(scene), options.output):
        complain(scaled_message(options.output, scale))


def _export_operator(width: int, options: Namespace) -> None:
    # Late, since a timeline needs no pyqtgraph.
    from lanescope.widgets.operator.memory.export import export_memory_workload
    from lanescope.widgets.operator.roofline_export import export_roofline

    path = options.path
    [request] = operator_requests(path, [only_operator(path)], options.baseline, options.chip)
    request = replace(request, translate=tr)
    request.require_comparable()
    for operator in filter(None, (request.operator, request.baseline)):
        for notice in operator.notices():
            complain(f"{operator.source.path}: {notice}")
    if options.view == "roofline":
        export_roofline(request, options.output, width)
    else:
        export_memory_workload(request, options.output, width, options.block)


def _export_flame(cards: list[Card], width: int, options: Namespace) -> None:
    outlook = Outlook(options.bottom_up, (), NARROWEST_FRAME / width, PICTURE_ROWS)
    parts, caption = profile_parts(cards), whole_caption(cards)
    if options.baseline:
        ranks = load_ranks(options.baseline)[0]
        offered = chosen_subjects(options.baseline, ranks, options.baseline_rank)
        partners = {replace(partner_of(part.subject, offered), device=None): None for part in parts}
        titles = [options.baseline.name, *(subject_title(each, tr) for each in partners)]
        title = " · ".join(dict.fromkeys(titles[: 2 if len(partners) == 1 else 1]))
        tree = differential_tree(parts, list(map(whole_part, partners)))
        caption = compared_caption(tree, f"{caption}  ·  {tr('comparing.baseline', title=title)}")
    else:
        tree = call_tree(parts)
    layout = lay_out(tree, outlook)
    if not layout.rows:
        raise RefusedError(options.path, "no_flame")
    Flame(layout, cards, None).save(options.output, width, 1.0, caption)


def _export_timeline(cards: list[Card], width: int, path: Path, folds: bool) -> None:
    """The whole trace, with the lanes that a fresh window opens."""
    state = TimelineState()
    for card in cards[1:]:
        card.root.collapsed = folds
    state.add_cards(cards)
    while not all_idle():
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    # Too many lanes for one picture: fold them, from the deepest level up.
    for level in (2, 1, 0):
        if state.board.main.content_height > _LARGEST:
            for node in state.board.nodes():
                node.collapsed |= node.level == level and node.can_collapse
            state.rearrange()
    state.resize(
        width - HEADER_WIDTH, LANES_TOP + min(state.board.main.content_height, 2 * _LARGEST)
    )
    export_timeline(state, path, HEADER_WIDTH, 1.0)

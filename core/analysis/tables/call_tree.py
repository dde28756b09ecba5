"""The flame graph's top-down tree, as a table."""

import numpy as np

from lanescope.core.analysis.analysis import Analysis, Group
from lanescope.core.analysis.request import Request
from lanescope.core.flame.call_tree import CallTree, call_tree
from lanescope.core.flame.parts import requested_part
from lanescope.core.native.compiler import Array
from lanescope.core.tables.arranging import stable_order
from lanescope.core.tables.column import MISSING, Column, Unit, percent
from lanescope.core.tables.pairing import Pairing
from lanescope.core.tables.table import Link, Table
from lanescope.core.tables.texts import Coded, Texts
from lanescope.core.tables.tree import ROOT, Tree
from lanescope.core.text import Translate


def _names(tree: CallTree, codes: Array, translate: Translate) -> Coded:
    """The layers' titles follow the trace's texts."""
    own, titles = tree.texts, Coded.of([layer.title(translate) for layer in tree.layers])
    starts = np.append(own.starts[:-1], titles.texts.starts + len(own.text))
    codes, is_layer = codes.copy(), codes < 0
    codes[is_layer] = len(own) + titles.codes[~codes[is_layer]]
    return Coded(codes, Texts(np.append(own.text, titles.texts.text), starts))


def _call_tree(request: Request) -> Table:
    tree = call_tree([requested_part(request)])
    nodes = tree.nodes
    order = stable_order(~nodes["total"])
    order = order[stable_order(tree.shape.depths[order])]
    order = order[nodes["calls"][order] > 0]
    row_of = np.full(len(nodes) + 1, ROOT, np.int32)
    row_of[order] = np.arange(len(order))
    parents = row_of[tree.shape.parents[order]]
    totals = nodes["total"][order]
    own, calls = (np.where(parents == ROOT, MISSING, nodes[f][order]) for f in ("own", "calls"))
    columns = (
        Column.text("name", _names(tree, nodes["name"][order], request.translate)),
        Column.of("percent", Unit.PERCENT, percent(totals, nodes["total"][tree.layer_of[order]])),
        Column.of("total_ns", Unit.MICROSECONDS, totals),
        Column.of("self_ns", Unit.MICROSECONDS, own),
        Column.of("calls", Unit.COUNT, calls),
    )

    def link(row: int) -> Link:
        trace, longest = tree.longest(order[row])
        return Link(trace, (longest,))

    longest = nodes["slice"][order].__getitem__
    pairing = Pairing(("name",), ("total_ns", "self_ns", "calls"))
    return Table(
        columns, len(order), tree=Tree(parents), link=link, slices=longest, pairing=pairing
    )


ANALYSES = (
    Analysis(
        "call-tree",
        Group.STATISTICS,
        85,
        _call_tree,
        lambda subject: subject.trace.manifest.slices > 0,
    ),
)

"""Kernel E2E Time: the host's time from a Python call to the end of each launch."""

import numpy as np

from lanescope.core.analysis.analysis import ASCEND, Analysis, Group
from lanescope.core.analysis.dispatch.chain_tree import ChainTree
from lanescope.core.analysis.dispatch.chains import Path, chains_in_scope
from lanescope.core.analysis.dispatch.names import names_of
from lanescope.core.analysis.dispatch.stages import STATUSES, Finding, status_of
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roles import Role
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import Column, Unit
from lanescope.core.tables.pairing import events_by
from lanescope.core.tables.table import Link, Table
from lanescope.core.tables.texts import Coded
from lanescope.core.tables.tree import ROOT, Tree
from lanescope.core.text import Translate

_PATHS = {"all": Path.ACLOP | Path.ACLNN, "aclop": Path.ACLOP, "aclnn": Path.ACLNN}


def _kernel_e2e(request: Request) -> Table:
    trace, translate = request.trace, request.translate
    tree = ChainTree(trace, chains_in_scope(request, _PATHS[request.options["path"]]))
    nodes, order = tree.nodes, tree.order
    row_of = np.full(len(order) + 1, ROOT, np.int32)
    row_of[order] = np.arange(len(order))
    return Table(
        _columns(request, tree),
        len(order),
        tree=Tree(row_of[nodes.parent[order]], open_levels=0),
        link=lambda row: Link(trace, tree.slices_of(int(order[row]))),
        slices=lambda rows: tree.named_by[order[rows]],
        caption=_caption(nodes.finding[nodes.parent == ROOT], translate),
        notices=() if request.subject.has(Role.RUNTIME) else (translate("dispatch.no_cann"),),
        pairing=events_by("operator", adds_up=("e2e_ns",)),
    )


def _columns(request: Request, tree: ChainTree) -> tuple[Column, ...]:
    subject, translate, nodes, order = request.subject, request.translate, tree.nodes, tree.order

    def named(column_id: str, ids: Array, is_hidden: bool = True) -> Column:
        def codes(rows: Array) -> Array:
            return names_of(subject, ids[order[rows]])

        return Column(column_id, Unit.TEXT, codes, subject.texts, is_hidden=is_hidden)

    def worded(column_id: str, words: Coded, choices: Array, tip: str = "") -> Column:
        return Column(
            column_id,
            Unit.TEXT,
            lambda rows: words.codes[choices[order[rows]]],
            words.texts,
            tip=tip,
        )

    def timed(column_id: str, times: Array) -> Column:
        tip = translate(f"dispatch.tip.{column_id}")
        heading = translate(f"dispatch.stage.{column_id}")
        return Column(
            column_id, Unit.MICROSECONDS, lambda rows: times[order[rows]], heading=heading, tip=tip
        )

    paths = [", ".join(path.name for path in Path if path & bits) for bits in range(sum(Path) + 1)]
    statuses = Coded.of([translate(f"dispatch.status.{status}") for status in STATUSES])
    statuses.texts.keep_order()
    notes = Coded.of(
        [translate(f"dispatch.finding.{each.name.lower()}") if each else None for each in Finding]
    )
    stages = nodes.stages._asdict()
    return (
        named("operator", tree.named_by, is_hidden=False),
        timed("e2e_ns", stages.pop("e2e_ns")),
        worded("dispatch_path", Coded.of(paths), nodes.path, translate("dispatch.tip.path")),
        worded("status", statuses, status_of(nodes.finding), translate("dispatch.tip.status")),
        *(timed(*stage) for stage in stages.items()),
        worded("notes", notes, nodes.finding),
        named("python_call", nodes.parts.call),
        named("python_op", nodes.parts.op),
        named("cann_api", nodes.parts.api),
        named("kernel", nodes.parts.task),
    )


def _caption(findings: Array, translate: Translate) -> str:
    counts = np.bincount(status_of(findings), minlength=len(STATUSES))
    by_status = {status: f"{count:,}" for status, count in zip(STATUSES, counts, strict=True)}
    rate = 100 * counts[0] / max(len(findings), 1)
    return translate("dispatch.counts", all=f"{len(findings):,}", rate=f"{rate:.2f}", **by_status)


ANALYSES = (
    Analysis(
        "kernel-e2e",
        Group.STATISTICS,
        60,
        _kernel_e2e,
        lambda subject: subject.has(Role.KERNEL, Role.RUNTIME),
        ASCEND,
        {"path": tuple(_PATHS)},
    ),
)

"""Puts every rank on one clock, as one step of the offsets' history."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QDialogButtonBox

from lanescope.core.cluster.cluster import Cluster
from lanescope.core.tables.column import MISSING
from lanescope.core.trace.view import offsets
from lanescope.core.trace.view.card import Card
from lanescope.core.units import short_time
from lanescope.widgets.cluster.names import member_title
from lanescope.widgets.cluster.state import cluster_state
from lanescope.widgets.cluster.tables import answer, show_answer
from lanescope.widgets.dialogs import FormDialog
from lanescope.widgets.language import tr
from lanescope.widgets.plain import plain_label, shortened
from lanescope.widgets.tables.view import TableView
from lanescope.widgets.timeline.state import TimelineState
from lanescope.widgets.timeline.view import TimelineView


def align_clocks(view: TimelineView) -> None:
    state = view.state
    gatherer = cluster_state(state)

    def show_progress() -> None:
        done = gatherer.fraction
        view.say_busy("" if done is None else f"{tr('offset.calculating')} {done:.0%}")
        if done is None:
            gatherer.changed.disconnect(show_progress)

    gatherer.changed.connect(show_progress)
    gatherer.when_ready(partial(_align, view, state))
    if gatherer.fraction is None:
        show_progress()


def _align(view: TimelineView, state: TimelineState, cluster: Cluster) -> None:
    clocks = cluster.clocks
    tied = np.flatnonzero(clocks.offset_ns != MISSING).tolist()
    if len(tied) < 2:
        state.warned.emit(partial(tr, "clocks.nothing"))
        return
    gatherer, digests = cluster_state(state), cluster.digests
    cards = (gatherer.card_of(digests[n].source, digests[n].device) for n in tied)
    loaded = [(n, card) for n, card in zip(tied, cards, strict=True) if card and card.root.children]
    if not loaded:
        state.warned.emit(partial(tr, "clocks.no_timeline"))
        return
    # The first rank on the timeline keeps its own times.
    anchor, card = loaded[0]
    zero = int(clocks.offset_ns[anchor]) + card.base_ns + card.run_shift
    ahead: dict[Path, dict[str | None, int]] = {}
    for member in tied:
        by_device = ahead.setdefault(digests[member].source.path, {})
        by_device[digests[member].device] = int(clocks.offset_ns[member]) - zero
    rule = partial(_offsets_of, state, ahead)
    changes, earlier = rule(state.cards), state.offsets.rule(state.cards)
    own = sum(node.offset not in (0, new, earlier.get(node)) for node, new in changes.items())
    state.offsets.apply(changes, rule)
    state.retime()
    if state.selection.slice:
        state.selection.reveal_wanted.emit()
    _report(view, state, cluster, anchor, own)


def _offsets_of(
    state: TimelineState, ahead: Mapping[Path, Mapping[str | None, int]], cards: list[Card]
) -> offsets.Changes:
    """Ftrace goes along with the profile whose clock it is on."""
    profiles = [
        each for each in state.cards if each.boot_ns is not None and not each.counts_from_boot
    ]
    changes: offsets.Changes = {}
    for card in cards:
        owner = offsets.profile_of(card, profiles) if card.counts_from_boot and profiles else card
        if by_device := ahead.get(owner.indexed.source.path):
            offset = by_device.get(f"{owner.device}", next(iter(by_device.values())))
            offset += owner.base_ns + owner.run_shift
            changes |= dict.fromkeys(card.root.children, 0) | {card.root: offset}
    return changes


def _report(
    view: TimelineView, state: TimelineState, cluster: Cluster, anchor: int, replaced: int
) -> None:
    clocks, title = cluster.clocks, partial(member_title, cluster)
    tied = np.flatnonzero(clocks.offset_ns != MISSING).tolist()
    lines = {tr("clocks.aligned", count=f"{len(tied):,}", reference=title(anchor)): ""}
    if measured := [member for member in tied if clocks.error_ns[member] != MISSING]:
        errors = clocks.error_ns[measured]
        typical, worst = short_time(float(np.median(errors))), short_time(int(errors.max()))
        rank = title(measured[errors.argmax()])
        lines[tr("clocks.error", typical=typical, worst=worst, rank=rank)] = ""
    if untied := np.flatnonzero(clocks.offset_ns == MISSING).tolist():
        lines[tr("clocks.untied", ranks=shortened(", ".join(map(title, untied)), 200))] = "warning"
    if replaced:
        lines[tr("clocks.replaced", count=replaced)] = "warning"
    dialog, table = FormDialog(view, tr("action.align_clocks")), TableView("clocks", False)
    for text, style in lines.items():
        label = plain_label(style, text)
        label.setWordWrap(True)
        dialog.form.addRow(label)
    table.grid.stretches_last = True
    table.setMinimumSize(520, 230)
    found = answer(cluster, "clock-offsets", {})
    furthest = np.argsort(-np.abs(clocks.offset_ns.astype(float)), kind="stable")
    show_answer(table, found._replace(table=found.table.at(furthest)))
    dialog.form.addRow(table)

    def undo() -> None:
        state.offsets.undo()
        state.retime()
        dialog.accept()

    dialog.buttons.setStandardButtons(QDialogButtonBox.StandardButton.Ok)
    dialog.add_button(tr("action.undo_offset"), undo)
    dialog.ask(lambda: None)

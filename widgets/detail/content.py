"""What the panel says about a slice, and about a rank's file."""

from collections.abc import Callable
from functools import partial

from lanescope.core.table_text import json_text
from lanescope.core.trace.details import FlowEnd
from lanescope.core.trace.model import Slice
from lanescope.core.trace.summary import COUNTS, notice_lines
from lanescope.core.trace.view.tree import Card
from lanescope.core.units import exact_time
from lanescope.widgets.detail.page import Page
from lanescope.widgets.language import tr
from lanescope.widgets.selection import Details, Selection

_ARG_NAMES = {
    "Sequence number": "detail.arg.sequence_number",
    "Fwd thread id": "detail.arg.forward_thread",
    "Input Dims": "detail.arg.input_dims",
    "Input type": "detail.arg.input_type",
    "Call stack": "detail.arg.call_stack",
}
_Row = tuple[str, str, Callable[[], object] | None]


def describe_slice(
    page: Page, selection: Selection, card: Card, chosen: Slice, origin_ns: int
) -> None:
    node, base = card.node_of(chosen.lane), card.trace.manifest.base_time_ns or 0
    page.title(chosen.name or tr("detail.unnamed"))
    page.note(" › ".join(each.title(tr) for each in [node, *node.ancestors()][::-1]))
    page.heading(tr("detail.timing"))
    page.row(tr("detail.start"), exact_time(chosen.start_ns + card.shift - origin_ns))
    if not chosen.lane.holds_instants:
        page.row(tr("detail.duration"), exact_time(chosen.dur_ns))
        page.row(tr("detail.self_time"), exact_time(chosen.self_ns))
    page.row(tr("detail.raw_start"), f"{base + chosen.start_ns} ns")
    if not chosen.lane.holds_instants:
        page.row(tr("detail.raw_end"), f"{base + chosen.end_ns} ns")
    if chosen.cat:
        page.row(tr("detail.category"), chosen.cat)
    if chosen.parent is not None:
        name = card.trace.slice(chosen.parent).name or tr("detail.unnamed")
        page.row(tr("detail.parent"), name, partial(selection.reveal, card, chosen.parent))
    if selection.details:
        _describe_flows(page, selection, card, chosen, selection.details)
        _describe_args(page, selection.details)


def _describe_flows(
    page: Page, selection: Selection, card: Card, own: Slice, details: Details
) -> None:
    def row(cat: str, end: FlowEnd) -> _Row:
        if end.slice is None:
            return cat, tr("detail.no_slice"), None
        name = end.slice.name or tr("detail.unnamed")
        return cat, name, partial(selection.reveal, card, end.slice.id)

    incoming = [row(flow.cat, flow.source) for flow in details.flows if flow.target.slice == own]
    outgoing = [row(flow.cat, flow.target) for flow in details.flows if flow.source.slice == own]
    for heading, rows in ((tr("detail.incoming"), incoming), (tr("detail.outgoing"), outgoing)):
        if rows:
            page.heading(heading)
            page.rows(heading, rows)


def _describe_args(page: Page, details: Details) -> None:
    if details.args != {}:
        page.heading(tr("detail.args"))
    if details.args is None:
        page.note(tr("detail.source_changed"), "warning")
        return
    rows: list[_Row] = []
    for name, value in details.args.items():
        # Ascend ends each item of a list with a semicolon and CRLF.
        text = value.replace(";\r\n", "\n") if isinstance(value, str) else json_text(value)
        rows.append((tr(_ARG_NAMES[name]) if name in _ARG_NAMES else name, text, None))
    page.rows(tr("detail.args"), rows)


def describe_card(page: Page, card: Card) -> None:
    manifest, source = card.trace.manifest, card.indexed.source
    page.title(card.root.title(tr))
    page.note(str(source.path))
    if source.synthetic:
        page.note(tr("detail.synthetic"), "warning")
    page.heading(tr("detail.contents"))
    page.row(tr("info.span"), exact_time(manifest.last_ns - manifest.first_ns))
    for name in COUNTS:
        page.row(tr(f"info.{name}"), f"{getattr(manifest, name):,}")
    for phase, count in manifest.undrawn_phases.items():
        page.row(f"{tr('info.undrawn')}: ph {phase}", f"{count:,}")
    if notices := notice_lines(manifest, tr):
        page.heading(tr("detail.notices"))
        for line, is_quiet in notices:
            page.note(line, "quiet_text" if is_quiet else "warning")
    if manifest.file_info:
        page.heading(tr("detail.file_info"))
        rows: list[_Row] = [
            (key, " ".join(text.split()), None) for key, text in manifest.file_info.items()
        ]
        page.rows(tr("detail.file_info"), rows)

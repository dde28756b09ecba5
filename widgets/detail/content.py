"""What the panel says about a slice, a marker, and a rank's file."""

from collections.abc import Callable
from functools import partial

from lanescope.core.trace.launch import Launch
from lanescope.core.trace.model import Slice
from lanescope.core.trace.summary import notice_lines, rank_facts
from lanescope.core.trace.view.card import Card
from lanescope.core.trace.view.markers import Marker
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
_TENSOR_NAMES = {
    f"{side} {what}": f"detail.tensor.{side.lower()}_{what.lower().replace(' ', '_')}"
    for side in ("Input", "Output")
    for what in ("Shapes", "Data Types", "Formats")
}
_Row = tuple[str, str, Callable[[], object] | None]


def _link(selection: Selection, card: Card, caption: str, target: Slice) -> _Row:
    return caption, target.name or tr("detail.unnamed"), partial(selection.reveal, card, target.id)


def describe_slice(
    page: Page, selection: Selection, card: Card, chosen: Slice, origin_ns: int
) -> None:
    node = card.node_of(chosen.lane)
    page.title(chosen.name or tr("detail.unnamed"))
    page.note(next((each for each in node.merges if each.lane is chosen.lane), node).path(tr))
    page.heading(tr("detail.timing"))
    page.row(tr("detail.start"), exact_time(chosen.start_ns + node.shift - origin_ns))
    if not chosen.lane.holds_instants:
        page.row(tr("detail.duration"), exact_time(chosen.dur_ns))
        page.row(tr("detail.self_time"), exact_time(chosen.self_ns))
    page.row(tr("detail.raw_start"), f"{card.base_ns + chosen.start_ns} ns")
    if not chosen.lane.holds_instants:
        page.row(tr("detail.raw_end"), f"{card.base_ns + chosen.end_ns} ns")
    if chosen.cat:
        page.row(tr("detail.category"), chosen.cat)
    if chosen.parent is not None:
        page.row(*_link(selection, card, tr("detail.parent"), card.trace.slice(chosen.parent)))
    if details := selection.details:
        if details.launch:
            _describe_launch(page, selection, card, details.launch)
        _describe_tensors(page, details)
        _describe_flows(page, selection, card)
        _describe_args(page, details)


def _describe_launch(page: Page, selection: Selection, card: Card, launch: Launch) -> None:
    page.heading(tr("detail.launch"))
    for caption, launcher in (("detail.operator", launch.operator), ("detail.call", launch.call)):
        if launcher:
            page.row(*_link(selection, card, tr(caption), launcher))
    if launch.delay_ns is None:
        page.note(tr("detail.no_launch"))
    else:
        page.row(tr("detail.delay"), exact_time(launch.delay_ns))
        if launch.delay_ns < 0:
            page.note(tr("detail.negative_delay"))
    if launch.stack:
        page.row(tr("detail.python_stack"), "\n".join(launch.stack))


def _describe_tensors(page: Page, details: Details) -> None:
    kernel = details.kernel
    known = (details.args or {}) | (kernel.values if kernel else {})
    if kernel or known.keys() & _TENSOR_NAMES.keys():
        page.heading(tr("detail.tensors"))
        if kernel and kernel.problem:
            page.note(tr(kernel.problem), "warning")
            return
        for name, caption in _TENSOR_NAMES.items():
            page.row(tr(caption), (known.get(name) or "N/A").replace(";", "; "))


def _describe_flows(page: Page, selection: Selection, card: Card) -> None:
    for incoming, heading in ((True, tr("detail.incoming")), (False, tr("detail.outgoing"))):
        rows = [
            _link(selection, card, cat, end) if end else (cat, tr("detail.no_slice"), None)
            for cat, end in selection.flow_ends(incoming)
        ]
        if rows:
            page.heading(heading)
            page.rows(heading, rows)


def _describe_args(page: Page, details: Details) -> None:
    if details.args is None:
        page.heading(tr("detail.args"))
        page.note(tr("detail.source_changed"), "warning")
    from_table = details.kernel.values if details.kernel else {}
    for heading, values in (
        (tr("detail.args"), details.args),
        (tr("detail.kernel_row"), from_table),
    ):
        rows: list[_Row] = [
            (tr(_ARG_NAMES[name]) if name in _ARG_NAMES else name, _as_lines(value), None)
            for name, value in (values or {}).items()
            if name not in _TENSOR_NAMES
        ]
        if rows:
            page.heading(heading)
            page.rows(heading, rows)


def _as_lines(text: str) -> str:
    """Ascend parts a list's items with a semicolon and CRLF. An empty item keeps its place."""
    items = text.split(";\r\n")
    return "\n".join(item or "–" for item in items) if any(items) else "–" * (len(items) > 1)


def describe_marker(page: Page, marker: Marker, origin_ns: int) -> None:
    page.title(marker.name or tr("detail.unnamed"))
    page.note(tr("marker.edit_hint"))
    page.row(tr("detail.start"), exact_time(marker.start_ns - origin_ns))
    if marker.end_ns > marker.start_ns:
        page.row(tr("marker.length"), exact_time(marker.end_ns - marker.start_ns))


def describe_card(page: Page, card: Card) -> None:
    manifest, source = card.trace.manifest, card.indexed.source
    page.title(card.title_with_alias(tr))
    page.note(str(source.path))
    if source.synthetic:
        page.note(tr("detail.synthetic"), "warning")
    page.heading(tr("detail.contents"))
    for caption, value in rank_facts(card.indexed, tr):
        page.row(caption, value)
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

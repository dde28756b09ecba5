"""The upper part of Base Info, as a page whose text can be selected. All text is escaped here."""

import math
from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QTextOption
from PySide6.QtWidgets import QTextBrowser

from lanescope.core.operator import findings
from lanescope.core.operator.amounts import ABSENT, amount, signed
from lanescope.core.operator.comparing import difference
from lanescope.core.operator.model import Info, Number
from lanescope.core.operator.tables.info import FIELDS
from lanescope.core.tables.column import Unit
from lanescope.widgets.language import tr
from lanescope.widgets.operator.signs import sign_role
from lanescope.widgets.plain import shortened
from lanescope.widgets.theme import theme

_MOST_LINES, _LONGEST_LINE = 30, 600


class Side(NamedTuple):
    title: str
    info: Info | None
    notices: list[str]


class Summary(QTextBrowser):
    """It asks for the height of its text."""

    def __init__(self) -> None:
        super().__init__()
        self.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(8)
        self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        return QSize(340, math.ceil(self.document().size().height()))

    def describe(
        self, own: Side, baseline: Side | None, verdicts: list[str], hint: str, refusal: str
    ) -> None:
        faults = [refusal, *own.notices] if refusal else own.notices
        if baseline:
            faults = faults + [tr("base_info.of_baseline", text=line) for line in baseline.notices]
        parts = [_span(hint, "quiet_text"), _faults(faults), *_facts(own, baseline)]
        parts += _findings(own.info, verdicts)
        rows = "".join(f"<tr><td style='padding-bottom:6px'>{p}</td></tr>" for p in parts if p)
        self.setHtml(f"<table width='100%' cellspacing='0'>{rows}</table>")


def _span(text: str, role: str = "text", style: str = "") -> str:
    html = escape(shortened(text, _LONGEST_LINE)).replace("\n", "<br>")
    return html and f"<span style='color:{getattr(theme(), role)};{style}'>{html}</span>"


def _lines(lines: Sequence[str], role: str = "text") -> str:
    more = [tr("message.more", count=len(lines) - _MOST_LINES)] * (len(lines) > _MOST_LINES)
    return "<br>".join(_span(line, role) for line in (*lines[:_MOST_LINES], *more))


def _faults(lines: Sequence[str]) -> str:
    box = f"<table width='100%' cellspacing='0' cellpadding='5' bgcolor='{theme().error_ground}'>"
    return f"{box}<tr><td>{_lines(lines, 'error')}</td></tr></table>" if lines else ""


def _name(side: Side) -> str:
    return (side.info and side.info.name) or side.title


def _facts(own: Side, baseline: Side | None) -> Iterator[str]:
    yield _span(_name(own), style="font-weight:600")
    if baseline and _name(baseline) != _name(own):
        yield _span(tr("base_info.of_baseline", text=_name(baseline)), "quiet_text")
    if not own.info:
        yield _span(tr("base_info.absent"), "quiet_text")
    infos = [own.info, baseline.info] if baseline else [own.info]
    if own.info and baseline and baseline.info:
        change = findings.speed_up(own.info.duration_us, baseline.info.duration_us, tr)
        yield _span(change, "accent", "font-weight:600")
    values = {
        name: found
        for name in FIELDS
        if name != "name"
        and set(found := [info and getattr(info, name) for info in infos]) != {None}
    }
    rows = [_text_row(name, *values.pop(name)) for name in [*values] if FIELDS[name] == Unit.TEXT]
    if values and baseline:
        sides = "comparison", "baseline", "difference"
        rows.append(_row("", *(_span(tr(f"compare.{side}"), "quiet_text") for side in sides)))
    rows += [_number_row(name, found) for name, found in values.items()]
    if rows:
        yield f"<table width='100%' cellspacing='0' cellpadding='1'>{''.join(rows)}</table>"


def _row(name: str, *cells: str, span: int = 1) -> str:
    label = name and _span(tr(f"base_info.field.{name}"), "quiet_text")
    start = f"<td align='right' colspan='{span}' style='padding-left:6px'>"
    return f"<tr><td>{label}</td>{''.join(f'{start}{cell}</td>' for cell in cells)}</tr>"


def _text_row(name: str, own: str | None, *baseline: str | None) -> str:
    """Two chips' names do not fit side by side."""
    if not baseline:
        return _row(name, _span(own or ABSENT))
    if own == baseline[0]:
        return _row(name, _span(tr("base_info.both", text=own)), span=3)
    other = tr("base_info.of_baseline", text=baseline[0] or ABSENT)
    return _row(name, _lines([own or ABSENT, other]), span=3)


def _number_row(name: str, values: Sequence[Number]) -> str:
    if FIELDS[name] == Unit.ID:
        return _row(name, *(ABSENT if value is None else str(value) for value in values))
    cells = list(map(amount, values))
    if len(values) > 1:
        change = difference(*values)
        cells.append(_span(signed(change), sign_role(change)))
    return _row(name, *cells)


def _findings(info: Info | None, verdicts: list[str]) -> Iterator[str]:
    for title, lines, role in (
        (tr("base_info.verdict"), verdicts, "text"),
        (tr("base_info.advice"), findings.advice(info, tr) if info else [], "warning"),
        (tr("base_info.imbalance"), findings.imbalance(info, tr) if info else [], "text"),
    ):
        if lines:
            yield f"{_span(title, style='font-weight:600')}<br>{_lines(lines, role)}"

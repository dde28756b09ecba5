"""Writes the report's HTML. All text is escaped here."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from html import escape
from typing import NamedTuple

from lanescope.core.table_text import printable

# Whatever a file's text holds, a browser would neither run nor fetch anything.
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_STYLE = """
:root { color-scheme: only light; print-color-adjust: exact; }
body { max-width: 1080px; margin: 32px auto; padding: 0 20px; color: #1c2128; background: #fff;
  font: 14px/1.5 system-ui, "Noto Sans CJK SC", "Microsoft YaHei", "PingFang SC", sans-serif;
  overflow-wrap: anywhere; }
h1 { font-size: 24px; margin: 0 0 4px; }
h2 { font-size: 18px; margin: 32px 0 4px; break-after: avoid; }
h3 { display: flex; gap: 10px; align-items: baseline; font-size: 15px; margin: 0; }
h3 .quiet { flex: 1; font-weight: 400; }
p { margin: 4px 0; }
.quiet, figcaption, th { color: #626b77; }
.warning { color: #9a5b00; }
article { border-top: 1px solid #d3d7de; padding: 10px 0; break-inside: avoid; }
figure { margin: 8px 0; break-inside: avoid; }
figcaption { font-size: 12px; }
img { display: block; max-width: 100%; border: 1px solid #d3d7de; box-sizing: border-box; }
.shares { display: flex; gap: 1px; height: 22px; margin: 12px 0 6px; }
.legend { display: flex; flex-wrap: wrap; gap: 0 16px; margin-bottom: 12px; font-size: 13px; }
.legend i { display: inline-block; width: 10px; height: 10px; margin-right: 5px; }
.rows { overflow-x: auto; }
table { width: 100%; margin: 8px 0; border-collapse: collapse; font-size: 12px; }
th, td { padding: 3px 6px; border-bottom: 1px solid #e9ebef; text-align: left; }
th { border-color: #d3d7de; font-weight: 500; vertical-align: bottom; overflow-wrap: normal; }
td { white-space: pre-wrap; min-width: 5em; }
tr { break-inside: avoid; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
td.number { white-space: nowrap; min-width: 0; }
@media print { body { margin: 0; padding: 0; font-size: 12px; } table { font-size: 9px; }
  th, td { padding: 2px 3px; } .rows { overflow: visible; } }
"""


class Picture(NamedTuple):
    # `png` or `svg+xml`.
    kind: str
    content: bytes


class Share(NamedTuple):
    label: str
    percent: float
    colour: str


class Page:
    def __init__(self, title: str, language: str) -> None:
        self._head = (
            f'<!DOCTYPE html>\n<html lang="{language.replace("_", "-")}"><meta charset="utf-8">'
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            f"{_tag('title', title)}<style>{_STYLE}</style>"
        )
        self._parts = [_tag("h1", title)]

    @property
    def html(self) -> str:
        return "\n".join([self._head, *self._parts, "</html>\n"])

    def heading(self, text: str) -> None:
        self._parts.append(_tag("h2", text))

    def paragraph(self, text: str, style: str = "") -> None:
        """`style` is `quiet` or `warning`."""
        if text:
            self._parts.append(_tag("p", text, style))

    @contextmanager
    def article(self, title: str, note: str, amount: str) -> Iterator[None]:
        spans = _tag("span", title) + _tag("span", note, "quiet") + _tag("span", amount)
        self._parts.append(f"<article><h3>{spans}</h3>")
        yield
        self._parts.append("</article>")

    def picture(self, picture: Picture, description: str, is_captioned: bool = False) -> None:
        """As an image, so that nothing in a drawing can act on the page."""
        source = f"data:image/{picture.kind};base64,{b64encode(picture.content).decode()}"
        image = f'<img alt="{_text(description)}" src="{source}">'
        caption = _tag("figcaption", description) * is_captioned
        self._parts.append(f"<figure>{image}{caption}</figure>")

    def shares(self, shares: Sequence[Share]) -> None:
        """One bar, and its legend."""
        parts = (f'<i style="flex:{x.percent:.2f};background:{x.colour}"></i>' for x in shares)
        keys = (
            f'<span><i style="background:{x.colour}"></i>{_text(x.label)} {x.percent:.1f} %</span>'
            for x in shares
        )
        self._parts.append(f'<div class="shares">{"".join(parts)}</div>')
        self._parts.append(f'<div class="legend">{"".join(keys)}</div>')

    def table(
        self, headings: Sequence[str], is_number: Sequence[bool], rows: Iterable[Sequence[str]]
    ) -> None:
        def line(tag: str, cells: Sequence[str]) -> str:
            pairs = zip(cells, is_number, strict=True)
            return f"<tr>{''.join(_tag(tag, cell, 'number' * flag) for cell, flag in pairs)}</tr>"

        self._parts.append(f'<div class="rows"><table><thead>{line("th", headings)}</thead>')
        self._parts += [*(line("td", row) for row in rows), "</table></div>"]


def _tag(name: str, text: str, style: str = "") -> str:
    attribute = f' class="{style}"' * bool(style)
    return f"<{name}{attribute}>{_text(text)}</{name}>"


def _text(text: str) -> str:
    return escape(printable(text))

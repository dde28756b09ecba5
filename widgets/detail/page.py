"""Writes a page of names and values as HTML. All text is escaped here."""

from collections.abc import Callable
from html import escape

from lanescope.widgets.language import tr
from lanescope.widgets.plain import shortened
from lanescope.widgets.theme import theme

_FOLDED_LINES, _FOLDED_LENGTH, _FOLDED_ROWS = 4, 240, 40
# Laying out more would stall the window. Copying gives all of it.
_UNFOLDED_LENGTH, _UNFOLDED_ROWS = 20_000, 400
_STACKED_LENGTH = 48


class Page:
    def __init__(self, unfolded: set[str], unfold: Callable[[str], None]) -> None:
        self._unfolded, self._unfold = unfolded, unfold
        self._parts: list[str] = []
        self._lines: list[str] = []
        # A link's address is its place in this list.
        self.links: list[Callable[[], object]] = []

    @property
    def html(self) -> str:
        return f"<table width='100%' cellspacing='0' cellpadding='2'>{''.join(self._parts)}</table>"

    @property
    def text(self) -> str:
        """Everything, folded or not."""
        return "\n".join(self._lines)

    def title(self, text: str) -> None:
        self._lines.append(text)
        self._wide(
            f"<span style='font-weight:600; font-size:large'>{self._folded('', text)}</span>"
        )

    def heading(self, text: str) -> None:
        self._lines += ["", text]
        self._wide(f"<b>{escape(text)}</b>", "padding-top:14px")

    def note(self, text: str, role: str = "quiet_text") -> None:
        self._lines.append(text)
        self._wide(_coloured(escape(shortened(text, _UNFOLDED_LENGTH)), role))

    def row(self, name: str, value: str, go: Callable[[], object] | None = None) -> None:
        self._lines.append(f"{name}: {value}")
        label = _coloured(escape(name[:_FOLDED_LENGTH]), "quiet_text")
        shown = self._link(value[:_FOLDED_LENGTH], go) if go else self._folded(name, value)
        if len(value) > _STACKED_LENGTH or "\n" in value:
            self._wide(label)
            self._wide(shown, "padding-left:12px")
        else:
            self._parts.append(f"<tr><td width='40%'>{label}</td><td>{shown}</td></tr>")

    def rows(self, group: str, rows: list[tuple[str, str, Callable[[], object] | None]]) -> None:
        most = _UNFOLDED_ROWS if group in self._unfolded else _FOLDED_ROWS
        for row in rows[:most]:
            self.row(*row)
        self._lines += [f"{name}: {value}" for name, value, _ in rows[most:]]
        if len(rows) > most:
            self._wide(self._more(group))

    def _wide(self, html: str, style: str = "") -> None:
        self._parts.append(f"<tr><td colspan='2' style='{style}'>{html}</td></tr>")

    def _link(self, text: str, go: Callable[[], object]) -> str:
        self.links.append(go)
        style = f"color:{theme().accent}; text-decoration:none"
        return f"<a href='{len(self.links) - 1}' style='{style}'>{escape(text)}</a>"

    def _more(self, key: str) -> str:
        if key in self._unfolded:
            return _coloured(escape(tr("detail.copy_for_rest")), "quiet_text")
        return self._link(tr("detail.more"), lambda: self._unfold(key))

    def _folded(self, key: str, text: str) -> str:
        shown = text[:_UNFOLDED_LENGTH]
        if key not in self._unfolded:
            shown = "\n".join(shown[:_FOLDED_LENGTH].split("\n")[:_FOLDED_LINES])
        html = f"<span style='white-space:pre-wrap'>{escape(shown)}</span>".replace("\n", "<br>")
        return html if shown == text else f"{html}… {self._more(key)}"


def _coloured(html: str, role: str) -> str:
    return f"<span style='color:{getattr(theme(), role)}'>{html}</span>"

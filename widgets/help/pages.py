"""The manual's Markdown pages, as documents that look like the rest of the program."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtGui import (
    QFont,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
)

from lanescope.resources import FOLDER
from lanescope.widgets.theme import theme

# Beside the resources in a checkout, in a wheel and in a frozen build alike.
DOCS = FOLDER.parent / "docs"
# Any other page comes between these.
_FIRST = ("timeline", "system-view", "tables", "sql", "operators")
_LAST = ("collecting", "inputs", "command-line", "installing", "performance", "architecture")
_PICTURE = "\N{OBJECT REPLACEMENT CHARACTER}"
_Dialect = QTextDocument.MarkdownFeature


@dataclass(frozen=True)
class Page:
    path: Path
    text: str

    @property
    def title(self) -> str:
        return self.text.partition("\n")[0].lstrip("# ")


def read_pages() -> list[Page]:
    others = sorted({path.stem for path in DOCS.glob("*.md")} - {*_FIRST, *_LAST})
    paths = (DOCS / f"{name}.md" for name in (*_FIRST, *others, *_LAST))
    return [Page(path, path.read_text(encoding="utf-8")) for path in paths]


def _blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    block = document.begin()
    while block.isValid():
        yield block
        block = block.next()


def anchor_of(heading: str) -> str:
    """As GitHub makes it, so that one link serves both."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def typeset(page: Page, document: QTextDocument) -> None:
    document.setMarkdown(page.text, _Dialect.MarkdownDialectGitHub | _Dialect.MarkdownNoHTML)
    cursor = QTextCursor(document)
    cursor.beginEditBlock()
    for block in _blocks(document):
        _style_block(block)
    # Qt keeps the backslash that lets code in a table have a bar.
    while not (bar := document.find("\\|")).isNull():
        bar.insertText("|")
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            _style_table(frame)
    cursor.endEditBlock()


def _style_block(block: QTextBlock) -> None:
    cursor, look = QTextCursor(block), block.blockFormat()
    if look.headingLevel():
        look.setTopMargin(22 if block.position() else 0)
        look.setBottomMargin(8)
        anchor = QTextCharFormat()
        anchor.setAnchor(True)
        anchor.setAnchorNames([anchor_of(block.text())])
        anchor.setFontWeight(QFont.Weight.DemiBold)
        cursor.movePosition(cursor.MoveOperation.EndOfBlock, cursor.MoveMode.KeepAnchor)
        cursor.mergeCharFormat(anchor)
    elif look.hasProperty(look.Property.BlockCodeFence):
        look.setBackground(theme().colour("group"))
        look.setNonBreakableLines(False)
    cursor.setBlockFormat(look)
    if block.text() == _PICTURE:
        cursor.movePosition(cursor.MoveOperation.NextCharacter, cursor.MoveMode.KeepAnchor)
        picture = cursor.charFormat().toImageFormat()
        picture.setMaximumWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
        cursor.setCharFormat(picture)


def _style_table(table: QTextTable) -> None:
    look = table.format()
    look.setBorder(1)
    look.setBorderCollapse(True)
    look.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    look.setBorderBrush(theme().colour("border"))
    look.setCellPadding(5)
    look.setTopMargin(8)
    look.setBottomMargin(8)
    table.setFormat(look)

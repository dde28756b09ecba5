"""What the user puts on a row: a tag, a remark, or that it is hidden."""

import re
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from lanescope.core.training.run import Run
from lanescope.widgets.dialogs import FormDialog
from lanescope.widgets.icons import icon
from lanescope.widgets.language import tr
from lanescope.widgets.plain import plain_label
from lanescope.widgets.tables.model import Index
from lanescope.widgets.training.notes import Notes

# Keys of a run's notes, and the first two the ids of their columns too.
TAG, REMARK, HIDDEN = "tag", "remark", "hidden_in_lineage"
# From 1 on; 0 is no tag. Each has its own shape, so that none depends on its colour.
TAGS = {
    "star": "warning",
    "good": "rise",
    "bad": "error",
    "flag": "flow",
    "question": "accent",
    "heart": "flow",
    "bolt": "warning",
    "bookmark": "accent",
    "circle": "rise",
    "triangle": "quiet_text",
}
_REMARK = re.compile(r"[\w.\-]{0,128}")


class Marks(NamedTuple):
    tag: int
    remark: str
    is_hidden: bool

    @classmethod
    def of(cls, run: Run, notes: Notes) -> "Marks":
        tag = notes.get(run, TAG, 0)
        return cls(
            int(tag) if tag in range(len(TAGS) + 1) else 0,
            notes.get(run, REMARK, ""),
            notes.get(run, HIDDEN, False),
        )


def tag_title(tag: int) -> str:
    return tr(f"lineage.tags.{['none', *TAGS][tag]}")


def tag_icon(tag: int) -> QIcon:
    name = list(TAGS)[tag - 1]
    return icon(f"tag_{name}", TAGS[name]) if tag else QIcon()


class TagCell(QStyledItemDelegate):
    """The tag's icon, before its name."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        for tag in range(1, len(TAGS) + 1) if option.text else ():
            if tag_title(tag) == option.text:
                option.features |= QStyleOptionViewItem.ViewItemFeature.HasDecoration
                option.icon = tag_icon(tag)


def ask_remark(parent: QWidget, remark: str, given: Callable[[str], object]) -> None:
    dialog = FormDialog(parent, tr("lineage.column.remark"))
    field, rule = dialog.add_field(tr("lineage.column.remark"), remark), plain_label("quiet")
    rule.setText(tr("lineage.remark_rule"))
    rule.setWordWrap(True)
    dialog.form.addRow(rule)

    def check(text: str) -> None:
        is_valid = bool(_REMARK.fullmatch(text))
        dialog.buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(is_valid)
        rule.setObjectName("quiet" if is_valid else "warning")
        rule.style().polish(rule)

    field.textChanged.connect(check)
    dialog.ask(lambda: given(field.text()))

"""Draws a row's tag, and asks for its remark."""

import re
from collections.abc import Callable

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from lanescope.core.training.lineage.marks import TAGS, tag_title
from lanescope.widgets.dialogs import FormDialog
from lanescope.widgets.icons import icon
from lanescope.widgets.language import tr
from lanescope.widgets.plain import plain_label
from lanescope.widgets.tables.model import Index

# From tag 1 on. Each has its own shape, so that none depends on its colour.
_COLOURS = (
    *("warning", "rise", "error", "flow", "accent"),
    *("flow", "warning", "accent", "rise", "quiet_text"),
)
_REMARK = re.compile(r"[\w.\-]{0,128}")


def tag_icon(tag: int) -> QIcon:
    return icon(f"tag_{TAGS[tag]}", _COLOURS[tag - 1]) if tag else QIcon()


class TagCell(QStyledItemDelegate):
    """The tag's icon, before its name."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        for tag in range(1, len(TAGS)) if option.text else ():
            if tag_title(tag, tr) == option.text:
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

"""Asks for a tag's threshold."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QLineEdit, QWidget

from lanescope.core.training.curves.threshold import Threshold, ThresholdError, parse_threshold
from lanescope.widgets.dialogs import FormDialog
from lanescope.widgets.language import tr
from lanescope.widgets.plain import plain_label, shortened


def threshold_text(threshold: Threshold) -> str:
    joint = tr("threshold.and" if threshold.is_band else "threshold.or")
    return f" {joint} ".join(f"{sign} {_number(bound)}" for sign, bound in threshold.conditions)


def _number(bound: float) -> str:
    return repr(bound).removesuffix(".0")


class ThresholdDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        tag: str,
        current: Threshold,
        chosen_count: int,
        answered: Callable[[Threshold, bool], object],
    ) -> None:
        """`answered` also learns whether it is for all the chosen tags. An empty one deletes."""
        super().__init__(parent, tr("threshold.title"))
        self._tag, self._threshold = tag, current
        self.form.addRow(tr("threshold.tag"), plain_label("strong", shortened(tag, 60)))
        now = threshold_text(current) or tr("threshold.none")
        self.form.addRow(tr("threshold.current"), plain_label("", now))
        self.operators, self.fields = (QComboBox(), QComboBox()), (QLineEdit(), QLineEdit())
        self.joint = QComboBox()
        self.joint.addItems([tr("threshold.only"), tr("threshold.and"), tr("threshold.or")])
        labels = plain_label("", tr("threshold.condition")), self.joint
        for label, operator, field in zip(labels, self.operators, self.fields, strict=True):
            operator.addItem(tr("threshold.greater"), ">")
            operator.addItem(tr("threshold.less"), "<")
            row = QHBoxLayout()
            row.setSpacing(6)
            row.addWidget(operator)
            row.addWidget(field, 1)
            self.form.addRow(label, row)
        self.operators[1].setCurrentIndex(1)
        for index, (sign, bound) in enumerate(current.conditions):
            self.operators[index].setCurrentIndex("><".index(sign))
            self.fields[index].setText(_number(bound))
        self.for_all = QCheckBox(tr("threshold.for_all", count=f"{chosen_count:,}"))
        self.problem = plain_label("warning")
        self.problem.setWordWrap(True)
        self.problem.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.form.addRow(self.for_all)
        self.form.addRow(self.problem)
        if current.conditions:
            self.add_button(tr("threshold.delete"), self._ask_to_delete)
        if len(current.conditions) == 2:
            self.joint.setCurrentIndex(1 if current.is_band else 2)
        self.joint.currentIndexChanged.connect(self._show_second)
        self._show_second()
        self.ask(lambda: answered(self._threshold, self.for_all.isChecked()))
        self.fields[0].setFocus()
        self.fields[0].selectAll()

    def accept(self) -> None:
        rows = zip(self.operators, self.fields, strict=True)
        typed = [(sign.currentData(), field.text()) for sign, field in rows if field.isEnabled()]
        try:
            self._threshold = parse_threshold(typed, needs_both=self.joint.currentIndex() == 1)
        except ThresholdError as error:
            self.problem.setText(tr(str(error)))
        else:
            super().accept()

    def _show_second(self) -> None:
        for widget in (self.operators[1], self.fields[1]):
            widget.setEnabled(self.joint.currentIndex() > 0)
        for field in self.fields:
            field.setPlaceholderText(tr("threshold.number") * field.isEnabled())

    def _ask_to_delete(self) -> None:
        question = FormDialog(self, tr("threshold.delete"))
        key = "threshold.delete_all" if self.for_all.isChecked() else "threshold.delete_one"
        question.form.addRow(plain_label("", tr(key, tag=shortened(self._tag, 60))))
        question.ask(self._delete)

    def _delete(self) -> None:
        self._threshold = Threshold()
        super().accept()

"""Chooses the chip whose peaks a derived roofline stands under, and edits them."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QDialogButtonBox, QHBoxLayout, QToolButton, QWidget

from lanescope.core.roofline.chips import EDITS, PEAKS, Chip, chip_named, chips, is_peak
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.dialogs import FormDialog
from lanescope.widgets.language import tr
from lanescope.widgets.plain import paragraphs, plain_label
from lanescope.widgets.preferences import Preferences


class ChipBox(QWidget):
    # The user has chosen another chip, or its peaks were edited, here or in another box.
    changed = Signal()

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        self._soc: str | None = None
        # The user's choices, by what they were made for.
        self._chosen: dict[object, str] = {}
        self._subject: object = None
        self._announced: Chip | None = None
        self.box, self.edit_button = QComboBox(maxVisibleItems=25), QToolButton()
        self.box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(2)
        row.addWidget(self.box)
        row.addWidget(self.edit_button)
        self.box.activated.connect(self._choose)
        self.edit_button.clicked.connect(self._edit)
        preferences.changed.connect(self._announce)
        follow_appearance(self._refresh)

    @property
    def chip(self) -> Chip | None:
        """With the user's edits."""
        return self.chip_for(self._soc)

    def chip_for(self, soc: str | None) -> Chip | None:
        """The user's choice, else the chip that `soc` names."""
        return self.named(self._chosen.get(self._subject, soc))

    def named(self, soc: str | None) -> Chip | None:
        chip = chip_named(soc)
        return chip.edited(self._preferences.settings) if chip else None

    def offer(self, soc: str | None, subject: object = None) -> None:
        """Shows the chip that a file names, unless the user has chosen one. Emits nothing.

        A choice holds only for the `subject`, such as a path, and the `soc` that it was made for.
        """
        self._soc, self._subject = soc, (soc, subject)
        self._announced = self.chip
        self._refresh()

    def _choose(self, index: int) -> None:
        self._chosen[self._subject] = self.box.itemData(index)
        self._announce()

    def _announce(self) -> None:
        if self.chip != self._announced:
            self._announced = self.chip
            self._refresh()
            self.changed.emit()

    def _edit(self) -> None:
        if chip := self.chip:
            dialog = _PeaksDialog(self, chip)
            dialog.ask(lambda: self._keep(chip.name, dialog.edits()))

    def _keep(self, name: str, peaks: dict[str, float]) -> None:
        def change(content: dict[str, Any]) -> None:
            stored = content.get(EDITS)
            edits = {**(stored if isinstance(stored, dict) else {}), name: peaks}
            content[EDITS] = {key: each for key, each in edits.items() if each}

        self._preferences.update(change)

    def _refresh(self) -> None:
        chip = self.chip
        self.box.clear()
        self.box.setPlaceholderText(tr("chip.choose"))
        for name, listed in chips().items():
            self.box.addItem(listed.edited(self._preferences.settings).title(tr), name)
        self.box.setCurrentIndex(self.box.findData(chip.name) if chip else -1)
        self.box.setMinimumContentsLength(len(tr("chip.choose")))
        self.box.setToolTip(paragraphs(tr("chip.tip")))
        self.edit_button.setText(tr("chip.edit"))
        self.edit_button.setEnabled(chip is not None)


class _PeaksDialog(FormDialog):
    def __init__(self, parent: QWidget, chip: Chip) -> None:
        super().__init__(parent, tr("chip.peaks_of", name=chip.name))
        self._listed = chips()[chip.name]
        note = plain_label("quiet", tr("chip.peaks_note"))
        note.setWordWrap(True)
        self.form.addRow(note)
        self.fields = {
            name: self.add_field(tr(f"chip.{name}"), _written(getattr(chip, name)))
            for name in PEAKS
        }
        self._problem = plain_label("warning")
        self.form.addRow(self._problem)
        for name, field in self.fields.items():
            field.setPlaceholderText(_written(getattr(self._listed, name)) or tr("chip.unlisted"))
            field.textChanged.connect(self._check)
        self.add_button(tr("chip.reset"), self._reset)

    def edits(self) -> dict[str, float]:
        """The peaks that differ from the listed ones."""
        typed = {name: _peak(field.text()) for name, field in self.fields.items()}
        return {
            name: peak
            for name, peak in typed.items()
            if peak and _written(peak) != _written(getattr(self._listed, name))
        }

    def _reset(self) -> None:
        for name, field in self.fields.items():
            field.setText(_written(getattr(self._listed, name)))

    def _check(self) -> None:
        texts = [field.text().strip() for field in self.fields.values()]
        is_sound = all(_peak(text) for text in texts if text)
        self._problem.setText("" if is_sound else tr("chip.not_a_peak"))
        self.buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(is_sound)


def _written(peak: float | None) -> str:
    return "" if peak is None else f"{peak:.10g}"


def _peak(text: str) -> float | None:
    try:
        return float(text) if is_peak(float(text)) else None
    except ValueError:
        return None

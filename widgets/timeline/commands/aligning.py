"""Offsets and alignment."""

from functools import partial

from PySide6.QtCore import QRegularExpression
from PySide6.QtGui import QRegularExpressionValidator

from lanescope.core.trace.view import offsets
from lanescope.core.trace.view.camera import Camera
from lanescope.core.trace.view.card import Card
from lanescope.core.trace.view.offsets import Changes, Rule
from lanescope.core.trace.view.tree import CARD, PROCESS, HiddenNote, Node
from lanescope.widgets.actions import Action
from lanescope.widgets.dialogs import FormDialog
from lanescope.widgets.language import tr
from lanescope.widgets.plain import plain_label, shortened
from lanescope.widgets.timeline.commands.base import Commands
from lanescope.widgets.timeline.state import TimelineState


def _move(state: TimelineState, changes: Changes, rule: Rule | None = None) -> None:
    state.offsets.apply(changes, rule)
    state.retime()


class Aligning(Commands):
    def actions(self) -> list[Action]:
        def has_pair() -> bool:
            return self.has_slice() and self.state.base is not None

        def has_others() -> bool:
            return self.has_slice() and len(self.state.cards) > 1

        def has_offsets() -> bool:
            state = self.state
            is_moved = any(node.offset for node in offsets.movable(state.cards))
            return bool(state.base) or is_moved or state.offsets.rule is not offsets.as_saved

        return [
            Action("offset", self._ask_for_chosen, enabled=self._movable),
            Action("reset_offsets", self._reset, enabled=has_offsets),
            Action(
                "undo_offset", self._undo, ("Ctrl+Z",), enabled=lambda: self.state.offsets.undoable
            ),
            Action(
                "redo_offset",
                self._redo,
                ("Ctrl+Shift+Z",),
                enabled=lambda: self.state.offsets.redoable,
            ),
            Action("set_base", partial(self._set_base, True), enabled=self.has_slice),
            Action("clear_base", partial(self._set_base, False), enabled=lambda: self.state.base),
            Action("base_left", partial(self._to_base, False), ("L",), enabled=has_pair),
            Action("base_right", partial(self._to_base, True), ("R",), enabled=has_pair),
            Action("align_left", partial(self._align, False), enabled=has_others),
            Action("align_right", partial(self._align, True), enabled=has_others),
        ]

    def ask_offset(self, node: Node) -> None:
        state, dialog = self.state, FormDialog(self.view, tr("offset.title"))
        dialog.form.addRow(plain_label("strong", shortened(node.path(tr), 60)))
        field = dialog.add_field(tr("offset.field"), str(node.offset))
        field.setValidator(QRegularExpressionValidator(QRegularExpression(r"-?[0-9]{0,19}"), field))
        dialog.form.addRow(plain_label("quiet", tr("offset.note")))

        def fill_in_start() -> None:
            field.setText(str(offsets.offset_to_start(node, state.origin_ns)))
            field.setFocus()

        dialog.add_button(tr("offset.to_start"), fill_in_start)
        dialog.ask(lambda: _move(state, {node: int(field.text().rstrip("-") or 0)}))

    def _movable(self) -> Node | None:
        if len(self.board.checked) != 1 or isinstance(node := self.board.checked[0], HiddenNote):
            return None
        return node if CARD <= node.level <= PROCESS else node.process

    def _ask_for_chosen(self) -> None:
        if node := self._movable():
            self.ask_offset(node)

    def _reset(self) -> None:
        self.state.base = None
        _move(self.state, dict.fromkeys(offsets.movable(self.state.cards), 0), offsets.as_saved)
        self.state.steer(Camera.reset)

    def _undo(self) -> None:
        self.state.offsets.undo()
        self.state.retime()

    def _redo(self) -> None:
        self.state.offsets.redo()
        self.state.retime()

    def _set_base(self, to_selection: bool) -> None:
        card, chosen = self.selection.card, self.selection.slice
        self.state.base = (card, chosen) if to_selection and card and chosen else None
        self.state.view_changed.emit()

    def _to_base(self, at_end: bool) -> None:
        base, card, chosen = self.state.base, self.selection.card, self.selection.slice
        if base and card and chosen:
            _move(self.state, offsets.align_to_base(base, card, chosen, at_end))

    def _align(self, at_end: bool) -> None:
        state, card, chosen = self.state, self.selection.card, self.selection.slice
        if not card or not chosen:
            return

        def finish(outcome: tuple[Changes, list[Card]]) -> None:
            self.view.say_busy("")
            changes, lacking = outcome
            if state is self.state:
                _move(state, changes)
            if lacking:
                names = shortened(", ".join(each.root.title(tr) for each in lacking), 200)
                self.warn("offset.too_few", name=shortened(chosen.name, 60), cards=names)

        self.view.say_busy(tr("offset.calculating"))
        self.job.start(
            partial(offsets.align_namesakes, list(state.cards), card, chosen, at_end), finish
        )

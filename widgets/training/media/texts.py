"""Logged text, step by step. It is shown as it was written, never as markup."""

from collections.abc import Sequence

from PySide6.QtGui import QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QWidget

from lanescope.widgets.icon_button import IconButton
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import fill_column
from lanescope.widgets.plain import plain_label
from lanescope.widgets.training.media.page import MediaPanel
from lanescope.widgets.training.media.view import Choices, StepView

# Qt lays out a whole line at once, and makes an object for each.
_LONGEST_LINE, _MOST_LINES, _MOST_CHARACTERS = 4000, 5000, 200_000


class TextView(StepView[tuple[str, str, int]]):
    def __init__(self, choices: Choices) -> None:
        self.text, self.notice = QPlainTextEdit(readOnly=True), plain_label("notice")
        self.text.setFrameShape(QFrame.Shape.NoFrame)
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.notice.setWordWrap(True)
        self._shown: str | None = None
        content = fill_column(QWidget(), self.notice, self.text, stretched=(self.text,))
        super().__init__(choices, content)

    @staticmethod
    def decode(payload: str) -> tuple[str, str, int]:
        """The whole text, its beginning as it is shown, and how many characters that leaves out."""
        lines = payload[:_MOST_CHARACTERS].splitlines(keepends=True)[:_MOST_LINES]
        pieces = (
            "\n".join(line[at : at + _LONGEST_LINE] for at in range(0, len(line), _LONGEST_LINE))
            for line in lines
        )
        return payload, "".join(pieces), len(payload) - sum(map(len, lines))

    def present(self, loaded: tuple[str, str, int]) -> None:
        _, beginning, left_out = loaded
        if beginning != self._shown:
            self._shown = beginning
            self.text.setPlainText(beginning)
        self.text.setPlaceholderText(tr("texts.empty"))
        self.notice.setText(tr("texts.cut", count=f"{left_out:,}"))
        self.notice.setVisible(left_out > 0)

    def buttons(self, tag: str) -> Sequence[QWidget]:
        self.copy_button = IconButton("copy", "texts.copy")
        self.copy_button.clicked.connect(self._copy)
        return (self.copy_button,)

    def _copy(self) -> None:
        if self.loaded:
            QGuiApplication.clipboard().setText(self.loaded[0])


class TextsPanel(MediaPanel[TextView]):
    kind = "texts"
    per_page, columns = 4, 2

    def make_view(self, choices: Choices) -> TextView:
        return TextView(choices)

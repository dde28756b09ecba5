"""A card's content, or why it has none."""

from PySide6.QtWidgets import QStackedWidget, QWidget

from lanescope.core.errors import RefusedError
from lanescope.widgets.language import tr
from lanescope.widgets.plain import hint_label, shortened


class HintStack(QStackedWidget):
    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self.hint = hint_label(tr("table.working"))
        self.addWidget(self.hint)
        self.addWidget(content)

    def hasHeightForWidth(self) -> bool:
        """Else its wrapped text would make one row of cards higher than another."""
        return False

    def say(self, text: str) -> None:
        """With no text, the content shows."""
        self.hint.setText(text)
        self.setCurrentIndex(0 if text else 1)


def refusal_text(refusal: RefusedError) -> str:
    """A card has no room for the whole path."""
    return "\n".join(filter(None, (shortened(refusal.path.name, 70), refusal.cause(tr))))

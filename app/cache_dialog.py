"""Shows how much disk the indexes use, sets their limit and clears them."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QFormLayout, QHBoxLayout, QPushButton, QSpinBox, QWidget

from lanescope.core.folders import cache_folder
from lanescope.core.trace import cache
from lanescope.core.units import byte_size
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.plain import plain_label


class CacheDialog(QDialog):
    limit_chosen = Signal(int)

    def __init__(self, limit_gb: int, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("cache.title"))
        self._job = Job(self)
        self.used, about = plain_label(), plain_label("quiet", tr("cache.about"))
        about.setWordWrap(True)
        self.limit = QSpinBox(minimum=1, maximum=1_000_000, suffix=" GB")
        self.limit.setKeyboardTracking(False)
        self.limit.setValue(min(limit_gb, self.limit.maximum()))
        self.limit.valueChanged.connect(self.limit_chosen)
        self.clear_button, done = QPushButton(tr("cache.clear")), QPushButton(tr("cache.done"))
        self.clear_button.clicked.connect(lambda: self._measure(clear=True))
        done.clicked.connect(self.accept)
        done.setDefault(True)
        buttons = QHBoxLayout()
        buttons.addWidget(self.clear_button)
        buttons.addStretch()
        buttons.addWidget(done)
        form = QFormLayout(self, verticalSpacing=10)
        form.addRow(about)
        form.addRow(tr("cache.folder"), plain_label(text=str(cache_folder())))
        form.addRow(tr("cache.used"), self.used)
        form.addRow(tr("cache.limit"), self.limit)
        form.addRow(buttons)
        self._measure(clear=False)

    def _measure(self, clear: bool) -> None:
        def size() -> str:
            if clear:
                cache.trim(0)
            return byte_size(sum(entry.size for entry in cache.usage()))

        self._job.start(size, self.used.setText)

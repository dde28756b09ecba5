"""The scalars of one run: a chart for each tag, or all in one."""

from collections.abc import Mapping

from PySide6.QtWidgets import QCheckBox, QWidget

from lanescope.core.training.curves.colours import Colours
from lanescope.core.training.curves.threshold import Threshold, stored_threshold
from lanescope.core.training.model import Scalars
from lanescope.core.training.run import Run
from lanescope.widgets.language import tr
from lanescope.widgets.plain import paragraphs
from lanescope.widgets.training.panel import RunPanel
from lanescope.widgets.training.scalars.board import Board
from lanescope.widgets.training.scalars.card import Content
from lanescope.widgets.training.scalars.drawing import Style
from lanescope.widgets.training.scalars.threshold_dialog import ThresholdDialog
from lanescope.widgets.training.tag_list import TagList

_Prepared = tuple[Run, Mapping[str, Scalars]]
_THRESHOLDS = "thresholds"
# The name of the card that overlays the tags. No decoded tag holds a lone surrogate.
SYNTHESIS = "\ud800"
MOST_OVERLAID = 100


class ScalarsPanel(RunPanel[_Prepared]):
    no_data = "curves.no_scalars"
    _run: Run | None = None

    def prepare(self, run: Run) -> _Prepared | None:
        scalars = run.logged.scalars
        return (run, scalars) if scalars else None

    def build(self) -> QWidget:
        self.tags, self.synthesis, self._colours = TagList(), QCheckBox(), Colours()
        self.board = Board(self.tags, self._content_of, self._source_of, self.synthesis)
        self.tags.changed.connect(self._show_chosen)
        self.synthesis.toggled.connect(self._show_chosen)
        self.board.threshold_wanted.connect(self._ask_threshold)
        self.state.notes.changed.connect(self.board.fill_cards)
        return self.board

    def present(self, prepared: _Prepared) -> None:
        if prepared[0] is not self._run:
            self.board.start_afresh()
        self._run, self._scalars = prepared
        self.synthesis.setText(tr("curves.synthesis"))
        self.synthesis.setToolTip(paragraphs(tr("curves.synthesis_tip")))
        self.tags.show_names(list(self._scalars))
        self._show_chosen()

    def _show_chosen(self) -> None:
        chosen, is_overlaid = self.tags.chosen, self.synthesis.isChecked()
        self._colours.choose(chosen[:MOST_OVERLAID] if is_overlaid else [])
        self.tags.set_colours(Style(self._colours.chosen).swatch)
        self.board.show_names([SYNTHESIS] if chosen and is_overlaid else chosen)

    def _content_of(self, name: str) -> Content:
        if name != SYNTHESIS:
            style = Style(threshold=self._threshold_of(name))
            return Content(name, {name: self._scalars[name]}, style, can_have_threshold=True)
        colours, count = self._colours.chosen, len(self.tags.chosen)
        key = "curves.synthesis_cut" if count > len(colours) else "curves.synthesis"
        title = tr(key, shown=len(colours), count=f"{count:,}")
        series = {tag: self._scalars[tag] for tag in colours}
        return Content(title, series, Style(colours, has_own_scales=True))

    def _source_of(self, _: str, tag: str) -> tuple[str, str]:
        assert self._run
        return self._run.source.name, tag

    def _stored(self, run: Run) -> Mapping[str, object]:
        stored = self.state.notes.get(run, _THRESHOLDS)
        return stored if isinstance(stored, dict) else {}

    def _threshold_of(self, tag: str) -> Threshold:
        assert self._run
        return stored_threshold(self._stored(self._run).get(tag)) or Threshold()

    def _ask_threshold(self, tag: str) -> None:
        run, chosen = self._run, self.tags.chosen

        def store(threshold: Threshold, is_for_all: bool) -> None:
            assert run
            tags = chosen if is_for_all else [tag]
            merged = {**self._stored(run), **{each: list(threshold) for each in tags}}
            kept = {name: bounds for name, bounds in merged.items() if bounds != [None, None]}
            self.state.notes.set(run, _THRESHOLDS, kept or None)

        ThresholdDialog(self, tag, self._threshold_of(tag), len(chosen), store)

"""A panel that is of one device of one rank, and of the selected time range."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from lanescope.core.trace.discovery import RankSource
from lanescope.core.trace.view.area import Area
from lanescope.widgets.analysis.rank_box import RankBox
from lanescope.widgets.analysis.survey import Survey, survey_of
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.panel import Panel, Wiring
from lanescope.widgets.plain import paragraphs
from lanescope.widgets.timeline.state import TimelineState


class ScopedPanel(Panel):
    """A subclass makes the three controls, and places them in its content."""

    follows_area = True

    def __init__(
        self, content: QWidget, ranks: RankBox, devices: QComboBox, in_range: QCheckBox
    ) -> None:
        super().__init__(content)
        self.ranks, self.devices, self.in_range = ranks, devices, in_range
        self.survey: Survey | None = None
        self.device: str | None = None
        self._followed_box: Area | None = None
        self._surveying = Job(self)
        devices.hide()
        in_range.setChecked(True)
        ranks.activated.connect(self.choose_rank)
        devices.activated.connect(self._choose_device)
        in_range.toggled.connect(self.compute)

    def show_hint(self, text: str) -> None:
        """In place of everything."""
        raise NotImplementedError

    def take_survey(self, survey: Survey) -> None:
        raise NotImplementedError

    def compute(self) -> None:
        """The range may have changed."""
        raise NotImplementedError

    def wiring(self, state: TimelineState) -> Wiring:
        cards = [(signal, self.take_cards) for signal in (state.cards_added, state.renamed)]
        return [*cards, (state.selection.area_changed, self._follow_area)]

    def set_state(self, state: TimelineState | None) -> None:
        self.ranks.chosen = self.device = self._followed_box = None
        super().set_state(state)

    def refresh(self) -> None:
        self.in_range.setText(tr("system_view.in_range"))
        self.in_range.setToolTip(paragraphs(tr("system_view.in_range_tip")))
        self._surveying.cancel()
        self.survey = None
        self.show_hint(tr("table.working"))
        if self.waits_for_sight():
            return
        if card := self.ranks.offer(self.state):
            self._surveying.start(partial(survey_of, card, self.device), self._take)
        else:
            self.show_hint(tr("system_view.not_loaded"))

    def choose_rank(self) -> None:
        """Loads the rank that the box has, if need be."""
        if self.state and self.ranks.chosen:
            self.state.load([self.ranks.chosen])
        self.refresh()

    def turn_to(self, source: RankSource) -> None:
        self.ranks.chosen = source
        if not self.survey or self.survey.card.indexed.source != source:
            self.choose_rank()

    def follow_rank(self) -> None:
        """As when it is chosen in the Explorer. A slice of another rank leaves the table be."""
        selection = self.state.selection if self.state else None
        if selection and selection.card and not selection.slice:
            self.turn_to(selection.card.indexed.source)

    def area(self) -> Area | None:
        selection = self.state.selection if self.state else None
        area = (selection.box or selection.analysis) if selection else None
        self.in_range.setVisible(area is not None)
        return area if self.in_range.isChecked() else None

    def take_cards(self) -> None:
        if not self.survey or self.ranks.offer(self.state) not in self.survey.card.siblings:
            self.refresh()

    def _follow_area(self) -> None:
        """A box within one rank is a question about that rank."""
        box = self.state.selection.box if self.state else None
        sources = {node.card.indexed.source for node in box.lanes} if box else set()
        is_new, self._followed_box = box is not self._followed_box, box
        if is_new and len(sources) == 1:
            self.turn_to(sources.pop())
        self.compute()

    def _choose_device(self) -> None:
        self.device = self.devices.currentData()
        self.refresh()

    def _take(self, survey: Survey) -> None:
        self.survey, self.device = survey, survey.subject.device
        self.devices.clear()
        for device in survey.devices:
            self.devices.addItem(tr("system_view.device", number=device), device)
        self.devices.setCurrentIndex(self.devices.findData(self.device))
        self.devices.setVisible(bool(survey.devices))
        self.take_survey(survey)

"""The Findings dock: why the job is slow, with the largest cause first."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtWidgets import QFrame, QPushButton, QScrollArea, QToolButton, QVBoxLayout, QWidget

from lanescope.core.analysis.registry import registered
from lanescope.core.findings.diagnosis import Diagnosis
from lanescope.core.findings.kinds import DETAILS, Kind
from lanescope.core.findings.ranking import Finding
from lanescope.core.findings.wording import lack_of, scope_of, words_for
from lanescope.core.tables.table import Link
from lanescope.widgets.analysis.linking import follow
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.findings.card import FindingCard
from lanescope.widgets.findings.state import FindingsState, findings_state
from lanescope.widgets.icons import icon
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import Bar, fill_column
from lanescope.widgets.panel import Panel, Wiring
from lanescope.widgets.plain import ElidedLabel, hint_label
from lanescope.widgets.preferences import Preferences
from lanescope.widgets.timeline.state import TimelineState

_MOST_NOTICES = 8
# In a dock this high the first finding starts open. In a lower one it would hide the others.
_ROOMY = 400


class FindingsPanel(Panel):
    def __init__(self, _: Preferences) -> None:
        content = QWidget()
        super().__init__(content)
        self.cards: list[FindingCard] = []
        self.scope, self.notice = ElidedLabel("quiet"), ElidedLabel("warning")
        self.notice.setIndent(6)
        self.hint, self.report = hint_label(), QToolButton()
        self.resume, self.minor = QPushButton(), QPushButton()
        for button in (self.resume, self.minor):
            button.setObjectName("link")
        self.resume.clicked.connect(self._resume)
        self.minor.clicked.connect(self._toggle_minor)
        self.report.clicked.connect(partial(self._ask_for, "save_report"))
        page = QWidget()
        page.setObjectName("findings")
        self._list = QVBoxLayout(page)
        self._list.setSpacing(0)
        self._list.setContentsMargins(0, 0, 0, 0)
        self._list.addWidget(self.hint, 1000)
        self._list.addWidget(self.minor)
        self._list.addStretch(1)
        self.area = QScrollArea(widgetResizable=True)
        self.area.setFrameShape(QFrame.Shape.NoFrame)
        self.area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.area.setWidget(page)
        self._bar, self._notices = Bar(self.scope, self.report), Bar(self.notice)
        parts = self._bar, self._notices, self.resume, self.area
        fill_column(content, *parts, stretched=(self.area,))
        self._shown: Diagnosis | None = None
        self._chosen: tuple[Kind, object] | None = None
        self._has_chosen = self._shows_minor = False
        follow_appearance(self._restyle)

    def sizeHint(self) -> QSize:
        return QSize(320, 330)

    def wiring(self, state: TimelineState) -> Wiring:
        return [(state.cards_added, self.refresh), (findings_state(state).changed, self.refresh)]

    def set_state(self, state: TimelineState | None) -> None:
        if state is not self.state:
            self._chosen, self._has_chosen, self._shows_minor = None, False, False
        super().set_state(state)

    def refresh(self) -> None:
        findings = self._findings
        if findings and not self.waits_for_sight():
            findings.request()
        diagnosis = findings.diagnosis if findings else None
        if diagnosis is not self._shown:
            self._list_findings(diagnosis)
        self._show_progress(findings, diagnosis)

    @property
    def _findings(self) -> FindingsState | None:
        return findings_state(self.state) if self.state else None

    def _restyle(self) -> None:
        self.report.setIcon(icon("export"))
        self.report.setToolTip(tr("action.save_report"))
        self.resume.setText(tr("findings.stopped"))
        self._list_findings(self._shown)
        self.refresh()

    def _show_progress(self, findings: FindingsState | None, diagnosis: Diagnosis | None) -> None:
        is_examined = bool(diagnosis and diagnosis.window_ns)
        scope = scope_of(diagnosis, tr) if diagnosis else ""
        if findings and (fraction := findings.clusters.fraction) is not None:
            scope = tr("findings.comparing", percent=int(100 * fraction))
        elif findings and findings.is_examining:
            scope = tr("findings.examining")
        self.scope.setText(scope)
        self.scope.tip = tr("findings.meaning")
        self._bar.setVisible(is_examined)
        self.resume.setVisible(bool(findings and findings.clusters.is_stopped))
        notices = diagnosis.notices(tr) if diagnosis else []
        self._notices.setVisible(bool(notices))
        if notices:
            self.notice.setText(notices[0] + f" (+{len(notices) - 1})" * (len(notices) > 1))
            self.notice.tip = " ".join(notices[1:_MOST_NOTICES])
        if diagnosis and diagnosis.examinations:
            self.hint.setText(tr("findings.nothing"))
        elif findings and diagnosis and not findings.is_examining:
            self.hint.setText(lack_of(diagnosis, tr))
        else:
            self.hint.setText(tr("findings.examining" if findings else "findings.empty"))
        self.hint.setVisible(all(card.finding.is_minor for card in self.cards))
        self._list.setStretchFactor(self.hint, 0 if self.cards else 1000)

    def _list_findings(self, diagnosis: Diagnosis | None) -> None:
        for card in self.cards:
            card.hide()
            self._list.removeWidget(card)
            card.deleteLater()
        self._shown, self.cards = diagnosis, []
        for finding in diagnosis.findings if diagnosis else ():
            assert diagnosis
            words, percent = words_for(finding, diagnosis, tr), diagnosis.percent(finding)
            card = FindingCard(finding, words, percent, _detail_text(finding, diagnosis))
            card.chosen.connect(partial(self._choose, card))
            card.detail_wanted.connect(partial(self._show_detail, finding))
            end = self._list.count() - 1 if finding.is_minor else self._list.indexOf(self.minor)
            self._list.insertWidget(end, card)
            self.cards.append(card)
        order: list[QWidget] = [card for card in self.cards if not card.finding.is_minor]
        order += [self.minor, *self.cards[len(order) :]]
        stops = [x for each in order for x in (each, *each.findChildren(QPushButton))]
        for first, second in pairwise([self.report, *stops]):
            QWidget.setTabOrder(first, second)
        self._arrange()

    def _arrange(self) -> None:
        keys = [_key(card.finding) for card in self.cards]
        opens_first = not self._has_chosen and self.height() >= _ROOMY
        for place, (card, key) in enumerate(zip(self.cards, keys, strict=True)):
            card.set_open(key == self._chosen or (opens_first and not place))
            card.setVisible(self._shows_minor or not card.finding.is_minor)
        count = sum(card.finding.is_minor for card in self.cards)
        self.minor.setText(tr("findings.minor", count=count))
        self.minor.setIcon(icon("down" if self._shows_minor else "right", "quiet_text"))
        self.minor.setVisible(count > 0)

    def _resume(self) -> None:
        if self._findings:
            self._findings.clusters.resume()

    def _toggle_minor(self) -> None:
        self._shows_minor = not self._shows_minor
        self._arrange()

    def _choose(self, card: FindingCard) -> None:
        """A second click folds it again. Its place is shown with what lies around it."""
        place, is_again = card.finding.place, self._chosen == _key(card.finding)
        self._chosen, self._has_chosen = None if is_again else _key(card.finding), True
        if place.span:
            start, end = place.span
            place = place._replace(span=(start - (end - start) // 3, end + (end - start) // 3))
        self._arrange()
        QTimer.singleShot(0, self, self._scroll_to_open)
        if findings := self._findings:
            findings.clusters.reveal(place)
            rank, lane = (
                findings.clusters.card_of(place.source, place.device),
                card.finding.facts.get("lane"),
            )
            if rank and isinstance(lane, int):
                follow(findings.timeline, Link(rank.trace, lane=lane))

    def _scroll_to_open(self) -> None:
        for card in self.cards:
            if card.is_open:
                self.area.ensureVisible(0, card.geometry().bottom(), 0, 0)
                self.area.ensureVisible(0, card.y(), 0, 0)

    def _show_detail(self, finding: Finding) -> None:
        if self.state:
            self.state.command_wanted.emit(DETAILS[finding.kind], finding.place)

    def _ask_for(self, command: str) -> None:
        if self.state:
            self.state.command_wanted.emit(command, None)


def _key(finding: Finding) -> tuple[Kind, object]:
    """What stays the same while more ranks are examined."""
    return finding.kind, finding.ranks if "cause" in finding.facts else None


def _detail_text(finding: Finding, diagnosis: Diagnosis) -> str:
    if not (detail := DETAILS.get(finding.kind)):
        return ""
    if analysis := registered().get(detail):
        name = analysis.text("title", diagnosis.examinations[0].platform, tr)
    elif detail.startswith("show_"):
        name = tr(f"dock.{detail.removeprefix('show_')}")
    else:
        return tr(f"action.{detail}")
    return tr("findings.open", name=name)

"""A summary of each part of a profile, beside the advice."""

from html import escape
from itertools import groupby

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTextBrowser

from lanescope.core.training.profiler.advice import Advice, advice_for
from lanescope.core.training.profiler.profile import Profile
from lanescope.widgets.language import tr
from lanescope.widgets.preferences import Preferences
from lanescope.widgets.theme import theme
from lanescope.widgets.training.profiler.parts import Link, Section, Tile
from lanescope.widgets.training.profiler.queues import FlowTile
from lanescope.widgets.training.profiler.shares import Pie, shares_of
from lanescope.widgets.training.profiler.steps import StepTile
from lanescope.widgets.training.profiler.timeline import TimelineTile

_TOP_TYPES = 5
_HEIGHTS = 3, 2, 3


def _rich(advice: list[Advice]) -> str:
    parts = []
    for heading, lines in groupby(advice, lambda each: each.heading(tr)):
        parts.append(f"<p style='margin:0 0 4px 0'><b>{escape(heading)}</b></p>")
        for line in lines:
            colour = theme().warning if line.is_warning else theme().text
            parts.append(f"<p style='margin:0 0 6px 0; color:{colour}'>{escape(line.text(tr))}</p>")
        parts.append("<p style='margin:0; font-size:6px'>&nbsp;</p>")
    return "".join(parts)


class Overview(Section[list[Advice]]):
    # The key of a section.
    section_wanted = Signal(str)

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.links = {key: Link() for key in ("steps", "queues", "operators")}
        for key, link in self.links.items():
            link.clicked.connect(lambda _=False, key=key: self.section_wanted.emit(key))
        self.steps = StepTile(controls=[self.links["steps"]])
        self.flow = FlowTile([self.links["queues"]])
        self.pie, self.advice = Pie(has_legend_beside=True), QTextBrowser()
        self.operators = Tile(
            self.pie, export=self.pie.export, name="top-types", controls=[self.links["operators"]]
        )
        self.timeline, self._advice_tile = TimelineTile(preferences), Tile(self.advice)
        self.advice.document().setDocumentMargin(6)
        self.grid.addWidget(self.steps, 0, 0, 1, 2)
        self.grid.addWidget(self.flow, 1, 0, 1, 2)
        self.grid.addWidget(self.operators, 2, 0)
        self.grid.addWidget(self.timeline, 2, 1)
        self.grid.addWidget(self._advice_tile, 0, 2, 3, 1)
        for column, (least, stretch) in enumerate(((420, 5), (250, 3), (220, 3))):
            self.grid.setColumnMinimumWidth(column, least)
            self.grid.setColumnStretch(column, stretch)

    @staticmethod
    def prepare(profile: Profile) -> list[Advice]:
        profile.read_all()
        return list(advice_for(profile))

    def present(self, profile: Profile, prepared: list[Advice]) -> None:
        for link in self.links.values():
            link.setText(tr("profiler.details"))
        self.steps.show_step(profile)
        self.flow.show_flow(profile)
        self.timeline.show_profile(profile)
        for row, (height, part) in enumerate(zip(_HEIGHTS, profile.read_all(), strict=False)):
            self.grid.setRowStretch(row, height if part.content else 1)
        self.advice.setHtml(_rich(prepared))
        self._advice_tile.describe(tr("profiler.advice_title"), faults=profile.pipeline.faults)
        title, lack = tr("profiler.top_types"), tr("profiler.no_operators")
        if processors := profile.operators.content:
            self.pie.show_shares(shares_of(processors[0], _TOP_TYPES))
            title, lack = f"{title} · {tr(f'profiler.processor.{processors[0].key}')}", ""
        tips = [tr("profiler.tip.operators")]
        self.operators.describe(title, tips, lack, profile.operators.faults)

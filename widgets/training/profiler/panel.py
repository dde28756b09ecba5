"""The profiler's page: one device of a run, in sections."""

from typing import Any, NamedTuple

from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from lanescope.core.training.profiler.profile import Profile, profiles_of
from lanescope.core.training.run import Run
from lanescope.widgets.language import current_language, tr
from lanescope.widgets.layouts import Bar, fill_column
from lanescope.widgets.plain import ElidedLabel, hint_label, tooltip
from lanescope.widgets.theme import theme
from lanescope.widgets.training.panel import RunPanel
from lanescope.widgets.training.profiler.operators import OperatorsSection
from lanescope.widgets.training.profiler.overview import Overview
from lanescope.widgets.training.profiler.parts import Choice, Section
from lanescope.widgets.training.profiler.pipeline import PipelineSection
from lanescope.widgets.training.profiler.queues import QueuesSection
from lanescope.widgets.training.profiler.steps import StepsSection

_SECTIONS: dict[str, Any] = {
    "overview": Overview,
    "steps": StepsSection,
    "operators": OperatorsSection,
    "queues": QueuesSection,
    "pipeline": PipelineSection,
}


class _Prepared(NamedTuple):
    profiles: dict[str, Profile]
    profile: Profile
    version: str
    section: str
    content: object


def _key_of(profile: Profile) -> str:
    return f"{profile.folder.name}/{profile.device}"


class ProfilerPanel(RunPanel[_Prepared]):
    no_data, shows_logs = "profiler.no_profile", False
    # What the user has chosen, for the work off the UI thread.
    _section, _device = "overview", ""

    def prepare(self, run: Run) -> _Prepared | None:
        profiles = {_key_of(each): each for each in profiles_of(run)}
        if not profiles:
            return None
        profile, section = profiles.get(self._device, next(iter(profiles.values()))), self._section
        content = _SECTIONS[section].prepare(profile)
        return _Prepared(profiles, profile, profile.version, section, content)

    def build(self) -> QWidget:
        # Each is made when it is first chosen.
        self.sections: dict[str, Section[Any]] = {}
        self._presented: dict[str, object] = {}
        self.tabs, self.devices = QTabBar(drawBase=False, expanding=False), Choice()
        for _ in _SECTIONS:
            self.tabs.addTab("")
        self.version, self._working = ElidedLabel("quiet"), hint_label()
        self._stack = QStackedWidget()
        self._stack.addWidget(self._working)
        self.tabs.currentChanged.connect(self._choose)
        self.devices.activated.connect(self._choose)
        bar = Bar(self.tabs, self.version, self.devices)
        return fill_column(QWidget(), bar, self._stack, stretched=(self._stack,))

    def present(self, prepared: _Prepared) -> None:
        self._show_choices(prepared)
        key = prepared.section
        if key not in self.sections:
            self.sections[key] = self._make(key)
            self._stack.addWidget(self.sections[key])
        self._stack.setCurrentWidget(self.sections[key])
        # A log that grows beside an unchanged profile must not cost the user's zoom or selection.
        looks = prepared.profile, current_language(), theme()
        if self._presented.get(key) != looks:
            self._presented[key] = looks
            self.sections[key].present(prepared.profile, prepared.content)

    def _make(self, key: str) -> Section[Any]:
        if key != "overview":
            return _SECTIONS[key]()
        overview = Overview(self.preferences)
        overview.timeline.timeline_wanted.connect(self.state.timeline_wanted)
        overview.section_wanted.connect(self._show_section)
        return overview

    def _show_section(self, key: str) -> None:
        self.tabs.setCurrentIndex(list(_SECTIONS).index(key))

    def _show_choices(self, prepared: _Prepared) -> None:
        for index, key in enumerate(_SECTIONS):
            self.tabs.setTabText(index, tr(f"profiler.section.{key}"))
        self._working.setText(tr("table.working"))
        self.version.setText(prepared.version and f"MindSpore {prepared.version}")
        has_several = len({each.folder for each in prepared.profiles.values()}) > 1
        self.devices.offer(
            {
                key: f"{each.folder.name} · " * has_several + tr("profiler.device", id=each.device)
                for key, each in prepared.profiles.items()
            }
        )
        self.devices.setCurrentIndex(self.devices.findData(_key_of(prepared.profile)))
        self.devices.setToolTip(tooltip(str(prepared.profile.folder)))

    def _choose(self) -> None:
        self._section = list(_SECTIONS)[self.tabs.currentIndex()]
        self._device = self.devices.currentData()
        self._stack.setCurrentWidget(self._working)
        self.refresh()

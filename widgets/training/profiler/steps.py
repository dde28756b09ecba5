"""The step trace: the average step or a chosen one, and each phase over the steps."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSpinBox, QWidget

from lanescope.core.tables.charts import Curves
from lanescope.core.tables.column import Unit
from lanescope.core.training.profiler.profile import Profile
from lanescope.core.training.profiler.steps import Step, StepTrace
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import fill_column
from lanescope.widgets.plain import ElidedLabel
from lanescope.widgets.training.profiler.lines import LinesTile, curves_of
from lanescope.widgets.training.profiler.parts import GAP, Figures, Section, Tile, milliseconds
from lanescope.widgets.training.profiler.step_diagram import StepDiagram

_MOST_PHASES, _LARGEST_STEP = 3, 2**31 - 1


class StepTile(Tile):
    def __init__(self, *above: QWidget, controls: Sequence[QWidget]) -> None:
        self.figures, self.diagram = Figures(), StepDiagram()
        rows = self.figures, *above, self.diagram
        super().__init__(*rows, export=self.diagram.export, name="step-trace", controls=controls)

    def show_step(self, profile: Profile, step: Step | None = None) -> None:
        """Without a step, the average."""
        trace, faults = profile.steps.content, profile.steps.faults
        title = tr("profiler.section.steps")
        tips = [tr(f"profiler.tip.{key}") for key in ("steps", "gap", "fp_and_bp", "tail")]
        if not trace:
            self.describe(title, tips, tr("profiler.no_steps"), faults)
            return
        step = step or trace.average
        figures = {
            tr("profiler.total"): milliseconds(step.total),
            **{
                tr(f"profiler.phase.{key}"): f"{milliseconds(time)} · {step.share(key):.2f}%"
                for key, time in step.phases.items()
            },
            tr("profiler.step_count"): f"{len(trace.steps):,}",
        }
        self.figures.show_figures(figures)
        self.diagram.show_step(step)
        self.describe(f"{title} · {_name_of(step, trace)}", tips, faults=faults)


def _name_of(step: Step, trace: StepTrace) -> str:
    if step.number is None and len(trace.steps) > 1:
        return tr(
            "profiler.average_of", first=trace.measured[0].number, last=trace.steps[-1].number
        )
    return tr("profiler.step", number=step.number or trace.steps[0].number)


class StepsSection(Section[dict[str, Curves]]):
    def __init__(self) -> None:
        super().__init__()
        self._profile: Profile | None = None
        self.step_box = QSpinBox()
        self.step_box.setKeyboardTracking(False)
        self.step_box.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.step_box.setMinimumWidth(110)
        self.boundaries = ElidedLabel("quiet"), ElidedLabel("quiet")
        margins = [_indented(label) for label in self.boundaries]
        self.tile = StepTile(*margins, controls=[self.step_box])
        self.charts = [LinesTile("step-phase") for _ in range(_MOST_PHASES)]
        self.grid.addWidget(self.tile, 0, 0, 1, _MOST_PHASES)
        for column, tile in enumerate(self.charts):
            self.grid.addWidget(tile, 1, column)
            tile.chart.point_chosen.connect(self.step_box.setValue)
        self.grid.setRowStretch(0, 1)
        self.step_box.valueChanged.connect(self._show_step)

    @staticmethod
    def prepare(profile: Profile) -> dict[str, Curves]:
        if not (trace := profile.steps.content):
            return {}
        titles = tr("column.step"), tr("column.time_ns")

        def curves(phase: str, mean: int) -> Curves:
            times = [(step.number or 0, step.phases.get(phase, 0)) for step in trace.steps]
            samples = {
                tr("profiler.per_step"): times,
                tr("column.mean_ns"): [(times[0][0], mean), (times[-1][0], mean)],
            }
            return curves_of(samples, *titles, Unit.MILLISECONDS)

        return {phase: curves(phase, mean) for phase, mean in trace.average.phases.items()}

    def present(self, profile: Profile, prepared: dict[str, Curves]) -> None:
        self._profile, trace = profile, profile.steps.content
        for column, tile in enumerate(self.charts):
            tile.setVisible(column < len(prepared))
            self.grid.setColumnStretch(column, column < len(prepared))
        self.grid.setRowStretch(1, 2 * bool(prepared))
        for tile, (phase, curves) in zip(self.charts, prepared.items(), strict=False):
            tile.describe(tr(f"profiler.phase.{phase}"), [tr("profiler.tip.phase_chart")])
            tile.chart.show_curves(curves, None)
        if trace:
            last = min(trace.steps[-1].number or 0, _LARGEST_STEP)
            with QSignalBlocker(self.step_box):
                self.step_box.setValue(self.step_box.value() * (self.step_box.value() <= last))
                self.step_box.setMaximum(last)
            self.step_box.setPrefix(f"{tr('column.step')} ")
            self.step_box.setSpecialValueText(tr("column.mean_ns"))
            self.step_box.setToolTip(tr("profiler.tip.step_box", last=last))
            operators = {"first": trace.first_operator, "last": trace.last_operator}
            for label, (key, name) in zip(self.boundaries, operators.items(), strict=True):
                label.setText(tr(f"profiler.boundary.{key}", name=name))
                label.setVisible(bool(name))
        self._show_step()

    def _show_step(self) -> None:
        if self._profile:
            trace, wanted = self._profile.steps.content, self.step_box.value()
            # A step whose row is damaged gives way to the next.
            later = (
                each for each in (trace.steps if trace else ()) if (each.number or 0) >= wanted
            )
            self.tile.show_step(self._profile, next(later, None) if wanted else None)


def _indented(label: QWidget) -> QWidget:
    holder = fill_column(QWidget(), label, stretched=())
    holder.setContentsMargins(GAP, 0, GAP, 0)
    return holder

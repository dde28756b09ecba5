"""The commands that mark a profile, a rank or an operator as the baseline, and compare with it."""

from functools import partial
from typing import TYPE_CHECKING

from lanescope.app.docks import Mode
from lanescope.app.workspace import Profile
from lanescope.core.trace.rank_numbers import rank_title
from lanescope.core.trace.view.card import Card
from lanescope.widgets.actions import Action
from lanescope.widgets.compare.state import comparison_of
from lanescope.widgets.language import tr
from lanescope.widgets.plain import menu_text

if TYPE_CHECKING:
    from lanescope.app.window import MainWindow

# Those that the Explorer offers too.
MARKING = ("set_baseline", "set_baseline_rank", "clear_baseline", "align_with_baseline")
MENU = (*MARKING, "leave_side_by_side", "show_step_changes")


def compare_actions(window: "MainWindow") -> list[Action]:
    workspace, operators, baselines = window.workspace, window.operators, window.baselines

    def shown() -> Profile | None:
        return workspace.current if window.docks.mode == Mode.TIMELINE else None

    def markable() -> Profile | None:
        return profile if (profile := shown()) and not profile.label else None

    def can_mark() -> bool:
        if operators.operator:
            return operators.operator is not operators.baseline
        return bool(markable()) and (markable(), None) != (baselines.profile, baselines.source)

    def mark() -> None:
        if operators.operator:
            operators.set_baseline(operators.operator)
        else:
            baselines.mark(markable())

    def clear() -> None:
        """Of the kind that is shown, if there is one."""
        if operators.baseline and (operators.operator or not baselines.profile):
            operators.set_baseline(None)
        else:
            baselines.mark(None)

    def chosen_rank() -> Card | None:
        state = profile.timeline if (profile := markable()) else None
        if not state or len({card.trace for card in state.cards}) + len(state.unloaded) < 2:
            return None
        return state.selection.card

    def mark_rank() -> None:
        if card := chosen_rank():
            baselines.mark(markable(), card.indexed.source)

    def mark_rank_text() -> str:
        if not (card := chosen_rank()):
            return tr("action.set_baseline_rank")
        title = rank_title(card.indexed.source.path, card.trace.rank, tr)
        return tr("comparing.set_rank", rank=menu_text(title))

    def compared_card() -> Card | None:
        """The selected one, or else the first, of those that are not the baseline."""
        baseline = comparison_of(profile.timeline).baseline if (profile := shown()) else None
        if not profile or not baseline:
            return None
        cards = filter(None, (profile.timeline.selection.card, *profile.timeline.cards))
        return next((card for card in cards if not baseline.holds(profile.timeline, card)), None)

    def align() -> None:
        if card := compared_card():
            baselines.side_by_side.ask(card)

    def is_side_by_side() -> bool:
        return bool(workspace.current and workspace.current.label)

    return [
        Action("set_baseline", mark, enabled=can_mark),
        Action("set_baseline_rank", mark_rank, enabled=chosen_rank, text=mark_rank_text),
        Action("clear_baseline", clear, enabled=lambda: operators.baseline or baselines.profile),
        Action("align_with_baseline", align, enabled=compared_card),
        Action(
            "leave_side_by_side", lambda: baselines.side_by_side.leave(), listed=is_side_by_side
        ),
        Action(
            "show_step_changes",
            lambda: window.docks.focus("step_changes"),
            enabled=shown,
            text=partial(tr, "dock.step_changes"),
        ),
    ]

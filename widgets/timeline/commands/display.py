"""What is drawn and how: filters, flows, toggles, colours, and the picture's export."""

from pathlib import Path

from lanescope.core.text import natural_key
from lanescope.core.trace.view.card import Card
from lanescope.core.trace.view.colours import STRONG
from lanescope.core.trace.view.tree import CARD, Node
from lanescope.widgets.actions import Action
from lanescope.widgets.dialogs import ask_colour, ask_where_to_save, warn_unwritable
from lanescope.widgets.language import tr
from lanescope.widgets.multi_select import MultiSelect, Popup
from lanescope.widgets.pictures import SUFFIXES
from lanescope.widgets.timeline.commands.base import Commands
from lanescope.widgets.timeline.export import export_timeline

_EXPORT_SCALE = 2.0


def _filter_choices(nodes: list[Node]) -> dict[str, str]:
    """Each English title with its translation: processes first, then lanes."""
    titles = {n.title(): n for n in sorted(nodes, key=lambda n: -n.level) if n.level > CARD}
    order = sorted(titles, key=lambda title: (titles[title].level, natural_key(title)))
    return {title: titles[title].title(tr) for title in order}


class Display(Commands):
    def actions(self) -> list[Action]:
        is_open = self.is_open

        def is_filtered() -> bool:
            return bool(self.board.card_filter or self.board.lane_filter)

        def toggle_text(name: str, is_hidden: bool) -> str:
            return tr(f"action.{'show' if is_hidden else 'hide'}_{name}")

        return [
            Action("filter", self._ask_filters, (), "filter", is_open, is_filtered),
            Action(
                "flows", self._ask_flows, (), "flows", is_open, lambda: bool(self.state.flows.shown)
            ),
            Action(
                "python_stacks",
                self._toggle_stacks,
                enabled=lambda: any(card.has_python_stacks for card in self.state.cards),
                text=lambda: toggle_text("python_stacks", self.board.hides_python_stacks),
            ),
            Action(
                "flags",
                self._toggle_flags,
                enabled=lambda: any(card.flag_names for card in self.state.cards),
                text=lambda: toggle_text("flags", self.board.hides_flags),
            ),
            Action(
                "fit_heights",
                self._toggle_fit,
                (),
                "fit_heights",
                is_open,
                lambda: self.board.fits_heights,
            ),
            Action("recolour", self._ask_colour, enabled=self.has_slice),
            Action(
                "reset_colours", lambda: self.view.choose_colours({}), enabled=self.view.colours
            ),
            Action("export_timeline", self._ask_export, ("Ctrl+E",), enabled=is_open),
        ]

    def _ask_filters(self) -> None:
        state, board = self.state, self.board

        def filter_cards(cards: set[Card]) -> None:
            board.card_filter = cards
            state.rearrange()

        def filter_lanes(titles: set[str]) -> None:
            board.lane_filter = titles
            state.rearrange()

        def offer(lanes: dict[str, str]) -> None:
            cards = {card: card.title_with_alias(tr) for card in state.cards}
            lists = (
                MultiSelect(tr("filter.cards"), cards, board.card_filter, filter_cards),
                MultiSelect(tr("filter.lanes"), lanes, board.lane_filter, filter_lanes),
            )
            for each in lists:
                each.set_note(tr("filter.note"))
            Popup(self.view.buttons["filter"], *lists)

        self.list_lanes(_filter_choices, offer)

    def _ask_flows(self) -> None:
        flows = self.state.flows

        def offer(categories: list[str]) -> None:
            def show(chosen: set[str]) -> None:
                flows.show(chosen)
                describe()

            def describe() -> None:
                note = "flows.thinned" if categories else "flows.none"
                choices.set_note(tr("flows.many" if len(flows.shown) > len(STRONG) else note))
                choices.set_colours(flows.colours())

            names = {name: name or tr("detail.unnamed") for name in categories}
            choices = MultiSelect(tr("action.flows"), names, flows.shown, show)
            describe()
            Popup(self.view.buttons["flows"], choices)

        flows.list_categories(offer)

    def _toggle_stacks(self) -> None:
        self.board.hides_python_stacks = not self.board.hides_python_stacks
        self.state.rearrange()

    def _toggle_flags(self) -> None:
        self.board.hides_flags = not self.board.hides_flags
        self.state.restack()

    def _toggle_fit(self) -> None:
        self.board.fits_heights = not self.board.fits_heights
        for node in self.board.nodes():
            node.fitted_rows = None
        self.state.rearrange()

    def _ask_colour(self) -> None:
        card, chosen, view = self.selection.card, self.selection.slice, self.view
        if card and chosen:
            current = int(card.palette[card.name_colours[card.trace.columns.name[chosen.id]]])
            ask_colour(
                view, current, lambda new: view.choose_colours(view.colours() | {chosen.name: new})
            )

    def _ask_export(self) -> None:
        def export(path: Path) -> None:
            try:
                export_timeline(self.state, path, self.view.headers.width(), _EXPORT_SCALE)
            except OSError as error:
                warn_unwritable(self.view, path, error)

        ask_where_to_save(self.view, "timeline", SUFFIXES, export)

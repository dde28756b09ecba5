"""Commands on the selected lanes: collapse, hide, pin, merge, alias."""

from collections.abc import Iterator
from functools import partial

from lanescope.core.trace.discovery import RankSource
from lanescope.core.trace.groups import Group
from lanescope.core.trace.view import merging
from lanescope.core.trace.view.board import MOST_PINNED_BY_NAME
from lanescope.core.trace.view.tree import CARD, HiddenNote, Node
from lanescope.widgets.actions import Action
from lanescope.widgets.dialogs import FormDialog
from lanescope.widgets.language import tr
from lanescope.widgets.plain import menu_text, plain_label, shortened
from lanescope.widgets.timeline.commands.base import Commands


class Lanes(Commands):
    def actions(self) -> list[Action]:
        self._checked: list[Node] = []
        self._real: list[Node] = []

        def by_name(name: str) -> str:
            leaf = self._leaf()
            return tr(
                f"action.{name}", name=menu_text(shortened(leaf.title(tr), 40)) if leaf else "…"
            )

        def is_leaf_pinned() -> bool | None:
            leaf = self._leaf()
            return None if leaf is None else leaf in self.board.pins

        def can_hide() -> bool:
            return self.selection.scope is None

        def mergeable() -> list[Node]:
            """A locked area would lose its lanes."""
            return [] if self.selection.is_locked else self._chosen()

        def pinned() -> Iterator[bool]:
            return map(set(self.board.pins).__contains__, self._chosen())

        return [
            Action(
                "expand_all",
                partial(self._collapse, False),
                enabled=lambda: any(self._changed_by(False)),
            ),
            Action(
                "collapse_all",
                partial(self._collapse, True),
                enabled=lambda: any(self._changed_by(True)),
            ),
            Action(
                "show_events",
                lambda: self.state.events_wanted.emit(self._chosen()[0]),
                enabled=self._has_events,
            ),
            Action("hide", self._hide, enabled=lambda: self._chosen() and can_hide()),
            Action("show_all", self._show_all, enabled=lambda: self._has_hidden() and can_hide()),
            Action("pin", self._pin, enabled=lambda: not all(pinned())),
            Action("unpin", self._unpin, enabled=lambda: any(pinned())),
            Action(
                "pin_by_name",
                self._pin_by_name,
                enabled=lambda: is_leaf_pinned() is not None,
                text=partial(by_name, "pin_by_name"),
            ),
            Action(
                "unpin_by_name",
                self._unpin_by_name,
                enabled=is_leaf_pinned,
                text=partial(by_name, "unpin_by_name"),
            ),
            Action("unpin_all", self._unpin_all, enabled=lambda: self.board.pins),
            Action("merge", self._merge, enabled=lambda: len(mergeable()) > 1),
            Action("unmerge", self._unmerge, enabled=lambda: any(n.merges for n in mergeable())),
            Action("alias", self._ask_alias, enabled=self._one_card),
            Action(
                "load_group", self._load_group, enabled=self._missing_members, text=self._group_text
            ),
            Action(
                "load_all",
                lambda: self.state.load(self.state.unloaded),
                enabled=lambda: self.state.unloaded,
            ),
        ]

    def _chosen(self) -> list[Node]:
        """Every refresh of the actions asks a dozen times, and thousands may be checked."""
        if self._checked != self.board.checked:
            self._checked = list(self.board.checked)
            self._real = [n for n in self._checked if type(n) is not HiddenNote and n.level >= CARD]
        return self._real

    def _leaf(self) -> Node | None:
        chosen = self._chosen()
        return chosen[0] if len(chosen) == 1 and chosen[0].lane else None

    def _has_events(self) -> bool:
        chosen = self._chosen()
        return len(chosen) == 1 and any(n.lane and not n.is_counter for n in chosen[0].walk())

    def _one_card(self) -> bool:
        return len({node.card for node in self._chosen()}) == 1

    def _subtrees(self) -> list[Node]:
        """With nothing selected, commands on subtrees take everything."""
        parents = (n.parent if isinstance(n, HiddenNote) else n for n in self.board.checked)
        return [node for node in parents if node] or self.board.roots

    def _changed_by(self, collapsed: bool) -> Iterator[Node]:
        below = (node for root in self._subtrees() for node in root.walk())
        return (node for node in below if node.collapsed != collapsed and node.can_collapse)

    def _collapse(self, collapsed: bool) -> None:
        for node in list(self._changed_by(collapsed)):
            node.collapsed = collapsed
        self.state.rearrange()

    def _hide(self) -> None:
        self.board.hide(self._chosen())
        self.selection.select_area(None)
        self.state.rearrange()

    def _has_hidden(self) -> bool:
        return any(node.hidden for root in self._subtrees() for node in root.walk())

    def _show_all(self) -> None:
        for root in self._subtrees():
            self.state.show_hidden_under(root)

    def _pin(self) -> None:
        self.board.pin(self._chosen())
        self.state.rearrange()

    def _unpin(self) -> None:
        self.board.unpin(self._chosen())
        self.state.rearrange()

    def _pin_by_name(self) -> None:
        if leaf := self._leaf():
            namesakes = self.board.namesakes(leaf)
            self.board.pin(namesakes[:MOST_PINNED_BY_NAME])
            self.state.rearrange()
            if len(namesakes) > MOST_PINNED_BY_NAME:
                self.warn("timeline.too_many_pins", count=len(namesakes), most=MOST_PINNED_BY_NAME)

    def _unpin_by_name(self) -> None:
        if leaf := self._leaf():
            self.board.unpin(self.board.namesakes(leaf))
            self.state.rearrange()

    def _unpin_all(self) -> None:
        self.board.pins = []
        self.state.rearrange()

    def _merge(self) -> None:
        streams = self._chosen()
        if refusal := merging.merge_refusal(streams):
            self.warn(refusal)
            return
        self.board.unpin(streams)
        self._after_merging([merging.merge(streams)])

    def _unmerge(self) -> None:
        merged = [node for node in self._chosen() if node.merges]
        self.board.unpin(merged)
        for node in merged:
            merging.unmerge(node)
        self._after_merging([])

    def _after_merging(self, checked: list[Node]) -> None:
        self.board.checked = checked
        self.selection.select_area(None)
        self.state.restack()

    def _ask_alias(self) -> None:
        state, card = self.state, self._chosen()[0].card
        dialog = FormDialog(self.view, tr("action.alias").rstrip("…"))
        dialog.form.addRow(plain_label("strong", shortened(card.root.path(tr), 60)))
        field = dialog.add_field(tr("timeline.alias"), card.alias)
        dialog.form.addRow(plain_label("quiet", tr("timeline.alias_hint")))

        def apply() -> None:
            card.alias = field.text().strip()
            state.lanes_changed.emit()
            state.renamed.emit()

        dialog.ask(apply)

    def group(self) -> Group | None:
        leaf = self._leaf()
        group = leaf.card.groups.get(leaf.lane.id) if leaf and leaf.lane else None
        return group if group and group.ranks else None

    def _missing_members(self) -> list[RankSource]:
        group = self.group()
        return [each for each in self.state.unloaded if group and each.rank in group.ranks]

    def _group_text(self) -> str:
        group = self.group()
        if group and not self._missing_members():
            return tr("action.group_loaded")
        return tr(
            "action.load_group",
            ranks=shortened(", ".join(map(str, group.ranks)), 40) if group else "…",
        )

    def _load_group(self) -> None:
        self.state.load(self._missing_members())

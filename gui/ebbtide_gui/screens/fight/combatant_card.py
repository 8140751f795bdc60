"""The selected combatant's card: their stat block, their powers, what they carry and their moves."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from ebbtide.model.names import listed
from ebbtide.views.stat_block import StatBlock, stat_block
from ebbtide.views.whereabouts import whereabouts
from ebbtide_gui.screens.fight.carries import CarriedList
from ebbtide_gui.screens.fight.moves import MoveList
from ebbtide_gui.screens.fight.powers import PowerList
from ebbtide_gui.screens.fight.rows import likeness_of
from ebbtide_gui.screens.fight.stats import StatsView
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.services.shortcuts import Keys
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.layout import column, row, scrolling
from ebbtide_gui.widgets.portraits import Likeness
from ebbtide_gui.widgets.text import heading
from ebbtide_gui.widgets.theme import px

# What the GM does to anyone.
_COMMON = {"damage": "Take damage", "heal": "Heal", "condition": "Condition"}
_GAP, _MARGIN = 2, 10


class CombatantCard(QFrame):
    def __init__(self, controller: Controller, keys: Keys, close: Callable[[], object]) -> None:
        super().__init__()
        self.controller, self.keys = controller, keys
        self.setProperty("role", "card")
        self.setAccessibleName("The selected combatant")
        self.stats = StatsView(controller.campaign.portrait)
        self.powers, self.moves = PowerList(controller, keys), MoveList(controller, keys)
        self.carries = CarriedList(controller, keys)
        self._headings = {lines: heading(lines.accessibleName()) for lines in (self.powers, self.carries, self.moves)}
        for label in self._headings.values():
            label.setFixedHeight(px(18))
        self._parts = [self.stats, *(part for lines, label in self._headings.items() for part in (label, lines))]
        self._parts.insert(-1, self.moves.intention)
        self.shut = Button("", close, "quiet", tip="Close the card  Esc", icon="close")
        self.shut.setAccessibleName("Close the card")
        top = row((self.stats, 1), column(self.shut, None), spacing=0)
        self.page = scrolling(column(top, *self._parts[1:], None, spacing=_GAP))
        self.page.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # The bar stands in the right margin.
        self.page.keep_room_for_bar()
        self.page.setMinimumHeight(1)
        self.common = {name: Button(text, partial(self._make, name), "small") for name, text in _COMMON.items()}
        self.more = Button("", self._open_menu, "small", tip="Every other move", icon="dots-horizontal")
        self.more.setAccessibleName("More moves")
        self._buttons = Flow(*self.common.values(), self.more, spacing=4)
        buttons = column(self._buttons, margins=(0, 0, _MARGIN, 0))
        self.setLayout(column((self.page, 1), buttons, spacing=6, margins=(_MARGIN, _MARGIN, 0, _MARGIN - 2)))

    def refresh(self) -> None:
        state = self.controller.state
        selected = [one for who in self.controller.selection if (one := state.find(who))]
        self.shut.setVisible(state.fight is None)
        if len(selected) == 1:
            block = stat_block(state, selected[0])
            if where := whereabouts(state, selected[0].id):
                block = replace(block, lines=(("", where), *block.lines))
            self.stats.show_block(block, likeness_of(state, selected[0]))
        elif selected:
            names = (("", listed(one.name for one in selected)),)
            several = StatBlock(f"{len(selected)} selected", "", (), names, ())
            self.stats.show_block(several, Likeness("tint_ally", icon="account-multiple"))
        for lines, label in self._headings.items():
            self.carries.keys_taken = sum(power.castable for power in self.powers.powers.values())
            lines.refresh()
            lines.fit(len(lines.lines.rows))
            for part in (lines, label):
                part.setVisible(bool(lines.lines.rows))
        for name, button in self.common.items():
            button.relabel(_COMMON[name], self.keys.shown(name))

    def wanted_height(self, width: int) -> int:
        """With nothing scrolled out of sight. With nobody selected it wants none."""
        shown = sum(part.maximumHeight() + _GAP for part in self._parts if not part.isHidden())
        buttons = self._buttons.heightForWidth(width - 2 * _MARGIN - 2)
        return shown + buttons + 2 * _MARGIN + 8 if self.controller.selection else 0

    def _make(self, name: str) -> None:
        self.controller.play(self.controller.previews.call_for(name, self.controller.selection))

    def _open_menu(self) -> None:
        self.moves.open_menu(self.more.mapToGlobal(self.more.rect().bottomLeft()))

"""The campaign's name and time, the stash, and what is always one click away."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame

from ebbtide.model.purse import described
from ebbtide.model.tiers import with_group_tier
from ebbtide.model.visible import visible_goods
from ebbtide_gui.dialogs import openers
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.layout import row
from ebbtide_gui.widgets.text import Elided, tooltip
from ebbtide_gui.widgets.theme import px


class TopBar(QFrame):
    def __init__(self, controller: Controller, show_player_screen: Callable[[], object]) -> None:
        super().__init__()
        self.controller = controller
        self.setProperty("role", "top")
        self.name, self.time = Elided(role="title"), Elided(role="dim")
        self.name.setMaximumWidth(px(260))
        self.stash = Button("Stash", partial(openers.stash, controller, self), "quiet", icon="treasure-chest")
        self.shop = Button("Shop", partial(openers.shop, controller, self), "suggested", icon="storefront")
        self.undo = Button("Undo", controller.undo, "quiet", icon="undo")
        self.redo = Button("Redo", controller.redo, "quiet", icon="redo")
        self._row = row(self.name, (self.time, 1), spacing=8, margins=(14, 7, 10, 7))
        self.setLayout(self._row)
        # Shop comes and goes, so it stands where it cannot move Undo from under the pointer.
        for button in (self.shop, self.undo, self.redo, self.stash):
            self.add(button)
        self.add(Button("Rest", partial(openers.rest, controller, self), "quiet", icon="campfire"))
        self.add(Button("Dice", partial(openers.dice_tray, controller, self), "quiet", icon="dice-d20"))
        self.add(Button("Player screen", show_player_screen, "quiet", icon="monitor"))
        controller.changed.connect(self.refresh)
        controller.shop_wanted.connect(self._visit_shop)

    def add(self, button: Button) -> None:
        """At the right end. In a narrow window it gives way, down to its icon."""
        button.setAccessibleName(button.text())
        button.setToolTip(button.toolTip() or tooltip(button.accessibleName()))
        button.shrinks = True
        self._row.addWidget(button)

    def refresh(self) -> None:
        campaign, party = self.controller.campaign, self.controller.state.party
        self.name.setText(party.name)
        when = f"game session {party.session} · scene {party.scene}"
        self.time.setText(with_group_tier(party, "prep" if party.preparing else when))
        goods = visible_goods(campaign.state, party.goods)
        self.stash.setToolTip(tooltip(described(goods, "\n") if goods else "The stash is empty."))
        self.shop.setVisible(bool(party.shop))
        undone, redone = campaign.next_undo(), campaign.next_redo()
        self.undo.bar("" if undone else "There is nothing to undo.", f"Undo: {undone.label}" if undone else "")
        self.redo.bar("" if redone else "There is nothing to redo.", f"Redo: {redone.label}" if redone else "")

    def _visit_shop(self, key: int) -> None:
        openers.shop(self.controller, self, key)
